use acanim_dat_schema::{Frame, LocationId, MotionCommand as M, PlacementId, sample};
use acanim_runtime::{ObjectKey, ObjectSpec, WorldError};

use crate::observed::WorldState;
use crate::rig::{Rig, human};

fn attach(rig: &mut Rig, child: ObjectKey, parent: ObjectKey) -> Result<(), WorldError> {
    rig.world.attach(child, parent, LocationId::RIGHT_HAND, PlacementId::RIGHT_HAND_COMBAT)
}

/// An object in the world, its child and its grandchild.
fn family(rig: &mut Rig) -> [ObjectKey; 3] {
    let top = rig.enter_prop();
    let middle = rig.hold(top);
    [top, middle, rig.hold(middle)]
}

#[test]
fn a_bad_attachment_changes_nothing() {
    let mut rig = Rig::new();
    let [top, middle, bottom] = family(&mut rig);
    let before = WorldState::of(&rig.world);
    assert!(matches!(
        rig.world.attach(bottom, top, LocationId::QUIVER, PlacementId::DEFAULT),
        Err(WorldError::NoSuchLocation(_))
    ));
    for (child, parent) in [(top, bottom), (middle, bottom), (bottom, bottom)] {
        assert!(matches!(attach(&mut rig, child, parent), Err(WorldError::OwnAncestor)));
    }
    assert!(matches!(
        rig.world.enter_world(middle, Frame::IDENTITY, true),
        Err(WorldError::IsChild)
    ));
    assert!(matches!(rig.world.leave_world(middle), Err(WorldError::IsChild)));
    assert!(matches!(rig.world.detach(top), Err(WorldError::NotAttached)));
    assert_eq!(WorldState::of(&rig.world), before);
}

#[test]
fn a_new_attachment_ends_the_earlier_one_and_sets_the_placement() {
    let mut rig = Rig::new();
    let (first, second, sword) =
        (rig.enter(human()), rig.enter(human()), rig.enter(ObjectSpec::new(sample::SWORD)));
    [first, second].into_iter().for_each(|parent| attach(&mut rig, sword, parent).unwrap());
    assert_eq!(
        (rig.object(first).children(), rig.object(second).children()),
        (&[][..], &[sword][..])
    );
    assert_eq!(
        rig.object(sword).actor().sequencer().sequence().placement_id(),
        PlacementId::RIGHT_HAND_COMBAT
    );
}

#[test]
fn children_enter_and_leave_with_their_parent() {
    let mut rig = Rig::new();
    let keys = family(&mut rig);
    rig.world.leave_world(keys[0]).unwrap();
    assert_eq!(keys.map(|key| rig.object(key).is_in_world()), [false; 3]);
    rig.world.enter_world(keys[0], Frame::IDENTITY, true).unwrap();
    assert_eq!(keys.map(|key| rig.object(key).is_in_world()), [true; 3]);
}

#[test]
fn a_motion_that_is_pending_completes_when_its_object_is_picked_up() {
    let mut rig = Rig::new();
    let (parent, child) = (rig.enter_prop(), rig.enter(human()));
    rig.start(child, M::WAVE);
    attach(&mut rig, child, parent).unwrap();
    rig.after(0.0);
    assert_eq!(rig.completions()[0], (M::WAVE, false));
}

#[test]
fn removing_a_parent_detaches_its_children_which_keep_their_own() {
    let mut rig = Rig::new();
    let [top, middle, bottom] = family(&mut rig);
    rig.world.remove(top).unwrap();
    assert!(
        rig.object(middle).attachment().is_none()
            && !rig.object(middle).is_in_world()
            && !rig.object(bottom).is_in_world()
    );
    assert_eq!(rig.object(middle).children(), [bottom]);
    rig.world.remove(bottom).unwrap();
    assert_eq!(rig.object(middle).children(), []);
}

#[test]
fn nothing_that_a_hidden_parent_holds_is_drawn() {
    let mut rig = Rig::new();
    let [top, middle, bottom] = family(&mut rig);
    rig.world.set_hidden(top, true).unwrap();
    let late = rig.hold(top);
    let no_draw = |rig: &Rig| {
        [middle, late, bottom]
            .map(|key| rig.object(key).effects())
            .map(|it| it.no_draw() && it.parts()[0].no_draw)
    };
    assert_eq!(no_draw(&rig), [true; 3]);
    rig.world.detach(late).unwrap();
    assert_eq!(no_draw(&rig), [true, false, true]);
    rig.world.set_hidden(top, false).unwrap();
    assert_eq!(no_draw(&rig), [false; 3]);
}
