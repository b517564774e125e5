//! The local player's held keys, and whether the player or the server has control.

mod held;
mod input;
mod player;
#[cfg(feature = "save")]
pub(crate) mod saved;

use acanim_dat_schema::MotionCommand as M;
use acanim_motiontable::ActiveMotion;
use held::Held;
pub use input::{Due, Input, Response};
use player::Player;

use crate::body::{Body, BodySink};
use acanim_movement::Target;
use acanim_movement::{MotionError, run_rate};
use acanim_wire::{Anchor, ServerId, ServerMovement};

/// The layer between the keyboard and the local player's body.
///
/// Of two opposite keys the newer wins, and the older resumes when that comes up. A server's
/// movement takes control, and a key that is pressed or still held takes it back. A dead player
/// doesn't move. A [`World`](crate::World) has one of these; with a lone body, keep your own.
///
/// ```
/// # use acanim_runtime::dat_schema::{Frame, MotionCommand as M, sample};
/// # use acanim_runtime::*;
/// # let spec = ObjectSpec::new(sample::HUMAN).with_table(sample::HUMAN_TABLE);
/// # let spec = spec.with_flags(ObjectFlags::CREATURE | ObjectFlags::LOCAL_PLAYER);
/// # let mut body = Body::new(&sample::assets()?, spec, 0.0, &mut ())?;
/// # body.enter_world(Frame::IDENTITY, true, &mut ())?;
/// let mut keys = Keys::new();
/// keys.input(&mut body, Input::KeyDown(M::WALK_FORWARD, 1.0), &mut ())?;
/// keys.input(&mut body, Input::KeyDown(M::WALK_BACKWARDS, 1.0), &mut ())?;
/// let response = keys.input(&mut body, Input::KeyUp(M::WALK_BACKWARDS), &mut ())?;
/// assert_eq!(body.actor().interpreter().raw().forward().motion, M::WALK_FORWARD);
/// assert_eq!(response.due, Some(Due::MoveToState));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "CommandInterpreter")]
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Keys {
    held: Held,
    /// False at first, and after each of the server's movements.
    has_control: bool,
    /// The speed of auto-run, while that is on.
    auto_run: Option<f32>,
    run_key: bool,
    runs_by_default: bool,
    #[cfg_attr(feature = "save", serde(skip))]
    charge: Charge,
    /// The run rate that the player's skill gives, once the host has named that.
    #[cfg_attr(feature = "save", serde(skip))]
    skill_rate: Option<f32>,
}

/// What has become of the jump key.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
enum Charge {
    #[default]
    Up,
    Down,
    /// The jump has been called off, so the key's coming up does nothing.
    CalledOff,
}

impl Keys {
    /// No key is down, and the server has control.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the keys are moving the player, and not the server.
    pub fn has_control(&self) -> bool {
        self.has_control
    }

    /// Whether auto-run is on.
    pub fn is_auto_running(&self) -> bool {
        self.auto_run.is_some()
    }

    /// Handles one input, and says whether it was refused and what is due to be sent.
    ///
    /// # Errors
    /// The body has no motion table, or a number isn't finite. Nothing changes.
    pub fn input(
        &mut self,
        body: &mut Body,
        input: Input,
        events: &mut impl BodySink,
    ) -> Result<Response, MotionError> {
        Self::check(body, input)?;
        let mut player = Player { keys: self, body, events };
        Ok(match input {
            Input::KeyDown(..) | Input::ToggleAutoRun(_) if player.is_dead() => {
                player.keys.held.0.clear();
                Response::default()
            }
            Input::KeyDown(motion, speed) => player.key_down(ActiveMotion::new(motion, speed)),
            Input::KeyUp(motion) => player.key_up(motion),
            Input::RunKey(is_down) => player.change_gait(|keys| keys.run_key = is_down),
            Input::RunByDefault(is_on) => player.change_gait(|keys| keys.runs_by_default = is_on),
            Input::ToggleAutoRun(speed) => player.toggle_auto_run(speed),
            Input::Stop => player.stop(),
            Input::FocusLost => player.lose_focus(),
            Input::Charge(load) => player.charge(load),
            Input::AbandonCharge => player.abandon_charge(),
            Input::Jump(jump) => player.jump(jump),
            Input::RunSkill { skill, load } => player.set_skill_rate(run_rate(skill, load)),
        })
    }

