//! Writing ozz's skeleton and animation formats, for which its Rust crate has no builder.

use acanim_dat_schema::{Clip, Frame};
use glam::{Quat, Vec3};
use half::f16;

use crate::bench::PARTS;

/// Tracks come in fours.
const TRACKS: usize = PARTS.next_multiple_of(4);

/// A little-endian archive's first bytes.
fn header(tag: &str, version: u32) -> Vec<u8> {
    [&[1], tag.as_bytes(), &[0], &version.to_le_bytes()].concat()
}

/// No part has a parent, since keyframes are in the object's space.
pub(super) fn skeleton() -> Vec<u8> {
    let names: String = (0..PARTS).map(|part| format!("part{part}\0")).collect();
    let mut bytes = header("ozz-skeleton", 2);
    bytes.extend([PARTS, names.len()].into_iter().flat_map(|count| (count as u32).to_le_bytes()));
    bytes.extend(names.bytes());
    bytes.extend([(-1i16).to_le_bytes(); PARTS].as_flattened());
    // The rest pose, which isn't used.
    bytes.extend([0; TRACKS * 40]);
    bytes
}

/// A cycle at 30 keyframes a second, with its first keyframe repeated at the end.
pub(super) fn animation(cycle: &Clip) -> Vec<u8> {
    let count = cycle.frame_count();
    let track =
        |part| (0..=count).map(move |time| cycle.part(time % count, part).unwrap_or_default());
    let tracks: Vec<Vec<Frame>> = (0..TRACKS).map(|part| track(part).collect()).collect();
    let channels = [
        channel(tracks.iter().map(|track| track.iter().map(|it| halves(it.origin)).collect())),
        channel(tracks.iter().map(|track| rotations(track))),
        channel(tracks.iter().map(|track| vec![halves(Vec3::ONE); track.len()])),
    ];
    let mut bytes = header("ozz-animation", 7);
    bytes.extend((count as f32 / 30.0).to_le_bytes());
    let [origins, rotations, scales] = channels.each_ref().map(|channel| channel.0);
    let counts = [PARTS, 0, count + 1, origins, rotations, scales, 0, 0, 0, 0, 0, 0];
    bytes.extend(counts.into_iter().flat_map(|count| (count as u32).to_le_bytes()));
    bytes.extend((0..=count).flat_map(|time| (time as f32 / count as f32).to_le_bytes()));
    bytes.extend(channels.into_iter().flat_map(|channel| channel.1));
    bytes
}

/// From each track's value at each time, the number of keys and their bytes.
fn channel(tracks: impl Iterator<Item = Vec<[u16; 3]>>) -> (usize, Vec<u8>) {
    let mut keys = Vec::new();
    for (track, values) in tracks.enumerate() {
        // A track that never changes has keys only at its two ends.
        let is_still = values.iter().all(|value| *value == values[0]);
        let mut previous = None;
        for time in (0..values.len()).step_by(if is_still { values.len() - 1 } else { 1 }) {
            keys.push((previous.replace(time), track, time as u8, values[time]));
        }
    }
    keys.sort_unstable();
    let mut bytes: Vec<u8> = keys.iter().map(|&(_, _, time, _)| time).collect();
    let mut last_places = [None; TRACKS];
    for (place, &(_, track, ..)) in keys.iter().enumerate() {
        let back = last_places[track].replace(place).map_or(0, |last| place - last);
        bytes.extend((back as u16).to_le_bytes());
    }
    bytes.extend(1f32.to_le_bytes());
    bytes.extend(keys.iter().flat_map(|key| key.3).flat_map(u16::to_le_bytes));
    (keys.len(), bytes)
}

fn halves(vector: Vec3) -> [u16; 3] {
    vector.to_array().map(|number| f16::from_f32(number).to_bits())
}

/// Each is on the same side as the one before, as ozz doesn't look for the short way round.
fn rotations(track: &[Frame]) -> Vec<[u16; 3]> {
    let mut last = track[0].rotation;
    let same_side = |frame: &Frame| {
        last = if frame.rotation.dot(last) < 0.0 { -frame.rotation } else { frame.rotation };
        packed(last)
    };
    track.iter().map(same_side).collect()
}

/// 48 bits, lowest first: which number is the largest, its sign, and 15 bits for each other one.
fn packed(rotation: Quat) -> [u16; 3] {
    let (numbers, largest) = (rotation.to_array(), glam::Vec4::from(rotation).abs().max_position());
    let mut bits = largest as u64 | u64::from(numbers[largest] < 0.0) << 2;
    for (place, index) in (0..4).filter(|&index| index != largest).enumerate() {
        let level = ((numbers[index] / std::f32::consts::SQRT_2 + 0.5) * 32767.0).round();
        bits |= (level as u64).min(32767) << (3 + 15 * place);
    }
    [0, 16, 32].map(|shift| (bits >> shift) as u16)
}
