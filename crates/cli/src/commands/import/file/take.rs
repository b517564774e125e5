//! Chooses among a file's animations, and plays the chosen ones together.

use std::collections::{BTreeMap, BTreeSet};

use acanim_dat_schema::Frame;
use acanim_dat_schema::glam::Vec3;
use anyhow::{Context, Result, bail, ensure};
use gltf::json::Animation;
use gltf::json::animation::Property;
use gltf::json::validation::Checked::Valid;

use super::curve::Curve;
use super::tree::{Placed, Transform};
use super::{Cast, File, listed};

pub(crate) const KEYFRAMES_PER_SECOND: f32 = 30.0;
const MAX_SECONDS: f64 = 120.0;
/// Keyframes times nodes. It also keeps a record's JSON within what an overlay reads.
const MAX_POSES: usize = 500_000;

/// The animations that play together.
pub(crate) struct Take<'a> {
    file: &'a File,
    pub(crate) cast: Cast,
    pub(crate) taken: Vec<String>,
    /// The file's other animations.
    pub(crate) others: Vec<String>,
    /// Whether it keys something that isn't the transform of a root, a part or a bone.
    pub(crate) has_other_channels: bool,
    /// Whether two of the animations key the same thing. The later one counts.
    pub(crate) overlaps: bool,
    /// By node, and by translation, rotation or scale.
    curves: BTreeMap<(usize, u8), Curve>,
    start: f64,
    pub(crate) seconds: f64,
}

/// A take at the start of each keyframe, and at its end.
pub(crate) struct Samples {
    /// For each moment, the nodes that were asked for, relative to the root.
    pub(crate) poses: Vec<Vec<Placed>>,
    /// The root's step from each moment to the next.
    pub(crate) steps: Vec<Frame>,
    pub(crate) is_root_scaled: bool,
}

impl File {
    /// The animations with these names, or without a name the only one that moves the object.
    pub(crate) fn take(&self, wanted: &[String]) -> Result<Take<'_>> {
        let (labels, movers) = (self.labels(), self.movers());
        let chosen = self.choose(wanted, &labels, &movers)?;
        let (mut channels, mut has_other_channels, mut overlaps) = (BTreeMap::new(), false, false);
        for &index in &chosen {
            for channel in &self.json.animations[index].channels {
                let node = channel.target.node.value();
                match channel.target.path {
                    Valid(Property::MorphTargetWeights) => has_other_channels = true,
                    Valid(property) if movers.contains(&node) => {
                        let source = (index, channel.sampler, property);
                        overlaps |= channels.insert((node, property as u8), source).is_some();
                    }
                    _ => has_other_channels = true,
                }
            }
        }
        let cast = self.cast(&channels.keys().map(|&(node, _)| node).collect())?;
        let mut curves = BTreeMap::new();
        for (key @ (node, _), (index, sampler, property)) in channels {
            let sampler = self.json.animations[index].samplers.get(sampler.value());
            let curve = sampler.context("its sampler is missing");
            let curve = curve.and_then(|sampler| Curve::read(self, sampler, property));
            let place = || format!("{:?}, a channel of {:?}", labels[index], self.name_of(node));
            curves.insert(key, curve.with_context(place)?);
        }
        let taken: Vec<String> = chosen.iter().map(|&index| labels[index].clone()).collect();
        let (start, seconds) =
            span(&curves).with_context(|| listed(taken.iter().map(|it| &**it)))?;
        let others = labels.into_iter().filter(|label| !taken.contains(label)).collect();
        let file = self;
        Ok(Take { file, cast, taken, others, has_other_channels, overlaps, curves, start, seconds })
    }

    /// Each animation's name. One that has none, or an earlier one's, is known by its number.
    fn labels(&self) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let label = |(index, animation): (usize, &Animation)| match &animation.name {
            Some(name) if seen.insert(name.clone()) => name.clone(),
            _ => format!("animation_{index}"),
        };
        self.json.animations.iter().enumerate().map(label).collect()
    }

    fn choose(
        &self,
        wanted: &[String],
        labels: &[String],
        movers: &BTreeSet<usize>,
    ) -> Result<Vec<usize>> {
        ensure!(!labels.is_empty(), "it has no animation: key a pose, and export it again");
        let moves_object = |&index: &usize| {
            let mut channels = self.json.animations[index].channels.iter();
            channels.any(|channel| movers.contains(&channel.target.node.value()))
        };
        let mut choices: Vec<usize> = (0..labels.len()).filter(moves_object).collect();
        if choices.is_empty() {
            choices = vec![0];
        }
        let names = || listed(choices.iter().map(|&index| labels[index].as_str()));
        if wanted.is_empty() && choices.len() > 1 {
            bail!(
                "it has {} animations: {}. Choose one with --take NAME, or repeat --take for \
                 several that play together",
                choices.len(),
                names()
            );
        }
        let find = |name: &String| {
            let index = labels.iter().position(|label| label == name);
            index.with_context(|| format!("it has no animation {name:?}, only {}", names()))
        };
        if wanted.is_empty() { Ok(choices) } else { wanted.iter().map(find).collect() }
    }
}

