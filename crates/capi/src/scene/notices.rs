//! What came of the latest message, input or frame.

use std::mem::MaybeUninit;

use acanim_runtime::{self as runtime, ObjectKey, Problem, ServerId, World};

use super::{Scene, read};
use crate::error::Failure;
use crate::keys::{Keys, id_in};
use crate::kinds::{NoticeKind, Status};
use crate::numbers::Key;
use crate::pointers::Buffer;
use crate::values::Vec3;

/// Something that the host has to know or do. Its kind says which fields count; the rest are 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Notice {
    /// The object's key, if the notice names one.
    pub key: Key,
    /// The server's id of the object, if the notice names one.
    pub id: u32,
    /// What it is.
    pub kind: NoticeKind,
    /// The type that goes just before a body that is to be sent.
    pub message_type: u32,
    /// The length of that body, or of a refusal's text. `acanim_scene_notice_data` has the bytes.
    pub data_length: u32,
    /// The kind of a refusal.
    pub status: Status,
    /// The game's own number for a refusal, or 0.
    pub code: u32,
    /// What to look up in the object's sound table.
    pub sound_type: u32,
    /// How loud the sound is.
    pub volume: f32,
    /// The object's velocity.
    pub velocity: Vec3,
    /// For a later release.
    pub reserved: [u64; 2],
}

#[derive(Debug)]
pub(crate) struct NoticeLog {
    /// Each notice, with its data.
    list: Vec<(Notice, Vec<u8>)>,
    pub(crate) keys: Keys,
}

impl NoticeLog {
    pub(super) fn new(keys: Keys) -> Self {
        Self { list: Vec::new(), keys }
    }

    fn notice(&self, kind: NoticeKind, ServerId(id): ServerId, key: Option<ObjectKey>) -> Notice {
        Notice {
            key: key.map_or(0, |key| self.keys.number(key)),
            id,
            kind,
            message_type: 0,
            data_length: 0,
            status: Status::Ok,
            code: 0,
            sound_type: 0,
            volume: 0.0,
            velocity: Vec3::default(),
            reserved: [0; 2],
        }
    }

    pub(super) fn clear(&mut self) {
        self.list.clear();
    }

    pub(crate) fn extend<'a>(
        &mut self,
        notices: impl IntoIterator<Item = &'a runtime::Notice>,
        world: &World,
    ) {
        notices.into_iter().for_each(|notice| self.add(notice, world));
    }

    fn add(&mut self, notice: &runtime::Notice, world: &World) {
        use runtime::Notice::*;
        let nobody = ServerId(0);
        let notice = match *notice {
            Send(ref message) => {
                let head = self.notice(NoticeKind::Send, nobody, None);
                return match message.encode() {
                    Ok(body) => self.push(Notice { message_type: message.number(), ..head }, body),
                    Err(error) => self.add_refusal(error.into(), nobody, None),
                };
            }
            Refused(id, ref error) => {
                return self.add_refusal(error.into(), id, world.key_of(id));
            }
            Made(id, key) => self.notice(NoticeKind::Made, id, Some(key)),
            Removed(id, key) => self.notice(NoticeKind::Removed, id, Some(key)),
            Look(id, key) => self.notice(NoticeKind::Look, id, Some(key)),
            Velocity(id, key, velocity) => {
                let head = self.notice(NoticeKind::Velocity, id, Some(key));
                Notice { velocity: velocity.into(), ..head }
            }
            Sound { key, sound_type, volume } => {
                let head = self.notice(NoticeKind::Sound, ServerId(id_in(world, key)), Some(key));
                Notice { sound_type, volume, ..head }
            }
            Waits(id) => self.notice(NoticeKind::Waits, id, None),
            Stale(id) => self.notice(NoticeKind::Stale, id, None),
            Airborne(id) => self.notice(NoticeKind::Airborne, id, None),
            TeleportEnded => self.notice(NoticeKind::TeleportEnded, nobody, None),
            _ => {
                let message = format_args!("the C ABI has no kind of notice for {notice:?}");
                return self.add_refusal(Failure::new(Status::Refused, message), nobody, None);
            }
        };
        self.push(notice, Vec::new());
    }

    pub(super) fn add_problem(&mut self, problem: &Problem, world: &World) {
        let id = problem.key.map_or(0, |key| id_in(world, key));
        self.add_refusal((&problem.kind).into(), ServerId(id), problem.key);
    }

    fn add_refusal(&mut self, failure: Failure, id: ServerId, key: Option<ObjectKey>) {
        let Failure { status, code, text } = failure;
        let head = self.notice(NoticeKind::Refused, id, key);
        self.push(Notice { status, code, ..head }, text.into_bytes());
    }

    fn push(&mut self, notice: Notice, data: Vec<u8>) {
        self.list.push((Notice { data_length: data.len() as u32, ..notice }, data));
    }
}

/// Lists the notices of the latest message, input or frame. Each of those calls replaces them, so
/// take them after every one.
///
/// # Safety
/// `items` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_scene_notices(
    scene: Option<&Scene>,
    items: *mut Notice,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    read(scene, |contents| {
        let notices = contents.notices.list.iter().map(|&(notice, _)| notice);
        // SAFETY: the caller's promise.
        unsafe { Buffer::new(items, capacity) }?.fill(notices, count)
    })
}

/// The data of the notice at `index` in that list: a body to send, or a refusal's text, which is
/// UTF-8 and ends in a NUL that is counted.
///
/// # Safety
/// `bytes` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_scene_notice_data(
    scene: Option<&Scene>,
    index: usize,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    read(scene, |contents| {
        let (_, data) = contents.notices.list.get(index).ok_or_else(|| {
            Failure::new(Status::InvalidArgument, format_args!("there is no notice {index}"))
        })?;
        // SAFETY: the caller's promise.
        unsafe { Buffer::new(bytes, capacity) }?.fill(data.iter().copied(), count)
    })
}
