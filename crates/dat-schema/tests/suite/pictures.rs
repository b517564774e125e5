//! An overlay's textures: PNG files, and the `.bin` files that nothing has checked.

use acanim_dat_schema::records::{Argb, Palette, Texture};
use acanim_dat_schema::*;
use png::BitDepth::{self, Eight, One, Sixteen};
use png::ColorType::{self, Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
use rstest::rstest;

use crate::overlay::folder_of;

const ID: DataId = DataId(0x0600_0001);
const PALETTE: DataId = DataId(0x0400_0001);
const NAME: &str = "06000001.png";

/// One row. A palette is a clear red, then green.
fn png_of(width: u32, colour: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == Indexed {
        encoder.set_palette(vec![255, 0, 0, 0, 255, 0]);
        encoder.set_trns(vec![0]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

fn row(pixels: &[[u8; 4]]) -> Vec<u8> {
    png_of(pixels.len() as u32, Rgba, Eight, pixels.as_flattened())
}

fn texture_from(name: &str, file: &[u8], base: RecordSet) -> (Texture, Option<[u32; 2]>) {
    let folder = folder_of(&[(name, file)]);
    let overlay = Overlay::open(folder.path(), base).unwrap();
    let texture = overlay.record(ID).unwrap().unwrap().try_into().unwrap();
    (texture, overlay.file(ID).unwrap().lost_dyes().map(|lost| lost.pixel))
}

#[rstest]
#[case(Rgba, Eight, &[1, 2, 3, 4, 5, 6, 7, 8], [3, 2, 1, 4, 7, 6, 5, 8])]
#[case(Rgb, Eight, &[1, 2, 3, 5, 6, 7], [3, 2, 1, 255, 7, 6, 5, 255])]
#[case(Rgb, Sixteen, &[1, 1, 2, 2, 3, 3, 5, 5, 6, 6, 7, 7], [3, 2, 1, 255, 7, 6, 5, 255])]
#[case(Grayscale, One, &[0x80], [255, 255, 255, 255, 0, 0, 0, 255])]
#[case(Grayscale, Sixteen, &[9, 9, 7, 7], [9, 9, 9, 255, 7, 7, 7, 255])]
#[case(GrayscaleAlpha, Eight, &[9, 1, 7, 2], [9, 9, 9, 1, 7, 7, 7, 2])]
#[case(Indexed, One, &[0x40], [0, 0, 255, 0, 0, 255, 0, 255])]
fn a_png_of_any_type_is_a_texture(
    #[case] colour: ColorType,
    #[case] depth: BitDepth,
    #[case] data: &[u8],
    #[case] stored: [u8; 8],
) {
    let (new, _) = texture_from("06000001.PNG", &png_of(2, colour, depth, data), RecordSet::new());
    assert_eq!((new.width, new.height, new.format), (2, 1, Texture::A8R8G8B8));
    assert_eq!(new.data, stored);
}

#[rstest]
#[case(Texture::LANDSCAPE_RGB, [1, 2, 3, 255], Texture::LANDSCAPE_RGB, &[3, 2, 1])]
#[case(Texture::LANDSCAPE_RGB, [1, 2, 3, 9], Texture::A8R8G8B8, &[3, 2, 1, 9])]
#[case(Texture::A8, [0, 0, 0, 9], Texture::A8, &[9])]
#[case(Texture::A8, [1, 0, 0, 9], Texture::A8R8G8B8, &[0, 0, 1, 9])]
#[case(Texture::DXT1, [1, 2, 3, 255], Texture::A8R8G8B8, &[3, 2, 1, 255])]
fn it_keeps_the_category_and_a_format_that_loses_nothing(
    #[case] old: u32,
    #[case] pixel: [u8; 4],
    #[case] format: u32,
    #[case] data: &[u8],
) {
    let base =
        RecordSet::from_iter([Texture { id: ID, category: 6, format: old, ..Texture::default() }]);
    let (new, _) = texture_from(NAME, &row(&[pixel]), base);
    assert_eq!((new.category, new.format, &new.data[..]), (6, format, data));
}

/// A hole, and a pixel of each of two dyes that have the same eight reds: 0, 30, 60 and so on.
fn dyeable() -> RecordSet {
    let colour = |index: u32| match index {
        16..24 | 800..808 => Argb(0xFF00_0000 | (index % 8 * 30) << 16),
        _ => Argb(0xFF00_FF00),
    };
    let data = [3_u16, 17, 801].map(u16::to_le_bytes).concat();
    let (format, palette) = (Texture::INDEX16, Some(PALETTE));
    RecordSet::from_iter([
        Record::from(Palette { id: PALETTE, colours: (0..2048).map(colour).collect() }),
        Texture { id: ID, category: 0, width: 3, height: 1, format, palette, data }.into(),
    ])
}

const GREEN: [u8; 4] = [0, 255, 0, 255];
const CLEAR: [u8; 4] = [9, 9, 9, 0];

const fn red(red: u8) -> [u8; 4] {
    [red, 0, 0, 255]
}

#[rstest]
#[case::untouched(NAME, &[GREEN, red(30), red(30)], &[3, 17, 801])]
#[case::each_spot_keeps_its_dye(NAME, &[GREEN, red(90), red(90)], &[3, 19, 803])]
#[case::enlarged(NAME, &[GREEN, GREEN, red(30), red(0), red(0), red(30)], &[3, 3, 17, 16, 800, 801])]
#[case::with_holes(NAME, &[CLEAR, CLEAR, red(30)], &[3, 0, 801])]
#[case::snapped(SNAPPED, &[[0, 250, 0, 255], red(65), [85, 9, 9, 255]], &[16, 18, 803])]
fn a_picture_in_the_originals_colours_takes_its_dyes(
    #[case] name: &str,
    #[case] pixels: &[[u8; 4]],
    #[case] indices: &[u16],
) {
    let (new, lost) = texture_from(name, &row(pixels), dyeable());
    assert_eq!((new.format, new.palette, lost), (Texture::INDEX16, Some(PALETTE), None));
    assert_eq!(new.data, indices.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>());
}

const SNAPPED: &str = "06000001.indexed.png";

/// A texture of two pixels with these indices. Its palette is red, but for a clear red at 24.
fn red_texture(indices: [u16; 2]) -> RecordSet {
    let colour = |index| Argb(if index == 24 { 0x00C8_0000 } else { 0xFFFF_0000 });
    let (data, palette) = (indices.map(u16::to_le_bytes).concat(), Some(PALETTE));
    let format = Texture::INDEX16;
    RecordSet::from_iter([
        Record::from(Palette { id: PALETTE, colours: (0..2048).map(colour).collect() }),
        Texture { id: ID, category: 0, width: 2, height: 1, format, palette, data }.into(),
    ])
}

#[rstest]
#[case::to_a_clear_colour([25, 25], CLEAR, 24)]
#[case::by_a_soft_eraser([25, 25], [255, 0, 0, 100], 24)]
#[case::to_a_hole([3, 16], [255, 0, 0, 100], 0)]
#[case::not_erased([25, 25], red(200), 25)]
fn a_snapped_pixel_is_clear_only_if_it_was_erased(
    #[case] old: [u16; 2],
    #[case] pixel: [u8; 4],
    #[case] index: u16,
) {
    let (new, _) = texture_from(SNAPPED, &row(&[red(255), pixel]), red_texture(old));
    assert_eq!(new.data[2..], index.to_le_bytes());
}

#[test]
fn an_erased_pixel_is_refused_if_the_original_has_nothing_clear() {
    let folder = folder_of(&[(SNAPPED, &row(&[red(255), CLEAR]))]);
    let error = Overlay::open(folder.path(), red_texture([16, 16])).unwrap_err().to_string();
    assert!(error.contains("its pixel at 1, 0 is erased"), "{error}");
}

#[test]
fn a_picture_with_another_colour_is_kept_as_painted_and_loses_the_dyes() {
    let (new, lost) = texture_from(NAME, &row(&[GREEN, red(30), red(31)]), dyeable());
    assert_eq!((new.palette, lost, &new.data[8..]), (None, Some([2, 0]), &[0, 0, 31, 255][..]));
}

#[rstest]
#[case(&[(NAME, &b"\xFF\xD8\xFF\xE0 a JPEG"[..])], "06000001.png: it can't be read as a PNG image")]
#[case(&[(NAME, &row(&[GREEN])[..45])], "it is cut short")]
#[case(&[(NAME, &row(&[GREEN; 4097])[..40])], "it is 4097 × 1 pixels, and the limit for a side is 4096")]
#[case(&[(SNAPPED, &row(&[GREEN])[..])], "leave .indexed out")]
#[case(&[(NAME, &row(&[GREEN])[..]), ("old/06000001.png", b"")], "is the same record")]
fn a_bad_picture_is_named_with_the_cause(#[case] files: &[(&str, &[u8])], #[case] message: &str) {
    let error = Overlay::open(folder_of(files).path(), RecordSet::new()).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn reopening_fits_a_picture_to_the_new_base() {
    let folder = folder_of(&[(NAME, &row(&[GREEN]))]);
    let overlay = Overlay::open(folder.path(), RecordSet::new()).unwrap().reopen(dyeable());
    let new = Texture::try_from(overlay.unwrap().record(ID).unwrap().unwrap()).unwrap();
    assert!(new.is_indexed());
}

#[test]
fn a_bin_is_taken_unchecked_and_ahead_of_a_picture() {
    let files =
        [("z/06000001.bin", &b"no texture"[..]), (NAME, b"a sketch"), ("05000001.png", b"")];
    let folder = folder_of(&files);
    let overlay = Overlay::open(folder.path(), RecordSet::new()).unwrap();
    assert_eq!(*overlay.file(ID).unwrap().bytes().unwrap(), *b"no texture");
    assert!(matches!(overlay.record(ID), Err(LoadError::Decode(_))));
    assert_eq!(overlay.passed_over(), ["05000001.png", NAME].map(|it| folder.path().join(it)));
}

#[rstest]
#[case("manifest.json", br#"{"kind": "texture"}"#.into())]
#[case("backup.bin", dyeable().record(ID).unwrap().unwrap().encode().unwrap())]
fn another_tools_file_about_textures_is_no_mistake(#[case] name: &str, #[case] content: Vec<u8>) {
    let overlay = Overlay::open(folder_of(&[(name, &content)]).path(), RecordSet::new());
    assert_eq!(overlay.unwrap().files().len(), 0);
}
