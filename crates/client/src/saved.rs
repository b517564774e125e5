//! A client as a saved file has it: a scene's sections, a roster's, and a small one of its own.

use acanim_dat_schema::Assets;
use acanim_presenter::Scene;
use acanim_runtime::Roster;
use acanim_runtime::save::{SaveError, SaveFile, Saveable, Saver};

use crate::Client;

/// How many of the file's scenes, and how many of its rosters, come before the client's own; the
/// number of its latest action; and whether it steps far objects. This order is the file format.
type Section = (u32, u32, u32, bool);

/// Use a [`Saver`] to put state of your own in the same file.
impl Saveable for Client {
    const SECTION: &str = "client";

    fn write(&self, saver: &mut Saver) {
        let (scene, roster) = (saver.count::<Scene>() as u32, saver.count::<Roster>() as u32);
        self.scene.write(saver);
        self.roster.write(saver);
        let section: Section = (scene, roster, self.outbox.last_action, self.steps_far_objects);
        saver.write_section(Self::SECTION, &section);
    }

    fn read(file: &SaveFile<'_>, index: usize) -> Result<Self, SaveError> {
        let section: Section = file.read_section(Self::SECTION, index)?;
        let (scene, roster, last_action, steps_far_objects) = section;
        let (scene, roster) =
            (Scene::read(file, scene as usize)?, Roster::read(file, roster as usize)?);
        let mut client = Self { steps_far_objects, ..Self::from_parts(scene, roster) };
        client.outbox.last_action = last_action;
        Ok(client)
    }
}

impl Client {
    /// The client's state as the bytes of a file. Events aren't saved, so take them first.
    pub fn save(&self) -> Vec<u8> {
        Saver::new().with(self).finish()
    }

    /// A client that plays on exactly as the saved one would have, but for particles and sounds. The
    /// ids in its draws are its own, so drop what you made of another client's. Its clock is at
    /// [`World::now`](acanim_runtime::World::now), and [`Self::objects`] lists what it knows.
    ///
    /// # Errors
    /// The bytes aren't a saved client or are damaged, or an asset is missing or has changed.
    pub fn load(bytes: &[u8], assets: &Assets) -> Result<Self, SaveError> {
        SaveFile::open(bytes, assets)?.load()
    }
}
