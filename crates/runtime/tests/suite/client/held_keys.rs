//! The local player's keys. A script is words: `+W` and `-W` are a key going down and up, a number
//! is seconds to wait, `[Sword:Ready]` is a server's state, and a `hop` is half a second in the air.

use acanim_dat_schema::{Frame, HookKind, MotionCommand as M};
use acanim_hooks::Delivered;
use acanim_runtime::wire::{ServerMovement, WireState};
use acanim_runtime::{
    CorrectionLimit, Due, Errand, ErrandEnd, Input, Jump, Keys, MotionError, Response, limits,
};
use glam::Vec3;
use proptest::prelude::*;
use rstest::rstest;

use super::rig::*;

fn motion(name: &str) -> M {
    match name {
        "W" => M::WALK_FORWARD,
        "B" => M::WALK_BACKWARDS,
        "T" => M::TURN_RIGHT,
        "L" => M::TURN_LEFT,
        "S" => M::SIDE_STEP_RIGHT,
        "A" => M::SIDE_STEP_LEFT,
        "Run" => M::RUN_FORWARD,
        "Ready" => M::READY,
        "Sitting" => M::SITTING,
        "Wave" => M::WAVE,
        "Dead" => M::DEAD,
        "Sword" => M::SWORD_COMBAT,
        "SlashHigh" => M::SLASH_HIGH,
        "Hover" => M(0x4500_0ABC),
        _ => panic!("no motion is called {name}"),
    }
}

fn input(word: &str) -> Input {
    match word {
        "+run" | "-run" => Input::RunKey(word == "+run"),
        "+default" | "-default" => Input::RunByDefault(word == "+default"),
        "auto" => Input::ToggleAutoRun(1.0),
        "stop" => Input::Stop,
        "blur" => Input::FocusLost,
        "charge" => Input::Charge(0.0),
        "abandon" => Input::AbandonCharge,
        "jump" => Input::Jump(Jump::new(0.1, 100)),
        _ if word.starts_with('+') => Input::KeyDown(motion(&word[1..]), 1.0),
        _ => Input::KeyUp(motion(&word[1..])),
    }
}

impl Rig {
    /// Plays a script, and returns the words after which a message was due.
    fn play(&mut self, script: &str) -> String {
        let is_due = |word: &&str| self.play_word(word).due.is_some();
        script.split_whitespace().filter(is_due).collect::<Vec<_>>().join(" ")
    }

    fn play_word(&mut self, word: &str) -> Response {
        if let Ok(seconds) = word.parse() {
            self.wait(seconds);
        } else if let Some(said) = word.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            let stance = if said.starts_with("Sword:") { M::SWORD_COMBAT } else { M::NON_COMBAT };
            self.apply(&state(stance, motion(said.trim_start_matches("Sword:"))));
        } else if word == "hop" {
            self.world.set_root(self.key, Frame::at(self.origin().with_z(1.2))).unwrap();
            self.world.set_on_ground(self.key, false).unwrap();
            self.wait(0.5);
        } else if word == "teleport" {
            self.world.teleport(self.key, Frame::IDENTITY, true).unwrap();
        } else {
            return self.world.input(self.key, input(word)).unwrap();
        }
        Response::default()
    }

    fn northwards_in(&mut self, seconds: f64) -> f32 {
        let before = self.origin();
        self.wait(seconds);
        (self.origin() - before).y
    }

    fn stamps(&self) -> Vec<u16> {
        self.interpreter().raw_state().actions.iter().map(|action| action.stamp).collect()
    }
}

fn after(script: &str) -> Rig {
    let mut rig = Rig::local_player();
    rig.play(script);
    rig
}

#[rstest]
#[case::older_key_resumes("+W 1 +B 2 -B 2", 1.0, 1.167)]
#[case::newer_key_stays("+W 1 +B 2 -W 2", 1.0, -0.739)]
#[case::no_run_without_a_key("+W 1 [Ready] -W 1 +run", 5.0, 0.0)]
#[case::held_key_outlasts_a_stance("+run +W 1 [Sword:Ready]", 2.0, 5.2)]
#[case::held_key_outlasts_a_stance("+run +W 1 [Sword:Ready] 2", 1.0, 4.0)]
#[case::auto_run("auto 2", 1.0, 4.0)]
#[case::auto_run_does_not("auto 2 [Sword:Ready] 2", 1.0, 0.0)]
#[case::the_dead_do_not_walk("[Dead] 2 +W", 4.0, 0.0)]
#[case::no_run_after_an_action("+run +W 1 [Wave] -W 4", 1.0, 0.0)]
#[case::charge_after_the_same_stance("[Sword:Ready] +W +Sword charge -W 2", 1.0, 0.0)]
#[case::own_action_stops("+W 1 +Wave 4", 1.0, 0.0)]
fn it_moves_this_far(#[case] script: &str, #[case] seconds: f64, #[case] metres: f32) {
    assert_near(after(script).northwards_in(seconds), metres, 0.05);
}

