//! `--motion`: the table, the hooks, and where the object gets to when it plays the animation.

use std::sync::Arc;

use acanim_csequence::FrameExt;
use acanim_dat_schema::records::{AnimData, MotionData};
use acanim_dat_schema::{
    AnimationId, Assets, Direction, Frame, HookKind, MotionCommand as M, Overlay, sample,
};
use acanim_motiontable::{Request, Sequencer, Settled, Table};
use glam::{Quat, Vec3};
use rstest::rstest;

use super::made::Made;
use super::{EXACT, NEW, assert_near, from_blender, import, imported};
use crate::Folder;
use crate::check::human_with;

/// A curve whose steps all differ.
fn curve(keyframes: usize) -> Vec<(Vec3, f32)> {
    let key = |share: f32| (Vec3::new(0.5 * share, share + share * share, 0.0), share.powi(2));
    (0..=keyframes).map(|index| key(index as f32 / keyframes as f32)).collect()
}

fn end_of_curve(passes: usize) -> Frame {
    let (pass, mut end) =
        (Frame::new(Vec3::new(0.5, 2.0, 0.0), Quat::from_rotation_z(1.0)), Frame::IDENTITY);
    (0..passes).for_each(|_| end.combine(&pass));
    end
}

fn settled_in(folder: &Folder, cycle: M) -> Sequencer {
    let assets =
        Assets::new(Overlay::open(folder.path("mod"), sample::archive().unwrap()).unwrap());
    let table: Arc<Table> = assets.load(sample::HUMAN_TABLE).unwrap();
    table.settle(Settled::new(M::NON_COMBAT, cycle)).unwrap()
}

/// Plays a keyframe at a time, as an object does, and gives the way that it has come.
fn travel(sequencer: &mut Sequencer, keyframes: usize) -> Frame {
    let mut root = Frame::IDENTITY;
    for _ in 0..keyframes {
        let mut step = Frame::IDENTITY;
        sequencer.advance(1.000_001 / 30.0, Some(&mut step), &mut ()).unwrap();
        root.combine(&step);
    }
    root
}

#[rstest]
#[case::alone(20, &[M::SALUTE], 1)]
#[case::behind_another_action(20, &[M::WAVE, M::SALUTE], 1)]
#[case::twice(20, &[M::SALUTE, M::SALUTE], 2)]
#[case::three_keyframes(3, &[M::SALUTE, M::SALUTE], 2)]
#[case::two_keyframes(2, &[M::SALUTE], 1)]
fn an_action_ends_where_the_animator_put_it(
    #[case] keyframes: usize,
    #[case] actions: &[M],
    #[case] passes: usize,
) {
    let folder = Made::travelling(&curve(keyframes)).saved();
    // An earlier import, which was fitted for a loop, mustn't get in the way.
    import(&folder, "in.gltf", &[]).ok();
    import(&folder, "in.gltf", &["--motion", "Salute"]).ok();
    let mut sequencer = settled_in(&folder, M::READY);
    for &action in actions {
        sequencer.perform(Request::Do(action, 1.0), &mut ()).unwrap();
    }
    assert_near(travel(&mut sequencer, 100), end_of_curve(passes), EXACT, "the end");
}

#[rstest]
fn each_pass_of_a_cycle_goes_as_far_as_the_animator_had_it(
    #[values(1, 2, 3, 20)] keyframes: usize,
    // The last two have a velocity and an omega in the table.
    #[values(M::WALK_FORWARD, M::CROUCH, M::SIDE_STEP_RIGHT, M::TURN_RIGHT)] cycle: M,
) {
    let folder = Made::travelling(&curve(keyframes)).saved();
    import(&folder, "in.gltf", &["--motion", &cycle.to_string()]).ok();
    let way = travel(&mut settled_in(&folder, cycle), 3 * keyframes);
    assert_near(way, end_of_curve(3), EXACT, "the end");
}

#[test]
fn the_object_that_the_program_plays_gets_there_too() {
    let folder = Folder::new();
    import(&folder, &from_blender("1c_walk_30fps.glb"), &["--motion", "Salute"]).ok();
    let script = "do Salute; wait 2";
    let lines = folder.run(&["--overlay", "mod", "--json", "play", "--frames", "-e", script]).ok();
    let last = lines.json().into_iter().rfind(|line| line["event"] == "frame").unwrap();
    assert!((last["root"][1].as_f64().unwrap() - 1.4).abs() < 1e-4, "{last}");
}

