//! A client's animation and movement, whole: a player with keys who runs and jumps, a monster that
//! chases and sticks, a remote player who is corrected, and a door that is described open.
//!
//! Copy the first part. The other two stand in for a network, a keyboard and a screen.

use std::error::Error;

use acanim_dat_schema::{Assets, Frame, MotionCommand as M, sample};
use acanim_presenter::glam::{Affine3A, DVec2, Vec3};
use acanim_presenter::hooks::Delivered;
use acanim_presenter::runtime::wire::{
    Anchor, ErrandFlags, ErrandParams, Position, ServerMovement, Stamp, WireErrand, WireState,
};
use acanim_presenter::runtime::{
    Description, Input, Jump, LevelFloor, Message, MovementUpdate, Notice, ObjectKey,
    PositionUpdate, Role, Roster, ServerId, StateWord, World, WorldOptions, facing,
};
use acanim_presenter::{DrawOptions, DrawPart, Scene};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

// ---- 1. The client ------------------------------------------------------------------------------

struct Client {
    scene: Scene,
    roster: Roster,
    /// Your collision goes here, as a `Host`.
    ground: LevelFloor,
    /// Bodies for your socket to send, each with its message's type.
    outgoing: Vec<(u32, Vec<u8>)>,
    /// The last frame's hooks, completions and errands' ends, for sound and particles.
    delivered: Vec<Delivered<ObjectKey>>,
}

impl Client {
    fn new(assets: Assets, now: f64) -> Result<Self> {
        let world = World::new(assets, now, WorldOptions::default())?;
        Ok(Self {
            scene: Scene::with_options(world, DrawOptions::SMOOTH),
            roster: Roster::new(),
            ground: LevelFloor(0.0),
            outgoing: Vec::new(),
            delivered: Vec::new(),
        })
    }

    /// Takes a server's message about the object `id`.
    fn receive(&mut self, id: ServerId, message: Message) -> Result {
        let notices = self.roster.receive(self.scene.world_mut(), id, message)?;
        heed(notices, &mut self.outgoing)
    }

    /// Takes a key of the local player's.
    fn input(&mut self, input: Input) -> Result {
        let notices = self.roster.input(self.scene.world_mut(), input)?;
        heed(notices, &mut self.outgoing)
    }

    fn frame(&mut self, now: f64) -> Result {
        if let Some(player) = self.roster.player().map(|player| player.key) {
            let world = self.scene.world_mut();
            // This keeps roots small, and so precise. Add what it returns to your camera.
            self.roster.follow_player(world)?;
            world.set_viewer(Some(world.object(player)?.root().origin))?;
        }
        self.delivered.clear();
        let report = self.scene.frame(now, &mut self.ground, &mut [&mut self.delivered])?;
        report.problems.iter().for_each(|problem| eprintln!("{problem}"));
        Ok(())
    }

    /// Each part to draw, with its transform from the mesh to the anchor's space.
    fn draw_list(&self) -> impl Iterator<Item = (DrawPart, Affine3A)> {
        self.scene.iter().flat_map(|(_, posed)| {
            let root = posed.root().to_affine();
            posed.draw_list().map(move |part| (part, root * part.visual))
        })
    }
}

fn heed(notices: &[Notice], outgoing: &mut Vec<(u32, Vec<u8>)>) -> Result {
    for notice in notices {
        match notice {
            Notice::Send(body) => outgoing.push((body.number(), body.encode()?)),
            Notice::Refused(id, error) => eprintln!("{id}: {error}"),
            _ => {}
        }
    }
    Ok(())
}

// ---- 2. A scripted server and keyboard ----------------------------------------------------------

const PLAYER: ServerId = ServerId(0x5000_0001);
const REMOTE: ServerId = ServerId(0x5000_0002);
const MONSTER: ServerId = ServerId(0x8000_0001);
const DOOR: ServerId = ServerId(0x7000_0001);
/// Along neither axis, so that rounding would bend the player's path.
const PLAYER_HEADING: f32 = 37.0;

enum Cue {
    Server(ServerId, Message),
    Keyboard(Input),
}

