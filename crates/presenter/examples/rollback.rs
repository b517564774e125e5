//! Rollback: a message arrives 10 frames late, so the game rewinds, applies it where it belongs, and
//! catches up. It ends exactly as a game that had the message on time.

use std::collections::VecDeque;
use std::error::Error;

use acanim_dat_schema::{Frame, MotionCommand as M, sample};
use acanim_presenter::runtime::wire::{CellId, Position, Stamp, WireState};
use acanim_presenter::runtime::{
    Description, LevelFloor, Message, MovementUpdate, Role, Roster, ServerId, World, WorldOptions,
};
use acanim_presenter::{DrawOptions, Scene, SceneCheckpoint};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// How many frames a message can be late by.
const HISTORY: usize = 16;
const REMOTE: ServerId = ServerId(0x5000_0002);

/// How things stood before one frame, and the messages that belong to it.
struct Moment {
    scene: SceneCheckpoint,
    roster: Roster,
    messages: Vec<(ServerId, Message)>,
}

struct Game {
    scene: Scene,
    roster: Roster,
    /// The last frames, oldest first.
    history: VecDeque<Moment>,
    frames_run: usize,
}

impl Game {
    fn new() -> Result<Self> {
        let world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
        let scene = Scene::with_options(world, DrawOptions::SMOOTH);
        Ok(Self { scene, roster: Roster::new(), history: VecDeque::new(), frames_run: 0 })
    }

    fn frame(&mut self, messages: Vec<(ServerId, Message)>) -> Result {
        // The oldest checkpoint's memory is used again.
        let scene = match (self.history.len() == HISTORY).then(|| self.history.pop_front()) {
            Some(Some(Moment { mut scene, .. })) => {
                self.scene.checkpoint_into(&mut scene);
                scene
            }
            _ => self.scene.checkpoint(),
        };
        let roster = self.roster.clone();
        for (id, message) in &messages {
            self.roster.receive(self.scene.world_mut(), *id, message.clone())?;
        }
        self.history.push_back(Moment { scene, roster, messages });
        self.frames_run += 1;
        // Frames that are run again deliver their hooks again: give those no sink for sounds.
        self.scene.frame(self.frames_run as f64 / 60.0, &mut LevelFloor(0.0), &mut [])?;
        Ok(())
    }

    /// Takes a message that belonged to the frame `age` frames back, from 1 to [`HISTORY`].
    fn receive_late(&mut self, age: usize, id: ServerId, message: Message) -> Result {
        let first = self.history.len().checked_sub(age).ok_or("the message is too late")?;
        let mut undone = self.history.split_off(first);
        self.scene.rewind(&undone[0].scene);
        self.roster.clone_from(&undone[0].roster);
        self.frames_run -= age;
        undone[0].messages.push((id, message));
        undone.into_iter().try_for_each(|moment| self.frame(moment.messages))
    }

    fn remote_root(&self) -> Result<Frame> {
        Ok(self.scene.posed(self.roster.get(REMOTE).ok_or("not described")?.key)?.root())
    }
}

fn main() -> Result {
    let running = WireState { forward: Some(M::RUN_FORWARD), ..WireState::default() };
    let runner = Description {
        role: Role::Player,
        setup: sample::HUMAN.into(),
        table: sample::HUMAN_TABLE,
        position: Position { cell: CellId(0xA9B4_0001), frame: Frame::IDENTITY },
        movement: Some(running.clone().into()),
        ..Description::default()
    };
    let turn = Message::Movement(MovementUpdate {
        movement: WireState { turn: Some(M::TURN_RIGHT), ..running }.into(),
        autonomous: false,
        instance: Stamp(0),
        stamp: Stamp(1),
        control: Stamp(0),
    });

    let (mut punctual, mut late) = (Game::new()?, Game::new()?);
    for frame in 0..60 {
        let both = Vec::from_iter((frame == 0).then(|| (REMOTE, runner.clone().into())));
        late.frame(both.clone())?;
        punctual.frame(if frame == 50 { vec![(REMOTE, turn.clone())] } else { both })?;
    }
    println!("without the message:  {:.4}", late.remote_root()?.origin);
    late.receive_late(10, REMOTE, turn)?;
    println!("after the rollback:   {:.4}", late.remote_root()?.origin);
    println!("with it on time:      {:.4}", punctual.remote_root()?.origin);
    assert_eq!(late.remote_root()?, punctual.remote_root()?);
    Ok(())
}
