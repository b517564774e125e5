//! Turns errors and panics into a status, and keeps their message for the caller.

use std::cell::RefCell;
use std::ffi::c_char;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use acanim_client::CosmeticError;
use acanim_client::appearance::LookError;
use acanim_dat_schema::{ArchiveError, ArchiveFault, LoadError};
use acanim_hooks::{EffectError, ScriptError};
use acanim_motiontable::ace::AceError;
use acanim_motiontable::{RequestError, TimingError};
use acanim_presenter::LookupError;
use acanim_runtime::save::SaveError;
use acanim_runtime::wire::WireError;
use acanim_runtime::{MotionError, ProblemKind, WorldError};

use crate::kinds::Status;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) status: Status,
    /// The client's number for it, or 0.
    pub(crate) code: u32,
    /// It ends in a NUL.
    pub(crate) text: String,
}

impl Failure {
    #[cold]
    pub(crate) fn new(status: Status, message: impl Display) -> Self {
        Self { status, code: 0, text: format!("{message}\0") }
    }
}

thread_local! {
    static LAST: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

/// Runs the body of an export.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> Status {
    // Whatever a panic leaves half changed is behind a lock, which it poisons.
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => Status::Ok,
        Ok(Err(failure)) => remember(failure),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            remember(Failure::new(Status::Panic, format_args!("a bug in acanim: {text}")))
        }
    }
}

#[cold]
fn remember(failure: Failure) -> Status {
    let status = failure.status;
    // A thread that is ending has nowhere to keep the message, but still gets the status.
    _ = LAST.try_with(|last| last.replace(Some(failure)));
    status
}

fn of_last<T>(read: impl FnOnce(&Failure) -> T) -> Option<T> {
    LAST.try_with(|last| last.borrow().as_ref().map(read)).ok().flatten()
}

/// Why this thread's latest failed call failed, in UTF-8, or "" if none has. The text lasts until
/// the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_last_error() -> *const c_char {
    of_last(|failure| failure.text.as_ptr().cast()).unwrap_or(c"".as_ptr())
}

/// The game's own number for that failure, such as 0x24 for a jump in the air, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_last_error_code() -> u32 {
    of_last(|failure| failure.code).unwrap_or(0)
}

/// Checks a number that stands for a variant of an enum.
pub(crate) fn variant<T>(from_repr: fn(u32) -> Option<T>, number: u32) -> Outcome<T> {
    from_repr(number).ok_or_else(|| {
        let name = std::any::type_name::<T>().rsplit(':').next().unwrap_or_default();
        Failure::new(Status::InvalidArgument, format_args!("{number} is no {name}"))
    })
}

/// A later release may give these words a meaning, so they mustn't hold rubbish now.
pub(crate) fn check_reserved(words: &[u64]) -> Outcome {
    if words.iter().any(|&word| word != 0) {
        return Err(Failure::new(Status::InvalidArgument, "`reserved` isn't all 0"));
    }
    Ok(())
}

fn archive_status(error: &ArchiveError) -> Status {
    if matches!(error.fault, ArchiveFault::Io(_)) { Status::Io } else { Status::BadData }
}

fn load_status(error: &LoadError) -> Status {
    match error {
        LoadError::NotFound(_) | LoadError::WrongKind { .. } => Status::NotFound,
        LoadError::Archive(error) => archive_status(error),
        LoadError::Source(_) => Status::Io,
        _ => Status::BadData,
    }
}

fn look_status(error: &LookError) -> Status {
    match error {
        LookError::Load(error) => load_status(error),
        LookError::NoSuchImage | LookError::NoSuchPart(_) => Status::NotFound,
        _ => Status::BadData,
    }
}

fn world_status(error: &WorldError) -> Status {
    match error {
        WorldError::NoSuchObject | WorldError::NoPlayer => Status::NoSuchObject,
        WorldError::NotFinite(_)
        | WorldError::InvalidRoot
        | WorldError::NoMesh
        | WorldError::Motion(MotionError::Request(RequestError::Sequence(_))) => {
            Status::InvalidArgument
        }
        WorldError::Limit(_) => Status::Limit,
        WorldError::NoSuchLocation(_) | WorldError::NoSuchPart(_) => Status::NotFound,
        WorldError::Load(error) => load_status(error),
        WorldError::Script(ScriptError::Load(error)) => load_status(error),
        WorldError::Wire(_) => Status::BadData,
        _ => Status::Refused,
    }
}

impl From<&WorldError> for Failure {
    fn from(error: &WorldError) -> Self {
        Self { code: error.code().unwrap_or(0), ..Self::new(world_status(error), error) }
    }
}

impl From<WorldError> for Failure {
    fn from(error: WorldError) -> Self {
        Self::from(&error)
    }
}

impl From<EffectError> for Failure {
    fn from(error: EffectError) -> Self {
        WorldError::from(error).into()
    }
}

impl From<&ProblemKind> for Failure {
    fn from(problem: &ProblemKind) -> Self {
        match problem {
            ProblemKind::Refused(error) => error.into(),
            ProblemKind::Limit(_) => Self::new(Status::Limit, problem),
            _ => Self::new(Status::Refused, problem),
        }
    }
}

impl From<MotionError> for Failure {
    fn from(error: MotionError) -> Self {
        WorldError::from(error).into()
    }
}

/// Defines `From` for each error, given its status.
macro_rules! statuses {
    ($($kind:ty: |$error:pat_param| $status:expr;)*) => {$(
        impl From<$kind> for Failure {
            fn from(error: $kind) -> Self {
                let $error = &error;
                Self::new($status, &error)
            }
        }
    )*};
}

statuses! {
    ArchiveError: |error| archive_status(error);
    LoadError: |error| load_status(error);
    LookError: |error| look_status(error);
    CosmeticError: |error| match error {
        CosmeticError::Look(error) => look_status(error),
        _ => Status::Refused,
    };
    AceError: |_| Status::BadData;
    WireError: |_| Status::BadData;
    SaveError: |error| match error {
        SaveError::Asset(error) => load_status(error),
        _ => Status::BadData,
    };
    TimingError: |error| match error {
        TimingError::NoSuchMotion | TimingError::NoSuchCycle => Status::NotFound,
        TimingError::Limit(_) => Status::Limit,
        _ => Status::InvalidArgument,
    };
    LookupError: |error| match error {
        LookupError::NoSuchObject => Status::NoSuchObject,
        LookupError::NoSuchPart(_) | LookupError::Unavailable(_) => Status::NotFound,
        _ => Status::NotPosed,
    };
}
