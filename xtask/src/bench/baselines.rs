//! The two plain loops that the targets are multiples of.

use std::f32::consts::TAU;
use std::hint::black_box;

use acanim_dat_schema::Frame;
use glam::{Affine3A, Quat, Vec3, Vec3A};

use super::{Figures, Meter, OBJECTS, PARTS};

const CLIPS: usize = 16;
const FRAMES: usize = 30;
const PASSES: usize = 4;

/// What a baseline writes for one part.
#[derive(Clone, Copy, Default)]
struct Transforms {
    matrix: Affine3A,
    rotation: Quat,
    position: Vec3A,
}
const _: () = assert!(size_of::<Transforms>() == 96);

impl Transforms {
    fn new(Frame { origin, rotation }: Frame) -> Self {
        Self {
            matrix: Affine3A::from_rotation_translation(rotation, origin),
            rotation,
            position: origin.into(),
        }
    }
}

pub(super) struct Baselines {
    /// By clip, then frame, then part.
    keyframes: Vec<Frame>,
    transforms: Vec<Transforms>,
    /// Each object's own position in its clip.
    times: Vec<f32>,
    outputs: Vec<Transforms>,
}

/// Each part swings 0.1 to 0.9 rad either way about an axis of its own.
fn swinging_clip(random: &mut fastrand::Rng) -> Vec<Frame> {
    let mut vector = || Vec3::from([(); 3].map(|()| random.f32()));
    let parts =
        [(); PARTS].map(|()| ((vector() - 0.5).normalize(), vector(), 0.1 + 0.8 * vector().x));
    let keyframe = |frame: usize| {
        let swing = (TAU * frame as f32 / FRAMES as f32).sin();
        let part = |(axis, origin, reach): (Vec3, Vec3, f32)| {
            Frame::new(origin + 0.1 * swing, Quat::from_axis_angle(axis, reach * swing))
        };
        parts.map(part)
    };
    (0..FRAMES).flat_map(keyframe).collect()
}

/// Two frames, and the weight between them.
fn position(time: f32) -> (usize, usize, f32) {
    let from = time as usize;
    (from, (from + 1) % FRAMES, time - from as f32)
}

fn parts_of<T>(all: &[T], object: usize, frame: usize) -> &[T] {
    &all[(object % CLIPS * FRAMES + frame) * PARTS..][..PARTS]
}

impl Baselines {
    pub(super) fn new() -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let keyframes: Vec<_> = (0..CLIPS).flat_map(|_| swinging_clip(&mut random)).collect();
        Self {
            transforms: keyframes.iter().copied().map(Transforms::new).collect(),
            keyframes,
            times: (0..OBJECTS).map(|_| random.f32() * FRAMES as f32).collect(),
            outputs: vec![Transforms::default(); OBJECTS * PARTS],
        }
    }

    pub(super) fn measure(&mut self, figures: &mut Figures) {
        figures.add("glam_ns", self.time(Self::glam));
        figures.add("copy_ns", self.time(Self::copy));
    }

    fn time(&mut self, pass: impl Fn(&mut Self)) -> f64 {
        let mut meter = Meter::default();
        pass(self);
        for _ in 0..PASSES {
            self.times.iter_mut().for_each(|time| *time = (*time + 1.013) % FRAMES as f32);
            meter.measure(|| pass(black_box(self)));
        }
        meter.nanoseconds_each(PASSES * OBJECTS * PARTS)
    }

    fn glam(&mut self) {
        for (object, (output, &time)) in
            self.outputs.chunks_exact_mut(PARTS).zip(&self.times).enumerate()
        {
            let (from, to, t) = position(time);
            let pairs = parts_of(&self.keyframes, object, from).iter().zip(parts_of(
                &self.keyframes,
                object,
                to,
            ));
            for (output, (a, b)) in output.iter_mut().zip(pairs) {
                *output = Transforms::new(Frame::new(
                    a.origin.lerp(b.origin, t),
                    a.rotation.slerp(b.rotation, t),
                ));
            }
        }
        black_box(self.outputs.last().map(|last| (last.matrix, last.rotation, last.position)));
    }

    fn copy(&mut self) {
        for (object, (output, &time)) in
            self.outputs.chunks_exact_mut(PARTS).zip(&self.times).enumerate()
        {
            output.copy_from_slice(parts_of(&self.transforms, object, position(time).0));
        }
    }
}