/// What happens, and at what time. Places are in metres from the corner of `block`.
fn script(block: Anchor) -> Vec<(f64, Cue)> {
    let at = |x, y, heading| {
        let point = block.outdoors(Vec3::new(x, y, 0.0));
        Position { cell: point.cell, frame: Frame::new(point.origin, facing(heading)) }
    };
    let playing = |motion| WireState { forward: Some(motion), ..WireState::default() }.into();
    let human = |role, position| Description {
        role,
        setup: sample::HUMAN.into(),
        table: sample::HUMAN_TABLE,
        state: StateWord::GRAVITY,
        position,
        ..Description::default()
    };
    let open_door = Description {
        setup: sample::DOOR.into(),
        table: sample::DOOR_TABLE,
        movement: Some(playing(M::ON)),
        state: StateWord::ETHEREAL,
        position: at(6.0, 1.0, 0.0),
        ..Description::default()
    };
    let chase = WireErrand::MoveToObject {
        target: PLAYER,
        point: block.outdoors(Vec3::ZERO),
        params: ErrandParams::default().with_flags(ErrandFlags::CHARGE | ErrandFlags::STICKY),
        run_rate: 1.0,
    };
    let correction = PositionUpdate {
        position: at(3.0, 13.0, 0.0),
        on_ground: true,
        stamp: Stamp(1),
        ..PositionUpdate::default()
    };
    vec![
        (0.0, Cue::Server(PLAYER, human(Role::LocalPlayer, at(0.0, 0.0, PLAYER_HEADING)).into())),
        (0.0, Cue::Server(MONSTER, human(Role::Creature, at(12.0, 2.0, 0.0)).into())),
        (0.0, Cue::Server(REMOTE, human(Role::Player, at(2.0, 10.0, 0.0)).into())),
        (0.0, Cue::Server(DOOR, open_door.into())),
        (0.5, Cue::Keyboard(Input::RunKey(true))),
        (0.5, Cue::Keyboard(Input::KeyDown(M::WALK_FORWARD, 1.0))),
        (0.5, Cue::Server(REMOTE, first_movement(playing(M::WALK_FORWARD)))),
        (
            1.0,
            Cue::Server(MONSTER, first_movement(ServerMovement::of_errand(M::NON_COMBAT, chase))),
        ),
        (2.0, Cue::Keyboard(Input::Charge(0.0))),
        (2.3, Cue::Keyboard(Input::Jump(Jump::new(Jump::extent_after(0.3, false), 300)))),
        (3.0, Cue::Server(REMOTE, Message::Position(correction))),
        (4.5, Cue::Keyboard(Input::KeyUp(M::WALK_FORWARD))),
    ]
}

fn first_movement(movement: ServerMovement) -> Message {
    let (instance, stamp, control) = (Stamp(0), Stamp(1), Stamp(0));
    Message::Movement(MovementUpdate { movement, autonomous: false, instance, stamp, control })
}

/// Plays the script on a display of 144 Hz, and shows `watch` each frame.
fn play(block: Anchor, mut watch: impl FnMut(f64, &Client) -> Result) -> Result {
    let mut client = Client::new(sample::assets()?, 0.0)?;
    let mut cues = script(block).into_iter().peekable();
    for now in (0..8 * 144).map(|frame| f64::from(frame) / 144.0) {
        while let Some((_, cue)) = cues.next_if(|&(time, _)| time <= now) {
            match cue {
                Cue::Server(id, message) => client.receive(id, message)?,
                Cue::Keyboard(input) => client.input(input)?,
            }
        }
        client.frame(now)?;
        watch(now, &client)?;
        client.outgoing.clear();
    }
    Ok(())
}

// ---- 3. Printing --------------------------------------------------------------------------------

/// Where an object is drawn on the whole map, and what it is doing.
fn look_at(client: &Client, id: ServerId) -> Result<(DVec2, String)> {
    let posed = client.scene.posed(client.roster.get(id).ok_or("not described")?.key)?;
    let corner = Anchor(0).corner_of(client.roster.anchor().ok_or("no anchor")?);
    let body = posed.object().body();
    let notes = [
        (body.journey().is_some(), ", chasing"),
        (body.stuck_to().is_some(), ", stuck to the player"),
        (body.queued_corrections() > 0, ", being corrected"),
        (body.effects().is_ethereal(), ", ethereal"),
    ];
    let mut doing = body.actor().sequencer().state().cycle().motion.to_string();
    doing.extend(notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)));
    Ok(((corner.as_dvec3() + posed.root().origin.as_dvec3()).truncate(), doing))
}

/// Prints what is sent, and each change in what an object does.
fn print_story(block: Anchor) -> Result {
    let mut cast = [(PLAYER, "player"), (MONSTER, "monster"), (REMOTE, "remote"), (DOOR, "door")]
        .map(|(id, name)| (id, name, String::new()));
    play(block, |now, client| {
        if now == 0.0 {
            println!("{} parts are drawn", client.draw_list().count());
        }
        for (number, body) in &client.outgoing {
            println!("{now:.2} s  sends    {number:#06X}, {} bytes", body.len());
        }
        for (id, name, before) in &mut cast {
            let (place, doing) = look_at(client, *id)?;
            if doing != *before {
                println!("{now:.2} s  {name:<8} at {place:.2}: {doing}");
                *before = doing;
            }
        }
        Ok(())
    })
}

/// Prints how far the player's drawn path strays from the straight line along its heading.
fn print_straightness(block: Anchor) -> Result {
    let start = Anchor(0).corner_of(block).as_dvec3().truncate();
    let ahead = DVec2::from_angle(f64::from(90.0 - PLAYER_HEADING).to_radians());
    let (mut length, mut stray) = (0.0, 0.0_f64);
    play(block, |_, client| {
        let moved = look_at(client, PLAYER)?.0 - start;
        (length, stray) = (moved.dot(ahead), stray.max(moved.perp_dot(ahead).abs()));
        Ok(())
    })?;
    println!("from {start}, the player strays {:.4} mm in {length:.2} m", stray * 1000.0);
    Ok(())
}

fn main() -> Result {
    // Block (180, 180), whose corner is at (34,560, 34,560).
    let far = Anchor(0xB4B4);
    print_story(far)?;
    [far, Anchor(0)].into_iter().try_for_each(print_straightness)
}
