//! Dressing from a clothing table.

use acanim_appearance::dat_schema::SetupId;
use acanim_appearance::{Garment, LookError, Wearer};
use rstest::rstest;

use super::*;

const WOMAN: SetupId = SetupId(0x0200_0001);
const SISTER: SetupId = SetupId(0x0200_0002);
const TABLE: DataId = DataId(0x1000_0001);

/// A garment for [`WOMAN`] alone, whose one dye has these ranges.
fn with_garment(ranges: Vec<DyeRange>) -> Assets {
    let set = DataId(0x0F00_0001);
    let entries = vec![ClothingPart { part: 0, mesh: BODY, textures: Vec::new() }];
    let table = ClothingTable {
        id: TABLE,
        bases: vec![ClothingBase { setup: WOMAN, entries }],
        templates: vec![ClothingTemplate { dyes: vec![Dye { ranges, set }], ..Default::default() }],
        ..ClothingTable::default()
    };
    assets([table.into(), PaletteSet { id: set, palettes: vec![RED] }.into()])
}

#[rstest]
#[case(WOMAN, None, 0.5, (1, 1))]
#[case(SISTER, None, 0.5, (0, 0))]
#[case(SISTER, Some(WOMAN), 0.5, (1, 1))]
#[case(WOMAN, None, 1.5, (1, 0))]
#[case(WOMAN, None, f64::NAN, (1, 0))]
fn a_garment_needs_a_cut_for_the_body_and_its_dye_a_shade(
    #[case] setup: SetupId,
    #[case] fallback: Option<SetupId>,
    #[case] shade: f64,
    #[case] counts: (usize, usize),
) {
    let assets = with_garment(vec![DyeRange { first: 80, count: 8 }]);
    let wearer = Wearer { fallback, ..Wearer::new(setup) };
    let desc = wearer.alone(Garment::new(TABLE).dyed(0, shade), &assets).unwrap();
    assert_eq!((desc.swaps.len(), desc.paint.sub_palettes.len()), counts);
}

#[rstest]
#[case(vec![DyeRange { first: 0, count: 8 }; 256], "255 sub-palettes")]
#[case(vec![DyeRange { first: 2048, count: 8 }], "8 colours from 2048")]
fn what_no_obj_desc_can_hold_is_refused(#[case] ranges: Vec<DyeRange>, #[case] cause: &str) {
    let garment = Garment::new(TABLE).dyed(0, 0.0);
    let error: LookError = Wearer::new(WOMAN).alone(garment, &with_garment(ranges)).unwrap_err();
    assert!(error.to_string().contains(cause), "{error}");
}
