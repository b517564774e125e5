//! Selection: which animations a command plays, and how the motion state changes.

use acanim_csequence::{EPSILON, Limit, Reading, Sequence, SequenceError};
use acanim_dat_schema::MotionCommand;

use crate::{ActiveMotion, Motion, MotionState, Request, Table, limits};

/// How many animations play before the motion is done, or `None` if the table refuses it.
///
/// Counts wrap, as the client's do: an empty cycle without a link gives `u32::MAX`.
pub(crate) type Selected = Result<Option<u32>, SequenceError>;

/// Returns the value in an `Option`, or refuses the motion.
macro_rules! need {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => return Ok(None),
        }
    };
}

/// One request in progress. Every look-up comes before the first change, so a refusal changes
/// nothing.
pub(crate) struct Selector<'a> {
    table: &'a Table,
    state: &'a mut MotionState,
    sequence: &'a mut Sequence,
    replays: usize,
    pub(crate) limit_met: Option<&'static Limit>,
}

impl<'a> Selector<'a> {
    pub(crate) fn new(
        table: &'a Table,
        state: &'a mut MotionState,
        sequence: &'a mut Sequence,
    ) -> Self {
        Self { table, state, sequence, replays: 0, limit_met: None }
    }

    #[inline(always)]
    pub(crate) fn perform(&mut self, request: Request) -> Selected {
        match request {
            Request::Do(motion, speed) => self.select(ActiveMotion::new(motion, speed)),
            Request::Stop(motion) => self.stop(motion),
            Request::StopAll => self.stop_all(),
        }
    }

    #[doc(alias = "GetObjectSequence")]
    #[inline(always)]
    fn select(&mut self, wanted: ActiveMotion) -> Selected {
        let idle = need!(self.idle());
        // A turn on the spot takes the idle cycle's place, so a request for the idle cycle leaves
        // the turn playing.
        if wanted.motion == idle && self.state.cycle.motion.is_modifier() {
            return Ok(Some(0));
        }
        self.try_each_class(wanted, idle)
    }

    /// The stance's idle cycle, which is [`MotionCommand::NONE`] if the table names none. `None`
    /// means that the default state hasn't been entered yet.
    #[inline]
    fn idle(&self) -> Option<MotionCommand> {
        let has_state = self.state.stance != MotionCommand::NONE
            && self.state.cycle.motion != MotionCommand::NONE;
        has_state.then(|| self.table.idle(self.state.stance).unwrap_or_default())
    }

    /// A command's id can put it in several classes. The first class that accepts it plays it.
    fn try_each_class(&mut self, wanted: ActiveMotion, idle: MotionCommand) -> Selected {
        let mut count = None;
        if wanted.motion.is_stance() {
            count = self.change_stance(wanted, idle)?;
        }
        if count.is_none() && wanted.motion.is_cycle() {
            count = self.change_cycle(wanted, idle)?;
        }
        if count.is_none() && wanted.motion.is_action() {
            count = self.queue_action(wanted, idle)?;
        }
        if count.is_none() && wanted.motion.is_modifier() {
            count = self.add_modifier(wanted)?;
        }
        Ok(count)
    }

    #[inline(never)]
    fn change_stance(&mut self, wanted: ActiveMotion, idle: MotionCommand) -> Selected {
        let (table, old, speed) = (self.table, self.state.cycle, wanted.speed);
        if wanted.motion == self.state.stance {
            return Ok(Some(0));
        }
        let new_idle = need!(table.idle(wanted.motion));
        let cycle = need!(table.cycle(wanted.motion, new_idle));
        let exit = self.link(old, ActiveMotion::new(idle, speed)).filter(|_| old.motion != idle);
        let (first, second) = match self.link(ActiveMotion::new(idle, old.speed), wanted) {
            Some(direct) => (Some(direct), None),
            None => {
                let home = table.default_stance();
                let home_idle = table.idle(home).unwrap_or_default();
                (
                    self.link(idle.into(), home.into()),
                    table.link_or_fallback(home, home_idle.into(), wanted.motion.into()),
                )
            }
        };
        if cycle.clears_modifiers() {
            self.state.modifiers.clear();
        }
        let count = self.rebuild([(exit, speed), (first, speed), (second, speed)], cycle, speed)?;
        (self.state.stance, self.state.cycle) = (wanted.motion, ActiveMotion::new(new_idle, speed));
        self.replay_modifiers()?;
        Ok(Some(count.wrapping_add(lead_in(cycle))))
    }