#[rstest]
#[case("+W 1 [Ready] -W 1 +run 5", "+W")]
#[case("+run +W 1 [Sword:Ready] 3", "+W")]
#[case("[Dead] 2 +W auto 4", "")]
#[case("-W stop blur +run -run +default", "")]
#[case("+W +B -W -B -T", "+W +B -W -B -T")]
#[case("+Sitting -Sitting +Hover", "+Sitting +Hover")]
#[case("auto +run -run auto", "auto auto")]
#[case("+Ready +run +run +default stop blur", "+Ready +run +default stop blur")]
#[case("charge abandon jump jump", "charge jump")]
#[case("[Sitting] charge jump", "")]
fn a_message_is_due_after_these(#[case] script: &str, #[case] due: &str) {
    assert_eq!(Rig::local_player().play(script), due);
}

/// The forward motion, and the signs of its speed, of the turn and of the sidestep.
#[rstest]
#[case("+T +L +S +A", M::READY, [1, -1, -1])]
#[case("+T +L +S +A -L -A", M::READY, [1, 1, 1])]
#[case("+T +L +S +A -T -S", M::READY, [1, -1, -1])]
#[case("+T +L +T -T", M::READY, [1, -1, 0])]
#[case("+T +L +T -T -L", M::READY, [1, 0, 0])]
#[case("+W +T +S -W", M::READY, [1, 1, 1])]
#[case::refused_older_key("+Hover +W -W", M::READY, [1, 0, 0])]
#[case::refused_newer_key("+W +Hover -W -Hover +run", M::RUN_FORWARD, [1, 0, 0])]
#[case("+run +W", M::RUN_FORWARD, [1, 0, 0])]
#[case("+W +default", M::RUN_FORWARD, [1, 0, 0])]
#[case("+W +default +run", M::WALK_FORWARD, [1, 0, 0])]
#[case("+W +run -run", M::WALK_FORWARD, [1, 0, 0])]
#[case("+B auto -B", M::RUN_FORWARD, [1, 0, 0])]
#[case("+W auto -W", M::RUN_FORWARD, [1, 0, 0])]
#[case("+B auto auto", M::WALK_FORWARD, [-1, 0, 0])]
#[case("auto auto", M::READY, [1, 0, 0])]
#[case("auto +L +S", M::RUN_FORWARD, [1, -1, 1])]
#[case("auto +L -L", M::RUN_FORWARD, [1, 0, 0])]
#[case("auto +W", M::WALK_FORWARD, [1, 0, 0])]
#[case("auto +Ready", M::READY, [1, 0, 0])]
#[case("auto +Wave +run", M::READY, [1, 0, 0])]
#[case("auto +Sword blur", M::RUN_FORWARD, [1, 0, 0])]
#[case("auto teleport", M::READY, [1, 0, 0])]
#[case("+B auto teleport", M::WALK_FORWARD, [-1, 0, 0])]
#[case("auto +T stop +S", M::READY, [1, 0, 1])]
#[case("+W +T stop [Ready] 1", M::READY, [1, 0, 0])]
#[case("+W [Ready] stop 1", M::WALK_FORWARD, [1, 0, 0])]
#[case("+W +L +A blur", M::READY, [1, 0, 0])]
#[case("+run blur +W", M::WALK_FORWARD, [1, 0, 0])]
#[case("auto +T blur", M::RUN_FORWARD, [1, 0, 0])]
#[case("+W [Run] blur 1", M::RUN_FORWARD, [1, 0, 0])]
#[case("+W [Run] -W +run charge 1", M::RUN_FORWARD, [1, 0, 0])]
#[case("[Run] +T", M::READY, [1, 1, 0])]
#[case("+B +L +A [Run] 1", M::WALK_FORWARD, [-1, -1, -1])]
#[case("+W +B +Sitting -B -W blur", M::SITTING, [1, 0, 0])]
#[case("+W [Dead] 2", M::DEAD, [1, 0, 0])]
#[case("+W [Dead] +T [Ready] 2", M::READY, [1, 0, 0])]
#[case("+W [Dead] auto [Ready] 2", M::READY, [1, 0, 0])]
#[case("+W +T 1 +Sitting 2 -W -T +Ready 2 +run 1", M::READY, [1, 0, 0])]
fn the_keys_come_to_this(#[case] script: &str, #[case] forward: M, #[case] signs: [i8; 3]) {
    let rig = after(script);
    let state = rig.interpreter().interpreted();
    let sign = |axis: Option<acanim_motiontable::ActiveMotion>| {
        axis.map_or(0, |it| it.speed.signum() as i8)
    };
    let axes = [Some(state.forward()), state.turn(), state.sidestep()];
    assert_eq!((state.forward().motion, axes.map(sign)), (forward, signs));
}

