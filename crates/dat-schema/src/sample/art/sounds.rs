//! Sounds made from sines and noise, and the human's sound table.

use std::f32::consts::{PI, TAU};

use libm::{expf, sinf};

use super::brush::{chance, edge, split};
use crate::records::{SoundRow, SoundTable, Wave};
use crate::sample::{HUMAN_SOUNDS, sound};
use crate::{DataId, RecordSet};

/// The windmill's sails.
pub(in crate::sample) const CREAK: DataId = DataId(0x0A00_0001);
/// Its millstones.
pub(in crate::sample) const GRIND: DataId = DataId(0x0A00_0002);
const STEPS: [DataId; 2] = [DataId(0x0A00_F001), DataId(0x0A00_F002)];
const GRUNT: DataId = DataId(0x0A00_F003);
const SWISH: DataId = DataId(0x0A00_F004);
pub(super) const CHIME: DataId = DataId(0x0A00_F005);
pub(in crate::sample) const CRACKLE: DataId = DataId(0x0A00_F006);

/// Samples a second, as in most of the game's sounds.
const RATE: u32 = 11_025;

pub(super) fn add_to(records: &mut RecordSet) {
    records.extend([
        wave(CREAK, 0.45, creak),
        wave(GRIND, 0.6, |time| 0.25 * swell(time / 0.6) * noise(time, 180.0)),
        wave(STEPS[0], 0.14, |time| step(time, 85.0)),
        wave(STEPS[1], 0.14, |time| step(time, 100.0)),
        wave(GRUNT, 0.25, grunt),
        wave(SWISH, 0.25, |time| 0.5 * swell(time / 0.25) * noise(time, 3600.0 - 5600.0 * time)),
        wave(CHIME, 1.0, chime),
        wave(CRACKLE, 0.2, crackle),
    ]);
    let row = |wave| SoundRow { wave, priority: 0.5, probability: 1.0, volume: 1.0 };
    let types = [
        (sound::WOUND, vec![row(GRUNT)]),
        (sound::SWING, vec![row(SWISH)]),
        // The game never picks the last of several rows.
        (sound::FOOTSTEP, [STEPS[0], STEPS[1], STEPS[1]].map(row).into()),
    ];
    records.insert(SoundTable::new(HUMAN_SOUNDS, types));
}

/// `level` gives the signal, from −1 to 1, at a time. Both ends are faded, so that they don't click.
fn wave(id: DataId, seconds: f32, level: fn(f32) -> f32) -> Wave {
    let sample = |index| {
        let time = index as f32 / RATE as f32;
        let fade = edge(0.0, 0.002, time) * edge(seconds, seconds - 0.03, time);
        (level(time) * fade * f32::from(i16::MAX)) as i16
    };
    let samples: Vec<i16> = (0..(seconds * RATE as f32) as u32).map(sample).collect();
    Wave::from_samples(id, RATE, &samples)
}

fn sine(time: f32, hertz: f32) -> f32 {
    sinf(TAU * hertz * time)
}

/// Noise that takes a new value this many times a second: a rumble if seldom, and a hiss if often.
fn noise(time: f32, rate: f32) -> f32 {
    let (index, share) = split(time * rate);
    chance(index, 0) * (1.0 - share) + chance(index + 1, 0) * share
}

/// Rises from silence and falls back to it, as `share` goes from 0 to 1.
fn swell(share: f32) -> f32 {
    let rise = sinf(PI * share);
    rise * rise
}

/// A thud, and some grit.
fn step(time: f32, hertz: f32) -> f32 {
    expf(-38.0 * time) * (0.4 * sine(time, hertz) + 0.2 * noise(time, 22.0 * hertz))
}

/// Wood sticks and slips ever faster, and rings after each slip.
fn creak(time: f32) -> f32 {
    let since_slip = split(time * (45.0 + 50.0 * time)).1;
    0.22 * swell(time / 0.45) * expf(-5.0 * since_slip) * sine(since_slip, 7.0)
}

/// A falling voice, in which each pulse rings like an open mouth.
fn grunt(time: f32) -> f32 {
    let since_pulse = split(time * (165.0 - 130.0 * time)).1;
    let voice = expf(-3.5 * since_pulse) * (sine(since_pulse, 4.0) + 0.4 * sine(since_pulse, 8.0));
    0.5 * edge(0.0, 0.02, time) * edge(0.26, 0.05, time) * voice
}

/// Four bells of a major chord, one after another.
fn chime(time: f32) -> f32 {
    let bell = |delay: f32, hertz| match time - delay {
        ..0.0 => 0.0,
        since => expf(-5.0 * since) * sine(since, hertz),
    };
    0.2 * (bell(0.0, 659.3) + bell(0.11, 830.6) + bell(0.22, 987.8) + bell(0.33, 1318.5))
}

fn crackle(time: f32) -> f32 {
    let (pop, since) = split(time * 25.0);
    0.25 * chance(pop, 5) * expf(-14.0 * since) * noise(time, 7000.0)
}
