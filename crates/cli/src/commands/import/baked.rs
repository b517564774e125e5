//! Finds the transforms that Blender has baked into vertices.
//!
//! Skinning, and Object > Apply, move a part's transform out of its node and into its mesh. The
//! file doesn't say what that transform was. But it is the Setup's rest pose if the vertices are
//! where that pose would put them, and the archive's own mesh shows whether they are.

use acanim_appearance::Mesh;
use acanim_dat_schema::GfxObjId;
use acanim_dat_schema::records::GfxObj;
use anyhow::{Result, ensure};
use glam::Vec3;

use super::file::{Placed, Shape};
use super::folder::Folder;
use super::remarks::{Remarks, part_list};
use crate::axes;
use crate::plain::with_plain_surfaces;
use crate::skeleton::Skeleton;

/// Lengths that differ by less than this, in metres, are the same.
const TOLERANCE: f32 = 2e-4;

/// What the file's vertices are, compared with the archive's.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Vertices {
    Unchanged,
    InRestPose,
    /// The same shape, but in some other place.
    Moved,
    Reshaped,
    /// The file or the archive has none.
    Unknown,
}

/// Where each part is, relative to the node that carries it.
pub(super) fn offsets(
    shapes: &[(usize, Shape)],
    skeleton: &Skeleton,
    folder: &Folder<'_>,
    remarks: &mut Remarks,
) -> Result<Vec<Placed>> {
    let rest = |part| {
        Placed::of_part(skeleton.rest(part).unwrap_or_default(), skeleton.model.part_scale(part))
    };
    let judge = |(part, shape): &(usize, Shape)| {
        let mesh = shape.mesh.or(shape.is_skinned.then(|| skeleton.model.meshes()[*part]));
        let original = mesh.map(|id| drawn_vertices(folder, id)).unwrap_or_default();
        compare(&shape.vertices, &original, rest(*part))
    };
    let found: Vec<Vertices> = shapes.iter().map(judge).collect();
    let those = |test: &dyn Fn(&Shape, Vertices) -> bool| -> Vec<usize> {
        let judged = shapes.iter().zip(&found);
        judged.filter(|((_, shape), it)| test(shape, **it)).map(|((part, _), _)| *part).collect()
    };

    // Parts are skinned together, so one that can't be compared was bound as the others were.
    let is_bound_at_rest =
        !those(&|it, found| it.is_skinned && found == Vertices::InRestPose).is_empty();
    let is_assumed = |shape: &Shape, found| {
        shape.is_skinned && matches!(found, Vertices::Reshaped | Vertices::Unknown)
    };
    let lost = those(&|shape, found| {
        found == Vertices::Moved || (is_assumed(shape, found) && !is_bound_at_rest)
    });
    ensure!(
        lost.is_empty(),
        "{}: skinning, Object > Apply or an edit has moved the vertices, and the file doesn't say \
         from where. Start from `acanim export --rig`, leave the meshes as they are, and export \
         with +Y Up",
        part_list(&lost)
    );
    remarks.warn_of_parts(
        &those(&|_, found| found == Vertices::Reshaped),
        "the mesh differs from the archive's, and only its motion is taken",
    );
    remarks.warn_of_parts(
        &those(&|shape, _| shape.is_bent),
        "a part can't bend, so it follows only the bone that has most of its weight",
    );
    let offset = |((part, shape), &found): (&(usize, Shape), &Vertices)| {
        let is_baked = found == Vertices::InRestPose || is_assumed(shape, found);
        if is_baked { shape.offset.then(rest(*part)) } else { shape.offset }
    };
    Ok(shapes.iter().zip(&found).map(offset).collect())
}

/// In glTF's axes. A mesh that can't be read has none, since the motion doesn't depend on it.
fn drawn_vertices(folder: &Folder<'_>, id: GfxObjId) -> Vec<Vec3> {
    let record = with_plain_surfaces(&folder.source_of(id.into()).assets).record(id).ok();
    let mesh = record.and_then(|record| Mesh::try_from(&GfxObj::try_from(record).ok()?).ok());
    let vertices = mesh.into_iter().flat_map(|mesh| mesh.vertices);
    vertices.map(|vertex| axes::vector(vertex.position.into())).collect()
}