    fn change_cycle(&mut self, wanted: ActiveMotion, idle: MotionCommand) -> Selected {
        let old = self.state.cycle;
        let cycle = need!(self.table.cycle_or_fallback(self.state.stance, wanted.motion));
        if cycle.is_gated() && old.motion != wanted.motion && old.motion != idle {
            return Ok(None);
        }
        if wanted.motion == old.motion
            && same_sign(old.speed, wanted.speed)
            && !self.sequence.nodes().is_empty()
        {
            return self.retime(cycle, wanted.speed).map(|()| Some(0));
        }
        if cycle.clears_modifiers() {
            self.state.modifiers.clear();
        }
        let count = self.rebuild(self.links_between(old, wanted, idle), cycle, wanted.speed)?;
        if old.motion.is_modifier() && wanted.motion != old.motion && wanted.motion != idle {
            self.push_modifier(old);
        }
        self.state.cycle = wanted;
        self.replay_modifiers()?;
        Ok(Some(count.wrapping_add(lead_in(cycle))))
    }

    /// The direct link if there is one, and otherwise the links through the idle cycle. Each comes
    /// with its speed.
    fn links_between(
        &self,
        old: ActiveMotion,
        new: ActiveMotion,
        idle: MotionCommand,
    ) -> [(Option<&'a Motion>, f32); 2] {
        let keeps_direction = same_sign(old.speed, new.speed);
        let (first, second) = match keeps_direction.then(|| self.link(old, new)).flatten() {
            Some(direct) => (Some(direct), None),
            None => (self.link(old, idle.into()), self.link(idle.into(), new)),
        };
        let reverses_lone_link = match self.sequence.reading() {
            Reading::Whole => !keeps_direction && old.speed != 0.0,
            Reading::Inset => old.speed < 0.0 && new.speed > 0.0,
        };
        let first_speed = match second {
            Some(_) => old.speed,
            None if reverses_lone_link => -new.speed,
            None => new.speed,
        };
        [(first, first_speed), (second, new.speed)]
    }

    #[doc(alias = "change_cycle_speed")]
    fn retime(&mut self, cycle: &Motion, speed: f32) -> Result<(), SequenceError> {
        let old = self.state.cycle.speed;
        // A cycle that was stopped at speed 0 stays frozen: there is no rate left to scale.
        if old.abs() > EPSILON {
            self.sequence.multiply_cycle_framerate(speed / old)?;
        } else if speed.abs() < EPSILON {
            self.sequence.multiply_cycle_framerate(0.0)?;
        }
        self.combine(cycle, -old)?;
        self.combine(cycle, speed)?;
        self.state.cycle.speed = speed;
        Ok(())
    }

    fn queue_action(&mut self, action: ActiveMotion, idle: MotionCommand) -> Selected {
        let current = self.state.cycle;
        let cycle = need!(self.table.cycle(self.state.stance, current.motion));
        let (out, link, back) = match self.link(current, action) {
            Some(direct) => (None, direct, None),
            None => {
                let out = need!(self.link(current, idle.into()));
                (Some(out), need!(self.link(idle.into(), action)), self.link(idle.into(), current))
            }
        };
        let count = self.rebuild(
            [(out, 1.0), (Some(link), action.speed), (back, 1.0)],
            cycle,
            current.speed,
        )?;
        // An action leaves this list when its pending motion completes, and those are limited. But
        // a modifier that is also an action is added at each replay, with no pending motion.
        if self.state.actions.len() >= limits::PENDING_MOTIONS.max() {
            self.state.actions.remove(0);
            self.limit_met = Some(&limits::PENDING_MOTIONS);
        }
        self.state.actions.push(action);
        self.replay_modifiers()?;
        Ok(Some(count))
    }

    fn add_modifier(&mut self, wanted: ActiveMotion) -> Selected {
        need!(
            self.table
                .cycle(self.state.stance, self.state.cycle.motion)
                .filter(|cycle| !cycle.clears_modifiers())
        );
        let modifier = need!(self.table.modifier_or_fallback(self.state.stance, wanted.motion));
        if !self.state.accepts_modifier(wanted.motion) {
            self.stop(wanted.motion)?;
        }
        if !self.state.accepts_modifier(wanted.motion) || !self.push_modifier(wanted) {
            return Ok(None);
        }
        self.combine(modifier, wanted.speed).map(|()| Some(0))
    }

    fn push_modifier(&mut self, modifier: ActiveMotion) -> bool {
        let has_room = self.state.modifiers.len() < limits::MODIFIERS.max();
        if has_room {
            self.state.modifiers.push(modifier);
        } else {
            self.limit_met = Some(&limits::MODIFIERS);
        }
        has_room
    }

    /// Applies the modifiers again, after a new cycle has replaced the physics.
    ///
    /// Each is popped off the stack and selected, which pushes it back on top. So with two, the top
    /// one is applied twice and the other not at all. The client does the same.
    #[doc(alias = "re_modify")]
    #[inline(always)]
    fn replay_modifiers(&mut self) -> Result<(), SequenceError> {
        self.replays += 1;
        for _ in 0..self.state.modifiers.len() {
            if self.replays > limits::MODIFIER_REPLAYS.max() {
                self.limit_met = Some(&limits::MODIFIER_REPLAYS);
                break;
            }
            let Some(modifier) = self.state.modifiers.pop() else { break };
            self.select(modifier)?;
        }
        Ok(())
    }

    #[doc(alias = "StopSequenceMotion")]
    fn stop(&mut self, motion: MotionCommand) -> Selected {
        if motion.is_cycle() && motion == self.state.cycle.motion {
            let idle = need!(self.idle());
            return Ok(self.try_each_class(idle.into(), idle)?.or(Some(0)));
        }
        let index = need!(self.state.modifier_index(motion).filter(|_| motion.is_modifier()));
        let modifier = need!(self.table.modifier_or_fallback(self.state.stance, motion));
        self.combine(modifier, -self.state.modifiers[index].speed)?;
        self.state.modifiers.remove(index);
        Ok(Some(0))
    }

    #[doc(alias = "StopObjectCompletely")]
    fn stop_all(&mut self) -> Selected {
        // Stopping a modifier that is also the cycle may leave it on the stack. So this loop has a
        // bound, and doesn't wait for the stack to be empty.
        for _ in 0..2 * limits::MODIFIERS.max() {
            let Some(&head) = self.state.modifiers.last() else { break };
            if self.limit_met.is_some() || self.stop(head.motion)?.is_none() {
                break;
            }
        }
        Ok(self.stop(self.state.cycle.motion)?.or(Some(0)))
    }

    #[doc(alias = "SetDefaultState")]
    pub(crate) fn enter_default_state(&mut self) -> Selected {
        let stance = self.table.default_stance();
        let idle = need!(self.table.idle(stance));
        self.state.modifiers.clear();
        self.state.actions.clear();
        let cycle = need!(self.table.cycle(stance, idle));
        (self.state.stance, self.state.cycle) = (stance, idle.into());
        self.sequence.clear_nodes();
        self.rebuild([], cycle, 1.0).map(|_| Some(lead_in(cycle)))
    }

    #[inline(always)]
    fn link(&self, from: ActiveMotion, to: ActiveMotion) -> Option<&'a Motion> {
        self.table.link_or_fallback(self.state.stance, from, to)
    }