    pub(crate) fn check(body: &Body, input: Input) -> Result<(), MotionError> {
        body.actor().check_call(input.is_finite(), "input")
    }

    /// Does [`Body::apply_movement`] for the local player, and gives the server control. Keys that
    /// are still held take it back when the movement has played out.
    ///
    /// # Errors
    /// The body has no motion table, or a number isn't finite.
    pub fn apply_movement(
        &mut self,
        body: &mut Body,
        movement: &ServerMovement,
        autonomous: bool,
        anchor: Anchor,
        targets: impl FnOnce(ServerId) -> Option<Target>,
        events: &mut impl BodySink,
    ) -> Result<(), MotionError> {
        let (counts, mut player) =
            (!body.actor().is_echo(autonomous), Player { keys: self, body, events });
        let is_action = movement.state().and_then(|state| state.forward).is_some_and(M::is_action);
        // An action leaves the cycle as it is, so a runner would run on after it.
        if counts && is_action && movement.is_finite() {
            player.stop_all();
        }
        player.body.apply_movement(movement, autonomous, anchor, targets, player.events)?;
        if counts {
            player.abandon_charge();
            self.lose_control();
        } else if let Some(state) = movement.state().filter(|it| it.forward == Some(M::RUN_FORWARD))
        {
            // The echo of a run is the only place where a server tells the player's rate.
            player
                .body
                .controls(player.events)
                .learn_run_rate(state.forward_speed.unwrap_or(1.0))?;
        }
        Ok(())
    }

    /// Keeps an input that came while there was no body to drive. Keys that stay down, the options
    /// and the skill count once there is one.
    pub(crate) fn note(&mut self, input: Input) {
        match input {
            Input::KeyDown(motion, speed) => self.held.push(ActiveMotion::new(motion, speed)),
            Input::KeyUp(motion) => self.held.remove(motion),
            Input::RunKey(is_down) => self.run_key = is_down,
            Input::RunByDefault(is_on) => self.runs_by_default = is_on,
            Input::RunSkill { skill, load } => self.skill_rate = Some(run_rate(skill, load)),
            Input::Stop => self.held.0.clear(),
            Input::FocusLost => (self.held, self.run_key) = Default::default(),
            Input::ToggleAutoRun(_) | Input::Charge(_) | Input::AbandonCharge | Input::Jump(_) => {}
        }
    }

    /// Begins to drive another body, of which the server has control at first.
    pub(crate) fn take_up(&mut self, body: &mut Body) {
        if self.skill_rate.is_some() {
            // A rate that comes from a skill is always finite.
            _ = body.set_run_rate(self.skill_rate);
        }
        self.lose_control();
    }

    fn lose_control(&mut self) {
        (self.has_control, self.auto_run) = (false, None);
    }

    /// Call this after each frame. Once the server's movement has played out, held keys take over.
    pub fn after_frame(&mut self, body: &mut Body, events: &mut impl BodySink) {
        if self.would_take_over(body) {
            Player { keys: self, body, events }.take_control();
        }
    }

    pub(crate) fn would_take_over(&self, body: &Body) -> bool {
        !self.has_control
            && !self.held.0.is_empty()
            && body.actor().has_table()
            && body.actor().interpreter().pending().len() == 0
            && body.journey().is_none()
    }

    /// Call this after [`Body::teleport`]. It ends auto-run, and a MoveToState is then due.
    pub fn after_teleport(&mut self, body: &mut Body, events: &mut impl BodySink) {
        Player { keys: self, body, events }.end_auto_run();
    }
}
