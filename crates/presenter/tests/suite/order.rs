//! What `tracing` shows of a frame.

use std::fmt::{Debug, Write};
use std::sync::{Arc, Mutex};

use acanim_dat_schema::{HookKind, MotionCommand as M, MotionTableId, sample};
use acanim_hooks::{Delivery, Sink, SinkResult};
use acanim_motiontable::Request;
use acanim_presenter::Scene;
use acanim_runtime::{ObjectFlags, ObjectKey, ObjectSpec};
use tracing::field::Field;
use tracing::span::{Attributes, Id};
use tracing::{Event, Subscriber};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use tracing_subscriber::registry::LookupSpan;

use crate::{Rig, SLIDER, TICK, human, slide};

/// A line for each span, as its path, and for each event, as its span's path and its fields.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<String>>>);

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for Log {
    fn on_new_span(&self, _: &Attributes<'_>, id: &Id, context: Context<'_, S>) {
        let path: Vec<_> =
            context.span_scope(id).unwrap().from_root().map(|span| span.name()).collect();
        self.0.lock().unwrap().push(path.join("/"));
    }

    fn on_event(&self, event: &Event<'_>, context: Context<'_, S>) {
        let path: Vec<_> = context
            .event_scope(event)
            .into_iter()
            .flat_map(|scope| scope.from_root())
            .map(|span| span.name())
            .collect();
        let mut line =
            format!("{}:", if path.is_empty() { "host".to_owned() } else { path.join("/") });
        event.record(&mut |field: &Field, value: &dyn Debug| match field.name() {
            "message" => write!(line, " {value:?}").unwrap(),
            "key" => {}
            name => write!(line, " {name}={value:?}").unwrap(),
        });
        self.0.lock().unwrap().push(line);
    }
}

fn traced(run: impl FnOnce()) -> Vec<String> {
    // With a single subscriber, tracing asks whichever thread reaches a call site first whether it
    // is wanted, and the other tests' threads would say no for good.
    let _second = tracing::Dispatch::new(tracing_subscriber::registry());
    let log = Log::default();
    tracing::subscriber::with_default(tracing_subscriber::registry().with(log.clone()), run);
    std::mem::take(&mut log.0.lock().unwrap())
}

struct Particles;

impl Sink<ObjectKey, Scene> for Particles {
    fn hook(&mut self, _: &Delivery<ObjectKey>, _: &Scene) -> SinkResult {
        Ok(())
    }

    fn update_effects(&mut self, _: &Scene) -> SinkResult {
        tracing::info!("the host simulates its particles");
        Ok(())
    }
}

#[test]
fn the_order_of_a_frame() {
    let mut animation = slide(1);
    animation.frames[0].hooks.push(HookKind::NoOp.into());
    let mut rig = Rig::with(vec![animation.into()]);
    let door = rig.enter(
        ObjectSpec::new(SLIDER).with_table(sample::DOOR_TABLE).with_flags(ObjectFlags::STATIC),
    );
    let parent = rig.enter(ObjectSpec::new(SLIDER));
    let child = rig.hold(parent, ObjectSpec::new(sample::SWORD));
    rig.world().play_script(child, sample::FADE_OUT).unwrap();
    rig.world().controls(door).unwrap().start(M::ON, 30.0).unwrap();
    let mut frame =
        |now| traced(|| _ = rig.scene.frame(now, &mut (), &mut [&mut Particles]).unwrap());
    let tick = [
        "frame",
        "frame/objects",
        "frame/objects/step",
        "frame/statics",
        "frame/statics/step",
        "frame/statics/step: node changed animation=0x03000100 framerate=0.0 looping=true",
        "frame/record",
        "frame/static_hooks",
        "frame/static_hooks: motion done motion=On success=true",
        "frame/ramps",
        "frame/drain",
        "frame/drain: hook hook=\"NoOp\"",
        "frame/drain: hook hook=\"Ethereal\"",
        "frame/drain: hook hook=\"AnimationDone\"",
        "frame/effects",
        "frame/effects: the host simulates its particles",
        "frame/scripts",
        "frame/scripts: hook hook=\"Transparent\"",
    ];
    assert_eq!(frame(TICK), tick);
    let between_ticks = tick
        .into_iter()
        .filter(|line| !["objects", "static", " hook "].iter().any(|word| line.contains(word)));
    assert_eq!(frame(TICK + 0.001), between_ticks.collect::<Vec<_>>());
}

#[test]
fn walk_run_turn_wave_and_stop() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    let motions = [
        (M::WALK_FORWARD, 30),
        (M::RUN_FORWARD, 20),
        (M::TURN_RIGHT, 10),
        (M::CHEER, 0),
        (M::WAVE, 60),
    ];
    let steps = motions.map(|(motion, ticks)| (Request::Do(motion, 1.0), ticks));
    let log = traced(|| {
        for (request, ticks) in steps.into_iter().chain([(Request::StopAll, 10)]) {
            _ = rig.world().controls(key).unwrap().perform(request);
            rig.ticks(ticks);
        }
    });
    let (events, spans): (Vec<String>, Vec<String>) =
        log.into_iter().partition(|line| line.contains(':'));
    for span in ["frame", "frame/objects/step", "frame/record", "frame/drain"] {
        assert_eq!(spans.iter().filter(|&line| line == span).count(), 130, "{span}");
    }
    insta::assert_snapshot!(events.join("\n"));
}

#[test]
fn a_missing_asset_and_a_limit_are_traced() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.world().controls(key).unwrap().start(M::READY, 1e20).unwrap();
    let log = traced(|| {
        rig.world().create(human().with_table(MotionTableId(0x0900_0099))).unwrap();
        rig.scene.frame(TICK, &mut (), &mut []).unwrap();
    });
    assert_eq!(log[0], "host: missing asset id=0x09000099 kind=\"motion_table\"");
    assert!(log.contains(
        &"frame/objects/step: limit met limit=the limit of 4096 nodes in one update".to_owned()
    ));
}
