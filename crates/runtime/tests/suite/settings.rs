//! What a host sets on an object, and reads back.

use acanim_csequence::Reading;
use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{
    DataId, Frame, GfxObjId, HookKind, MotionCommand as M, PlacementId, ScriptTableId, ScriptType,
    sample,
};
use acanim_runtime::wire::ServerId;
use acanim_runtime::{
    Object, ObjectFlags, ObjectKey, ObjectSpec, Part, Size, World, WorldError, WorldOptions,
};
use rstest::rstest;

use crate::observed::WorldState;
use crate::rig::{Rig, SCRIPT, TICK, human, prop, script};

const MESH: Part = Part::new(GfxObjId(0x0100_0009));

type Outcome = Result<(), WorldError>;

#[rstest]
#[case::cloaked(|it: &mut World, key, on| it.effects_mut(key).map(|mut it| it.set_cloaked(on)), |it: &Object| it.effects().is_cloaked())]
#[case::ethereal(|it: &mut World, key, on| it.effects_mut(key).map(|mut it| it.set_ethereal(on)), |it: &Object| it.effects().is_ethereal())]
#[case::lights(|it: &mut World, key, on| it.effects_mut(key).map(|mut it| it.set_lights(on)), |it: &Object| it.effects().lights_on())]
#[case::no_draw(|it: &mut World, key, on| it.effects_mut(key).map(|mut it| it.set_no_draw(on)), |it: &Object| it.effects().parts()[33].no_draw)]
#[case::hidden(World::set_hidden, |it: &Object| it.is_hidden())]
#[case::gravity(|it: &mut World, key, on| it.controls(key).map(|mut it| it.set_gravity(on)), |it: &Object| it.flags().contains(ObjectFlags::GRAVITY))]
#[case::one_part(|it: &mut World, key, on| Ok(it.effects_mut(key)?.set_part_no_draw(2, on)?), |it: &Object| it.effects().parts()[2].no_draw)]
#[case::available(|it: &mut World, key, on| it.set_part_available(key, 2, on), |it: &Object| it.parts()[2].available)]
#[case::ground(|it: &mut World, key, on| it.set_on_ground(key, on).map(drop), |it: &Object| it.actor().is_on_ground())]
fn a_switch_goes_both_ways(
    #[case] set: fn(&mut World, ObjectKey, bool) -> Outcome,
    #[case] read: fn(&Object) -> bool,
) {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    for on in [true, true, false, false, true] {
        set(&mut rig.world, key, on).unwrap();
        assert_eq!(read(rig.object(key)), on);
    }
    rig.world.remove(key).unwrap();
    assert!(matches!(set(&mut rig.world, key, true), Err(WorldError::NoSuchObject)));
}

#[rstest]
#[case::scale(|it: &mut World, key, x| Ok(it.effects_mut(key)?.set_scale(x)?), |it: &Object| it.effects().scale())]
#[case::translucency(|it: &mut World, key, x| Ok(it.effects_mut(key)?.set_base_translucency(x)?), |it: &Object| it.effects().parts()[5].translucency)]
#[case::omega(|it: &mut World, key, x| Ok(it.effects_mut(key)?.set_omega(Vec3::splat(x))?), |it: &Object| it.effects().omega().y)]
#[case::root(|it: &mut World, key, x| it.set_root(key, Frame::at(Vec3::splat(x))), |it: &Object| it.root().origin.y)]
#[case::shift(|it: &mut World, _, x| it.shift(Vec3::splat(x)), |it: &Object| it.root().origin.y)]
#[case::run_rate(|it: &mut World, key, x| it.set_run_rate(key, Some(x)), |it: &Object| it.actor().run_rate())]
#[case::size(|it: &mut World, key, x| it.set_size(key, Some(Size::new(1.0, x))), |it: &Object| it.body().size().height)]
#[case::intensity(|it: &mut World, key, x| it.set_default_script(key, ScriptType(1), x), |it: &Object| it.scripts().default_script().1)]
fn a_number_is_taken_if_it_is_finite_and_otherwise_changes_nothing(
    #[case] set: fn(&mut World, ObjectKey, f32) -> Outcome,
    #[case] read: fn(&Object) -> f32,
) {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    set(&mut rig.world, key, 0.5).unwrap();
    let before = WorldState::of(&rig.world);
    for bad in [f32::NAN, f32::INFINITY] {
        assert!(set(&mut rig.world, key, bad).unwrap_err().to_string().contains("isn't finite"));
    }
    assert_eq!((read(rig.object(key)), WorldState::of(&rig.world)), (0.5, before));
}

