//! From a Surface's flags to a GPU's state.

use acanim_appearance::Blending;
use acanim_appearance::Factor::{self, Alpha, InverseAlpha, One, Zero};
use rstest::rstest;

use super::*;

type State = (Factor, Factor, u8, bool);
const PLAIN: State = (Alpha, InverseAlpha, 0, false);

fn material(more: impl IntoIterator<Item = Record>) -> Material {
    materials_of(&Gallery::new(assets(more)).outfit(&plain()))[0]
}

fn state(it: Blending) -> State {
    (it.source, it.destination, it.least_alpha, it.writes_depth)
}

#[rstest]
#[case(0x2, (One, Zero, 0, true), PLAIN)]
#[case(0x4, (One, InverseAlpha, 100, true), PLAIN)]
#[case(0x12, PLAIN, PLAIN)]
#[case(0x14, PLAIN, PLAIN)]
#[case(0x102, PLAIN, PLAIN)]
#[case(0x104, (Alpha, InverseAlpha, 100, true), PLAIN)]
#[case(0x202, (InverseAlpha, Alpha, 0, false), (InverseAlpha, Alpha, 0, false))]
#[case(0x302, PLAIN, PLAIN)]
#[case(0x1_0002, (One, One, 0, false), (One, One, 0, false))]
#[case(0x1_0112, (Alpha, One, 0, false), (Alpha, One, 0, false))]
#[case(0x1_0202, (InverseAlpha, One, 0, false), (InverseAlpha, One, 0, false))]
fn flags_decide_the_blending(#[case] flags: u32, #[case] solid: State, #[case] faded: State) {
    let blending = material([surface(SKIN, flags).into()]).blending;
    assert_eq!((state(blending), state(blending.faded())), (solid, faded));
}

#[rstest]
#[case(0.0002, true)]
#[case(0.0003, false)]
#[case(f32::NAN, true)]
fn a_little_translucency_counts_as_the_flag(#[case] translucency: f32, #[case] is_opaque: bool) {
    let material = material([Surface { translucency, ..surface(SKIN, 2) }.into()]);
    assert!(material.blending.is_opaque() == is_opaque && material.translucency.is_finite());
}

#[test]
fn a_clip_map_that_is_not_indexed_needs_more_alpha() {
    let texture = Texture { format: Texture::A4R4G4B4, palette: None, ..indexed(SKIN, &[0]) };
    assert_eq!(material([texture.into(), surface(SKIN, 4).into()]).blending.least_alpha, 200);
}

#[test]
fn a_flat_colour_has_no_image_and_its_alpha_is_ignored() {
    let (id, colour) = (surface_id(SKIN), Some(Argb(0x0011_2233)));
    let flat = material([Surface { id, flags: 1, colour, ..Surface::default() }.into()]);
    assert_eq!((flat.color, flat.image, flat.translucency), ([0x11, 0x22, 0x33], None, 0.0));
}
