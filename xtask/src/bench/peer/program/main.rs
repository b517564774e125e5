//! The crowd, drawn by ozz-animation-rs. This is no part of xtask, which builds it by itself.
//!
//! | a line of input | its answer |
//! | --- | --- |
//! | `time RATE N` | nanoseconds a part, at RATE frames a second with one object of N in view |
//! | `pose CYCLE PHASE` | the parts' matrices in the object's space |

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use glam::{Mat4, Quat, Vec3};
use ozz_animation_rs::{
    Animation, LocalToModelJobRef, SamplingContext, SamplingJobRef, Skeleton, SoaTransform,
};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const OBJECTS: usize = 10_000;
const PARTS: usize = 34;

struct Object {
    context: SamplingContext,
    cycle: usize,
    /// In cycles, metres and radians a second.
    rates: [f32; 3],
    phase: f32,
    position: Vec3,
    heading: f32,
}

impl Object {
    /// An idler, a walker, a runner, or a runner who turns.
    fn new(index: usize, cycles: &[Animation]) -> Self {
        let speed = |steps: usize| 1.0 + (index % steps) as f32 / 10.0;
        let (cycle, speed, pace, turn) = match index % 4 {
            0 => (0, 1.0, 0.0, 0.0),
            1 => (1, speed(7), 7.0 / 6.0, 0.0),
            2 => (2, speed(11), 4.0, 0.0),
            _ => (2, 1.5, 4.0, -1.5),
        };
        Self {
            context: SamplingContext::new(PARTS),
            cycle,
            rates: [speed / cycles[cycle].duration(), speed * pace, turn],
            phase: 0.0,
            position: Vec3::new((index % 100) as f32, (index / 100) as f32, 0.0),
            heading: 0.0,
        }
    }

    fn advance(&mut self, dt: f32) {
        let ([cycles, metres, radians], (sin, cos)) = (self.rates, self.heading.sin_cos());
        self.phase = (self.phase + cycles * dt).fract();
        self.position += Vec3::new(-sin, cos, 0.0) * metres * dt;
        self.heading = (self.heading + radians * dt) % std::f32::consts::TAU;
    }
}

struct Crowd {
    skeleton: Skeleton,
    cycles: Vec<Animation>,
    objects: Vec<Object>,
    scratch: Vec<SoaTransform>,
    matrices: Vec<Mat4>,
}

impl Crowd {
    fn new() -> Result<Self> {
        let cycles = (0..3).map(|index| Ok(Animation::from_path(format!("{index}.ozz"))?));
        let cycles = cycles.collect::<Result<Vec<_>>>()?;
        Ok(Self {
            skeleton: Skeleton::from_path("skeleton.ozz")?,
            objects: (0..OBJECTS).map(|index| Object::new(index, &cycles)).collect(),
            cycles,
            scratch: vec![SoaTransform::default(); PARTS.div_ceil(4)],
            matrices: vec![Mat4::ZERO; OBJECTS * PARTS],
        })
    }

    /// Poses an object into the `place`th share of the buffer.
    fn pose(&mut self, index: usize, root: Mat4, place: usize) -> Result {
        let object = &mut self.objects[index];
        let mut sampling = SamplingJobRef::default();
        sampling.set_animation(&self.cycles[object.cycle]);
        sampling.set_context(&mut object.context);
        sampling.set_ratio(object.phase);
        sampling.set_output(&mut self.scratch[..]);
        sampling.run()?;
        let mut placing = LocalToModelJobRef::default();
        placing.set_skeleton(&self.skeleton);
        placing.set_input(&self.scratch[..]);
        placing.set_root(&root);
        placing.set_output(&mut self.matrices[place * PARTS..][..PARTS]);
        Ok(placing.run()?)
    }

    fn frame(&mut self, rate: usize, stride: usize) -> Result {
        self.objects.iter_mut().for_each(|object| object.advance(1.0 / rate as f32));
        for place in 0..OBJECTS / stride {
            let index = place * stride + place % stride.min(4);
            let Object { position, heading, .. } = self.objects[index];
            let root = Mat4::from_rotation_translation(Quat::from_rotation_z(heading), position);
            self.pose(index, root, place)?;
        }
        black_box(&self.matrices);
        Ok(())
    }

    /// Runs 1/30 s of frames, and then times 0.2 s of them.
    fn time(&mut self, rate: usize, stride: usize) -> Result<f32> {
        (0..rate / 30).try_for_each(|_| self.frame(rate, stride))?;
        let (frames, start) = (rate / 5, Instant::now());
        (0..frames).try_for_each(|_| self.frame(rate, stride))?;
        Ok(start.elapsed().as_secs_f32() * 1e9 / (frames * OBJECTS * PARTS) as f32)
    }

    fn answer(&mut self, request: &str) -> Result<Vec<f32>> {
        match request.split(' ').collect::<Vec<_>>()[..] {
            ["time", rate, stride] => Ok(vec![self.time(rate.parse()?, stride.parse()?)?]),
            // The first three objects play the three cycles.
            ["pose", cycle, phase] => {
                self.objects[cycle.parse::<usize>()?].phase = phase.parse()?;
                self.pose(cycle.parse()?, Mat4::IDENTITY, 0)?;
                Ok(self.matrices[..PARTS].iter().flat_map(Mat4::to_cols_array).collect())
            }
            _ => Err(format!("unknown request `{request}`").into()),
        }
    }
}

fn main() -> Result {
    let mut crowd = Crowd::new()?;
    for request in std::io::stdin().lines() {
        println!("{:?}", crowd.answer(&request?)?);
    }
    Ok(())
}
