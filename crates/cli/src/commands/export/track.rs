//! The keys of one channel. glTF blends from each key to the next, so a cut takes two keys: one that
//! holds the old value until the last moment, and then the new one.

use acanim_dat_schema::Frame;

/// A part that moves further than this from one key to the next, in metres, leaps, as it does in the
/// presenter. Animations put parts away like that.
const LEAP_DISTANCE: f32 = 4.0;
/// So does one whose rotations have a smaller dot product than this, which is a turn of 120°.
const LEAP_DOT: f32 = 0.5;
/// How long before a cut the old value is last held. Importers merge keys that are much closer.
const CUT_SECONDS: f32 = 1e-3;

pub(super) fn leaps(from: Frame, to: Frame) -> bool {
    from.origin.distance(to.origin) > LEAP_DISTANCE
        || from.rotation.dot(to.rotation).abs() < LEAP_DOT
}

pub(super) struct Track<T> {
    pub(super) times: Vec<f32>,
    pub(super) values: Vec<T>,
}

impl<T: Copy> Track<T> {
    /// `is_cut` is asked of each key but the first, by its index.
    pub(super) fn new(times: &[f32], values: &[T], is_cut: impl Fn(usize) -> bool) -> Self {
        let mut track = Self { times: Vec::new(), values: Vec::new() };
        for (index, (&time, &value)) in times.iter().zip(values).enumerate() {
            if index > 0 && is_cut(index) {
                let before = times[index - 1];
                let held = (time - CUT_SECONDS).max(before.midpoint(time));
                if before < held && held < time {
                    track.push(held, values[index - 1]);
                }
            }
            track.push(time, value);
        }
        track
    }

    fn push(&mut self, time: f32, value: T) {
        self.times.push(time);
        self.values.push(value);
    }
}
