//! Records that come from the host's own loader.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use acanim_dat_schema::{self as schema, DataId, LoadError, Record};

use crate::assets::Assets;
use crate::error::guard;
use crate::kinds::Status;
use crate::pointers::{array, hand_over, need, utf8};

/// The answer that a host is asked to give. It lasts only for that call of `read`.
#[derive(Debug)]
pub struct Reply(Result<Option<Vec<u8>>, String>);

/// A host's own source of records. Any thread that uses the assets may call it, and several may at
/// once. A callback has to return: it mustn't throw or jump out.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct RecordHost {
    /// What the callbacks are given.
    pub user: *mut c_void,
    /// Answers with `acanim_reply_record` or `acanim_reply_failure`. If there is no such record, it
    /// does nothing.
    pub read: Option<extern "C" fn(user: *mut c_void, id: u32, reply: &mut Reply)>,
    /// Says that nothing will be read any more. It may be null.
    pub release: Option<extern "C" fn(user: *mut c_void)>,
}

struct Source(RecordHost);

// SAFETY: the host promises that any thread may call it, and that several may at once.
unsafe impl Send for Source {}
// SAFETY: the same promise.
unsafe impl Sync for Source {}

impl Source {
    fn bytes(&self, id: DataId) -> Result<Option<Vec<u8>>, LoadError> {
        let mut reply = Reply(Ok(None));
        if let Some(read) = self.0.read {
            read(self.0.user, id.0, &mut reply);
        }
        reply.0.map_err(|why| LoadError::Source(format!("can't read record {id}: {why}").into()))
    }
}

impl schema::RecordSource for Source {
    fn record(&self, id: DataId) -> Result<Option<Record>, LoadError> {
        let Some(bytes) = self.bytes(id)? else { return Ok(None) };
        Record::check_size(id, bytes.len())?;
        Ok(Some(Record::decode(id, &bytes)?))
    }

    fn contains(&self, id: DataId) -> Result<bool, LoadError> {
        Ok(self.bytes(id)?.is_some())
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        if let Some(release) = self.0.release {
            release(self.0.user);
        }
    }
}

/// Makes assets whose records come from the host, as an archive stores them. If this succeeds,
/// `release` is called once they and all that was made from them have been freed.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_assets_from_host(
    host: Option<&RecordHost>,
    made: Option<&mut MaybeUninit<*mut Assets>>,
) -> Status {
    guard(|| {
        let (&host, read) = (need!(host), host.and_then(|host| host.read));
        need!(read);
        hand_over(made, || Ok(Assets { cache: schema::Assets::new(Source(host)), archive: None }))
    })
}

/// Answers with a record's bytes, which are copied.
///
/// # Safety
/// `bytes` has `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_reply_record(
    reply: Option<&mut Reply>,
    bytes: *const u8,
    length: usize,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise.
        need!(reply).0 = Ok(Some(unsafe { array(bytes, length) }?.to_vec()));
        Ok(())
    })
}

/// Answers that the record can't be read, and why.
///
/// # Safety
/// `reason` ends in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_reply_failure(
    reply: Option<&mut Reply>,
    reason: *const c_char,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise.
        need!(reply).0 = Err(unsafe { utf8(reason, "reason") }?.to_owned());
        Ok(())
    })
}
