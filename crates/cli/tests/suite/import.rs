//! `acanim import`, and what its tests share.

mod corpus;
mod files;
mod made;
mod motions;
mod reading;
mod trips;

use acanim_dat_schema::records::Animation;
use acanim_dat_schema::{DataId, Frame, Numbering, Record, RecordSource, json, sample};
use glam::Quat;

use crate::{Folder, Run};

/// An id that the sample doesn't use.
const NEW: &str = "03000F00";

pub(crate) fn from_blender(name: &str) -> String {
    format!("{}/../../xtask/corpus/blender/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Imports `file` as [`NEW`], into the folder `mod`.
fn import(folder: &Folder, file: &str, args: &[&str]) -> Run {
    folder.run(&[&["import", file, "--id", NEW, "-o", "mod"], args].concat())
}

fn text_of(folder: &Folder, id: &str) -> String {
    String::from_utf8(folder.read(&format!("mod/{id}.json"))).unwrap()
}

/// An animation in the folder `mod`.
fn imported(folder: &Folder, id: &str) -> Animation {
    let (text, id) = (text_of(folder, id), id.parse().unwrap());
    let bytes = json::parse(id, &text, Numbering::Final).unwrap();
    Record::decode(id, &bytes).unwrap().try_into().unwrap()
}

fn original(id: &str) -> Animation {
    let id: DataId = id.parse().unwrap();
    sample::records().record(id).unwrap().unwrap().try_into().unwrap()
}

/// Unlike `angle_between`, this is precise for tiny angles.
fn degrees_between(a: Quat, b: Quat) -> f32 {
    let difference = a.normalize().conjugate() * b.normalize();
    2.0 * difference.xyz().length().atan2(difference.w.abs()).to_degrees()
}

#[track_caller]
fn assert_near(actual: Frame, expected: Frame, (metres, degrees): (f32, f32), place: &str) {
    assert!(
        actual.origin.distance(expected.origin) <= metres
            && degrees_between(actual.rotation, expected.rotation) <= degrees,
        "{place}: {actual:?} isn't {expected:?}"
    );
}

/// 0.1 mm and 0.01°.
const EXACT: (f32, f32) = (1e-4, 0.01);
