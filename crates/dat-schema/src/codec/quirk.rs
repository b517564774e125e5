//! What a record's bytes hold beyond its values.

/// Padding that isn't zero, or a count or mesh id in another form than the usual one.
#[cfg_attr(feature = "overlay", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Quirk {
    /// From the record's start.
    pub(crate) offset: usize,
    pub(crate) bytes: Vec<u8>,
}
