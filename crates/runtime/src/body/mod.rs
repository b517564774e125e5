//! One whole object: its motions, movement, effects, root and clock.
//!
//! An engine with its own entity system needs only a [`Body`] for each object, and one [`Ticker`].

mod clock;
mod coasting;
mod effects;
mod events;
mod flight;
mod frame;
pub(crate) mod lead;
mod life;
mod moving;
mod parts;
mod quantum;
pub(crate) mod sample;
#[cfg(feature = "save")]
pub(crate) mod saved;
mod serving;
mod spec;
mod step;
mod surroundings;

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use acanim_dat_schema::prefetch::{prefetch, prefetch_value};
use acanim_dat_schema::shared::Shared;
use acanim_dat_schema::{Assets, DataId, Frame, Model};
use acanim_hooks::{Effects, EffectsMut, Scripts};
use clock::Clock;
pub(crate) use clock::MIN_QUANTUM;
pub use clock::{Moment, Quanta, Quantum, Ticker};
use educe::Educe;
pub(crate) use events::HookTarget;
pub use events::{BodyEvent, BodyEvents, BodySink};
pub(crate) use frame::{ACTIVE_RADIUS, is_near};
pub use parts::Part;
use parts::Parts;
use quantum::Travel;
use sample::Sample;
pub use serving::Announcement;
pub use spec::ObjectSpec;
pub use step::{Contact, Step};
pub use surroundings::{LevelFloor, ServerFloor, Surroundings};

use acanim_movement::Size;
use acanim_movement::{Actor, Flight, ObjectFlags};
use acanim_wire::{ObjDesc, ServerId};

/// One whole object: its motions, errands, effects, scripts, parts, root and clock.
///
/// A [`World`](crate::World) is made of these. An engine with its own entity system keeps one in a
/// component, and gets the same bits as a world would give.
///
/// ```
/// use acanim_runtime::dat_schema::{Frame, MotionCommand, sample};
/// use acanim_runtime::{Body, BodyEvents, ObjectSpec, Ticker};
///
/// let (mut events, mut ticker) = (BodyEvents::new(), Ticker::new(0.0));
/// let mut door = Body::new(&sample::assets()?, ObjectSpec::new(sample::DOOR), 0.0, &mut events)?;
/// door.enter_world(Frame::IDENTITY, true, &mut events)?;
/// door.controls(&mut events).start(MotionCommand::ON, 1.0)?;
///
/// door.frame(ticker.advance(0.1)?, &mut (), &mut events);
/// assert!(door.effects().is_ethereal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Educe)]
#[educe(Clone)]
// The actor comes last, so that what most steps read lies in one piece.
#[repr(C)]
pub struct Body {
    id: Option<ServerId>,
    sound_table: DataId,
    /// The height at which the server or the host last put it on the ground.
    pub(crate) floor: f32,
    root: Frame,
    travel: Travel,
    flight: Flight,
    /// Its model's, kept here since every step reads them.
    step_down: f32,
    /// The time of the latest frame, at which scripts, ramps and errands start. A world doesn't
    /// visit every body in every frame, so it sets this before each call.
    pub(crate) now: f64,
    pub(crate) clock: Clock,
    /// The shortest time between two ticks: its world's, or that of its latest frame.
    pub(crate) least_gap: f64,
    is_solid: bool,
    hidden: bool,
    /// Whether another object holds it, so that its own clock and root don't count.
    pub(crate) held: bool,
    /// The host's, in place of the Setup's.
    size: Option<Size>,
    teleports: u32,
    sample: Sample,
    effects: Effects,
    parts: Parts,
    model: Shared<Model>,
    scripts: Scripts,
    /// The sum of the server's ObjDescs.
    look: Option<Shared<ObjDesc>>,
    assets: Assets,
    /// For a script's random delays. In a world, the world's is used.
    random: fastrand::Rng,
    actor: Actor,
}

// The host's source of records hides behind `Assets`, and is only ever read through it.
impl UnwindSafe for Body {}
impl RefUnwindSafe for Body {}

impl Body {
    /// Where it is.
    #[inline]
    pub fn root(&self) -> Frame {
        self.root
    }

    /// The time of its latest frame.
    #[inline]
    pub fn now(&self) -> f64 {
        self.now
    }

    /// Whether it is in the world.
    #[inline]
    pub fn is_in_world(&self) -> bool {
        self.actor.is_in_world()
    }

    /// Whether it was being stepped as of the last tick. A static one never counts as active.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.clock.is_running
    }

    /// Whether it is hidden, and so stands still.
    pub fn is_hidden(&self) -> bool {
        self.hidden
    }

    /// Its flags.
    #[inline]
    pub fn flags(&self) -> ObjectFlags {
        self.actor.flags()
    }

    /// Its playback and interpreter.
    #[inline]
    pub fn actor(&self) -> &Actor {
        &self.actor
    }

    /// What hooks have changed on it.
    #[inline]
    pub fn effects(&self) -> &Effects {
        &self.effects
    }

    /// Sets its scale, spin, translucency and switches.
    #[inline]
    pub fn effects_mut(&mut self) -> EffectsMut<'_> {
        self.effects.edit()
    }

    /// Its scripts.
    pub fn scripts(&self) -> &Scripts {
        &self.scripts
    }

    /// The Setup that it was made from.
    #[inline]
    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// The assets that it was made from.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The id of its sound table, or 0.
    #[inline]
    pub fn sound_table(&self) -> DataId {
        self.sound_table
    }

    /// Starts loading its [id](Self::id).
    #[doc(hidden)]
    #[inline]
    pub fn prefetch_id(&self) {
        prefetch(&self.id, 1);
    }

    #[inline]
    pub(crate) fn prefetch_name(&self) {
        self.prefetch_id();
        prefetch_value(&self.root);
    }

    #[inline]
    pub(crate) fn prefetch_effects(&self) {
        prefetch_value(&self.effects);
        prefetch_value(&self.scripts);
        prefetch(&self.now, 1);
        self.actor.prefetch_flags();
    }

    /// The id by which others follow it, from [`ObjectSpec::with_id`].
    #[inline]
    pub fn id(&self) -> Option<ServerId> {
        self.id
    }
}
