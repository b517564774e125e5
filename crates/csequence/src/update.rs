//! Playing: time in, frames crossed out.

use acanim_dat_schema::{Direction, Frame, Hook, HookKind};

use crate::{EPSILON, FrameExt, Limit, Node, NotFinite, Sequence, SequenceError, limits};

/// Receives the hooks that an update raises, in order.
///
/// A closure is one; so are a `Vec`, which collects them, and `()`, which ignores them.
pub trait HookSink {
    /// Playback has left the hook's frame or, for [`HookKind::AnimationDone`], finished a link.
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
#[non_exhaustive]
pub enum Progress {
    /// All the time was played.
    Complete,
    /// A limit was met, and the rest was dropped.
    Limited(Limit),
}

const ANIMATION_DONE: Hook = Hook { kind: HookKind::AnimationDone, direction: Direction::BOTH };

/// One update's outputs, and what it has used of its limits.
struct Pass<'a, S> {
    root: Option<&'a mut Frame>,
    sink: &'a mut S,
    frames: usize,
    hooks: usize,
}

impl Sequence {
    /// Plays for `dt` seconds, backwards if it is negative.
    ///
    /// Each frame that is left moves `root`, if there is one, and gives its hooks to `sink`. So the
    /// frame on which a node finishes fires none. To read the pose and fire nothing, use
    /// [`Self::current_keyframe`].
    ///
    /// # Errors
    /// A `dt` that isn't finite changes nothing.
    #[inline]
    pub fn update(
        &mut self,
        dt: f64,
        root: Option<&mut Frame>,
        sink: &mut impl HookSink,
    ) -> Result<Progress, SequenceError> {
        NotFinite::unless(dt.is_finite(), "time step")?;
        let before = root.as_deref().map_or(Frame::IDENTITY, |root| *root);
        let mut pass = Pass { root, sink, frames: 0, hooks: 0 };
        let mut played =
            if self.play_short_step(dt, &mut pass) { Ok(()) } else { self.play(dt, &mut pass) };
        if let Some(root) = pass.root
            && !root.origin.is_finite()
        {
            *root = before;
            played = played.and(Err(&limits::ROOT_RANGE));
        }
        Ok(played.map_or_else(limited, |()| Progress::Complete))
    }

    /// Plays the usual step, a few frames forwards within the first node, and declines any other.
    #[inline]
    fn play_short_step(&mut self, dt: f64, pass: &mut Pass<'_, impl HookSink>) -> bool {
        let Some(node) = self.nodes.first() else { return false };
        let target = self.frame + f64::from(node.framerate()) * dt;
        let is_short =
            target > self.frame && target < f64::from(node.high() + 1) && self.current == 0;
        if !is_short {
            return false;
        }
        let (first, end) = (self.frame as u32, target as u32);
        let clip = node.clip();
        if (end - first) as usize > limits::FRAMES_PER_UPDATE.max()
            || clip.hook_count() > limits::HOOKS_PER_UPDATE.max()
        {
            return false;
        }
        for frame in first..end {
            self.step(node, frame, Direction::FORWARD, dt, pass);
            fire(clip.hooks(frame as usize), Direction::FORWARD, pass.sink);
        }
        self.frame = target;
        true
    }

    fn play(&mut self, dt: f64, pass: &mut Pass<'_, impl HookSink>) -> Result<(), &'static Limit> {
        let played = self.play_nodes(dt, pass);
        self.drop_finished_links();
        played
    }

    fn play_nodes(
        &mut self,
        mut dt: f64,
        pass: &mut Pass<'_, impl HookSink>,
    ) -> Result<(), &'static Limit> {
        if self.nodes.is_empty() {
            self.apply_physics(dt, dt, pass);
            return Ok(());
        }
        for _ in 0..limits::NODES_PER_UPDATE.max() {
            let Some(time_left) = self.play_node(dt, pass)? else { return Ok(()) };
            // The list isn't trimmed yet, so a cycle that wraps just after its link raises one too.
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
                self.apply_physics(dt, dt, pass);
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
        let has_rate = node.frame_time() > 0.0;
        self.cross_to(end, direction, dt, pass)?;
        Ok(overshoot.map(|frames| {
            if has_rate { (frames / framerate).clamp(f64::MIN, f64::MAX) } else { 0.0 }
        }))
    }

    /// Leaves each frame between the position and `end`.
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
            self.step(node, frame, direction, dt, pass);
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
            self.step(old, self.frame as u32, Direction::BACKWARD, dt, pass);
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
            self.step(new, self.frame as u32, Direction::FORWARD, dt, pass);
        }
        tracing::trace!(animation = %new.id(), framerate = new.framerate(), looping = self.current == cycle, "node changed");
    }

    /// Moves the root over one frame.
    #[inline(always)]
    fn step(
        &self,
        node: &Node,
        frame: u32,
        direction: Direction,
        dt: f64,
        pass: &mut Pass<'_, impl HookSink>,
    ) {
        if let Some((root, step)) =
            pass.root.as_deref_mut().zip(node.clip().root_step(frame as usize))
        {
            if direction == Direction::FORWARD { root.combine(step) } else { root.subtract(step) }
        }
        self.apply_physics(node.frame_time().into(), dt, pass);
    }

    #[inline(always)]
    fn apply_physics(&self, quantum: f64, sign: f64, pass: &mut Pass<'_, impl HookSink>) {
        if let Some(root) = pass.root.as_deref_mut() {
            root.apply_physics(self.velocity, self.omega, quantum, sign);
        }
    }
}

impl<S> Pass<'_, S> {
    /// Counts one frame with its hooks.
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
