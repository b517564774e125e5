//! Sharing, releasing, and what a bad record costs.

use acanim_appearance::wire::{PartSwap, TextureSwap};
use acanim_appearance::{GalleryOptions, ObjDesc, Released};
use rstest::rstest;

use super::*;

#[test]
fn a_dye_makes_new_pixels_only_for_the_textures_that_show_it() {
    let mut gallery = Gallery::new(assets([]));
    let [plain, dyed] = [plain(), in_a_red_shirt()].map(|it| materials_of(&gallery.outfit(&it)));
    assert_eq!(plain[0], dyed[0]);
    let shirt = |of: &[Material]| gallery.image(of[1].image.unwrap()).unwrap().rgba;
    assert_eq!([shirt(&plain), shirt(&dyed)], [[128, 128, 128, 255], [255, 0, 0, 255]]);
}

#[test]
fn an_equal_look_gets_the_same_outfit_without_allocating() {
    let (mut gallery, look) = (Gallery::new(assets([])), in_a_red_shirt());
    let first = gallery.outfit(&in_a_red_shirt());
    let again =
        allocation_counter::measure(|| assert!(Arc::ptr_eq(&gallery.outfit(&look), &first)));
    assert_eq!(again.count_total, 0);
}

#[test]
fn only_what_nobody_shows_is_released_and_its_id_is_not_used_again() {
    let mut gallery = Gallery::new(assets([]));
    let release = |gallery: &mut Gallery| {
        let mut released = Vec::new();
        gallery.release_unused(|it| released.push(it));
        released
    };
    let kept = gallery.outfit(&plain());
    let red = materials_of(&gallery.outfit(&in_a_red_shirt()))[1];
    let image = red.image.unwrap();
    assert_eq!(release(&mut gallery), [Released::Material(red.id), Released::Image(image)]);
    assert!(gallery.material(red.id).is_none() && gallery.image(image).is_err());
    assert_ne!(materials_of(&gallery.outfit(&in_a_red_shirt()))[1].image, Some(image));

    drop(kept);
    assert!(release(&mut gallery).contains(&Released::Mesh(BODY)) && gallery.mesh(BODY).is_none());
    assert_eq!(release(&mut gallery), []);
}

#[rstest]
#[case(Surface { texture: Some(shown_id(9)), ..surface(SHIRT, 2) }.into(), "0x05000009")]
#[case(SurfaceTexture::new(shown_id(SHIRT), vec![]).into(), "0 textures")]
#[case(SurfaceTexture::new(shown_id(SHIRT), vec![texture_id(9)]).into(), "0x06000009")]
#[case(Texture { format: 77, ..indexed(SHIRT, &[0]) }.into(), "format 0x4D")]
#[case(Texture { width: 2, ..indexed(SHIRT, &[0]) }.into(), "take 4 bytes")]
#[case(Texture { format: Texture::JPEG, ..indexed(SHIRT, &[0]) }.into(), "JPEG is damaged")]
#[case(Texture { palette: Some(DataId(0x0400_0009)), ..indexed(SHIRT, &[0]) }.into(), "0x04000009")]
fn a_bad_record_costs_one_surface_and_is_reported_once(#[case] bad: Record, #[case] cause: &str) {
    let mut gallery = Gallery::new(assets([bad]));
    let outfit = gallery.outfit(&Look { meshes: vec![BODY; 3], ..plain() });
    assert_eq!(
        Vec::from_iter(materials_of(&outfit).iter().map(|it| it.surface)),
        [surface_id(SKIN)]
    );
    let problems = problems(&mut gallery);
    assert!(matches!(&problems[..], [only] if only.contains(cause)), "{problems:?}");
}

#[rstest]
#[case::no_such_part(vec![PartSwap { index: 1, mesh: BODY }], vec![], vec![], "part 1")]
#[case::no_such_mesh(vec![PartSwap { index: 0, mesh: GfxObjId(0x0100_0009) }], vec![], vec![], "0x01000009")]
#[case::no_such_texture(vec![], vec![TextureSwap { part: 0, old: shown_id(SKIN), new: shown_id(9) }], vec![], "0x05000009")]
#[case::too_long(vec![], vec![], vec![SubPalette { palette: RED, offset: 1, length: 0 }], "past")]
fn an_entry_that_fails_is_reported_and_the_rest_apply(
    #[case] swaps: Vec<PartSwap>,
    #[case] textures: Vec<TextureSwap>,
    #[case] ranges: Vec<SubPalette>,
    #[case] cause: &str,
) {
    let (mut gallery, mut look) = (Gallery::new(assets([])), plain());
    let mut paint = Paint { textures, ..in_a_red_shirt().paint };
    paint.sub_palettes.extend(ranges);
    gallery.apply(&mut look, ObjDesc { swaps, paint });
    let [found, sound] = [look, in_a_red_shirt()].map(|it| materials_of(&gallery.outfit(&it)));
    assert_eq!(found, sound);
    assert!(matches!(&problems(&mut gallery)[..], [only] if only.contains(cause)));
}

#[rstest]
#[case::in_one_objdesc(&[&[SHIRT, 9][..]])]
#[case::in_later_ones(&[&[SHIRT][..], &[9], &[8]])]
#[case::whose_palette_is_missing(&[&[SHIRT, 3][..]])]
fn a_swap_to_a_texture_that_cannot_be_drawn_leaves_the_earlier_swap(#[case] descs: &[&[u32]]) {
    let shown = SurfaceTexture::new(shown_id(3), vec![texture_id(3)]);
    let texture = Texture { palette: Some(DataId(0x0400_0009)), ..indexed(3, &[0]) };
    let (mut gallery, mut look) = (Gallery::new(assets([shown.into(), texture.into()])), plain());
    for &numbers in descs {
        let swap = |&new| TextureSwap { part: 0, old: shown_id(SKIN), new: shown_id(new) };
        let paint = Paint { textures: numbers.iter().map(swap).collect(), ..Paint::default() };
        gallery.apply(&mut look, ObjDesc { swaps: Vec::new(), paint });
    }
    let shown = Vec::from_iter(materials_of(&gallery.outfit(&look)).iter().map(|it| it.texture));
    assert_eq!(shown, [Some(shown_id(SHIRT)); 2]);
    assert_eq!(problems(&mut gallery).len(), descs.concat().len() - 1);
}

#[rstest]
#[case(true, 3, 2)]
#[case(false, 3, 1)]
#[case::only_in_an_archive_that_is_absent(true, 4, 1)]
fn the_sharper_texture_is_taken_if_it_is_wanted_and_there(
    #[case] sharp_textures: bool,
    #[case] first: u32,
    #[case] width: u32,
) {
    let both = SurfaceTexture::new(shown_id(SKIN), vec![texture_id(first), texture_id(SKIN)]);
    let options = GalleryOptions { sharp_textures, ..GalleryOptions::default() };
    let assets = assets([both.into(), indexed(3, &[8, 8]).into()]);
    let mut gallery = Gallery::with_options(assets, options);
    let skin = materials_of(&gallery.outfit(&plain()))[0];
    assert_eq!(gallery.image(skin.image.unwrap()).unwrap().width, width);
    assert_eq!(problems(&mut gallery), [""; 0]);
}
