use acanim_dat_schema::glam::{Quat, Vec3};
use acanim_dat_schema::records::{PhysicsScriptTable, ScriptChoice, ScriptTableEntry};
use acanim_dat_schema::{
    Frame, GfxObjId, HookKind, MotionCommand as M, MotionTableId, ScriptType, sample,
};
use acanim_runtime::{ObjectKey, ObjectSpec, Part, World, WorldError, limits};
use rstest::rstest;

use crate::observed::ActorState;
use crate::rig::{PROP, Rig, SCRIPT, TICK, human};

#[rstest]
#[case::a_creature_has_landed(human(), None, M::READY)]
#[case::a_corpse(human(), Some(M::DEAD), M::DEAD)]
#[case::an_open_door(ObjectSpec::new(sample::DOOR), Some(M::ON), M::ON)]
fn an_object_enters_in_its_final_pose(
    #[case] spec: ObjectSpec,
    #[case] motion: Option<M>,
    #[case] cycle: M,
) {
    let mut rig = Rig::new();
    let key = rig.world.create(spec).unwrap();
    motion.into_iter().for_each(|motion| rig.start(key, motion));
    rig.world.enter_world(key, Frame::at(Vec3::X), true).unwrap();
    let (object, sequencer) = (rig.object(key), rig.object(key).actor().sequencer());
    assert!(object.is_in_world() && object.is_active() && object.root() == Frame::at(Vec3::X));
    assert_eq!(
        (rig.cycle(key), sequencer.sequence().nodes().len(), sequencer.pending().len()),
        (cycle, 1, 0)
    );
}

#[test]
fn an_objects_clock_starts_when_it_enters() {
    let mut rig = Rig::new();
    let key = rig.world.create(ObjectSpec::new(PROP)).unwrap();
    rig.after(0.02);
    rig.world.enter_world(key, Frame::IDENTITY, true).unwrap();
    rig.after(0.05);
    assert_eq!(rig.quanta(), [50]);
}

#[test]
fn leaving_cuts_motions_short_and_keeps_the_rest() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.start(key, M::WAVE);
    rig.world.play_script(key, sample::FADE_OUT).unwrap();
    rig.world.effects_mut(key).unwrap().set_scale(2.0).unwrap();
    rig.world.leave_world(key).unwrap();
    rig.after(TICK);
    assert_eq!(rig.completions()[0], (M::WAVE, false));
    let object = rig.object(key);
    assert!(!object.is_in_world() && !object.is_active() && !object.actor().is_on_ground());
    assert!(
        object.actor().interpreter().pending().len() == 0
            && object.actor().interpreter().interpreted().actions().is_empty()
    );
    assert!(!object.scripts().is_empty() && object.effects().scale() == 2.0);
}

#[test]
fn completions_still_arrive_after_leaving_and_entering() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.world.leave_world(key).unwrap();
    rig.world.enter_world(key, Frame::IDENTITY, true).unwrap();
    rig.start(key, M::WAVE);
    rig.after(1.6);
    assert_eq!(rig.completions().last(), Some(&(M::WAVE, true)));
    assert!(rig.object(key).actor().interpreter().pending().len() == 0);
}

#[test]
fn hiding_plays_its_script_once_and_removes_links() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.world.set_script_table(key, sample::HUMAN_SCRIPTS).unwrap();
    for (hidden, start, end) in [(true, 0.0, 1.0), (false, 1.0, 0.0)] {
        rig.start(key, M::WAVE);
        (0..2).for_each(|_| rig.world.set_hidden(key, hidden).unwrap());
        assert!(rig.object(key).actor().sequencer().pending().is_empty());
        rig.after(TICK);
        assert_eq!(rig.hooks(), [HookKind::Transparent { start, end, time: 0.75 }]);
    }
}

#[rstest]
fn hiding_and_unhiding_play_at_full_intensity(#[values(true, false)] hidden: bool) {
    let choices = [(0.99, SCRIPT), (1.0, sample::FADE_OUT)];
    let scripts =
        choices.map(|(threshold, script_id)| ScriptChoice { threshold, script_id }).into();
    let key = if hidden { ScriptType::HIDE } else { ScriptType::UNHIDE };
    let entries = vec![ScriptTableEntry { key, scripts }];
    let mut rig = Rig::with(vec![PhysicsScriptTable { id: sample::HUMAN_SCRIPTS, entries }.into()]);
    let key = rig.enter(human());
    rig.world.set_hidden(key, !hidden).unwrap();
    rig.world.set_script_table(key, sample::HUMAN_SCRIPTS).unwrap();
    rig.world.set_hidden(key, hidden).unwrap();
    rig.after(0.0);
    assert_eq!(rig.hooks(), [HookKind::Transparent { start: 0.0, end: 1.0, time: 0.75 }]);
}

#[test]
fn a_change_of_appearance_leaves_playback_alone() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.start(key, M::WAVE);
    rig.world.play_script(key, sample::FADE_OUT).unwrap();
    rig.after(0.1);
    let before = ActorState::of(rig.object(key).actor());
    rig.world.set_parts(key, &[Part::new(GfxObjId(0x0100_0009)); 40]).unwrap();
    assert_eq!(ActorState::of(rig.object(key).actor()), before);
    rig.after(0.375);
    assert!(rig.object(key).effects().parts().iter().map(|part| part.translucency).eq([0.5; 40]));
}