#[rstest]
#[case(1e6, true)]
#[case(-1e6, true)]
#[case(1.000_001e6, false)]
#[case(-3e38, false)]
fn a_scale_is_at_most_a_million(#[case] scale: f32, #[case] is_taken: bool) {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    assert_eq!(rig.world.effects_mut(key).unwrap().set_scale(scale).is_ok(), is_taken);
    assert_eq!(rig.object(key).effects().scale(), if is_taken { scale } else { 1.0 });
    assert_eq!(rig.world.create(human().with_scale(scale)).is_ok(), is_taken);
}

#[test]
fn a_spec_gives_the_first_values() {
    let mut rig =
        Rig::with_options(Vec::new(), WorldOptions::default().with_reading(Reading::Inset));
    let (id, size) = (ServerId(9), Size::new(3.0, 4.0));
    let plain = rig.enter(human().with_scale(2.0).with_flags(ObjectFlags::CREATURE));
    let spec = human().with_id(id).with_run_rate(2.5).with_reading(Reading::Whole);
    let special = rig.enter(spec.without_flags(ObjectFlags::GRAVITY | ObjectFlags::STATIC));
    rig.world.set_size(special, Some(size)).unwrap();
    let values = |key| {
        let (body, actor) = (rig.object(key).body(), rig.object(key).actor());
        let reading = actor.sequencer().sequence().reading();
        (body.id(), body.size(), actor.run_rate(), reading, body.flags())
    };
    let falls = ObjectFlags::CREATURE | ObjectFlags::GRAVITY;
    assert_eq!(values(plain), (None, Size::new(0.8, 3.6), 1.0, Reading::Inset, falls));
    assert_eq!(values(special), (Some(id), size, 2.5, Reading::Whole, ObjectFlags::CREATURE));
    assert_eq!(rig.object(plain).model().meshes().len(), 34);
}

#[test]
fn tables_and_the_placement_can_be_replaced() {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(sample::SWORD));
    rig.world.set_sound_table(key, DataId(7)).unwrap();
    rig.world.set_placement(key, PlacementId::RIGHT_HAND_COMBAT).unwrap();
    rig.world.set_script_table(key, sample::HUMAN_SCRIPTS).unwrap();
    assert!(rig.world.set_script_table(key, ScriptTableId(0x3400_0099)).is_err());
    let object = rig.object(key);
    let placement = object.actor().sequencer().sequence().placement_id();
    assert_eq!((object.sound_table(), placement), (DataId(7), PlacementId::RIGHT_HAND_COMBAT));
    assert!(object.sample().is_some() && object.revision().sample > 0);
    assert_eq!(rig.world.play_script_type(key, ScriptType::UNHIDE, 1.0).unwrap(), sample::FADE_IN);
    rig.world.set_default_script(key, ScriptType::HIDE, 1.0).unwrap();
    assert_eq!(rig.world.play_default_script(key).unwrap(), sample::FADE_OUT);
}

#[test]
fn removing_links_completes_them_without_success() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.start(key, M::WAVE);
    rig.world.remove_links(key).unwrap();
    rig.after(0.0);
    assert_eq!(rig.completions(), [(M::WAVE, false)]);
}

#[rstest]
#[case::in_the_air(human(), false, [M::READY, M::FALLING])]
#[case::on_the_ground(human(), true, [M::READY, M::READY])]
#[case::no_creature(human().without_flags(ObjectFlags::CREATURE), false, [M::READY, M::READY])]
fn gravity_acts_at_once_on_a_creature_in_the_air(
    #[case] spec: ObjectSpec,
    #[case] on_ground: bool,
    #[case] cycles: [M; 2],
) {
    let mut rig = Rig::new();
    let key = rig.enter(spec);
    rig.start(key, M::WAVE);
    rig.world.set_on_ground(key, on_ground).unwrap();
    for (has_gravity, cycle) in [false, true].into_iter().zip(cycles) {
        rig.world.controls(key).unwrap().set_gravity(has_gravity);
        assert_eq!(rig.cycle(key), cycle);
    }
    let is_waving =
        rig.object(key).actor().interpreter().pending().collect::<Vec<_>>() == [M::WAVE];
    assert_eq!(is_waving, cycles[1] == M::READY);
}

