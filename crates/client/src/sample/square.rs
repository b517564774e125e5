//! What happens in the town square.

use acanim_appearance::LookError;
use acanim_dat_schema::sample::sound;
use acanim_dat_schema::{LocationId, MotionCommand as M, PlacementId, SetupId, sample};
use acanim_wire::{
    ErrandFlags, ErrandParams, Link, PhysicsDesc, Position, ServerId, ServerMessage,
    ServerMovement, StateWord, Weenie, WireAction, WireErrand, WireError, WireRole, WireState,
};
use glam::Vec3;

use super::looks::Looks;
use super::server::{Server, point, position, stamp_at};
use super::{
    ARROW, BAKER, BANDIT, DOOR, FOUNTAIN, GUARD, MAGE, PAVING, PLAYER, RUNNER, Recorded, SWORD,
    TORCHES, WINDMILL,
};

const WALKS: StateWord =
    StateWord::GRAVITY.union(StateWord::REPORT_COLLISIONS).union(StateWord::EDGE_SLIDE);
/// Where the bandit stands.
const AMBUSH: [f32; 3] = [6.0, 6.0, 0.0];
/// The town square's messages can't be made, which would be a fault in this crate.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SquareError {
    /// Someone can't be dressed.
    #[error(transparent)]
    Look(#[from] LookError),
    /// A message can't be encoded.
    #[error(transparent)]
    Wire(#[from] WireError),
}

/// Twelve seconds of a server's messages, in order of time: a login, people who walk, jump, fight
/// and open a door, an arrow, and a spell that changes the player's clothes.
pub fn town_square() -> Result<Vec<Recorded>, SquareError> {
    let (mut server, looks) = (Server::default(), Looks::new()?);
    log_in(&mut server, &looks);
    furnish(&mut server);
    go_through_the_door(&mut server, &looks);
    run_and_jump(&mut server, &looks);
    shoot(&mut server, &looks);
    fight(&mut server, &looks);
    cast_a_spell(&mut server, &looks);
    Ok(server.finish()?)
}

fn thing(setup: SetupId, position: Position) -> PhysicsDesc {
    PhysicsDesc { setup: Some(setup), position: Some(position), ..PhysicsDesc::default() }
}

fn human(position: Position) -> PhysicsDesc {
    PhysicsDesc {
        state: WALKS,
        motion_table: Some(sample::HUMAN_TABLE),
        script_table: Some(sample::HUMAN_SCRIPTS),
        sound_table: Some(sample::HUMAN_SOUNDS),
        ..thing(sample::HUMAN, position)
    }
}

fn playing(stance: M, motion: M) -> WireState {
    WireState { stance: Some(stance), forward: Some(motion), ..WireState::default() }
}

fn act(server: &mut Server, time: f64, id: ServerId, stance: M, motion: M) {
    let mut state = playing(stance, M::READY);
    state.actions.push(WireAction {
        motion,
        stamp: stamp_at(time).0,
        autonomous: false,
        speed: 1.0,
    });
    server.movement(time, id, state);
}

fn walk_to(server: &mut Server, time: f64, id: ServerId, goal: [f32; 3]) {
    let params = ErrandParams::default();
    let errand = WireErrand::MoveToPosition { point: point(goal), params, run_rate: 1.0 };
    server.movement(time, id, ServerMovement::of_errand(M::NON_COMBAT, errand));
}

/// A player arrives hidden, and is shown once its client has said that it is ready.
fn log_in(server: &mut Server, looks: &Looks) {
    server.send(0.0, ServerMessage::Player { id: PLAYER });
    let hidden =
        PhysicsDesc { state: WALKS | StateWord::HIDDEN, ..human(position([0.0, -3.0, 0.0], 0.0)) };
    server.describe_dressed(
        PLAYER,
        Weenie::new("Newcomer", WireRole::Player),
        hidden,
        &looks.player,
    );
    server.state(0.5, PLAYER, WALKS);
}

fn furnish(server: &mut Server) {
    let torch = |east| PhysicsDesc {
        state: StateWord::LIGHTING_ON,
        ..thing(sample::TORCH, position([east, 5.6, 0.0], 0.0))
    };
    for (id, name, physics) in [
        (WINDMILL, "Windmill", thing(sample::WINDMILL, position([2.0, 18.0, 0.0], 180.0))),
        (PAVING, "Paving", thing(sample::PAVING, position([0.0, 3.0, 0.0], 0.0))),
        (FOUNTAIN, "Fountain", thing(sample::FOUNTAIN, position([0.0, 3.0, 0.0], 0.0))),
        (TORCHES[0], "West torch", torch(-7.3)),
        (TORCHES[1], "East torch", torch(-4.7)),
    ] {
        server.describe(0.0, id, Weenie::new(name, WireRole::Thing), physics);
    }
}

fn go_through_the_door(server: &mut Server, looks: &Looks) {
    let door = PhysicsDesc {
        motion_table: Some(sample::DOOR_TABLE),
        ..thing(sample::DOOR, position([-6.0, 6.0, 0.0], 0.0))
    };
    server.describe(0.0, DOOR, Weenie::new("Door", WireRole::Thing), door);
    let baker = human(position([-6.0, 1.0, 0.0], 0.0));
    server.describe_dressed(BAKER, Weenie::new("Baker", WireRole::Creature), baker, &looks.baker);
    walk_to(server, 1.0, BAKER, [-6.0, 5.5, 0.0]);
    server.movement(4.6, DOOR, playing(M::NON_COMBAT, M::ON));
    walk_to(server, 5.8, BAKER, [-6.0, 9.0, 0.0]);
    server.movement(9.2, DOOR, playing(M::NON_COMBAT, M::OFF));
}

/// A server sends another player's jump as an empty movement and then a velocity.
fn run_and_jump(server: &mut Server, looks: &Looks) {
    let runner = human(position([-8.0, 0.0, 0.0], 90.0));
    server.describe_dressed(RUNNER, Weenie::new("Runner", WireRole::Player), runner, &looks.runner);
    server.movement(1.5, RUNNER, playing(M::NON_COMBAT, M::RUN_FORWARD));
    server.position(2.5, RUNNER, position([-4.4, 0.0, 0.0], 90.0));
    server.movement(3.0, RUNNER, WireState::default());
    server.velocity(3.0, RUNNER, Vec3::new(4.0, 0.0, 4.5));
    server.position(4.8, RUNNER, position([2.8, 0.0, 0.0], 90.0));
    let turn = WireErrand::TurnToObject {
        target: PLAYER,
        heading: 225.0,
        params: ErrandParams::default(),
    };
    server.movement(5.5, RUNNER, ServerMovement::of_errand(M::NON_COMBAT, turn));
    act(server, 7.5, RUNNER, M::NON_COMBAT, M::WAVE);
}

/// The arrow flies past the guard. A server deletes a missile when it has hit something.
fn shoot(server: &mut Server, looks: &Looks) {
    let bandit = human(position(AMBUSH, 270.0));
    server.describe_dressed(
        BANDIT,
        Weenie::new("Bandit", WireRole::Creature),
        bandit,
        &looks.bandit,
    );
    let flies = StateWord::MISSILE | StateWord::ALIGN_PATH | StateWord::PATH_CLIPPED;
    let arrow = PhysicsDesc {
        state: flies | StateWord::GRAVITY | StateWord::INELASTIC,
        velocity: Some(Vec3::new(-14.0, -3.0, 3.0)),
        ..thing(sample::ARROW, position([5.5, 5.9, 1.4], 258.0))
    };
    server.describe(2.0, ARROW, Weenie::new("Arrow", WireRole::Thing), arrow);
    server.delete(2.9, ARROW);
}

fn fight(server: &mut Server, looks: &Looks) {
    let guard = human(position([-1.0, 6.0, 0.0], 90.0));
    server.describe_dressed(GUARD, Weenie::new("Guard", WireRole::Creature), guard, &looks.guard);
    let sword = PhysicsDesc {
        setup: Some(sample::SWORD),
        parent: Some(Link { id: GUARD, location: LocationId::RIGHT_HAND }),
        placement: Some(PlacementId::RIGHT_HAND_COMBAT),
        ..PhysicsDesc::default()
    };
    server.describe(0.0, SWORD, Weenie::new("Sword", WireRole::Thing), sword);

    let params = ErrandParams::default().with_flags(ErrandFlags::CHARGE);
    let charge =
        WireErrand::MoveToObject { target: BANDIT, point: point(AMBUSH), params, run_rate: 1.0 };
    server.movement(2.6, GUARD, playing(M::SWORD_COMBAT, M::READY));
    server.movement(3.2, GUARD, ServerMovement::of_errand(M::SWORD_COMBAT, charge));
    server.movement(3.5, BANDIT, playing(M::SWORD_COMBAT, M::READY));
    act(server, 5.2, GUARD, M::SWORD_COMBAT, M::SLASH_HIGH);
    act(server, 6.0, BANDIT, M::SWORD_COMBAT, M::SLASH_MED);
    act(server, 6.8, GUARD, M::SWORD_COMBAT, M::SLASH_LOW);
    for time in [5.6, 7.2] {
        server
            .send(time, ServerMessage::Sound { id: GUARD, sound_type: sound::SWING, volume: 1.0 });
    }
    server.send(7.3, ServerMessage::Sound { id: BANDIT, sound_type: sound::WOUND, volume: 1.0 });
    server.movement(7.4, BANDIT, playing(M::SWORD_COMBAT, M::DEAD));
    server.movement(9.0, GUARD, playing(M::NON_COMBAT, M::READY));
    server.send(11.0, ServerMessage::Script { id: BANDIT, script: sample::FADE_OUT });
    server.delete(12.0, BANDIT);
}

/// A server names a spell's effect by its type, and sends a change of clothes as a whole new look.
fn cast_a_spell(server: &mut Server, looks: &Looks) {
    let mage = human(position([3.5, 2.5, 0.0], 212.0));
    server.describe_dressed(MAGE, Weenie::new("Mage", WireRole::Creature), mage, &looks.mage);
    let spell =
        |id| ServerMessage::ScriptType { id, script_type: sample::SPELL_TYPE, intensity: 1.0 };
    act(server, 6.2, MAGE, M::NON_COMBAT, M::WAVE);
    server.send(6.3, spell(MAGE));
    server.send(8.2, spell(PLAYER));
    server.dress(9.2, PLAYER, &looks.player_in_a_robe);
}
