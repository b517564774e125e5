//! Levels of detail, and meshes that turn towards the eye.

use std::sync::Arc;

use acanim_dat_schema::records::DegradeLevel;
use glam::{Mat3, Mat4, Vec3};

use crate::Shape;

/// Within this many metres everything has its full detail. A record's distances count from here.
const FULL_DETAIL: f32 = 50.0;

/// How a part is turned for drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "billboard")]
pub enum Facing {
    /// It is drawn as it is posed.
    #[default]
    Posed,
    /// Its +y points away from the eye, and it doesn't roll.
    Eye,
    /// It spins about its own x axis, until its +z points away from the eye as nearly as it can.
    AboutX,
    /// The same about its y axis, for its +x.
    AboutY,
    /// The same about its z axis, for its +y.
    AboutZ,
}

impl Facing {
    pub(crate) fn of_mode(mode: i32) -> Self {
        match mode {
            2 => Self::Eye,
            3 => Self::AboutX,
            4 => Self::AboutY,
            5 => Self::AboutZ,
            _ => Self::Posed,
        }
    }

    /// A part's matrix, turned for an eye that looks at it along `sight`. Its place and its size stay.
    #[inline]
    pub fn turn(self, matrix: Mat4, sight: Vec3) -> Mat4 {
        let posed = [0, 1, 2].map(|axis| matrix.col(axis).truncate());
        let turned = match self {
            Self::Posed => None,
            Self::Eye => towards(sight),
            Self::AboutX => spun(posed, 0, sight),
            Self::AboutY => spun(posed, 1, sight),
            Self::AboutZ => spun(posed, 2, sight),
        };
        turned.map_or(matrix, |turned| {
            let [x, y, z] = [0, 1, 2].map(|at| (turned.col(at) * posed[at].length()).extend(0.0));
            Mat4::from_cols(x, y, z, matrix.w_axis)
        })
    }
}

#[inline]
fn towards(sight: Vec3) -> Option<Mat3> {
    let y = sight.try_normalize()?;
    let x = y.cross(Vec3::Z).normalize_or(Vec3::X);
    Some(Mat3::from_cols(x, y, x.cross(y)))
}

/// Keeps one axis, and points another along the sight: z if x is kept, x if y is, and y if z is.
#[inline]
fn spun(posed: [Vec3; 3], kept: usize, sight: Vec3) -> Option<Mat3> {
    let axis = posed[kept].try_normalize()?;
    let away = sight.reject_from_normalized(axis).try_normalize()?;
    let mut axes = [axis, away.cross(axis), away];
    axes.rotate_right(kept);
    Some(Mat3::from_cols(axes[0], axes[1], axes[2]))
}

/// What a part is drawn as, out to some distance.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// It is used nearer than this many metres, at a scale of 1. The last level's is infinite.
    pub within: f32,
    /// How it is turned.
    pub facing: Facing,
    /// `None` if nothing is drawn.
    pub shape: Option<Arc<Shape>>,
}

/// The levels of a record that can ever be chosen, each with the distance out to which it is.
pub(crate) fn usable(
    levels: &[DegradeLevel],
    quality: f32,
) -> impl Iterator<Item = (&DegradeLevel, f32)> {
    let mut furthest = 0.0;
    levels.iter().enumerate().filter_map(move |(index, level)| {
        let end = if quality < 0.0 { level.min } else { level.max };
        let ideal = match quality.abs().min(1.0) {
            _ if index + 1 == levels.len() => f32::INFINITY,
            0.0 => level.ideal,
            share => level.ideal + (end - level.ideal) * share,
        };
        if ideal > furthest {
            furthest = ideal;
            return Some((level, ideal + FULL_DETAIL));
        }
        // A low quality may leave the first level no distance at all, but the local player still uses it.
        (index == 0 && level.ideal > 0.0).then_some((level, 0.0))
    })
}
