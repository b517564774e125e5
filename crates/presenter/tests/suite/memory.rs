//! What a scene allocates, and what it gives back.

use acanim_dat_schema::{MotionCommand as M, sample};
use acanim_presenter::{ChangeTracker, DrawOptions, Draws, Figure, View};
use acanim_runtime::{Body, BodyEvents, ObjectFlags, ObjectSpec, Ticker};
use allocation_counter::measure;

use crate::{FAST, RACK, Rig, human};

#[test]
fn drawing_a_scene_between_steps_allocates_nothing() {
    let mut rig = Rig::with_options(Vec::new(), DrawOptions::SMOOTH);
    let (key, mut tracker) = (rig.enter(human()), ChangeTracker::new());
    rig.hold(key, ObjectSpec::new(sample::WINDMILL));
    rig.enter(ObjectSpec::new(sample::WINDMILL).with_flags(ObjectFlags::STATIC));
    rig.start(key, M::RUN_FORWARD);
    let mut draws = Draws::new();
    let mut run = || {
        for _ in 0..600 {
            rig.after(FAST);
            rig.delivered.clear();
            tracker.poll(&rig.scene);
            rig.scene.draw(&View::EVERYTHING, &mut draws);
        }
    };
    run();
    assert_eq!(measure(run).count_total, 0);
}

#[test]
fn nor_does_drawing_a_lone_body() {
    let (mut events, mut ticker) = (BodyEvents::new(), Ticker::new(0.0));
    let mut body = Body::new(&sample::assets().unwrap(), human(), 0.0, &mut ()).unwrap();
    body.enter_world(Default::default(), true, &mut ()).unwrap();
    body.controls(()).start(M::RUN_FORWARD, 1.0).unwrap();
    let mut figure = Figure::new(&body);
    let mut run = || {
        for _ in 0..200 {
            body.frame(ticker.advance(body.now() + FAST).unwrap(), &mut (), &mut events);
            events.drain().for_each(drop);
            figure.update(&body, DrawOptions::SMOOTH);
        }
    };
    run();
    assert_eq!(measure(run).count_total, 0);
}

#[test]
fn removed_objects_give_back_their_places() {
    let mut rig = Rig::new();
    let keys: Vec<_> = (0..1000).map(|_| rig.enter(ObjectSpec::new(RACK))).collect();
    rig.ticks(2);
    let parts = rig.parts(keys[500]);
    for &key in keys.iter().filter(|&&key| key != keys[500]) {
        rig.world().remove(key).unwrap();
    }
    rig.ticks(2);
    assert!(measure(|| rig.scene.shrink_to_fit()).bytes_current < -999 * 200);
    rig.ticks(1);
    assert_eq!((rig.scene.iter().count(), rig.parts(keys[500])), (1, parts));
}