#[test]
fn held_keys_take_over_when_the_links_have_ended() {
    let mut rig = after("+run +W 1 [Sword:Ready]");
    let frame = (1..60).find(|_| {
        rig.tick(FRAME, 1);
        rig.world.keys().has_control()
    });
    assert_eq!(frame, Some(21));
}

#[test]
fn held_keys_wait_for_a_servers_errand_but_a_new_key_does_not() {
    let mut rig = after("+S [Ready]");
    rig.send(Errand::move_to(north(9.0)));
    rig.wait(1.0);
    assert!(!rig.world.keys().has_control());
    rig.world.correct_to(rig.key, Frame::at(Vec3::X), CorrectionLimit::OUTDOORS).unwrap();
    rig.play("+T");
    assert_eq!((rig.ends(), rig.body().queued_corrections()), (vec![ErrandEnd::Cancelled], 0));
}

#[test]
fn a_swing_is_not_played_again() {
    let rig = after("[Sword:Ready] 1 [Sword:SlashHigh] 3 +run 3 hop 3");
    let is_blow = |it: &&_| matches!(it, Delivered::Hook(it) if matches!(it.hook.kind, HookKind::Attack { .. }));
    assert_eq!(rig.delivered.iter().filter(is_blow).count(), 1);
    assert_eq!(rig.body().actor().sequencer().state().cycle().motion, M::READY);
}

#[rstest]
#[case(Input::KeyDown(M::WALK_FORWARD, 1.5), false)]
#[case(Input::ToggleAutoRun(1.5), true)]
fn a_runs_speed_does_not_compound(#[case] input: Input, #[case] is_auto: bool) {
    let mut rig = after("+run");
    rig.world.input(rig.key, input).unwrap();
    for script in ["1 hop 0.1", "hop 0.1", "hop 0.1"] {
        rig.play(script);
        assert_eq!(rig.forward(), (M::RUN_FORWARD, 1.5));
    }
    assert_eq!(rig.world.keys().is_auto_running(), is_auto);
}

#[test]
fn each_accepted_action_takes_the_next_stamp() {
    let mut rig = after("+W 1 +Wave");
    assert_eq!(rig.stamps(), [1]);
    rig.play("4 jump");
    let Response { refusal, due, .. } = rig.play_word("+Wave");
    assert_eq!((refusal, due), (Some(MotionError::ActionInAir), Some(Due::MoveToState)));
    assert_eq!(rig.play_word("jump").refusal, Some(MotionError::JumpInAir));
    rig.play("2 +Wave +Wave");
    assert_eq!(rig.stamps(), [2, 3]);
}

#[test]
fn the_stamp_wraps_to_zero() {
    let mut body = Rig::local_player().body().clone();
    for _ in 1..0x7FFF {
        body.controls(()).press(M::WAVE, 1.0).unwrap();
        body.remove_links(&mut ());
    }
    (0..3).for_each(|_| body.controls(()).press(M::WAVE, 1.0).unwrap());
    let actions = body.actor().interpreter().raw_state().actions;
    assert_eq!(actions.iter().map(|it| it.stamp).collect::<Vec<_>>(), [0x7FFF, 0, 1]);
}

#[rstest]
#[case("charge", true)]
#[case("charge abandon", false)]
#[case("charge blur", false)]
#[case("charge [Ready]", false)]
fn a_charge_lasts_until_it_is_abandoned(#[case] script: &str, #[case] lasts: bool) {
    let rig = after(script);
    assert_eq!(
        (rig.interpreter().is_long_jumping(), rig.world.keys().has_control()),
        (lasts, false)
    );
}

#[rstest]
#[case("[Sitting]", "charge", MotionError::JumpBarred)]
#[case("+Sword", "+Sitting", MotionError::SitInCombat)]
fn a_refusal_is_passed_on(#[case] script: &str, #[case] word: &str, #[case] refusal: MotionError) {
    assert_eq!(after(script).play_word(word).refusal, Some(refusal));
}

#[rstest]
#[case(Input::KeyDown(M::WALK_FORWARD, f32::NAN))]
#[case(Input::ToggleAutoRun(f32::INFINITY))]
#[case(Input::Charge(f32::NAN))]
#[case(Input::Jump(Jump::new(f32::NAN, 1)))]
fn an_input_that_is_not_finite_changes_nothing(#[case] input: Input) {
    let mut rig = Rig::new();
    rig.world.input(rig.key, input).unwrap_err();
    assert_eq!((rig.world.keys(), rig.world.player()), (&Keys::new(), None));
}

