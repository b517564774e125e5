//! The tick and command workloads.

use acanim_csequence::Reading;
use acanim_dat_schema::{Archive, Assets, Frame, MotionCommand as M, MotionTableId};
use acanim_motiontable::{Event, Request, Sequencer};
use anyhow::Result;

use super::{DT, Figures, Meter, OBJECTS};

const TICK_FRAMES: usize = 300;
const COMMAND_ROUNDS: usize = 64;

pub(super) const COMMANDS: [Request; 8] = [
    Request::Do(M::WALK_FORWARD, 1.0),
    Request::Do(M::RUN_FORWARD, 1.0),
    Request::Do(M::RUN_FORWARD, 1.5),
    Request::Do(M::TURN_RIGHT, 1.0),
    Request::Do(M::WAVE, 1.0),
    Request::Stop(M::TURN_RIGHT),
    Request::Do(M::WALK_FORWARD, -0.65),
    Request::StopAll,
];

/// What sets object `index` moving: nothing, a walk, a run, or a run with a turn.
pub(super) fn first_requests(index: usize) -> Vec<Request> {
    let speed = |steps: usize| 1.0 + (index % steps) as f32 / 10.0;
    match index % 4 {
        0 => vec![],
        1 => vec![Request::Do(M::WALK_FORWARD, speed(7))],
        2 => vec![Request::Do(M::RUN_FORWARD, speed(11))],
        _ => vec![Request::Do(M::RUN_FORWARD, 1.5), Request::Do(M::TURN_RIGHT, 1.0)],
    }
}

#[derive(Default)]
struct Sums {
    hooks: usize,
    origins: f64,
}

pub(super) struct Crowd {
    objects: Vec<Sequencer>,
    events: Vec<Event>,
}

impl Crowd {
    pub(super) fn new() -> Result<Self> {
        let assets = Assets::new(Archive::open(crate::corpus_folder().join("reference.dat"))?);
        let object = Sequencer::new(assets.load(MotionTableId(0x0900_0001))?, Reading::Whole)?;
        let mut crowd = Self { objects: vec![object; OBJECTS], events: Vec::new() };
        crowd.measure(&mut Figures::default())?;
        Ok(crowd)
    }

    /// Returns the number of allocations.
    pub(super) fn measure(&mut self, figures: &mut Figures) -> Result<u64> {
        Ok(self.measure_ticks(figures)? + self.measure_commands(figures)?)
    }

    /// Leaves each object as a new one is, but for the memory that it has grown.
    fn initialize(&mut self) -> Result<()> {
        for object in &mut self.objects {
            object.abandon_pending(&mut ());
            object.initialize(&mut ())?;
        }
        Ok(())
    }

    fn tick_all(&mut self, sums: &mut Sums) {
        for object in &mut self.objects {
            let mut root = Frame::IDENTITY;
            object.advance(DT, Some(&mut root), &mut self.events).expect("the time step is finite");
            sums.hooks +=
                self.events.iter().filter(|event| matches!(event, Event::Hook(_))).count();
            sums.origins += f64::from(root.origin.element_sum());
            self.events.clear();
        }
    }

    fn measure_ticks(&mut self, figures: &mut Figures) -> Result<u64> {
        self.initialize()?;
        for (index, object) in self.objects.iter_mut().enumerate() {
            first_requests(index)
                .into_iter()
                .try_for_each(|request| object.perform(request, &mut ()))?;
        }
        (0..60).for_each(|_| self.tick_all(&mut Sums::default()));
        let (mut meter, mut sums) = (Meter::default(), Sums::default());
        meter.measure(|| (0..TICK_FRAMES).for_each(|_| self.tick_all(&mut sums)));
        figures.add("tick_ns", meter.nanoseconds_each(TICK_FRAMES * OBJECTS));
        figures.add("tick_hooks", sums.hooks as f64);
        figures.add("tick_origin_sum", sums.origins);
        Ok(meter.allocations)
    }

    fn measure_commands(&mut self, figures: &mut Figures) -> Result<u64> {
        self.initialize()?;
        let (mut meter, mut refused) = (Meter::default(), 0);
        for round in 0..COMMAND_ROUNDS {
            meter.measure(|| {
                for (index, object) in self.objects.iter_mut().enumerate() {
                    refused += u32::from(
                        object
                            .perform(COMMANDS[(index + round) % COMMANDS.len()], &mut self.events)
                            .is_err(),
                    );
                }
            });
            if round % 8 == 7 {
                self.objects.iter_mut().for_each(|object| object.remove_links(&mut ()));
            }
            (0..2).for_each(|_| self.tick_all(&mut Sums::default()));
        }
        figures.add("command_ns", meter.nanoseconds_each(COMMAND_ROUNDS * OBJECTS));
        figures.add("command_refused", refused.into());
        Ok(meter.allocations)
    }
}