#[rstest]
#[case::a_new_action(&["--motion", "Salute"], "NonCombat", "action   Salute from Ready")]
#[case::an_action_that_is_there(&["--motion", "wave"], "NonCombat", "action   Wave from Ready")]
#[case::in_the_only_stance_that_has_it(&["--motion", "SlashLow"], "SwordCombat", "action   SlashLow")]
#[case::in_a_named_stance(&["--motion", "Ready", "--stance", "SwordCombat"], "SwordCombat", "cycle    Ready")]
#[case::a_new_cycle(&["--motion", "Crouch"], "NonCombat", "cycle    Crouch")]
#[case::a_change_of_stance(&["--motion", "SwordCombat"], "NonCombat", "SwordCombat")]
fn only_that_motion_plays_it(#[case] args: &[&str], #[case] stance: &str, #[case] line: &str) {
    let folder = Folder::new();
    import(&folder, &from_blender("5_armature.glb"), args).ok();
    let playing = |args: &[&str]| {
        let run = folder.run(&[&["--overlay", "mod", "motions", "09000001"], args].concat()).ok();
        Vec::from_iter(run.out.lines().filter(|it| it.contains(NEW)).map(str::to_owned))
    };
    assert_eq!(playing(&[]).len(), 1);
    assert!(playing(&["--stance", stance])[0].contains(line), "{:?}", playing(&[]));
    folder.run(&["--overlay", "mod", "check", "09000001"]).ok();
}

#[rstest]
#[case(&["--motion", "Wave", "--stance", "BowCombat"], "has no stance BowCombat: it has [NonCombat, SwordCombat]")]
#[case(&["--motion", "Jump"], "Jump plays no animation")]
#[case(&["--motion", "Wave", "--table", "09000F00"], "motion table wasn't found")]
#[case(&["--motion", "On", "--setup", "02000002"], "it has a part_33, but Setup 0x02000002 has")]
fn a_motion_that_has_no_place_writes_nothing(#[case] args: &[&str], #[case] said: &str) {
    let folder = Folder::new();
    import(&folder, &from_blender("5_armature.glb"), args).fails_with(said);
    assert!(!folder.path("mod").exists());
}

#[rstest]
#[case("WalkBackwards", "WalkForward")]
#[case("TurnLeft", "TurnRight")]
#[case("SideStepLeft", "SideStepRight")]
fn a_motion_that_no_key_plays_gets_a_warning(#[case] motion: &str, #[case] opposite: &str) {
    let folder = Folder::new();
    let run = import(&folder, &from_blender("5_armature.glb"), &["--motion", motion]).ok();
    assert!(run.err.contains(&format!("the game plays {opposite} in reverse")), "{}", run.err);
    let script = format!("press {motion}; wait 1");
    let played = folder.run(&["--overlay", "mod", "play", "-e", &script]).ok().out;
    assert!(!played.contains(NEW), "{played}");
}

#[test]
fn an_old_archive_gets_the_motion_under_its_own_number() {
    // Only the old numbering has this command, which there is LogOut.
    let folder = human_with(|table| {
        table.add_link(M::NON_COMBAT, M::READY, M(0x1000_011B), MotionData::default());
    });
    let bow = from_blender("5_armature.glb");
    let import = |motion| import(&folder, &bow, &["--dat", "mine.dat", "--motion", motion]);
    import("CombatEat").fails_with("too new for the archive's numbering");
    import("LogOut").ok();
    let run = folder.run(&["--dat", "mine.dat", "--overlay", "mod", "motions", "09000001"]).ok();
    assert!(run.out.lines().any(|it| it.contains("LogOut") && it.contains(NEW)), "{}", run.out);
}

fn hooked_keyframes(folder: &Folder, id: &str) -> Vec<usize> {
    let frames = imported(folder, id).frames.into_iter().enumerate();
    frames.flat_map(|(index, frame)| vec![index; frame.hooks.len()]).collect()
}

/// The sample's run of 20 keyframes has a footstep on 5 and on 15.
#[rstest]
#[case::longer(60, &[15, 45])]
#[case::as_long(20, &[5, 15])]
#[case::never_on_the_last_keyframe(4, &[1, 2])]
fn hooks_keep_their_share_of_the_length(#[case] keyframes: usize, #[case] expected: &[usize]) {
    let folder = Made::travelling(&curve(keyframes)).saved();
    import(&folder, "in.gltf", &["--motion", "RunForward"]).ok();
    assert_eq!(hooked_keyframes(&folder, NEW), expected);

    folder.run(&["import", "in.gltf", "--id", "03000004", "-o", "mod"]).ok();
    assert_eq!(hooked_keyframes(&folder, "03000004"), expected);
}

#[test]
fn hooks_come_from_each_clip_as_it_was_played() {
    // A second of the walk's first half, and then a second of the slash backwards.
    let walk = AnimData { high_frame: 17, ..AnimData::whole(sample::WALK, 18.0) };
    let slash = AnimData::whole(AnimationId(0x0300_002D), -30.0);
    let folder = human_with(|table| {
        table.add_link(M::NON_COMBAT, M::READY, M::SALUTE, MotionData::new([walk, slash]));
    });
    folder.write("in.gltf", Made::travelling(&curve(60)).text());
    import(&folder, "in.gltf", &["--motion", "Salute", "--dat", "mine.dat"]).ok();
    let frames = imported(&folder, NEW).frames;
    assert_eq!(hooked_keyframes(&folder, NEW)[0], 15);
    let blow = frames[44].hooks.iter().find(|it| matches!(it.kind, HookKind::Attack { .. }));
    assert_eq!(blow.unwrap().direction, Direction::BACKWARD);
}
