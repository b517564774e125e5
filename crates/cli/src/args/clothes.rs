//! The arguments that dress the object.

use acanim_appearance::Garment;
use acanim_dat_schema::DataId;

use crate::clothing;

#[derive(clap::Args)]
pub(crate) struct ClothesArgs {
    /// The clothing table that the object wears
    #[arg(long, value_name = "ID")]
    pub(crate) wear: Option<DataId>,
    /// The template of its dyes [default: its first]
    #[arg(long, value_name = "N", requires = "wear")]
    pub(crate) dye: Option<u32>,
    /// The shade of those, from 0 to 1 [default: 0]
    #[arg(long, value_name = "N", requires = "wear", allow_negative_numbers = true)]
    pub(crate) shade: Option<f64>,
}

impl ClothesArgs {
    pub(crate) fn garment(&self) -> Option<Garment> {
        clothing::garment(self.wear, self.dye, self.shade)
    }
}
