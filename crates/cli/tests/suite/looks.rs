//! Listing, extracting, overlaying and packing textures and sounds.

use acanim_appearance::Image;
use acanim_dat_schema::{Archive, Assets, DataId};
use rstest::rstest;

use crate::Folder;

pub(crate) const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../xtask/corpus/looks");
/// Only in the high-resolution archive.
const SHARP: &str = "06000100";
const MP3: &str = "0A000004";

/// The corpus as a game's folder `game`, beside an empty folder `mod`.
fn game() -> Folder {
    let folder = Folder::new();
    ["game", "mod"].iter().for_each(|name| std::fs::create_dir(folder.path(name)).unwrap());
    for (from, to) in [("looks", "client_portal"), ("highres", "Client_HighRes")] {
        folder.write(
            &format!("game/{to}.dat"),
            std::fs::read(format!("{CORPUS}/{from}.dat")).unwrap(),
        );
    }
    folder
}

fn run(folder: &Folder, command: &str) -> crate::Run {
    folder.run(&[&["--dat", "game"], &command.split(' ').collect::<Vec<_>>()[..]].concat())
}

#[test]
fn the_high_resolution_textures_are_listed_and_shown_but_not_packed() {
    let folder = game();
    assert!(run(&folder, "list --kind texture").ok().out.contains(SHARP));
    run(&folder, &format!("show {SHARP}")).ok();
    run(&folder, "pack mod -o new.dat").ok();
    let packed = Archive::open(folder.path("new.dat")).unwrap();
    assert_eq!(packed.read(SHARP.parse::<DataId>().unwrap()).unwrap(), None);
}

#[test]
fn packing_a_texture_of_the_high_resolution_archive_is_warned_of() {
    let folder = game();
    run(&folder, &format!("extract {SHARP} -o mod/{SHARP}.bin")).ok();
    assert!(run(&folder, "pack mod -o new.dat").ok().err.contains("is also in client_highres.dat"));
}

#[rstest]
fn a_damaged_high_resolution_archive_is_only_warned_of(#[values("list", "check")] command: &str) {
    let folder = game();
    folder.write("game/Client_HighRes.dat", "");
    let ran = run(&folder, command).ok();
    assert_eq!((ran.out + &ran.err).matches("Client_HighRes.dat: the file is empty").count(), 1);
}

#[rstest]
fn what_is_extracted_goes_back_unchanged(
    #[values(
        "04000001.json",
        "06000001.JSON",
        "06000001.png",
        "06000002.png",
        "06000006.png",
        "06000008.png",
        "06000010.png",
        "06000100.png",
        "08000001.json",
        "08000001.bin",
        "0A000001.json",
        "10000001.json"
    )]
    name: &str,
) {
    let folder = game();
    run(&folder, &format!("extract {} -o mod/{name}", &name[..8])).ok();
    let bytes = |overlay: &[&str]| {
        let args = [&["--dat", "game", "extract", &name[..8]], overlay].concat();
        folder.command(&args).output().unwrap().stdout
    };
    assert!(!bytes(&[]).is_empty() && bytes(&["--overlay", "mod"]) == bytes(&[]));
}

fn pixels_of(folder: &Folder, id: &str) -> Vec<u8> {
    run(folder, &format!("extract {id} -o a.png")).ok();
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(folder.read("a.png"))).read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut rgba).unwrap();
    rgba
}

#[rstest]
#[case::a_texture("0600000C", 0x0600_000C)]
#[case::a_surface("08000010", 0x0600_0010)]
#[case::the_sharper_of_two("05000021", 0x0600_0101)]
#[case::without_the_sharper("05000023", 0x0600_0002)]
fn a_png_has_the_pixels_that_are_drawn(#[case] id: &str, #[case] texture: u32) {
    let folder = game();
    let assets = Assets::new(Archive::open(folder.path("game/client_portal.dat")).unwrap());
    assert_eq!(pixels_of(&folder, id), Image::load(&assets, DataId(texture)).unwrap().rgba);
}

