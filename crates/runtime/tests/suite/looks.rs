//! What becomes of an object's ObjDescs when its parts change.

use acanim_dat_schema::{DataId, GfxObjId};
use acanim_runtime::{ObjectKey, Part, World, WorldError, limits};
use acanim_wire::{ObjDesc, Paint, PartSwap, SubPalette, TextureSwap};
use rstest::rstest;

use crate::rig::Rig;

const COAT: GfxObjId = GfxObjId(0x0100_0008);
const OTHER: GfxObjId = GfxObjId(0x0100_0009);

fn texture(part: u8, new: u32) -> TextureSwap {
    TextureSwap { part, old: DataId(1), new: DataId(new) }
}

/// A dyed coat, with a texture of its own, on each of these parts.
fn coat(parts: &[u8]) -> ObjDesc {
    let swaps = parts.iter().map(|&part| PartSwap { index: part.into(), mesh: COAT }).collect();
    let sub_palettes = vec![SubPalette { palette: DataId(8), offset: 1, length: 2 }];
    let textures = parts.iter().map(|&part| texture(part, 2)).collect();
    ObjDesc { swaps, paint: Paint { palette: DataId(7), sub_palettes, textures } }
}

/// An object of two parts, which wears the coat on both.
fn in_a_coat() -> (Rig, ObjectKey) {
    let mut rig = Rig::new();
    let key = rig.enter_prop();
    rig.world.set_parts(key, &[Part::new(OTHER); 2]).unwrap();
    rig.world.dress(key, coat(&[0, 1])).unwrap();
    (rig, key)
}

#[rstest]
#[case::another_mesh(|it: &mut World, key| it.set_part_mesh(key, 1, OTHER))]
#[case::the_same_mesh(|it: &mut World, key| it.set_part_mesh(key, 1, COAT))]
#[case::in_a_list(|it: &mut World, key| it.set_parts(key, &[COAT, OTHER].map(Part::new)))]
#[case::removed(|it: &mut World, key| it.set_parts(key, &[Part::new(COAT)]))]
fn a_part_that_the_host_swaps_loses_its_textures_and_keeps_the_dye(
    #[case] swap: fn(&mut World, ObjectKey) -> Result<(), WorldError>,
) {
    let (mut rig, key) = in_a_coat();
    let before = rig.object(key).look_revision();
    swap(&mut rig.world, key).unwrap();
    assert_eq!(rig.object(key).look(), Some(&coat(&[0])));
    assert!(rig.object(key).look_revision() > before);
}

#[test]
fn the_same_objdesc_again_is_no_change_and_copies_the_look_once() {
    let (mut rig, key) = in_a_coat();
    let (before, again) = (rig.object(key).look_revision(), coat(&[0, 1]));
    let dressing = allocation_counter::measure(|| rig.world.dress(key, again).unwrap());
    assert_eq!(rig.object(key).look_revision(), before);
    // One for each of the look's three lists, and one to share it.
    assert!(dressing.count_total <= 4, "{dressing:?}");
}

#[test]
fn past_the_limit_the_texture_swaps_that_are_covered_go_first() {
    let (mut rig, key) = in_a_coat();
    for new in 0..=limits::TEXTURE_SWAPS.max() as u32 {
        let paint = Paint { textures: vec![texture(1, new)], ..Paint::default() };
        rig.world.dress(key, ObjDesc { swaps: Vec::new(), paint }).unwrap();
    }
    let textures = &rig.object(key).look().unwrap().paint.textures;
    assert!(textures.len() <= limits::TEXTURE_SWAPS.max());
    assert_eq!([textures[0], *textures.last().unwrap()], [texture(0, 2), texture(1, 1024)]);
}
