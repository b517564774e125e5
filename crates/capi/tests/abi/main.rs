//! The ABI, called as C would call it. The C# package's tests go through what each call does.

mod bodies;
mod briefly;
mod callbacks;
mod exports;
mod lists;
mod misuse;

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use acanim_capi::body::{calls::*, serving::*, step::*, *};
use acanim_capi::client::{sample::*, *};
use acanim_capi::graphics::{draws::*, material::*, media::*, viewer::*};
use acanim_capi::host_records::*;
use acanim_capi::kinds::{MotionCall, Status};
use acanim_capi::numbers::Key;
use acanim_capi::object::{life::*, look::*, motion::*, state::*};
use acanim_capi::roster::{description::*, messages::*, *};
use acanim_capi::scene::{draw::*, events::*, frame::*, notices::*, saving::*, *};
use acanim_capi::wire::{client::*, server::*};
use acanim_capi::{ace::*, assets::*, error::*, input::*, motions::*, places::*, timing::*};
use acanim_dat_schema::{Frame, MotionCommand as M, sample};

fn last_error() -> String {
    // SAFETY: the text ends in a NUL, and is copied at once.
    unsafe { CStr::from_ptr(acanim_last_error()) }.to_str().unwrap().to_owned()
}

#[track_caller]
fn ok(status: Status) {
    assert_eq!(status, Status::Ok, "{}", last_error());
}

/// What a call that has to succeed writes.
#[track_caller]
fn get<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> Status) -> T {
    let mut out = MaybeUninit::uninit();
    ok(call(Some(&mut out)));
    // SAFETY: a call that succeeds has written its answer.
    unsafe { out.assume_init() }
}

/// A scene of the sample, in which a human is running.
struct Stage {
    owned: *mut Scene,
    runner: Key,
}

#[rstest::fixture]
fn stage() -> Stage {
    let (assets, options) =
        (get(|made| acanim_assets_sample(made)), get(|out| acanim_default_scene_options(out)));
    // SAFETY: the assets are alive until they are freed here.
    let owned = unsafe {
        let owned = get(|made| acanim_scene_new(assets.as_ref(), 0.0, Some(&options), made));
        ok(acanim_assets_free(assets));
        owned
    };
    let mut stage = Stage { owned, runner: 0 };
    stage.runner = stage.add_runner();
    stage
}

impl Stage {
    fn scene(&self) -> Option<&Scene> {
        // SAFETY: it is alive until this is dropped.
        unsafe { self.owned.as_ref() }
    }

    fn add_runner(&self) -> Key {
        let spec = get(|out| acanim_default_object_spec(sample::HUMAN.0, out));
        let spec = ObjectSpec { has_table: true, table: sample::HUMAN_TABLE.0, ..spec };
        let key = get(|out| acanim_object_create(self.scene(), Some(&spec), out));
        ok(acanim_object_enter_world(self.scene(), key, Some(&Frame::IDENTITY.into()), true, None));
        ok(acanim_object_control(
            self.scene(),
            key,
            MotionCall::Start as u32,
            M::RUN_FORWARD.0,
            1.0,
        ));
        key
    }

    fn tick(&self, host: Option<&Host>) -> FrameReport {
        let now = get(|out| acanim_scene_state(self.scene(), out)).now + 1.0 / 30.0;
        get(|report| acanim_scene_frame(self.scene(), now, host, report))
    }

    fn state(&self, key: Key) -> ObjectState {
        get(|out| acanim_object_state(self.scene(), key, out))
    }

    fn save(&self) -> Vec<u8> {
        let mut bytes = vec![0; 1 << 16];
        // SAFETY: the buffer has that much room.
        let length = get(|count| unsafe {
            acanim_scene_save(self.scene(), bytes.as_mut_ptr(), bytes.len(), count)
        });
        bytes[..length].to_vec()
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        // SAFETY: nothing uses it again.
        ok(unsafe { acanim_scene_free(std::mem::replace(&mut self.owned, null_mut())) });
    }
}
