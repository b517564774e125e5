use std::f32::consts::PI;

use acanim_dat_schema::glam::{Quat, Vec3};
use acanim_dat_schema::{Frame, PlacementId, sample};
use acanim_hooks::Delivered;
use acanim_presenter::LookupError;
use acanim_runtime::ObjectSpec;

use crate::{ON_THE_ROOT, RACK, Rig, SLIDER, TICK, assert_near};

#[test]
fn a_child_is_placed_by_its_parents_rigid_part_and_scaled_by_itself() {
    let mut rig = Rig::new();
    let parent = rig.enter(ObjectSpec::new(RACK).with_scale(0.5));
    rig.world()
        .set_root(parent, Frame::new(Vec3::new(10.0, 20.0, 0.0), Quat::from_rotation_z(PI)))
        .unwrap();
    let [child, twin] = [(); 2].map(|()| rig.hold(parent, ObjectSpec::new(RACK).with_scale(2.0)));
    rig.after(0.0);
    let posed = rig.posed(child);
    assert_near(posed.root().origin, [9.5, 18.8, 1.5]);
    assert!(posed.root().rotation.dot(Quat::from_xyzw(0.5, -0.5, -0.5, 0.5)).abs() > 0.999_999);
    assert_near(posed.part_in_world(0).unwrap().origin, [9.0, 18.8, 1.5]);
    assert_eq!(rig.posed(twin).root(), posed.root());
}

#[test]
fn a_location_without_a_part_is_on_the_root() {
    let mut rig = Rig::new();
    let (parent, child) = (rig.enter(ObjectSpec::new(RACK)), rig.enter(ObjectSpec::new(RACK)));
    rig.world().attach(child, parent, ON_THE_ROOT, PlacementId::DEFAULT).unwrap();
    rig.after(0.0);
    assert_near(rig.posed(child).root().origin, [0.2, 0.0, 0.0]);
}

#[test]
fn nested_children_follow_in_the_same_frame_whatever_their_order() {
    let mut rig = Rig::new();
    let [bottom, middle, top] = [(); 3].map(|()| rig.enter(ObjectSpec::new(SLIDER)));
    for (child, parent) in [(bottom, middle), (middle, top)] {
        rig.world()
            .attach(child, parent, acanim_dat_schema::LocationId::RIGHT_HAND, PlacementId::DEFAULT)
            .unwrap();
    }
    rig.world().play_script(bottom, sample::FADE_OUT).unwrap();
    rig.after(0.05);
    assert_near(rig.posed(bottom).root().origin, [1.9, 0.0, 0.0]);
    assert_eq!(
        rig.parts(middle)[0],
        Frame::IDENTITY,
        "a child with nodes shows its current frame, and isn't stepped"
    );
    assert!(
        matches!(rig.delivered[..], [Delivered::Hook(it)] if it.root == rig.posed(bottom).root())
    );
}

#[test]
fn an_unavailable_part_holds_nothing_but_one_that_is_not_drawn_does() {
    let mut rig = Rig::new();
    let top = rig.enter(ObjectSpec::new(RACK));
    let middle = rig.hold(top, ObjectSpec::new(RACK));
    let bottom = rig.hold(middle, ObjectSpec::new(RACK));
    rig.world().effects_mut(top).unwrap().set_no_draw(true);
    let errors = |rig: &Rig| [middle, bottom].map(|key| rig.scene.posed(key).err());
    rig.after(TICK);
    assert_eq!(errors(&rig), [None; 2]);
    rig.world().set_part_available(top, 0, false).unwrap();
    assert_eq!(errors(&rig), [Some(LookupError::NotPosed); 2]);
    rig.after(TICK);
    assert_eq!(errors(&rig), [Some(LookupError::NotPosed); 2]);
    rig.world().set_part_available(top, 0, true).unwrap();
    rig.after(TICK);
    assert_eq!(errors(&rig), [None; 2]);
    rig.world().detach(middle).unwrap();
    assert_eq!(errors(&rig), [Some(LookupError::OutOfWorld); 2]);
}

#[test]
fn a_chain_of_ten_thousand_is_posed_and_taken_apart() {
    let mut rig = Rig::new();
    let top = rig.enter(ObjectSpec::new(SLIDER));
    let last = (0..10_000).fold(top, |parent, _| rig.hold(parent, ObjectSpec::new(SLIDER)));
    rig.after(0.05);
    assert!((rig.posed(last).root().origin.x - 2001.5).abs() < 0.5);
    assert!(rig.world().attach(top, last, ON_THE_ROOT, PlacementId::DEFAULT).is_err());
    rig.world().remove(top).unwrap();
    rig.after(TICK);
    assert_eq!(rig.scene.iter().count(), 0);
}
