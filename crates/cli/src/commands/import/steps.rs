//! Turns the root's path into `pos_frames` that end where the path does when they are played.
//!
//! Playback doesn't simply add the steps up. Going forwards it never takes an animation's last
//! step. In its place it takes the first step of whatever comes next, which is then taken again on
//! leaving that keyframe. It also adds the cycle's own velocity and turning to every step.

use acanim_csequence::FrameExt;
use acanim_dat_schema::Frame;
use acanim_dat_schema::records::Animation;
use glam::{Mat3, Quat, Vec3};

use super::remarks::Remarks;

/// A step that is shorter than this, in metres and in radians, is only the file's rounding.
const NOISE: f32 = 1e-5;

/// How the animation is played. The default is a loop without a table, as `--animation` plays it.
#[derive(Default)]
pub(super) struct Playing {
    /// Whether a table loops it.
    pub(super) is_cycle: bool,
    /// For an action or a link, the step that the cycle after it starts with.
    pub(super) next_step: Option<Frame>,
    /// What the table's velocity and turning add in each keyframe.
    pub(super) drift: Frame,
    /// Whether `--motion` asked for this use, so that the earlier steps may be fitted to another.
    pub(super) is_asked_for: bool,
}

impl Playing {
    /// How far a record's step takes the root. The velocity is added without being turned by it.
    fn played_step(&self, own: &Frame) -> Frame {
        Frame::new(own.origin + self.drift.origin, own.rotation * self.drift.rotation)
    }

    /// The opposite of [`Self::played_step`].
    fn own_step(&self, played: &Frame) -> Frame {
        let Frame { origin, rotation } = self.drift;
        Frame::new(played.origin - origin, played.rotation * rotation.conjugate())
    }
}

/// `path` has the root's step across each keyframe. `earlier` is the animation that is replaced.
pub(super) fn fit(
    path: &[Frame],
    playing: &Playing,
    earlier: Option<&Animation>,
    remarks: &mut Remarks,
) -> Option<Vec<Frame>> {
    let earlier = earlier.and_then(|it| it.pos_frames.as_deref()).unwrap_or_default();
    if path.iter().all(is_still) {
        if !earlier.iter().all(is_still) {
            remarks.warn("the root stays put, so the motion no longer travels as it did");
        }
        return None;
    }
    let end = sum(path);
    let turn = end.rotation.angle_between(Quat::IDENTITY).to_degrees();
    remarks.say(format_args!(
        "the root ends {:.3} m from its start, turned by {turn:.1}°",
        end.origin.length()
    ));
    let own_steps = |path: &[Frame]| Vec::from_iter(path.iter().map(|it| playing.own_step(it)));
    if is_unedited(&own_steps(path), earlier, playing) {
        return Some(earlier.to_vec());
    }
    let mut path = path.to_vec();
    match playing.next_step {
        None => close_loop(&mut path),
        Some(_) if path.len() == 1 => remarks.warn("one keyframe is too short to move the root"),
        Some(next_step) => end_once(&mut path, playing.drift, playing.played_step(&next_step)),
    }
    Some(own_steps(&path)).filter(|steps| !steps.iter().all(is_still))
}

fn is_still(step: &Frame) -> bool {
    step.origin.length() < NOISE && step.rotation.xyz().length() < NOISE / 2.0
}

fn is_same(mut step: Frame, other: &Frame) -> bool {
    step.subtract(other);
    is_still(&step)
}

fn sum(steps: &[Frame]) -> Frame {
    let mut sum = Frame::IDENTITY;
    steps.iter().for_each(|step| sum.combine(step));
    sum
}

/// Whether `steps` are the path that `export` writes for `earlier`, alone or in its table. Then
/// the record keeps its own, and a trip that edits only the parts doesn't change how far it goes.
fn is_unedited(steps: &[Frame], earlier: &[Frame], playing: &Playing) -> bool {
    let Some((&last, rest)) = steps.split_last().filter(|_| steps.len() == earlier.len()) else {
        return false;
    };
    let may_loop = playing.is_cycle || !playing.is_asked_for;
    let follows = [may_loop.then_some(earlier[0]), playing.next_step];
    rest.iter().zip(earlier).all(|(&step, own)| is_same(step, own))
        && follows.iter().flatten().any(|next| is_same(last, next))
}

/// A loop takes its first step in place of its last.
fn close_loop(steps: &mut [Frame]) {
    match steps {
        [_, _] => steps.fill(half(sum(steps))),
        [first, _, _, ..] => {
            let first = *first;
            end_with(steps, first);
        }
        _ => {}
    }
}

/// An action takes its first step twice if it has to wait for another animation, and otherwise
/// once. So that step is left with only the table's `drift`, and the second one covers both.
fn end_once(steps: &mut [Frame], drift: Frame, next_step: Frame) {
    if let [first, second, _, ..] = steps {
        let mut back = Frame::IDENTITY;
        back.subtract(&drift);
        (*first, *second) = (drift, sum(&[back, *first, *second]));
    }
    end_with(steps, next_step);
}

/// Makes `step` the last, and has the one before make up the difference. The sum stays the same,
/// so playing backwards, which takes every step, also covers the whole way.
fn end_with(steps: &mut [Frame], step: Frame) {
    if let [.., before, last] = steps {
        before.combine(last);
        before.subtract(&step);
        *last = step;
    }
}

/// The step that, taken twice, makes `whole`.
fn half(whole: Frame) -> Frame {
    let rotation = Quat::IDENTITY.slerp(whole.rotation, 0.5);
    let origin: Vec3 = (Mat3::IDENTITY + Mat3::from_quat(rotation)).inverse() * whole.origin;
    Frame::new(origin, rotation)
}
