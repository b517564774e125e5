//! The client itself: messages, keys and frames.

use acanim_dat_schema::Assets;
use acanim_presenter::{DrawOptions, Scene};
use acanim_runtime::csequence::NotFinite;
use acanim_runtime::{
    Host, Input, Notice, Object, ObjectKey, Roster, ServerFloor, World, WorldError, WorldOptions,
};
use acanim_wire::{ObjDesc, Position, ServerId, ServerMessage, WireError};
use glam::Vec3;

use crate::outbox::Outbox;
use crate::{Cosmetics, Event};

/// What [`Client::receive`] did with a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Received<'a> {
    /// It took the message, and nothing in it is left for you.
    Taken,
    /// It took a description, whose last part is yours. The events tell whether the object appeared,
    /// or the message was early or late.
    Described {
        /// The object.
        id: ServerId,
        /// The weenie description, from its flags to the end of the message.
        weenie: &'a [u8],
    },
    /// The message isn't about animation or movement, so it is yours.
    Other {
        /// The number that it starts with.
        opcode: u32,
    },
}

/// A game client's animation, movement, looks and sounds. It takes a server's whole messages, the player's keys and
/// the time, and gives what to draw, what happened and what to send.
///
/// It draws smoothly, runs unless the walk key is held, reports the player's position when that is
/// due, and forgets objects that have been out of range. After logging off, make a new one.
#[derive(Debug)]
pub struct Client {
    pub(crate) scene: Scene,
    pub(crate) roster: Roster,
    pub(crate) cosmetics: Cosmetics,
    pub(crate) outbox: Outbox,
    pub(crate) camera: Option<Vec3>,
    pub(crate) steps_far_objects: bool,
}

impl Client {
    /// A client that knows no objects yet, at your clock's time `now`, in seconds.
    ///
    /// # Errors
    /// The time isn't finite.
    pub fn new(assets: Assets, now: f64) -> Result<Self, WorldError> {
        Self::with_options(assets, now, WorldOptions::default())
    }

    /// The same with other options for its world.
    ///
    /// # Errors
    /// The time or the tick gate isn't finite.
    pub fn with_options(
        assets: Assets,
        now: f64,
        options: WorldOptions,
    ) -> Result<Self, WorldError> {
        let scene = Scene::with_options(World::new(assets, now, options)?, DrawOptions::SMOOTH);
        let mut client = Self::from_parts(scene, Roster::new());
        client.input(Input::RunByDefault(true))?;
        Ok(client)
    }

    /// A client around a scene and a roster that you have set up yourself. It changes neither, so
    /// the player runs by default only if you have said so.
    pub fn from_parts(scene: Scene, roster: Roster) -> Self {
        let (cosmetics, outbox) =
            (Cosmetics::new(scene.world().assets().clone()), Outbox::default());
        Self { scene, roster, cosmetics, outbox, camera: None, steps_far_objects: false }
    }

