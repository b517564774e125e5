//! The file around the saved things: a header, a checksum, the assets' shapes and named sections.

use std::collections::BTreeMap;

use acanim_dat_schema::Assets;
use acanim_motiontable::saved::VERSION;
use serde::{Deserialize, Serialize};

use super::{SaveError, Saveable, shapes};

const MAGIC: [u8; 8] = *b"ACANIMSV";

/// What follows the header: the assets' ids and shapes, and each section's name and bytes.
type Contents<'a> = (Vec<(u32, u32)>, Vec<(&'a str, &'a [u8])>);

/// Collects things, and makes the bytes of a file of them. The same state always gives the same
/// bytes, on any platform.
#[derive(Debug, Default)]
#[must_use]
pub struct Saver {
    /// The shape of each asset, by its id.
    pub(super) shapes: BTreeMap<u32, u32>,
    sections: Vec<(&'static str, Vec<u8>)>,
}

impl Saver {
    /// A saver with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same with one more thing. There may be any number of each kind.
    pub fn with(mut self, thing: &impl Saveable) -> Self {
        thing.write(&mut self);
        self
    }

    /// The file's bytes.
    pub fn finish(self) -> Vec<u8> {
        let contents = encode(&(self.shapes, self.sections));
        let (length, checksum) = (contents.len() as u64, crc32fast::hash(&contents));
        [
            &MAGIC[..],
            &VERSION.to_le_bytes(),
            &checksum.to_le_bytes(),
            &length.to_le_bytes(),
            &contents,
        ]
        .concat()
    }

    #[doc(hidden)]
    pub fn count<T: Saveable>(&self) -> usize {
        self.sections.iter().filter(|(name, _)| *name == T::SECTION).count()
    }

    #[doc(hidden)]
    pub fn write_section(&mut self, name: &'static str, saved: &impl Serialize) {
        self.sections.push((name, encode(saved)));
    }
}

/// Postcard refuses only a list of unknown length, and the saved types have none. Were it to refuse,
/// the section would be empty, and loading it would say that it is malformed.
fn encode(saved: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(saved).unwrap_or_default()
}

fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8], name: &'static str) -> Result<T, SaveError> {
    match postcard::take_from_bytes(bytes) {
        Ok((saved, [])) => Ok(saved),
        _ => Err(SaveError::Malformed(name)),
    }
}

/// Saved bytes that have been checked as a whole, from which things can be loaded.
#[derive(Debug)]
pub struct SaveFile<'a> {
    /// By name, and those of one name in the order in which they were saved.
    sections: Vec<(&'a str, &'a [u8])>,
    assets: &'a Assets,
    version: u32,
}

impl<'a> SaveFile<'a> {
    /// Checks the bytes, and finds every asset that they name in `assets`.
    ///
    /// # Errors
    /// They aren't a saved state, are cut short, damaged or of a later version; or an asset is
    /// missing or has changed its shape.
    pub fn open(bytes: &'a [u8], assets: &'a Assets) -> Result<Self, SaveError> {
        let (version, contents) = contents_of(bytes)?;
        let (shapes, mut sections): Contents<'_> = decode(contents, "outer")?;
        shapes::check(&shapes, assets)?;
        sections.sort_by_key(|&(name, _)| name);
        Ok(Self { sections, assets, version })
    }

    /// Loads the first thing of its kind.
    ///
    /// # Errors
    /// There is none, or it is in a state that it can never be in.
    pub fn load<T: Saveable>(&self) -> Result<T, SaveError> {
        T::read(self, 0)
    }

    /// Loads every thing of one kind, in the order in which they were saved.
    ///
    /// # Errors
    /// One is in a state that it can never be in.
    pub fn load_all<T: Saveable>(&self) -> Result<Vec<T>, SaveError> {
        (0..self.named(T::SECTION).len()).map(|index| T::read(self, index)).collect()
    }

    /// The version of the format that it was written in.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Where its assets come from.
    pub fn assets(&self) -> &'a Assets {
        self.assets
    }

    fn named(&self, name: &str) -> &[(&'a str, &'a [u8])] {
        let from = &self.sections[self.sections.partition_point(|&(it, _)| it < name)..];
        &from[..from.partition_point(|&(it, _)| it == name)]
    }

    #[doc(hidden)]
    pub fn read_section<T: Deserialize<'a>>(
        &self,
        name: &'static str,
        index: usize,
    ) -> Result<T, SaveError> {
        decode(self.section(name, index)?, name)
    }

    /// Reads only a section's first field.
    #[doc(hidden)]
    pub fn read_first_field<T: Deserialize<'a>>(
        &self,
        name: &'static str,
        index: usize,
    ) -> Result<T, SaveError> {
        postcard::from_bytes(self.section(name, index)?).or(Err(SaveError::Malformed(name)))
    }

    fn section(&self, name: &'static str, index: usize) -> Result<&'a [u8], SaveError> {
        self.named(name).get(index).map(|&(_, bytes)| bytes).ok_or(SaveError::NoSection(name))
    }
}

/// Checks the header and the checksum, and returns the version and the contents.
fn contents_of(bytes: &[u8]) -> Result<(u32, &[u8]), SaveError> {
    let Some(rest) = bytes.strip_prefix(&MAGIC) else {
        return Err(if MAGIC.starts_with(bytes) {
            SaveError::CutShort
        } else {
            SaveError::NotASave
        });
    };
    let (&version, rest) = rest.split_first_chunk().ok_or(SaveError::CutShort)?;
    let version = u32::from_le_bytes(version);
    if !(1..=VERSION).contains(&version) {
        return Err(SaveError::UnknownVersion(version));
    }
    let (&checksum, rest) = rest.split_first_chunk().ok_or(SaveError::CutShort)?;
    let (&length, contents) = rest.split_first_chunk().ok_or(SaveError::CutShort)?;
    let (length, found) = (u64::from_le_bytes(length), contents.len() as u64);
    if found < length {
        return Err(SaveError::CutShort);
    }
    let is_whole = found == length && crc32fast::hash(contents) == u32::from_le_bytes(checksum);
    if is_whole { Ok((version, contents)) } else { Err(SaveError::Damaged) }
}
