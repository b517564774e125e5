//! The faults of textures, clothing, emitters and sounds.

use acanim_dat_schema::records::*;
use acanim_dat_schema::{Archive, ArchiveWriter, DataId, GfxObjId, RecordSource, SetupId};
use rstest::rstest;

use crate::looks::CORPUS;
use crate::{Folder, Run, run};

fn corpus() -> String {
    format!("{CORPUS}/looks.dat")
}

fn changed<R>(id: u32, change: impl FnOnce(&mut R)) -> Record
where
    R: TryFrom<Record, Error: std::fmt::Debug> + Into<Record>,
{
    let record = Archive::open(corpus()).unwrap().record(DataId(id)).unwrap().unwrap();
    let mut record = record.try_into().unwrap();
    change(&mut record);
    record.into()
}

#[test]
fn the_corpus_has_only_the_faults_that_it_was_given() {
    insta::assert_snapshot!(run(&["check", "--dat", &corpus()]).ok().out);
}

#[rstest]
#[case(changed(0x0800_0001, |it: &mut Surface| it.texture = Some(DataId(0x0600_0001))), "texture: 0x06000001 is no surface texture id: it is in the texture range")]
#[case(changed(0x0500_0001, |it: &mut SurfaceTexture| it.textures.push(DataId(0x0600_0999))), "entry 1: texture 0x06000999 is missing")]
#[case(changed(0x0500_0001, |it: &mut SurfaceTexture| it.textures.clear()), "it has 0 textures")]
#[case(changed(0x0600_0001, |it: &mut Texture| (it.format, it.width, it.palette) = (Texture::P8, 21, Some(DataId(0x0400_0999)))), "palette 0x04000999 is missing")]
#[case(changed(0x0600_0001, |it: &mut Texture| it.width += 1), "pixels take 72 bytes, and it has 63")]
#[case(changed(0x0600_0001, |it: &mut Texture| it.width = u32::MAX), "a side must be from 1 to 4096")]
#[case(changed(0x0600_0001, |it: &mut Texture| it.format = 99), "is unknown")]
#[case(changed(0x0600_000C, |it: &mut Texture| it.data.truncate(40)), "its JPEG is damaged")]
#[case(changed(0x0400_0001, |it: &mut Palette| it.colours.truncate(300)), "it has 300 colours")]
#[case(changed(0x0100_0001, |it: &mut GfxObj| it.vertices[0].origin.x = 1e30), "which is out of range; the mesh isn't drawn")]
#[case(changed(0x0F00_0001, |it: &mut PaletteSet| it.palettes[0].0 = 0), "entry 0: palette 0x00000000 is missing")]
#[case(changed(0x1000_0001, |it: &mut ClothingTable| it.bases[0].entries.iter_mut().for_each(|it| it.mesh = GfxObjId(0x0100_0999))), "part 0: mesh 0x01000999 is missing")]
#[case(changed(0x1000_0001, |it: &mut ClothingTable| it.bases[0].setup = SetupId(0x0200_0999)), "setup 0x02000999 is missing")]
#[case(changed(0x1000_0001, |it: &mut ClothingTable| it.bases[0].entries[0].part = 256), "part 256 is above 255")]
#[case(changed(0x1000_0001, |it: &mut ClothingTable| it.templates.extend_from_within(..1)), "its key is repeated")]
#[case(changed(0x1000_0001, |it: &mut ClothingTable| it.templates[0].dyes[0].set.0 = 0x0F00_0999), "palette set 0x0F000999 is missing")]
#[case(changed(0x1000_0001, |it: &mut ClothingTable| it.templates[0].dyes[0].ranges[0].first = u32::MAX), "go past the palette's 2,048")]
#[case(changed(0x1000_0001, |it: &mut ClothingTable| it.templates[0].dyes[0].ranges[0].count = 3), "aren't whole runs of 8")]
#[case(changed(0x1100_0001, |it: &mut Degrade| it.levels.clear()), "it has no levels")]
#[case(changed(0x1100_0001, |it: &mut Degrade| it.levels[1].ideal = f32::NAN), "level 1: its ideal distance")]
#[case(changed(0x3200_0101, |it: &mut ParticleEmitterInfo| it.mesh.0 = 0x0100_0999), "mesh 0x01000999 is missing; no particles appear")]
#[case(changed(0x3200_0101, |it: &mut ParticleEmitterInfo| it.slots = i32::MAX), "its 2147483647 slots are past")]
#[case(changed(0x3200_0101, |it: &mut ParticleEmitterInfo| it.life = f64::NAN), "its life isn't a number")]
#[case(changed(0x0A00_0001, |it: &mut Wave| it.header.truncate(9)), "its header has 9 bytes")]
#[case(changed(0x0A00_0001, |it: &mut Wave| it.header[4..8].fill(0)), "its rate is 0")]
#[case(changed(0x2000_0001, |it: &mut SoundTable| it.nodes[1].rows[0].wave.0 = 0x0A00_0999), "wave 0x0A000999 is missing")]
#[case(changed(0x2000_0001, |it: &mut SoundTable| it.nodes[2].key = it.nodes[1].key), "its key is repeated")]
#[case(changed(0x2000_0001, |it: &mut SoundTable| (it.nodes[1].children, it.nodes[0].children) = (1, it.nodes[0].children - 1)), "it has nodes below it")]
fn what_cannot_be_shown_or_heard_is_one_finding(#[case] record: Record, #[case] text: &str) {
    let (folder, id) = (Folder::new(), record.id());
    folder.write(&format!("{:08X}.bin", id.0), record.encode().unwrap());
    let Run { code, out, .. } = folder.run(&["check", "--dat", &corpus(), "--overlay", "."]);
    let own = format!(": {} {id}", record.kind());
    let found: Vec<_> = out.lines().filter(|line| line.contains(&own)).collect();
    assert!(found.len() == 1 && found[0].contains(text), "{out}");
    assert_eq!(code, i32::from(found[0].starts_with("error")));
}

#[test]
fn an_archive_without_any_texture_is_not_faulted_for_each() {
    let (folder, mut writer) = (Folder::new(), ArchiveWriter::new());
    let record = SurfaceTexture::new(DataId(0x0500_0001), vec![DataId(0x0600_0001)]);
    writer.insert(&record.into()).unwrap();
    folder.write("mine.dat", writer.to_bytes().unwrap());
    let checked = folder.run(&["check", "--dat", "mine.dat"]).ok();
    assert!(checked.out.is_empty() && checked.err.contains("has no texture at all"));
}