#[test]
fn only_a_change_to_mesh_0_is_refused() {
    let mut rig = Rig::new();
    let (key, none) = (rig.enter_prop(), Part::new(GfxObjId::NONE));
    let mut missing = none;
    missing.available = false;
    assert!(matches!(rig.world.set_parts(key, &[MESH, none]), Err(WorldError::NoMesh)));
    for parts in [[MESH, missing], [MESH, none]] {
        rig.world.set_parts(key, &parts).unwrap();
        assert_eq!(rig.object(key).parts(), parts);
    }
    assert!(matches!(
        rig.world.effects_mut(key).unwrap().set_part_no_draw(2, true).map_err(WorldError::from),
        Err(WorldError::NoSuchPart(2))
    ));
}

#[test]
fn it_is_known_which_parts_have_been_there_all_along() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    let revisions = [34, 5, 8, 12, 10].map(|count| {
        rig.world.set_parts(key, &vec![MESH; count]).unwrap();
        rig.object(key).revision().parts
    });
    assert_eq!(revisions.map(|since| rig.object(key).parts_kept_since(since)), [5, 5, 8, 10, 10]);
}

#[rstest]
#[case::a_door_that_is_made_open(true)]
#[case::a_shut_one(false)]
fn a_servers_ethereal_state_is_taken_whatever_is_inside(#[case] ethereal: bool) {
    let hooks = [1, 0].map(|ethereal| HookKind::Ethereal { ethereal });
    let mut rig = Rig::with(prop(&hooks));
    let key = rig.enter_prop();
    rig.host.occupied = true;
    rig.after(TICK);
    rig.world.effects_mut(key).unwrap().set_ethereal(ethereal);
    rig.host.occupied = !ethereal;
    rig.after(TICK);
    assert_eq!(rig.object(key).effects().is_ethereal(), ethereal);
}

fn drawn(rig: &Rig, key: ObjectKey) -> usize {
    rig.object(key).effects().parts().iter().filter(|part| !part.no_draw).count()
}

#[rstest]
#[case::in_one_frame(&[], &[0.0, 0.3, 0.3, 0.3])]
#[case::then_a_long_frame(&[0.0, 0.5], &[0.0, 0.8])]
#[case::then_short_frames(&[0.0, 0.5], &[0.0, 0.3, 0.3, 0.3])]
fn of_hiding_and_unhiding_the_later_has_the_last_word(
    #[case] between: &[f64],
    #[case] afterwards: &[f64],
    #[values(false, true)] ends_hidden: bool,
) {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.world.set_hidden(key, ends_hidden).unwrap();
    rig.world.set_script_table(key, sample::HUMAN_SCRIPTS).unwrap();
    for (hidden, gaps) in [(!ends_hidden, between), (ends_hidden, afterwards)] {
        rig.world.set_hidden(key, hidden).unwrap();
        gaps.iter().for_each(|&gap| _ = rig.after(gap));
    }
    assert_eq!(drawn(&rig, key), if ends_hidden { 0 } else { 34 });
}

#[test]
fn a_part_that_is_added_to_a_faded_object_is_not_drawn() {
    let mut rig = Rig::new();
    let key = rig.enter_prop();
    rig.world.set_hidden(key, true).unwrap();
    [0.0, 1.0].into_iter().for_each(|gap| _ = rig.after(gap));
    rig.world.set_parts(key, &[MESH; 3]).unwrap();
    assert_eq!(drawn(&rig, key), 0);
}

#[test]
fn a_hook_cannot_scale_past_the_limit() {
    let mut rig =
        Rig::with(vec![script(SCRIPT, &[(0.0, HookKind::Scale { end: 3e38, time: 0.0 })])]);
    let key = rig.enter(human());
    rig.world.play_script(key, SCRIPT).unwrap();
    rig.after(TICK);
    assert_eq!((rig.object(key).effects().scale(), rig.problems.len()), (1.0, 1));
}

#[test]
fn a_world_counts_its_objects_and_frames() {
    let (mut rig, other) = (Rig::new(), Rig::new());
    assert!(rig.world.is_empty() && rig.world.frame_count() == 0);
    assert!(rig.world.id() == &rig.world.id().clone() && rig.world.id() != other.world.id());
    rig.enter_prop();
    rig.after(TICK);
    assert_eq!((rig.world.is_empty(), rig.world.len(), rig.world.frame_count()), (false, 1, 2));
}
