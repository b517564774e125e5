//! Plays a sequence for a time, and reports the keyframes that it crosses.

use std::ops::Range;

use acanim_dat_schema::{Direction, Frame, Hook, HookKind};

use crate::arithmetic::{Drift, Root};
use crate::{EPSILON, Limit, Node, NotFinite, Sequence, SequenceError, limits};

/// Receives the hooks that an update raises, in order.
///
/// You can pass a closure, a `Vec` to collect the hooks, or `()` to ignore them.
pub trait HookSink {
    /// Playback has left the hook's keyframe or, for [`HookKind::AnimationDone`], finished a link.
    fn hook(&mut self, hook: &Hook);
}

impl<F: FnMut(&Hook)> HookSink for F {
    #[inline]
    fn hook(&mut self, hook: &Hook) {
        self(hook);
    }
}

impl HookSink for Vec<Hook> {
    #[inline]
    fn hook(&mut self, hook: &Hook) {
        self.push(*hook);
    }
}

impl HookSink for () {
    #[inline]
    fn hook(&mut self, _: &Hook) {}
}

/// How an update ended. The sequence is valid either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// All the time was played.
    Complete,
    /// A limit was met, and the rest was dropped.
    Limited(Limit),
}

const ANIMATION_DONE: Hook = Hook { kind: HookKind::AnimationDone, direction: Direction::BOTH };

/// One update's outputs, and what it has used of its limits.
struct Pass<'a, S> {
    root: Option<Root>,
    sink: &'a mut S,
    frames: usize,
    hooks: usize,
}

impl Sequence {
    /// Plays for `dt` seconds, backwards if it is negative.
    ///
    /// Whenever playback leaves a keyframe, that keyframe moves `root`, if there is one, and gives
    /// its hooks to `sink`. A node finishes on its last keyframe without leaving it, so that one's
    /// hooks don't fire. To read the pose and fire nothing, give [`Self::frame`] to [`Node::keyframe_at`].
    ///
    /// ```
    /// use acanim_csequence::dat_schema::{Frame, sample};
    /// use acanim_csequence::{Node, Progress, Sequence};
    ///
    /// let walk = sample::assets()?.load(sample::WALK)?;
    /// let mut sequence = Sequence::default();
    /// sequence.append(Node::new(walk, 0, -1, 30.0).ok_or("no keyframes")?)?;
    ///
    /// let (mut root, mut hooks) = (Frame::IDENTITY, Vec::new());
    /// assert_eq!(sequence.update(0.25, Some(&mut root), &mut hooks)?, Progress::Complete);
    /// assert_eq!(sequence.frame(), 7.5);
    /// assert!(root.origin.y > 0.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// `dt` isn't finite. Nothing changes. Meeting a limit isn't an error: it returns
    /// [`Progress::Limited`].
    #[inline(always)]
    pub fn update(
        &mut self,
        dt: f64,
        root: Option<&mut Frame>,
        sink: &mut impl HookSink,
    ) -> Result<Progress, SequenceError> {
        NotFinite::unless(dt.is_finite(), "time step")?;
        let played = match self.short_step(dt) {
            Some((node, keyframes, target)) => {
                let moved = self.play_short_step(node, keyframes, dt, root, sink);
                self.frame = target;
                moved
            }
            None => {
                // With a copy for this call, the caller's root can stay in registers.
                let mut copy = root.as_deref().copied();
                let played = self.play(dt, copy.as_mut(), sink);
                root.zip(copy).into_iter().for_each(|(root, copy)| *root = copy);
                played
            }
        };
        Ok(played.map_or_else(limited, |()| Progress::Complete))
    }

    /// Recognises the usual step: forwards within the first node, and far from any limit. Gives the
    /// node, the keyframes that are left, and the new position.
    #[inline(always)]
    fn short_step(&self, dt: f64) -> Option<(&Node, Range<usize>, f64)> {
        let node = self.nodes.first()?;
        let target = self.frame + f64::from(node.framerate()) * dt;
        let is_short =
            target > self.frame && target < f64::from(node.high() + 1) && self.current == 0;
        if !is_short {
            return None;
        }
        let (first, end) = (self.frame as u32 as usize, target as u32 as usize);
        let is_within_limits = end - first <= limits::FRAMES_PER_UPDATE.max()
            && node.clip().hook_count() <= limits::HOOKS_PER_UPDATE.max();
        is_within_limits.then_some((node, first..end, target))
    }