#[test]
fn a_bad_swap_is_refused() {
    let mut rig = Rig::new();
    let (key, mesh) = (rig.enter_prop(), GfxObjId(0x0100_0009));
    assert!(matches!(rig.world.set_part_mesh(key, 0, GfxObjId::NONE), Err(WorldError::NoMesh)));
    assert!(matches!(rig.world.set_part_mesh(key, 1, mesh), Err(WorldError::NoSuchPart(1))));
    assert!(matches!(
        rig.world.set_parts(key, &[Part::new(GfxObjId::NONE)]),
        Err(WorldError::NoMesh)
    ));
    rig.world.set_part_mesh(key, 0, mesh).unwrap();
    assert_eq!(rig.object(key).parts()[0], Part::new(mesh));
}

#[rstest]
#[case::the_same(sample::HUMAN_TABLE, M::READY)]
#[case::another(sample::DOOR_TABLE, M::OFF)]
#[case::none(MotionTableId::NONE, M::NONE)]
fn a_new_table_drops_pending_motions_silently(#[case] table: MotionTableId, #[case] cycle: M) {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.start(key, M::WAVE);
    rig.world.set_table(key, table).unwrap();
    rig.after(0.2);
    assert_eq!((rig.cycle(key), rig.position(key) > 0.0), (cycle, table != sample::DOOR_TABLE));
    rig.after(1.9);
    assert!(rig.completions().iter().all(|&(motion, _)| motion != M::WAVE));
    assert!(rig.object(key).actor().interpreter().pending().len() == 0);
}

#[test]
fn a_missing_table_is_refused_and_changes_nothing() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.start(key, M::WAVE);
    assert!(matches!(
        rig.world.set_table(key, MotionTableId(0x0900_0099)),
        Err(WorldError::Load(_))
    ));
    rig.after(1.6);
    assert_eq!(rig.completions(), [(M::WAVE, true)]);
}

#[rstest]
fn a_root_that_is_no_transform_is_refused(
    #[values(Frame::at(Vec3::NAN), Frame::new(Vec3::X, Quat::IDENTITY * 0.0))] root: Frame,
) {
    let mut rig = Rig::new();
    let key = rig.world.create(human()).unwrap();
    assert!(matches!(rig.world.enter_world(key, root, true), Err(WorldError::InvalidRoot)));
    assert!(!rig.object(key).is_in_world() && rig.object(key).root() == Frame::IDENTITY);
}

#[test]
fn commands_without_frames_keep_memory_bounded_and_end_in_the_right_state() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    let memory = allocation_counter::measure(|| {
        [M::WALK_FORWARD, M::WAVE, M::RUN_FORWARD]
            .into_iter()
            .cycle()
            .take(150_000)
            .for_each(|motion| rig.start(key, motion));
    });
    assert!(memory.bytes_max < 2 << 20, "{memory:?}");
    rig.after(0.0);
    assert!(rig.problem_texts().contains(&format!("{} is met", limits::UNDELIVERED_COMPLETIONS)));
    assert!(rig.problem_texts().contains(&"the limit of 1024 pending motions is met".to_owned()));
    let actor = rig.object(key).actor();
    assert_eq!(
        (rig.cycle(key), actor.interpreter().pending().len()),
        (M::RUN_FORWARD, actor.sequencer().pending().len())
    );
}

#[test]
fn problems_and_removed_objects_do_not_pile_up_without_frames() {
    let mut rig = Rig::new();
    let kept = rig.enter_prop();
    let memory = allocation_counter::measure(|| {
        for round in 0..30_000 {
            rig.world.set_hidden(kept, round % 2 == 0).unwrap();
            let key = rig.world.create(human()).unwrap();
            rig.world.enter_world(key, Frame::IDENTITY, true).unwrap();
            rig.world.remove(key).unwrap();
        }
    });
    assert!(memory.bytes_max < 3 << 20, "{memory:?}");
    rig.after(0.0);
    assert_eq!(
        rig.problem_texts()[limits::PROBLEMS.max()..],
        [format!("{} is met", limits::PROBLEMS)]
    );
}

#[rstest]
#[case::leaving(|it: &mut World, key| it.leave_world(key))]
#[case::entering_in_the_air(|it: &mut World, key| it.enter_world(key, Frame::IDENTITY, false))]
#[case::losing_the_ground(|it: &mut World, key| it.set_on_ground(key, false))]
fn a_runner_that_is_taken_off_the_ground_is_launched(
    #[case] lift: fn(&mut World, ObjectKey) -> Result<Option<Vec3>, WorldError>,
) {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.start(key, M::RUN_FORWARD);
    assert_eq!([(); 2].map(|()| lift(&mut rig.world, key).unwrap()), [Some(Vec3::Y * 4.0), None]);
}

#[rstest]
fn just_so_many_completions_wait_for_each_frame(#[values(0, 1, 2)] more: usize) {
    let (mut rig, limit) = (Rig::new(), limits::UNDELIVERED_COMPLETIONS.max());
    let key = rig.enter(human());
    for _ in 0..2 {
        (0..limit + more).for_each(|_| rig.start(key, M::READY));
        rig.after(0.0);
        assert_eq!((rig.completions().len(), rig.problems.drain(..).count()), (limit, more.min(1)));
    }
}
