//! The two baselines, and the blended and keyframe workloads, all on one crowd.

use std::f32::consts::TAU;
use std::hint::black_box;
use std::sync::Arc;

use acanim_dat_schema::records::{Animation, Keyframe, Setup};
use acanim_dat_schema::{Clip, Frame, GfxObjId, Model};
use acanim_presenter::{Pose, PoseMode};
use acanim_runtime::Cursor;
use anyhow::Result;
use glam::{Affine3A, Quat, Vec3, Vec3A};

use super::{Figures, Meter, OBJECTS, PARTS};

const CLIPS: usize = 16;
const FRAMES: usize = 30;
const PASSES: usize = 8;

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

pub(super) struct Crowd {
    /// By clip, then frame, then part.
    keyframes: Vec<Frame>,
    transforms: Vec<Transforms>,
    clips: Vec<Arc<Clip>>,
    /// Each object's own position in its clip.
    times: Vec<f32>,
    outputs: Vec<Transforms>,
    poses: Vec<Pose>,
}

/// Each part swings 0.1 to 0.9 rad either way about an axis of its own.
fn swinging_animation(random: &mut fastrand::Rng) -> Animation {
    let mut vector = || Vec3::from([(); 3].map(|()| random.f32()));
    let parts =
        [(); PARTS].map(|()| ((vector() - 0.5).normalize(), vector(), 0.1 + 0.8 * vector().x));
    let keyframe = |frame: usize| {
        let swing = (TAU * frame as f32 / FRAMES as f32).sin();
        let part = |(axis, origin, reach): (Vec3, Vec3, f32)| {
            Frame::new(origin + 0.1 * swing, Quat::from_axis_angle(axis, reach * swing))
        };
        Keyframe { parts: parts.map(part).into(), hooks: Vec::new() }
    };
    Animation {
        num_parts: PARTS as u32,
        frames: (0..FRAMES).map(keyframe).collect(),
        ..Animation::default()
    }
}

/// Two frames, and the weight between them.
fn position(time: f32) -> (usize, usize, f32) {
    let from = time as usize;
    (from, (from + 1) % FRAMES, time - from as f32)
}

fn parts_of<T>(all: &[T], object: usize, frame: usize) -> &[T] {
    &all[(object % CLIPS * FRAMES + frame) * PARTS..][..PARTS]
}

impl Crowd {
    pub(super) fn new() -> Result<Self> {
        let mut random = fastrand::Rng::with_seed(1);
        let animations = [(); CLIPS].map(|()| swinging_animation(&mut random));
        let keyframes: Vec<Frame> =
            animations.iter().flat_map(|it| &it.frames).flat_map(|it| it.parts.clone()).collect();
        let model = Arc::new(Model::try_from(&Setup {
            parts: vec![GfxObjId::NONE; PARTS],
            ..Setup::default()
        })?);
        Ok(Self {
            transforms: keyframes.iter().copied().map(Transforms::new).collect(),
            keyframes,
            clips: animations
                .iter()
                .map(|it| Ok(Arc::new(Clip::try_from(it)?)))
                .collect::<Result<_>>()?,
            times: (0..OBJECTS).map(|_| random.f32() * FRAMES as f32).collect(),
            outputs: vec![Transforms::default(); OBJECTS * PARTS],
            poses: vec![Pose::new(model); OBJECTS],
        })
    }

    pub(super) fn measure(&mut self, figures: &mut Figures) {
        figures.add("glam_ns", self.time(Self::glam));
        figures.add("copy_ns", self.time(Self::copy));
        figures.add("blended_ns", self.time(|crowd| crowd.pose(PoseMode::Blended)));
        figures.add("keyframe_ns", self.time(|crowd| crowd.pose(PoseMode::Keyframe)));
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

    fn pose(&mut self, mode: PoseMode) {
        for (object, (pose, &time)) in self.poses.iter_mut().zip(&self.times).enumerate() {
            let (from, to, t) = position(time);
            pose.sample(Cursor::new(&self.clips[object % CLIPS], from, to, t), mode);
            pose.visuals().for_each(|matrix| _ = black_box(&matrix));
        }
    }
}
