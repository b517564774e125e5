//! Which archive the program reads, and which folder lies over it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use acanim_dat_schema::{
    Archive, Assets, DataId, Entry, LoadError, Numbering, Overlay, OverlayFile, RecordKind, sample,
};
use anyhow::{Result, anyhow, ensure};

use crate::output;

pub(crate) const VARIABLE: &str = "ACANIM_DAT";

/// The file that `--dat` or `ACANIM_DAT` names, or `None` for the sample. A folder stands for its
/// portal archive.
pub(crate) fn locate(dat: Option<PathBuf>) -> Option<PathBuf> {
    let path = dat.or_else(|| {
        std::env::var_os(VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from)
    })?;
    Some(Archive::portal_at(path))
}

pub(crate) struct Source {
    /// Without the overlay.
    pub(crate) archive: Arc<Archive>,
    /// With it.
    pub(crate) assets: Assets,
    overlay: Option<Arc<Overlay>>,
}

impl Source {
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        Ok(Self::of(Arc::new(match path {
            Some(path) => Archive::open(path)?,
            None => sample::archive()?,
        })))
    }

    fn of(archive: Arc<Archive>) -> Self {
        Self { assets: Assets::new(archive.clone()), archive, overlay: None }
    }

    /// The same records under `folder`. If there is an overlay already, its files go on counting, but
    /// are no longer listed.
    pub(crate) fn with_overlay(&self, folder: &Path) -> Result<Self> {
        let overlay = match &self.overlay {
            Some(lower) => Overlay::open(folder, lower.clone()),
            None => Overlay::open(folder, self.archive.clone()),
        };
        Ok(Self::under(self.archive.clone(), overlay?))
    }

    fn under(archive: Arc<Archive>, overlay: Overlay) -> Self {
        let overlay = Arc::new(overlay);
        output::protect(overlay.files().map(OverlayFile::path));
        let source = Self { archive, assets: Assets::new(overlay.clone()), overlay: Some(overlay) };
        source.warn_of_renumbering();
        source
    }

    /// Says what the overlay's user may expect to count, and doesn't.
    pub(crate) fn warn_of_unused_files(&self) {
        let Some(overlay) = &self.overlay else { return };
        self.unused_files().for_each(|why| output::message(format_args!("warning: {why}")));
        if overlay.files().len() == 0 {
            let folder = overlay.folder().display();
            output::message(format_args!(
                "warning: {folder} has no records, such as 0300002D.json"
            ));
        }
    }

    /// A sentence for each file that the overlay has passed over, and each picture that has lost its
    /// dyes.
    pub(crate) fn unused_files(&self) -> impl Iterator<Item = String> {
        let passed_over = self.overlay.iter().flat_map(|overlay| overlay.passed_over());
        let left_out = passed_over
            .map(|file| format!("{} is left out: {}", file.display(), self.why_unused(file)));
        left_out.chain(self.overlay_files().filter_map(|file| {
            let ([x, y], path) = (file.lost_dyes()?.pixel, file.path());
            Some(format!(
                "{} takes no dyes, as its pixel at {x}, {y} has a colour that the original's dyes \
                 lack: to have the nearest colours and keep the dyes, rename it {:08X}.indexed.png",
                path.display(),
                file.id().0
            ))
        }))
    }

    fn why_unused(&self, file: &Path) -> String {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let id = name.split('.').next().and_then(|id| id.parse().ok());
        match id.and_then(|id| self.overlay_file(id)) {
            _ if !file.exists() => "it is a link to nothing".to_owned(),
            Some(used) => format!("{} is the same record", used.path().display()),
            None => {
                "a record is ID.json or ID.bin, or ID.png for a texture, whose id starts with 06"
                    .to_owned()
            }
        }
    }

    /// The human's table tells how all of them are numbered, so an edit to it can change the others.
    fn warn_of_renumbering(&self) {
        let Some(human) = self.overlay_file(Numbering::TELLING_TABLE.into()) else { return };
        let (before, after) =
            (Assets::new(self.archive.clone()).numbering(), self.assets.numbering());
        if before != after {
            output::message(format_args!(
                "warning: {} has the {after} numbering of motions, and the archive the {before} one: \
                 the archive's other tables may now play the wrong motions",
                human.path().display()
            ));
        }
    }

    /// The overlay's folder as it is now, over `archive`, with no asset loaded.
    pub(crate) fn reloaded(&self, archive: Arc<Archive>) -> Result<Self> {
        Ok(match &self.overlay {
            Some(overlay) => Self::under(archive.clone(), overlay.reopen(archive)?),
            None => Self::of(archive),
        })
    }

    pub(crate) fn overlay_folder(&self) -> Option<&Path> {
        self.overlay.as_deref().map(Overlay::folder)
    }

    pub(crate) fn overlay_files(&self) -> impl Iterator<Item = &OverlayFile> {
        self.overlay.iter().flat_map(|overlay| overlay.files())
    }

    pub(crate) fn overlay_file(&self, id: DataId) -> Option<&OverlayFile> {
        self.overlay.as_ref()?.file(id)
    }

    /// The archive's entries, and then the textures of a sound `client_highres.dat`.
    pub(crate) fn entries(&self) -> Result<Vec<(&Archive, Entry)>> {
        let own = self.archive.entries()?.into_iter().map(|entry| (&*self.archive, entry));
        let sharp = self.archive.high_res().ok().flatten().into_iter().flat_map(|archive| {
            archive.entries().into_iter().flatten().map(move |entry| (archive, entry))
        });
        let textures = sharp.filter(|(_, entry)| entry.id.kind() == Some(RecordKind::Texture));
        Ok(own.chain(textures).collect())
    }

    /// Why the `client_highres.dat` beside the archive can't be listed, if it can't.
    pub(crate) fn high_res_fault(&self) -> Option<String> {
        match self.archive.high_res() {
            Ok(archive) => archive?.entries().err().map(|error| error.to_string()),
            Err(error) => Some(error.to_string()),
        }
    }

    /// Every record, the overlay's included, in order.
    pub(crate) fn ids(&self) -> Result<Vec<DataId>> {
        let archived = self.entries()?.into_iter().map(|(_, entry)| entry.id);
        let mut ids: Vec<DataId> =
            archived.chain(self.overlay_files().map(OverlayFile::id)).collect();
        ids.sort();
        ids.dedup();
        Ok(ids)
    }

    /// A record's unpacked bytes.
    pub(crate) fn bytes(&self, id: DataId) -> Result<Cow<'_, [u8]>> {
        Ok(match self.overlay_file(id) {
            Some(file) => file.bytes()?,
            None => {
                self.locate(id).and_then(|(archive, entry)| Ok(archive.read_entry(&entry)?))?.into()
            }
        })
    }

    /// How many those are.
    pub(crate) fn size(&self, id: DataId) -> Result<usize> {
        match self.overlay_file(id) {
            Some(file) => Ok(file.size()),
            None => self.locate(id).and_then(|(archive, entry)| Ok(archive.unpacked_size(&entry)?)),
        }
    }

    fn locate(&self, id: DataId) -> Result<(&Archive, Entry)> {
        self.archive.locate(id)?.ok_or_else(|| self.named(LoadError::NotFound(id)))
    }

    /// At least the first `count` of a record's bytes, if it has so many, or `None` if there is no such record.
    pub(crate) fn first_bytes(
        &self,
        id: DataId,
        count: usize,
    ) -> Result<Option<Cow<'_, [u8]>>, LoadError> {
        if let Some(file) = self.overlay_file(id) {
            return Ok(Some(file.bytes()?));
        }
        let Some(entry) = self.archive.entry(id)? else { return Ok(None) };
        Ok(Some(self.archive.read_start(&entry, count as u32)?.into()))
    }

    pub(crate) fn name(&self) -> String {
        let archive = self.archive.path().unwrap_or(Path::new("the sample archive")).display();
        match self.overlay_folder() {
            Some(folder) => format!("{archive} with the overlay {}", folder.display()),
            None => archive.to_string(),
        }
    }

    /// Refuses a record that is there, but of a kind that isn't decoded.
    pub(crate) fn require_decodable(&self, id: DataId) -> Result<()> {
        let is_opaque = id.kind().is_none() && self.assets.contains(id)?;
        ensure!(
            !is_opaque,
            "record {id} is of a kind that acanim doesn't decode: `acanim extract` gives its bytes"
        );
        Ok(())
    }

    /// Puts the name of the archive, or of the overlay's file, to an error that lacks it.
    pub(crate) fn named(&self, error: LoadError) -> anyhow::Error {
        let file = match &error {
            LoadError::Archive(_) | LoadError::WrongKind { .. } => return error.into(),
            LoadError::Unplayable { id, .. } => self.overlay_file(*id),
            LoadError::Decode(error) => self.overlay_file(error.id),
            _ => None,
        };
        anyhow!(error)
            .context(file.map_or_else(|| self.name(), |it| it.path().display().to_string()))
    }
}
