//! Saving worlds, bodies, rosters and keys as bytes, and loading them again. It needs feature
//! `save`, and the presenter's adds scenes and figures. The format is in `docs/formats.md`.
//!
//! What is loaded plays on with the same bits as what was saved. Save between frames. A loaded
//! world is another world, with an id of its own, in which the saved keys are valid.
//!
//! ```
//! use acanim_runtime::dat_schema::sample;
//! use acanim_runtime::save::{SaveFile, Saver};
//! use acanim_runtime::{ObjectSpec, Roster, World, WorldOptions};
//!
//! let assets = sample::assets()?;
//! let mut world = World::new(assets.clone(), 0.0, WorldOptions::default())?;
//! let door = world.create(ObjectSpec::new(sample::DOOR))?;
//! let bytes = Saver::new().with(&world).with(&Roster::new()).finish();
//!
//! let file = SaveFile::open(&bytes, &assets)?;
//! let (world, roster): (World, Roster) = (file.load()?, file.load()?);
//! assert!(world.get(door).is_some() && roster.player().is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod file;
mod shapes;

pub use acanim_motiontable::saved::RestoreError;
#[doc(hidden)]
pub use acanim_motiontable::saved::require;
pub use error::SaveError;
pub use file::{SaveFile, Saver};

use crate::body::saved::SavedBody;
#[doc(hidden)]
pub use crate::body::saved::{restore_frame, restore_model, restore_trail};
use crate::body::{Body, Ticker};
use crate::keys::Keys;
use crate::keys::saved::SavedKeys;
use crate::roster::Roster;
use crate::roster::saved::SavedRoster;
use crate::world::World;
use crate::world::saved::SavedWorld;

/// Something that a [`Saver`] takes and a [`SaveFile`] gives back. A `Vec<u8>` is one too, for the
/// host's own state.
pub trait Saveable: Sized {
    /// The name of its sections in a file.
    const SECTION: &str;

    #[doc(hidden)]
    fn write(&self, saver: &mut Saver);

    /// Reads the section of this name that has `index` before it.
    #[doc(hidden)]
    fn read(file: &SaveFile<'_>, index: usize) -> Result<Self, SaveError>;
}

/// Implements [`Saveable`] for a type that is saved as it is, or as a `$saved` whose layout depends on
/// the file's version. `$note` tells the saver which assets it uses, and loading finds those in the
/// file's `$assets`.
macro_rules! saveable {
    ($type:ty, $section:literal) => {
        impl Saveable for $type {
            const SECTION: &str = $section;

            fn write(&self, saver: &mut Saver) {
                saver.write_section($section, self);
            }

            fn read(file: &SaveFile<'_>, index: usize) -> Result<Self, SaveError> {
                file.read_section($section, index)
            }
        }
    };
    ($type:ty, $section:literal, $saved:ident $(, $note:path, $assets:ident)?) => {
        impl Saveable for $type {
            const SECTION: &str = $section;

            fn write(&self, saver: &mut Saver) {
                $($note(saver, self);)?
                saver.write_section($section, &$saved::from(self));
            }

            fn read(file: &SaveFile<'_>, index: usize) -> Result<Self, SaveError> {
                Ok(match file.version() {
                    1 => file.read_section::<$saved<1>>($section, index)?.restore($(file.$assets())?),
                    _ => file.read_section::<$saved<2>>($section, index)?.restore($(file.$assets())?),
                }?)
            }
        }
    };
}

saveable!(World, "world", SavedWorld, Saver::note_world, assets);
saveable!(Body, "body", SavedBody, Saver::note_body, assets);
saveable!(Keys, "keys", SavedKeys);
saveable!(Roster, "roster", SavedRoster);
// A ticker's times that aren't finite are refused when it is used.
saveable!(Ticker, "ticker");
saveable!(Vec<u8>, "host");