#[test]
fn an_echo_leaves_the_keys_in_control_but_another_player_does_not() {
    let mut rig = after("auto");
    rig.world.apply_movement(rig.key, &state(M::NON_COMBAT, M::READY), true, ANCHOR).unwrap();
    let other = rig.world.create(human()).unwrap();
    rig.world.apply_movement(other, &state(M::NON_COMBAT, M::READY), false, ANCHOR).unwrap();
    rig.world.teleport(other, Frame::IDENTITY, true).unwrap();
    assert!(rig.world.keys().has_control() && rig.world.keys().is_auto_running());
    rig.world.set_player(other).unwrap();
    assert_eq!((rig.world.keys(), rig.world.player()), (&Keys::new(), Some(other)));
    rig.world.remove(other).unwrap();
    assert_eq!(rig.world.player(), None);
}

#[rstest]
#[case(limits::HELD_KEYS.max() - 1, M::WALK_FORWARD)]
#[case(limits::HELD_KEYS.max(), M::READY)]
fn the_oldest_of_too_many_keys_is_forgotten(#[case] more: usize, #[case] forward: M) {
    let mut rig = after("+W");
    let others = (0..more as u32).map(|index| M(0x4500_1000 + index));
    let inputs = others.clone().map(|it| Input::KeyDown(it, 1.0)).chain(others.map(Input::KeyUp));
    inputs.for_each(|input| _ = rig.world.input(rig.key, input).unwrap());
    rig.play("[Ready] 1");
    assert_eq!(rig.forward().0, forward);
}

#[test]
fn keys_drive_a_lone_body() {
    let (mut body, mut keys) = (Rig::local_player().body().clone(), Keys::new());
    let forward =
        |body: &acanim_runtime::Body| body.actor().interpreter().interpreted().forward().motion;
    keys.input(&mut body, input("+W"), &mut ()).unwrap();
    let ready = ServerMovement::from(WireState::default());
    for (is_echo, expected) in [(true, M::WALK_FORWARD), (false, M::READY)] {
        keys.apply_movement(&mut body, &ready, is_echo, ANCHOR, |_| None, &mut ()).unwrap();
        keys.after_frame(&mut body, &mut ());
        assert_eq!((forward(&body), keys.has_control()), (expected, is_echo));
    }
    body.remove_links(&mut ());
    keys.after_frame(&mut body, &mut ());
    assert_eq!(forward(&body), M::WALK_FORWARD);
}

#[test]
fn without_keys_a_walks_release_stops_a_run() {
    let mut rig = Rig::new();
    rig.press(M::WALK_FORWARD);
    rig.wait(1.0);
    rig.world.controls(rig.key).unwrap().hold_run(true).unwrap();
    rig.world.controls(rig.key).unwrap().release(M::WALK_FORWARD).unwrap();
    rig.wait(2.0);
    assert_eq!(rig.northwards_in(1.0), 0.0);
}

#[test]
fn a_far_creature_does_not_save_up_its_actions() {
    let mut rig = Rig::new();
    rig.world.set_viewer(Some(north(150.0))).unwrap();
    rig.play(&"[Wave] 3 ".repeat(40));
    rig.world.set_viewer(None).unwrap();
    assert_eq!(rig.interpreter().pending().collect::<Vec<_>>(), []);
}

const WORDS: &str = "+W -W +B -B +T -T +L -L +S -S +A -A +run -run +default -default auto stop blur \
    charge abandon jump hop teleport +Ready +Sitting +Wave +Sword +SlashHigh [Ready] [Wave] [Dead] \
    [Sitting] [Sword:Ready] [Sword:SlashHigh] 0.04 0.04 0.2 0.2 1";

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn with_every_key_up_it_comes_to_rest_and_stays_so(
        words in prop::collection::vec(prop::sample::select(Vec::from_iter(WORDS.split_whitespace())), 0..25)
    ) {
        let mut rig = after(&words.join(" "));
        if rig.world.keys().is_auto_running() {
            rig.play("auto");
        }
        rig.play("-W -B -T -L -S -A");
        rig.tick(2.0, 15);
        for script in ["", "+run", "-run", "hop"] {
            rig.play(script);
            let before = rig.body().root();
            rig.tick(2.0, 2);
            let after = rig.body().root();
            prop_assert!(after.origin.distance(before.origin) < 1e-3, "it moves after {script:?}");
            prop_assert!(after.rotation.abs_diff_eq(before.rotation, 1e-4), "it turns after {script:?}");
        }
    }
}