    #[inline(always)]
    fn play_short_step(
        &self,
        node: &Node,
        keyframes: Range<usize>,
        dt: f64,
        root: Option<&mut Frame>,
        sink: &mut impl HookSink,
    ) -> Result<(), &'static Limit> {
        let clip = &**node.clip();
        let mut moved = root.as_deref().copied().map(Root::from);
        let drift = self.keyframe_drift(node, dt);
        for keyframe in keyframes {
            if let Some(root) = &mut moved {
                move_over(root, clip.root_step(keyframe), Direction::FORWARD, drift);
            }
            let hooks = clip.hooks(keyframe);
            if !hooks.is_empty() {
                // Most keyframes have no hooks. This hint lets the compiler keep the root in
                // registers.
                std::hint::cold_path();
                fire(hooks, Direction::FORWARD, sink);
            }
        }
        moved.zip(root).map_or(Ok(()), |(moved, root)| store(moved, root))
    }

    /// Plays a step of any kind, where the usual case doesn't apply.
    #[inline(never)]
    fn play(
        &mut self,
        dt: f64,
        root: Option<&mut Frame>,
        sink: &mut impl HookSink,
    ) -> Result<(), &'static Limit> {
        let mut pass =
            Pass { root: root.as_deref().copied().map(Root::from), sink, frames: 0, hooks: 0 };
        let played = self.play_nodes(dt, &mut pass);
        self.drop_finished_links();
        played.and(pass.root.zip(root).map_or(Ok(()), |(moved, root)| store(moved, root)))
    }

    fn play_nodes(
        &mut self,
        mut dt: f64,
        pass: &mut Pass<'_, impl HookSink>,
    ) -> Result<(), &'static Limit> {
        if self.nodes.is_empty() {
            self.drift(dt, pass.root.as_mut());
            return Ok(());
        }
        for _ in 0..limits::NODES_PER_UPDATE.max() {
            let Some(time_left) = self.play_node(dt, pass)? else { return Ok(()) };
            // Finished links stay in the list until the update ends. So a cycle that wraps in the
            // same update as its link finished raises this hook too, as in the client.
            if self.nodes.len() > 1 {
                pass.sink.hook(&ANIMATION_DONE);
            }
            self.move_on(dt, pass);
            dt = time_left;
        }
        Err(&limits::NODES_PER_UPDATE)
    }

    /// Plays the current node. If that finishes it, returns the time that is left.
    fn play_node(
        &mut self,
        dt: f64,
        pass: &mut Pass<'_, impl HookSink>,
    ) -> Result<Option<f64>, &'static Limit> {
        let node = &self.nodes[self.current];
        let framerate = f64::from(node.framerate());
        let delta = framerate * dt;
        if delta == 0.0 {
            if dt.abs() > f64::from(EPSILON) {
                self.drift(dt, pass.root.as_mut());
            }
            return Ok(None);
        }
        let (low, high, target) =
            (f64::from(node.low()), f64::from(node.high()), self.frame + delta);
        let (direction, end, overshoot) = match delta > 0.0 {
            true if target >= high + 1.0 => (Direction::FORWARD, high, Some(target - high - 1.0)),
            true => (Direction::FORWARD, target, None),
            false if target < low => (Direction::BACKWARD, low, Some(target - low)),
            false => (Direction::BACKWARD, target, None),
        };
        let has_rate = node.frame_time > 0.0;
        self.cross_to(end, direction, dt, pass)?;
        Ok(overshoot.map(|frames| {
            if has_rate { (frames / framerate).clamp(f64::MIN, f64::MAX) } else { 0.0 }
        }))
    }

    /// Leaves each keyframe between the position and `end`.
    fn cross_to(
        &mut self,
        end: f64,
        direction: Direction,
        dt: f64,
        pass: &mut Pass<'_, impl HookSink>,
    ) -> Result<(), &'static Limit> {
        let node = &self.nodes[self.current];
        let (mut frame, last) = (self.frame as u32, end as u32);
        let count = if direction == Direction::FORWARD {
            last.saturating_sub(frame)
        } else {
            frame.saturating_sub(last)
        };
        for _ in 0..count {
            let hooks = node.clip().hooks(frame as usize);
            if let Err(limit) = pass.spend(hooks.len()) {
                self.frame = frame.into();
                return Err(limit);
            }
            self.step(node, frame as usize, direction, dt, pass.root.as_mut());
            fire(hooks, direction, pass.sink);
            frame = frame.wrapping_add_signed(direction.0);
        }
        self.frame = end;
        Ok(())
    }

    /// Goes to the next node, or to the one before if time runs backwards.
    #[doc(alias = "advance_to_next_animation")]
    fn move_on(&mut self, dt: f64, pass: &mut Pass<'_, impl HookSink>) {
        let (old, cycle, forwards) = (&self.nodes[self.current], self.nodes.len() - 1, dt >= 0.0);
        if (old.framerate() < 0.0) == forwards {
            self.step(old, self.frame as u32 as usize, Direction::BACKWARD, dt, pass.root.as_mut());
        }
        self.current = if forwards {
            cycle.min(self.current + 1)
        } else {
            self.current.checked_sub(1).unwrap_or(cycle)
        };
        let new = &self.nodes[self.current];
        self.frame = if forwards {
            new.starting_frame(self.reading)
        } else {
            new.ending_frame(self.reading)
        };
        let runs_with_time = if forwards { new.framerate() > 0.0 } else { new.framerate() < 0.0 };
        if runs_with_time {
            self.step(new, self.frame as u32 as usize, Direction::FORWARD, dt, pass.root.as_mut());
        }
        tracing::trace!(animation = %new.id(), framerate = new.framerate(), looping = self.current == cycle, "node changed");
    }

    /// Moves the root over one keyframe.
    #[inline(always)]
    fn step(
        &self,
        node: &Node,
        keyframe: usize,
        direction: Direction,
        dt: f64,
        root: Option<&mut Root>,
    ) {
        if let Some(root) = root {
            move_over(
                root,
                node.clip().root_step(keyframe),
                direction,
                self.keyframe_drift(node, dt),
            );
        }
    }

    #[inline(always)]
    fn keyframe_drift(&self, node: &Node, dt: f64) -> Drift {
        Drift::new(self.velocity, self.omega, node.frame_time.into(), dt)
    }

    /// Moves the root by velocity and omega alone, for a step that isn't divided into keyframes.
    fn drift(&self, dt: f64, root: Option<&mut Root>) {
        if let Some(root) = root {
            root.drift(Drift::new(self.velocity, self.omega, dt, dt));
        }
    }
}

