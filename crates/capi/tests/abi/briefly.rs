//! The brief calls of a body's step do just what the ordinary ones do.

use acanim_capi::body::brief::*;
use acanim_capi::happening::HappeningKind;
use acanim_capi::values::Vec3;
use fastrand::Rng;
use rstest::rstest;

use crate::bodies::with_runner;
use crate::*;

/// A host that notes all that it is told.
struct Driver<'a> {
    body: Option<&'a Body>,
    tries_briefly: bool,
    brief_ends: usize,
    log: Vec<String>,
}

impl Driver<'_> {
    fn briefly(&self, call: impl FnOnce() -> Briefly) -> Briefly {
        if self.tries_briefly { call() } else { Briefly::Declined }
    }

    fn begin(&self, now: f64) -> Option<BodyStep> {
        let (body, mut step) = (self.body, MaybeUninit::uninit());
        let has_begun = match self.briefly(|| acanim_body_begin_briefly(body, now, Some(&mut step)))
        {
            Briefly::Declined => {
                get(|out| acanim_body_begin(body, now, Some(&mut step), out)).is_behind
            }
            outcome => outcome == Briefly::Begun,
        };
        // SAFETY: a step that has begun has been written.
        has_begun.then(|| unsafe { step.assume_init() })
    }

    fn end(&mut self, contact: &Contact) {
        match self.briefly(|| acanim_body_end_briefly(self.body, Some(contact))) {
            Briefly::Declined => {
                _ = get(|out| acanim_body_end(self.body, Some(contact), None, out));
            }
            _ => self.brief_ends += 1,
        }
    }

    fn take_events(&mut self) {
        loop {
            let event = get(|mut out| {
                match self.briefly(|| acanim_body_next_event_briefly(self.body, out.as_deref_mut()))
                {
                    Briefly::Declined => acanim_body_next_event(self.body, out),
                    _ => Status::Ok,
                }
            });
            if event.kind == HappeningKind::None {
                return;
            }
            self.log.push(format!("{:?}", (event.kind, event.motion, event.root, event.hook)));
        }
    }

    /// Mostly does nothing. Some of these calls are refused.
    fn meddle(&self, random: &mut Rng) {
        let motions = [M::WALK_FORWARD, M::RUN_FORWARD, M::TURN_LEFT, M::WAVE, M::SWORD_COMBAT];
        let control = |call, motion: M| acanim_body_control(self.body, call as u32, motion.0, 1.3);
        let throw = Vec3 { x: 2.0, y: 0.0, z: f32::from(random.u8(..3)) };
        match random.u8(..200) {
            0..4 => _ = control(MotionCall::Press, random.choice(motions).unwrap()),
            4 => _ = control(MotionCall::Press, M::SLASH_HIGH),
            5 => _ = control(MotionCall::StopAll, M::NONE),
            6 => ok(acanim_body_set_velocity(self.body, Some(&throw))),
            7 => _ = acanim_body_shift(self.body, Some(&throw)),
            8 => ok(acanim_body_set_scale(self.body, 0.5 + random.f32())),
            _ => {}
        }
    }

    fn play(&mut self, seed: u64) {
        let (mut random, mut now) = (Rng::with_seed(seed), 0.0);
        for _ in 0..2000 {
            now += random.choice([0.01, 0.034, 0.034, 0.034, 0.05, 0.05, 0.5, -0.1]).unwrap();
            self.meddle(&mut random);
            while let Some(step) = self.begin(now) {
                self.meddle(&mut random);
                self.log.push(format!("{step:?}"));
                let floor =
                    Contact { root: step.wanted, on_ground: true, over_ground: true, height: 0.0 };
                self.end(&match random.u8(..100) {
                    0 => Contact { height: f32::NAN, ..floor },
                    1 => Contact { over_ground: false, on_ground: false, ..floor },
                    2..6 => Contact { over_ground: false, root: step.root, ..floor },
                    _ => Contact { over_ground: !step.on_ground || random.bool(), ..floor },
                });
            }
            self.take_events();
            self.log.push(format!("{:?}", get(|out| acanim_body_state(self.body, out))));
        }
    }
}

#[rstest]
fn a_body_does_the_same_with_them_as_without(#[values(1, 2, 3)] seed: u64) {
    let [ordinary, brief] = [false, true].map(|tries_briefly| {
        let mut outcome = (Vec::new(), 0);
        with_runner(|body| {
            let mut driver = Driver { body, tries_briefly, brief_ends: 0, log: Vec::new() };
            driver.play(seed);
            outcome = (driver.log, driver.brief_ends);
        });
        outcome
    });
    assert_eq!(ordinary.0.iter().zip(&brief.0).find(|(first, second)| first != second), None);
    assert_eq!(ordinary.0.len(), brief.0.len());
    assert!(brief.1 > 500, "only {} steps were brief", brief.1);
}

#[test]
fn they_leave_every_error_to_the_ordinary_calls() {
    with_runner(|body| {
        let mut driver = Driver { body, tries_briefly: true, brief_ends: 0, log: Vec::new() };
        let (mut step, root) = (MaybeUninit::uninit(), driver.begin(0.1).unwrap().wanted);
        let contact = Contact { root, on_ground: true, over_ground: false, height: 0.0 };
        driver.end(&contact);
        let outcomes = [
            acanim_body_begin_briefly(None, 0.2, Some(&mut step)),
            acanim_body_begin_briefly(body, 0.2, None),
            acanim_body_begin_briefly(body, f64::NAN, Some(&mut step)),
            acanim_body_end_briefly(body, Some(&contact)),
            acanim_body_next_event_briefly(body, None),
        ];
        assert_eq!(outcomes, [Briefly::Declined; 5]);
        assert_eq!(acanim_body_begin_briefly(body, 0.2, Some(&mut step)), Briefly::Begun);
    });
}
