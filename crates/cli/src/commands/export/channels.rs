//! Writes the channels of one glTF animation.

use acanim_dat_schema::Frame;
use anyhow::Result;
use glam::{Vec3, Vec4};
use gltf::json::animation::{Channel, Interpolation, Property, Sampler, Target};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Animation, Index, Node};

use super::document::Document;
use super::take::Take;
use super::track::Track;
use crate::axes;

pub(super) struct Channels<'a> {
    file: &'a mut Document,
    times: Vec<f32>,
    /// The channels without a cut share these.
    shared_times: Index<Accessor>,
    animation: Animation,
}

impl<'a> Channels<'a> {
    pub(super) fn new(file: &'a mut Document, take: &Take) -> Result<Self> {
        let times: Vec<f32> = take.keys.iter().map(|key| key.time).collect();
        let animation = Animation {
            name: Some(take.name.clone()),
            channels: Vec::new(),
            samplers: Vec::new(),
            extensions: None,
            extras: Default::default(),
        };
        Ok(Self { shared_times: add_times(file, &times)?, file, times, animation })
    }

    /// Takes a frame for each key. `is_cut` is as for [`Track::new`].
    pub(super) fn add_frames(
        &mut self,
        node: Index<Node>,
        frames: impl Iterator<Item = Frame>,
        is_cut: impl Fn(usize) -> bool,
    ) -> Result<()> {
        let Track { times, values } = Track::new(&self.times, &Vec::from_iter(frames), is_cut);
        let translations: Vec<_> = values.iter().map(|it| axes::vector(it.origin).into()).collect();
        // Some importers blend each component alone, and would turn the long way round at a change
        // of sign.
        let rotations = values.iter().scan(Vec4::ZERO, |last, frame| {
            let rotation = Vec4::from(axes::rotation(frame.rotation));
            *last = if last.dot(rotation) < 0.0 { -rotation } else { rotation };
            Some(last.to_array())
        });
        self.add::<3>(node, Property::Translation, &times, &translations)?;
        self.add(node, Property::Rotation, &times, &rotations.collect::<Vec<_>>())
    }

    pub(super) fn add_scales(
        &mut self,
        node: Index<Node>,
        scales: impl Iterator<Item = Vec3>,
        is_cut: impl Fn(usize) -> bool,
    ) -> Result<()> {
        let scales: Vec<_> = scales.map(|scale| axes::scale(scale).to_array()).collect();
        let Track { times, values } = Track::new(&self.times, &scales, is_cut);
        self.add(node, Property::Scale, &times, &values)
    }

    fn add<const N: usize>(
        &mut self,
        node: Index<Node>,
        path: Property,
        times: &[f32],
        rows: &[[f32; N]],
    ) -> Result<()> {
        let has_cuts = times.len() > self.times.len();
        let sampler = Sampler {
            input: if has_cuts { add_times(self.file, times)? } else { self.shared_times },
            output: self.file.add_floats(rows, None)?,
            interpolation: Valid(Interpolation::Linear),
            extensions: None,
            extras: Default::default(),
        };
        self.animation.channels.push(Channel {
            sampler: Index::push(&mut self.animation.samplers, sampler),
            target: Target {
                node,
                path: Valid(path),
                extensions: None,
                extras: Default::default(),
            },
            extensions: None,
            extras: Default::default(),
        });
        Ok(())
    }

    pub(super) fn finish(self) {
        self.file.root.push(self.animation);
    }
}

fn add_times(file: &mut Document, times: &[f32]) -> Result<Index<Accessor>> {
    file.add_floats::<1>(times.as_chunks().0, None)
}