/// When the first key is, and how long it is from there to the last.
fn span(curves: &BTreeMap<(usize, u8), Curve>) -> Result<(f64, f64)> {
    let times = || curves.values().flat_map(Curve::times).copied();
    let start = times().reduce(f64::min).context("it moves neither the root nor a part")?;
    let seconds = times().fold(start, f64::max) - start;
    ensure!(seconds <= MAX_SECONDS, "it takes {seconds:.1} s, over the limit of {MAX_SECONDS}");
    Ok((start, seconds))
}

impl Take<'_> {
    /// A still pose has one.
    pub(crate) fn keyframe_count(&self) -> usize {
        ((self.seconds * f64::from(KEYFRAMES_PER_SECOND)).round() as usize).max(1)
    }

    /// The frame rate of the scene, as far as the channel with the most keys shows it.
    pub(crate) fn keys_per_second(&self) -> Option<f64> {
        let times = self.curves.values().map(Curve::times).max_by_key(|times| times.len())?;
        let gap = (times.last()? - times.first()?) / (times.len() - 1) as f64;
        let is_even = times.array_windows().all(|[from, to]| (to - from - gap).abs() < 0.01 * gap);
        (times.len() > 3 && is_even).then(|| 1.0 / gap)
    }

    /// Spreads the keyframes evenly over the take, so that it ends exactly on its last key.
    pub(crate) fn sample(&self, nodes: &[usize]) -> Result<Samples> {
        let (tree, root, count) = (&self.file.tree, self.cast.root, self.keyframe_count());
        let mut order = Vec::from_iter(self.file.with_ancestors(nodes.iter().copied().chain(root)));
        order.sort_by_cached_key(|&node| tree.chain(node).count());
        let width = order.len().max(nodes.len());
        ensure!(
            count * width <= MAX_POSES,
            "{count} keyframes of {width} nodes are over the limit of {MAX_POSES} poses"
        );
        let axes = root.map(|root| self.file.axes_of_root(root)).transpose()?.unwrap_or_default();
        let mut world = vec![Placed::default(); self.file.json.nodes.len()];
        let (mut poses, mut roots) = (Vec::new(), Vec::new());
        for moment in 0..=count {
            let time = self.start + self.seconds * moment as f64 / count as f64;
            for &node in &order {
                let parent = tree.parent(node).map(|parent| world[parent]).unwrap_or_default();
                world[node] = parent.then(self.transform(node, time).into());
            }
            let root = root.map(|root| world[root].then(axes)).unwrap_or_default();
            let to_root = root.inverse();
            poses.push(nodes.iter().map(|&node| to_root.then(world[node])).collect());
            roots.push(root);
        }
        let step = |[from, to]: &[Placed; 2]| from.unscaled().inverse().then(*to).frame();
        let steps = roots.array_windows().map(step).collect::<Option<_>>();
        Ok(Samples {
            poses,
            steps: steps.context("the root's place or rotation isn't a finite number")?,
            is_root_scaled: roots.iter().any(|root| !root.has_scale(Vec3::ONE)),
        })
    }

    /// What isn't keyed stays as the node has it.
    fn transform(&self, node: usize, time: f64) -> Transform {
        let mut transform = Transform::of_node(&self.file.json.nodes[node]);
        for (_, curve) in self.curves.range((node, 0)..=(node, u8::MAX)) {
            curve.apply(time, &mut transform);
        }
        transform
    }
}
