//! What the people in the town square look like.

use acanim_appearance::{Garment, LookError, Wearer};
use acanim_dat_schema::Assets;
use acanim_dat_schema::sample::{self, ARMOUR, COMPLEXIONS, ROBE, dye};
use acanim_wire::{ObjDesc, SubPalette};

pub(super) struct Looks {
    pub(super) player: ObjDesc,
    pub(super) player_in_a_robe: ObjDesc,
    pub(super) runner: ObjDesc,
    pub(super) baker: ObjDesc,
    pub(super) guard: ObjDesc,
    pub(super) bandit: ObjDesc,
    pub(super) mage: ObjDesc,
}

impl Looks {
    pub(super) fn new() -> Result<Self, LookError> {
        let assets = Assets::new(sample::records());
        let look = |complexion, garments: &[Garment]| wearer(complexion).wearing(garments, &assets);
        let dyed = |table, template, shade| Garment::new(table).dyed(template, shade);
        Ok(Self {
            player: look(0, &[])?,
            player_in_a_robe: look(0, &[dyed(ROBE, dye::BLUE, 0.5)])?,
            runner: look(2, &[])?,
            baker: look(1, &[dyed(ROBE, dye::GREEN, 0.0)])?,
            guard: look(2, &[dyed(ARMOUR, dye::RED, 0.5)])?,
            bandit: look(1, &[dyed(ARMOUR, dye::GREEN, 1.0)])?,
            mage: look(3, &[dyed(ROBE, dye::PURPLE, 0.5)])?,
        })
    }
}

/// A human with one of the sample's faces. As a server does, it names skin, hair and eyes one by one.
fn wearer(complexion: usize) -> Wearer {
    let range = |(offset, length)| SubPalette { palette: COMPLEXIONS[complexion], offset, length };
    let mut wearer = Wearer::new(sample::HUMAN);
    wearer.face.paint.sub_palettes = [(0, 24), (24, 8), (32, 8)].map(range).into();
    wearer
}