    /// Takes a whole message from the server, from its opcode on. Give it every message: it passes
    /// back those that aren't its own.
    ///
    /// # Errors
    /// The bytes or their values are wrong. Nothing changes, and the client can go on. A correct
    /// message that can't be carried out is an [`Event::Refused`] instead.
    pub fn receive<'a>(&mut self, bytes: &'a [u8]) -> Result<Received<'a>, WorldError> {
        let Some(message) = ServerMessage::decode(bytes)? else {
            let opcode = bytes.first_chunk().ok_or(WireError::CutShort("opcode"))?;
            return Ok(Received::Other { opcode: u32::from_le_bytes(*opcode) });
        };
        let received = match &message {
            ServerMessage::Describe { id, description }
            | ServerMessage::Replace { id, description } => {
                Received::Described { id: *id, weenie: &bytes[description.weenie_offset..] }
            }
            _ => Received::Taken,
        };
        self.receive_decoded(message).map(|()| received)
    }

    /// Does [`Self::receive`] with a message that you have decoded or made yourself.
    ///
    /// # Errors
    /// Its values are wrong. Nothing changes.
    pub fn receive_decoded(&mut self, mut message: ServerMessage) -> Result<(), WorldError> {
        if let Some(look) = look_in(&mut message) {
            self.cosmetics.gallery_mut().drop_missing_meshes(&mut look.swaps);
        }
        let is_logging_in = self.roster.player().is_none();
        self.roster.receive_whole(self.scene.world_mut(), message)?;
        self.collect_notices();
        // No message announces the login's teleport: the player just arrives hidden.
        if is_logging_in && self.player_object().is_some_and(|player| player.is_hidden()) {
            self.outbox.push(Event::TeleportBegan);
        }
        Ok(())
    }

    /// Takes something that the player does. Keys and options that come before the player has been
    /// described are kept for it.
    ///
    /// # Errors
    /// A number isn't finite. A motion that the player can't make is an [`Event::Refused`] instead.
    pub fn input(&mut self, input: Input) -> Result<(), WorldError> {
        if self.player_object().is_none() {
            return self.scene.world_mut().note_input(input);
        }
        self.roster.input(self.scene.world_mut(), input)?;
        self.collect_notices();
        Ok(())
    }

    /// Sends one of your own actions, such as using an object. The server expects one counter to
    /// number yours and the client's, so yours comes back as an [`Event::Send`], in its turn.
    pub fn send_action(&mut self, action_type: u32, body: &[u8]) {
        self.outbox.send_action(action_type, body);
    }

    /// Runs a frame at your clock's time `now`. `host` is your collision.
    ///
    /// # Errors
    /// The time isn't finite. Nothing changes.
    pub fn frame(&mut self, now: f64, host: &mut impl Host) -> Result<(), WorldError> {
        NotFinite::unless(now.is_finite(), "time")?;
        self.follow_player()?;
        let report = self.scene.frame(now, host, &mut [&mut self.outbox, &mut self.cosmetics])?;
        for problem in report.problems {
            self.outbox.push_problem(problem, self.scene.world());
        }
        self.roster.report_position(self.scene.world());
        self.collect_notices();
        Ok(())
    }

    /// Runs a frame for a host that has no collision. Each object's floor is then the height at which
    /// the server last had it on the ground.
    ///
    /// # Errors
    /// The time isn't finite. Nothing changes.
    pub fn frame_without_ground(&mut self, now: f64) -> Result<(), WorldError> {
        self.frame(now, &mut ServerFloor)
    }

    fn follow_player(&mut self) -> Result<(), WorldError> {
        // Without a player, this still lets the messages that have waited too long expire.
        let shift = match self.roster.follow_player(self.scene.world_mut()) {
            Err(WorldError::NoPlayer) => Vec3::ZERO,
            outcome => outcome?,
        };
        self.collect_notices();
        if shift != Vec3::ZERO {
            self.note_shift(shift);
        }
        let player = self.place_viewer();
        self.scene.world_mut().set_viewer(player.filter(|_| !self.steps_far_objects))
    }

    /// Has sounds heard from the camera or else the player, and returns where the player is.
    fn place_viewer(&mut self) -> Option<Vec3> {
        let player = self.player_object().filter(|player| player.is_in_world());
        let player = player.map(|player| player.root().origin);
        self.cosmetics.set_viewer(self.camera.or(player));
        player
    }

    pub(crate) fn note_shift(&mut self, shift: Vec3) {
        self.cosmetics.shift(shift);
        self.camera = self.camera.map(|camera| camera + shift);
        self.outbox.push(Event::Shifted(shift));
    }

    fn collect_notices(&mut self) {
        // A teleport may have moved the player since the last frame.
        self.place_viewer();
        for notice in self.roster.take_notices() {
            if let Notice::Sound { key, sound_type, volume } = notice {
                self.cosmetics.play_sound_type(&self.scene, key, sound_type, volume);
            }
            self.outbox.push_notice(notice, self.scene.world());
        }
        self.collect_cues();
    }

    pub(crate) fn collect_cues(&mut self) {
        while let Some(cue) = self.cosmetics.next_cue() {
            self.outbox.push_cue(cue, self.scene.world());
        }
    }

    /// Takes the events so far, oldest first. Those that you don't reach stay for the next call.
    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        std::iter::from_fn(|| self.next_event())
    }

    /// Takes the oldest event. Unlike [`Self::events`], this lets you use the client in your loop.
    pub fn next_event(&mut self) -> Option<Event> {
        self.outbox.pop()
    }

    /// Whether objects over 96 m from the player are animated too. At first they aren't, as in the
    /// game. Turn it on for a camera that can leave the player.
    pub fn set_steps_far_objects(&mut self, steps: bool) {
        self.steps_far_objects = steps;
    }

    /// The local player, once it has been described.
    pub fn player(&self) -> Option<ServerId> {
        self.player_object()?.id()
    }

    fn player_object(&self) -> Option<&Object> {
        self.world().get(self.roster.player()?.key)
    }

    /// An object, unless it hasn't appeared or is gone.
    pub fn object(&self, id: ServerId) -> Option<&Object> {
        self.world().get(self.roster.get(id)?.key)
    }

    /// The objects that have appeared and aren't gone, in the order in which they are stepped.
    pub fn objects(&self) -> impl Iterator<Item = (ServerId, &Object)> {
        known_objects(&self.roster, self.world()).map(|(id, _, object)| (id, object))
    }

    /// Where an object's latest step left it, as the server would name the place. One that is held
    /// is where its holder is, and one that is out of the world has no position.
    pub fn position(&self, id: ServerId) -> Option<Position> {
        let object = self.object(id).filter(|object| object.is_in_world())?;
        let holder =
            object.topmost_parent().and_then(|key| self.world().get(key)).unwrap_or(object);
        let cell = self.roster.get(holder.id()?)?.cell;
        Some(self.roster.anchor()?.position(holder.root(), cell))
    }

    /// The world.
    pub fn world(&self) -> &World {
        self.scene.world()
    }

    /// The scene, which has the objects' poses.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The roster, which has what the server has told about each object.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The scene and the roster, to change between frames.
    pub fn parts_mut(&mut self) -> (&mut Scene, &mut Roster) {
        (&mut self.scene, &mut self.roster)
    }
}

fn look_in(message: &mut ServerMessage) -> Option<&mut ObjDesc> {
    match message {
        ServerMessage::Describe { description, .. }
        | ServerMessage::Replace { description, .. } => Some(&mut description.look),
        ServerMessage::Look { look, .. } => Some(look),
        _ => None,
    }
}

/// The world's objects that the roster knows, and so not those that the host made itself.
pub(crate) fn known_objects<'a>(
    roster: &'a Roster,
    world: &'a World,
) -> impl Iterator<Item = (ServerId, ObjectKey, &'a Object)> {
    world.objects().filter_map(|(key, object)| {
        let id = object.id()?;
        (roster.get(id)?.key == key).then_some((id, key, object))
    })
}