    /// Replaces the cycle by `links` and a new cycle, and returns the links' count of animations.
    #[inline(always)]
    fn rebuild<const N: usize>(
        &mut self,
        links: [(Option<&Motion>, f32); N],
        cycle: &Motion,
        speed: f32,
    ) -> Result<u32, SequenceError> {
        self.sequence.remove_cycle();
        let mut count = 0;
        for (link, speed) in links {
            if let Some(link) = link {
                self.append(link, speed)?;
                count += link.anim_data().len() as u32;
            }
        }
        self.append(cycle, speed)?;
        // Each motion that the client adds replaces the physics, so only the cycle's is left.
        let (velocity, omega) = cycle.physics_at(speed);
        self.sequence.set_physics(velocity, omega)?;
        Ok(count)
    }

    /// Most motions have one node, and appending them singly saves setting up two loops for it.
    #[inline(always)]
    fn append(&mut self, motion: &Motion, speed: f32) -> Result<(), SequenceError> {
        for node in motion.nodes() {
            self.sequence.append_all(std::slice::from_ref(node), speed)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn combine(&mut self, motion: &Motion, speed: f32) -> Result<(), SequenceError> {
        let (velocity, omega) = motion.physics_at(speed);
        self.sequence.combine_physics(velocity, omega)
    }
}

/// All of a cycle's animations but the last play once, as links do.
fn lead_in(cycle: &Motion) -> u32 {
    (cycle.anim_data().len() as u32).wrapping_sub(1)
}

fn same_sign(a: f32, b: f32) -> bool {
    (a < 0.0) == (b < 0.0)
}
