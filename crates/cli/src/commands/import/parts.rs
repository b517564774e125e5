//! Turns the file's nodes into the frames of a Setup's parts.

use acanim_csequence::FrameExt;
use acanim_dat_schema::Frame;
use anyhow::{Context, Result, ensure};
use glam::{Quat, Vec4};

use super::baked;
use super::file::{File, Placed, Take};
use super::folder::Folder;
use super::remarks::Remarks;
use crate::output::counted;
use crate::skeleton::Skeleton;

pub(super) struct Posed {
    /// Every part in each keyframe. There is at least one.
    pub(super) keyframes: Vec<Vec<Frame>>,
    /// The pose at the take's last key, which is where the next pass or motion starts.
    pub(super) closing: Vec<Frame>,
    /// The root's step across each keyframe, as the animator saw it.
    pub(super) steps: Vec<Frame>,
}

/// Refuses a file that was made for another object.
pub(super) fn check_count(take: &Take<'_>, object: &Skeleton, is_setup_named: bool) -> Result<()> {
    let (setup, count, found) = (object.model.id(), object.parents.len(), &take.cast.parts);
    let highest = found.keys().last().copied().unwrap_or_default();
    let has = format!("Setup {setup} has {}: name the object with --setup", counted(count, "part"));
    ensure!(highest < count, "it has a part_{highest}, but {has}");
    let few = counted(found.len(), "part");
    ensure!(is_setup_named || 2 * found.len() >= count, "it has only {few}, but {has}");
    Ok(())
}

pub(super) fn pose(
    file: &File,
    take: &Take<'_>,
    skeleton: &Skeleton,
    folder: &Folder<'_>,
    remarks: &mut Remarks,
) -> Result<Posed> {
    let found = &take.cast.parts;
    let shapes = found.iter().map(|(&part, &node)| Ok((part, file.shape(node)?)));
    let shapes: Vec<_> = shapes.collect::<Result<_>>()?;
    let offsets = baked::offsets(&shapes, skeleton, folder, remarks)?;
    // Each of the Setup's parts moves with a node, or else with the root.
    let count = skeleton.parents.len();
    let mut carriers = vec![None; count];
    for ((part, shape), offset) in shapes.iter().zip(offsets) {
        carriers[*part] = Some((shape.carrier, offset));
    }
    let first_node = shapes[0].1.carrier;
    let nodes = carriers.iter().map(|it| it.map_or(first_node, |(node, _)| node));
    let samples = take.sample(&nodes.collect::<Vec<_>>())?;

    let mut is_scaled = vec![false; count];
    let mut keyframes: Vec<Vec<Frame>> = Vec::new();
    for nodes in &samples.poses {
        let mut frames = vec![None; count];
        for (part, (carrier, node)) in carriers.iter().zip(nodes).enumerate() {
            let Some((_, offset)) = carrier else { continue };
            let placed: Placed = node.then(*offset);
            is_scaled[part] |= !placed.has_scale(skeleton.model.part_scale(part));
            frames[part] = Some(placed.frame().with_context(|| {
                format!("part {part} has no finite place and rotation: is the root's scale 0?")
            })?);
        }
        let before = |part: usize| keyframes.last().map_or(Quat::IDENTITY, |it| it[part].rotation);
        let frame = |part| tidied(frame_or_stand_in(part, &frames, skeleton), before(part));
        keyframes.push((0..count).map(frame).collect());
    }

    let those = |test: &dyn Fn(usize) -> bool| Vec::from_iter((0..count).filter(|&it| test(it)));
    remarks.warn_of_parts(
        &those(&|part| carriers[part].is_none()),
        "missing from the file, so held to the parent part as in the Setup",
    );
    remarks.warn_of_parts(
        &those(&|part| is_scaled[part]),
        "the scale is left out, since an animation has none",
    );
    if samples.is_root_scaled {
        remarks.warn("the root's scale is left out, since an animation has none");
    }
    let closing = keyframes.pop().unwrap_or_default();
    Ok(Posed { keyframes, closing, steps: samples.steps })
}

/// A part that the file lacks follows the nearest part above it, as the two are at rest.
fn frame_or_stand_in(part: usize, frames: &[Option<Frame>], skeleton: &Skeleton) -> Frame {
    frames[part].unwrap_or_else(|| {
        let rest = |part| skeleton.rest(part).unwrap_or_default();
        let mut frame = Frame::IDENTITY;
        if let Some((above, placed)) = skeleton.chain(part).find_map(|it| Some((it, frames[it]?))) {
            frame = placed;
            frame.subtract(&rest(above));
        }
        frame.combine(&rest(part));
        frame
    })
}

/// Rounds off the noise of the trip, so that people can read the record. Of the two signs that a
/// rotation has, it takes the one that is nearer to the keyframe `before`.
fn tidied(frame: Frame, before: Quat) -> Frame {
    let round = |value: f32| ((f64::from(value) * 1e6).round() / 1e6) as f32 + 0.0;
    let rotation = if frame.rotation.dot(before) < 0.0 { -frame.rotation } else { frame.rotation };
    Frame::new(frame.origin.map(round), Quat::from_vec4(Vec4::from(rotation).map(round)))
}