impl<S> Pass<'_, S> {
    /// Counts one keyframe with its hooks.
    fn spend(&mut self, hooks: usize) -> Result<(), &'static Limit> {
        self.frames += 1;
        if self.frames > limits::FRAMES_PER_UPDATE.max() {
            return Err(&limits::FRAMES_PER_UPDATE);
        }
        self.hooks += hooks;
        if self.hooks > limits::HOOKS_PER_UPDATE.max() {
            return Err(&limits::HOOKS_PER_UPDATE);
        }
        Ok(())
    }
}

/// Moves a root by one keyframe's own step, if it has one, and then by its drift.
#[inline(always)]
fn move_over(root: &mut Root, step: Option<&Frame>, direction: Direction, drift: Drift) {
    if let Some(step) = step {
        if direction == Direction::FORWARD { root.combine(step) } else { root.subtract(step) }
    }
    root.drift(drift);
}

/// Gives the caller's root its new value, unless that has left the range of `f32`.
#[inline]
fn store(moved: Root, root: &mut Frame) -> Result<(), &'static Limit> {
    if !moved.origin.is_finite() {
        return Err(&limits::ROOT_RANGE);
    }
    *root = moved.into();
    Ok(())
}

#[inline]
fn fire(hooks: &[Hook], direction: Direction, sink: &mut impl HookSink) {
    for hook in hooks {
        if hook.direction == Direction::BOTH || hook.direction == direction {
            sink.hook(hook);
        }
    }
}

#[cold]
fn limited(limit: &Limit) -> Progress {
    tracing::warn!(%limit, "limit met");
    Progress::Limited(*limit)
}
