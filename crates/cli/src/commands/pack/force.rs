//! The archives that even `pack --force` leaves alone. It is there to replace an earlier packing, and
//! these can't be one.

use std::collections::BTreeSet;

use acanim_dat_schema::{Archive, ArchiveError, ArchiveFault, DataId, Entry, sample};

/// Why `earlier` mustn't be replaced by `source` with the `packed` records, and what to do.
pub(super) fn objection(
    earlier: &Result<Archive, ArchiveError>,
    source: &Archive,
    packed: &BTreeSet<DataId>,
) -> Option<String> {
    if let Err(ArchiveError { fault: ArchiveFault::OtherArchive(kind), .. }) = earlier {
        return Some(format!("it is {kind}. Remove it first"));
    }
    let sample = sample::archive().ok()?;
    let is_a_sample = |archive: &Archive| is_made_from(archive, &sample, packed);
    if earlier.as_ref().is_ok_and(is_a_sample) {
        return None;
    }
    match source.path() {
        None => Some(
            "it wasn't made from the built-in sample, which is what is packed without --dat. \
             Name the original with --dat"
                .to_owned(),
        ),
        Some(path) => is_a_sample(source).then(|| {
            let path = path.display();
            format!("it wasn't made from the sample, and {path} was. Name the original with --dat")
        }),
    }
}

/// Whether the records that no packing has touched are the sample's. The sample grows from one
/// release to the next, so they need not be all of it, nor all the same as today's.
fn is_made_from(earlier: &Archive, sample: &Archive, packed: &BTreeSet<DataId>) -> bool {
    let Ok(mut untouched) = earlier.entries() else { return false };
    untouched.retain(|entry| entry.iteration <= 1 && !packed.contains(&entry.id));
    let is_known = |entry: &Entry| matches!(sample.entry(entry.id), Ok(Some(_)));
    let is_same = |entry: &Entry| {
        let records = (earlier.read_entry(entry), sample.read(entry.id));
        entry.id.kind().is_some() && matches!(records, (Ok(its), Ok(Some(ours))) if its == ours)
    };
    untouched.iter().all(is_known) && untouched.iter().any(is_same)
}
