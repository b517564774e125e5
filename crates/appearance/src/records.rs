//! Keeping the small records.

use acanim_dat_schema::records::{Degrade, PaletteSet, Surface, SurfaceTexture};
use acanim_dat_schema::{Asset, Assets, DataId, LoadError, RecordKind};

/// A record that is small and often needed, and so is kept as it is in the assets' cache.
pub(crate) struct Kept<R>(pub(crate) R);

macro_rules! keep {
    ($($kind:ident),*) => {$(
        impl Asset for Kept<$kind> {
            type Id = DataId;
            type Record = $kind;
            const KIND: RecordKind = RecordKind::$kind;

            fn build(record: $kind, _: &Assets) -> Result<Self, LoadError> {
                Ok(Self(record))
            }
        }
    )*};
}
keep!(Degrade, PaletteSet, Surface, SurfaceTexture);