#[test]
fn a_clip_maps_png_has_its_holes() {
    let has_holes = |id| pixels_of(&game(), id).chunks(4).any(|pixel| pixel == [0; 4]);
    assert_eq!(["08000010", "08000017"].map(has_holes), [false, true]);
}

#[test]
fn a_picture_that_loses_its_dyes_is_warned_of_until_it_is_renamed() {
    let folder = game();
    run(&folder, "extract 06000001 -o mod/06000010.png").ok();
    let shown = run(&folder, "--overlay mod show 06000010").ok();
    assert!(shown.out.contains("A8R8G8B8") && shown.err.contains("rename it 06000010.indexed.png"));
    std::fs::rename(folder.path("mod/06000010.png"), folder.path("mod/06000010.indexed.png"))
        .unwrap();
    let shown = run(&folder, "--overlay mod show 06000010").ok();
    assert!(shown.out.contains("INDEX16") && shown.err.is_empty());
}

#[test]
fn a_picture_is_fitted_to_a_texture_of_the_lower_overlay() {
    let folder = game();
    std::fs::create_dir(folder.path("top")).unwrap();
    let text = run(&folder, "show 06000010").ok().out;
    folder.write("mod/06000999.json", text.replace("0x06000010", "0x06000999"));
    run(&folder, "extract 06000010 -o top/06000999.png").ok();
    run(&folder, "--overlay mod pack top -o new.dat").ok();
    assert!(folder.run(&["--dat", "new.dat", "show", "06000999"]).ok().out.contains("INDEX16"));
}

#[test]
fn a_wave_becomes_a_file_that_players_open() {
    let folder = game();
    run(&folder, "extract 0A000001 -o a.wav").ok();
    assert_eq!(folder.read("a.wav")[8..22], *b"WAVEfmt \x12\0\0\0\x01\0");
    assert!(run(&folder, &format!("extract {MP3} -o b.wav")).ok().err.contains("-o FILE.mp3"));
    run(&folder, &format!("extract {MP3} -o b.mp3")).ok();
    let (wav, mp3) = (folder.read("b.wav"), folder.read("b.mp3"));
    assert!(wav[58..].starts_with(&mp3) && wav.len() - mp3.len() <= 59);
}

#[rstest]
#[case("0A000001", "a.mp3", "holds no MP3")]
#[case("06000001", "a.wav", "texture 0x06000001 is no sound")]
#[case("0A000001", "a.png", "wave 0x0A000001 is no image")]
#[case("08000021", "a.png", "it is the flat colour")]
#[case("FFFF0001", "a.json", "doesn't decode")]
#[case("0A000999", "a.wav", "there is no wave 0x0A000999")]
fn a_form_that_does_not_fit_the_record_writes_nothing(
    #[case] id: &str,
    #[case] file: &str,
    #[case] message: &str,
) {
    let folder = game();
    run(&folder, &format!("extract {id} -o {file}")).fails_with(message);
    assert!(!folder.path(file).exists());
}

/// Earlier releases decoded none of these kinds, and packed any bytes.
#[rstest]
fn a_bin_that_does_not_decode_still_plays_and_packs(
    #[values("04", "05", "06", "08", "0A", "0F", "10", "11", "20", "32")] kind: &str,
) {
    let (folder, id) = (Folder::new(), format!("{kind}000001"));
    std::fs::create_dir(folder.path("mod")).unwrap();
    folder.write(&format!("mod/{id}.bin"), "whatever");
    folder.run(&["play", "-e", "wait 1", "--overlay", "mod"]).ok();
    assert!(
        folder.run(&["pack", "mod", "-o", "new.dat"]).ok().err.contains("`acanim check` finds")
    );
    assert_eq!(folder.run(&["extract", &id, "--dat", "new.dat"]).ok().out, "whatever");
    folder.run(&["show", &id, "--overlay", "mod"]).fails_with(&format!("{id}.bin: "));
}