fn compare(in_file: &[Vec3], original: &[Vec3], rest: Placed) -> Vertices {
    let at_rest: Vec<Vec3> = original.iter().map(|&vertex| rest.point(vertex)).collect();
    let [Some(in_file), Some(original), Some(at_rest)] =
        [in_file, original, &at_rest].map(Cloud::of)
    else {
        return Vertices::Unknown;
    };
    if in_file.coincides_with(&original) {
        Vertices::Unchanged
    } else if in_file.coincides_with(&at_rest) {
        Vertices::InRestPose
    } else if in_file.has_size_of(&original) || in_file.has_size_of(&at_rest) {
        Vertices::Moved
    } else {
        Vertices::Reshaped
    }
}

/// Measures of some vertices that don't depend on their order, or on how often each is repeated.
struct Cloud {
    low: Vec3,
    high: Vec3,
    centre: Vec3,
    /// The mean and the greatest distance from the centre.
    size: [f32; 2],
}

impl Cloud {
    fn of(vertices: &[Vec3]) -> Option<Self> {
        let distinct = distinct(vertices);
        let points = || distinct.iter().copied();
        let count = distinct.len() as f32;
        let centre = points().sum::<Vec3>() / count;
        let distances = || points().map(|point| point.distance(centre));
        Some(Self {
            low: points().reduce(Vec3::min)?,
            high: points().reduce(Vec3::max)?,
            centre,
            size: [distances().sum::<f32>() / count, distances().reduce(f32::max)?],
        })
    }

    fn coincides_with(&self, other: &Self) -> bool {
        let pairs = [(self.low, other.low), (self.high, other.high), (self.centre, other.centre)];
        pairs.into_iter().all(|(ours, theirs)| ours.abs_diff_eq(theirs, TOLERANCE))
    }

    fn has_size_of(&self, other: &Self) -> bool {
        self.size.iter().zip(other.size).all(|(ours, theirs)| (ours - theirs).abs() < TOLERANCE)
    }
}

/// One of each vertex. Those on the two sides of a seam may differ by rounding, and count as one.
fn distinct(vertices: &[Vec3]) -> Vec<Vec3> {
    const ROUNDING: f32 = 1e-5;
    /// How many of the vertices before it each is compared with.
    const NEIGHBOURS: usize = 16;
    // Sorting along a slanted line puts only twins side by side, whatever planes the mesh has.
    let along = |vertex: &Vec3| vertex.dot(Vec3::new(0.531, 0.677, 0.509));
    let mut sorted = vertices.to_vec();
    sorted.sort_unstable_by(|a, b| along(a).total_cmp(&along(b)));
    let mut kept: Vec<Vec3> = Vec::new();
    for vertex in sorted {
        if !kept.iter().rev().take(NEIGHBOURS).any(|it| it.abs_diff_eq(vertex, ROUNDING)) {
            kept.push(vertex);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use acanim_dat_schema::Frame;
    use rstest::rstest;

    use super::*;

    /// The last vertex is the first again, but for rounding, which lifting it by a metre takes away.
    const SEAMED: [Vec3; 4] = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::new(0.0, 1e-9, 0.0)];

    #[rstest]
    #[case(Vec3::ZERO, 1.0, Vertices::Unchanged)]
    #[case(Vec3::Y, 1.0, Vertices::InRestPose)]
    #[case(Vec3::X, 1.0, Vertices::Moved)]
    #[case(Vec3::ZERO, 1.1, Vertices::Reshaped)]
    fn vertices_show_what_was_done_to_them(
        #[case] shift: Vec3,
        #[case] scale: f32,
        #[case] expected: Vertices,
    ) {
        let in_file = [2, 1, 1, 0].map(|index| SEAMED[index] * scale + shift);
        let rest = Placed::of_part(Frame::at(Vec3::Z), Vec3::ONE);
        assert_eq!(compare(&in_file, &SEAMED, rest), expected);
    }
}
