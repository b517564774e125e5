//! The shapes of the human's parts.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::brush::{edge, lerp, line, zigzag};
use super::materials::Material as M;
use super::mesh::{Mesh, UNTURNED, round};
use crate::sample::HUMAN;
use crate::sample::shapes::mesh_id;
use crate::sample::skeleton::{Limb, bones};
use crate::{GfxObjId, RecordSet};

/// How many sides a round shape has nearby, and further off.
pub(super) const FINE: usize = 12;
const COARSE: usize = 6;

/// Adds each part's meshes, and returns the ids that the Setup names. Those are boxes, which show only
/// from far away: as in the game, the degrade records have finer meshes.
pub(in crate::sample) fn add_human_meshes(records: &mut RecordSet) -> Vec<GfxObjId> {
    let (bones, mut materials) = (bones(), Vec::new());
    for (part, bone) in bones.iter().enumerate() {
        // The right side shares the left's finer meshes.
        let first = bones.iter().position(|other| other.limb == bone.limb).unwrap_or(part);
        let [fine, coarse] = [0xF000, 0xF080].map(|bits| GfxObjId(mesh_id(HUMAN, first).0 | bits));
        let material = materials.get(first).copied().unwrap_or_else(|| {
            let (near, far) = shape(bone.limb, FINE).zip(shape(bone.limb, COARSE))?;
            let material = near.first_material();
            records.extend([near.into_record(fine), far.into_record(coarse)]);
            Some(material)
        });
        materials.push(material);
        let id = mesh_id(HUMAN, part);
        let levels: &[_] = match material {
            Some(_) => &[(fine, UNTURNED, 5.0), (coarse, UNTURNED, 40.0), (id, UNTURNED, 1000.0)],
            // No distance is below 0, so a marker is never drawn.
            None => &[(id, UNTURNED, 0.0)],
        };
        let named = Mesh::of_corners(material.unwrap_or(M::Skin), bone.shape.corners());
        named.add_with_levels(records, id, levels);
    }
    (0..bones.len()).map(|part| mesh_id(HUMAN, part)).collect()
}

/// A part's mesh, or `None` for a marker.
fn shape(limb: Limb, sides: usize) -> Option<Mesh> {
    let small = sides * 2 / 3;
    let lathed = |material, rings: &[[f32; 2]]| Mesh::lathed(material, sides, rings);
    Some(match limb {
        Limb::Hips => Mesh::turned(M::Trousers, sides, HIPS),
        Limb::Thigh => {
            lathed(M::Trousers, &[[0.07, 0.03], [0.0, 0.078], [-0.13, 0.084], [-0.43, 0.06]])
        }
        Limb::Shin => {
            lathed(M::Trousers, &[[0.0, 0.06], [-0.13, 0.06]]).with(lathed(M::Leather, BOOT))
        }
        Limb::Foot => Mesh::turned(M::Leather, sides, FOOT),
        Limb::Toes => Mesh::turned(M::Leather, small, TOES),
        // The texture is the front third, and its edges are stretched over the rest.
        Limb::Chest => {
            Mesh::turned(M::Shirt, sides, CHEST).mapped(|_, uv| uv.with_x(3.0 * uv.x - 1.0))
        }
        Limb::Arm => {
            lathed(M::Sleeve, &[[0.0, 0.058], [-0.12, 0.058], [-0.29, 0.048], [-0.335, 0.0]])
        }
        Limb::Forearm => {
            lathed(M::Sleeve, &[[0.04, 0.0], [0.0, 0.047], [-0.1, 0.049], [-0.21, 0.037]])
        }
        Limb::Hand => Mesh::turned(M::Skin, small, HAND),
        Limb::Head => head(sides + sides / 3),
        Limb::Neck => Mesh::lathed(M::Skin, small, &[[0.54, 0.044], [0.44, 0.05]]),
        Limb::Hair => hair(2 * sides),
        Limb::Nose => Mesh::ball(M::Skin, small, [0.0, 0.118, 0.092], [0.015, 0.016, 0.018]),
        Limb::Belt => belt(sides).with(Mesh::turned(M::Sleeve, sides, SHIRT_TAIL).two_sided()),
        Limb::Buckle => Mesh::cuboid(M::Gold, [0.0, 0.12, 0.09], [0.055, 0.016, 0.055], None),
        Limb::Ear(sign) => Mesh::ball(
            M::Skin,
            small,
            [0.104 * f32::from(sign), 0.005, 0.11],
            [0.013, 0.018, 0.028],
        ),
        Limb::Shoulder => Mesh::ball(M::Sleeve, sides, [0.0, 0.0, -0.004], [0.061, 0.061, 0.052]),
        Limb::Cuff => {
            lathed(M::Trim, &[[-0.19, 0.038], [-0.195, 0.046], [-0.245, 0.044], [-0.25, 0.0]])
        }
        Limb::Thumb => Mesh::ball(M::Skin, small, [0.0, 0.044, -0.048], [0.015, 0.016, 0.032]),
        Limb::Knee => Mesh::ball(M::Trousers, small, [0.0; 3], [0.064; 3]),
        Limb::Eye => return None,
    })
}

const HIPS: &[[f32; 4]] = &[
    [0.1, 0.15, 0.1, 0.0],
    [0.0, 0.165, 0.112, 0.0],
    [-0.07, 0.13, 0.09, 0.0],
    [-0.11, 0.0, 0.0, 0.0],
];

const SHIRT_TAIL: &[[f32; 4]] =
    &[[0.07, 0.16, 0.112, 0.0], [0.0, 0.186, 0.128, 0.0], [-0.07, 0.2, 0.138, 0.0]];

const BOOT: &[[f32; 2]] =
    &[[-0.11, 0.04], [-0.11, 0.071], [-0.18, 0.068], [-0.18, 0.06], [-0.35, 0.048], [-0.42, 0.048]];

const FOOT: &[[f32; 4]] = &[
    [0.04, 0.044, 0.046, 0.0],
    [-0.005, 0.052, 0.068, 0.008],
    [-0.035, 0.054, 0.102, 0.04],
    [-0.08, 0.055, 0.11, 0.042],
    [-0.08, 0.0, 0.0, 0.042],
];

const TOES: &[[f32; 4]] = &[
    [0.03, 0.0, 0.0, -0.01],
    [0.02, 0.04, 0.052, -0.003],
    [-0.025, 0.052, 0.068, 0.0],
    [-0.025, 0.0, 0.0, 0.0],
];

const CHEST: &[[f32; 4]] = &[
    [0.475, 0.04, 0.04, 0.0],
    [0.452, 0.13, 0.076, 0.0],
    [0.425, 0.225, 0.092, 0.0],
    [0.375, 0.226, 0.11, 0.0],
    [0.29, 0.195, 0.124, 0.006],
    [0.15, 0.168, 0.116, 0.004],
    [0.03, 0.156, 0.108, 0.0],
    [-0.04, 0.14, 0.095, 0.0],
];

const HAND: &[[f32; 4]] = &[
    [0.03, 0.026, 0.028, 0.0],
    [-0.01, 0.024, 0.029, 0.0],
    [-0.055, 0.027, 0.043, 0.0],
    [-0.105, 0.022, 0.037, 0.0],
    [-0.13, 0.0, 0.0, 0.0],
];

pub(super) fn belt(sides: usize) -> Mesh {
    let rings = [[0.125, 0.15, 0.1, 0.0], [0.115, 0.167, 0.118, 0.0], [0.06, 0.17, 0.12, 0.0]];
    Mesh::turned(M::Leather, sides, &rings)
}

fn head(sides: usize) -> Mesh {
    let rings = [
        [0.255, 0.0, 0.0, 0.005],
        [0.235, 0.06, 0.066, 0.005],
        [0.19, 0.096, 0.104, 0.006],
        [0.135, 0.104, 0.112, 0.008],
        [0.08, 0.1, 0.107, 0.012],
        [0.035, 0.08, 0.088, 0.022],
        [0.005, 0.046, 0.054, 0.038],
        [-0.005, 0.0, 0.0, 0.045],
    ];
    // The texture lies flat on the front half, so that all of its pixels go to the face.
    Mesh::turned(M::Face, sides, &rings).mapped(|at, uv| match uv.x {
        0.25..=0.75 => Vec2::new(0.5 - at.x / 0.24, uv.y),
        _ => Vec2::new(if uv.x < 0.5 { 0.0 } else { 1.0 }, uv.y),
    })
}

/// A cap that is long at the back, with a fringe that is swept to one side.
pub(super) fn hair(sides: usize) -> Mesh {
    const ROWS: usize = 5;
    let cap = Mesh::sheet(M::Hair, [sides, ROWS], |u, row| {
        // How far down it reaches, where 0.5 is level with the middle of the head.
        let from_front = (u - 0.5).abs();
        let fringe = 0.45 - 0.09 * line(0.58, 0.12, u);
        let reach =
            lerp(fringe, 0.56, edge(0.12, 0.2, from_front)) + 0.17 * edge(0.26, 0.36, from_front);
        let locks = 0.04 * zigzag(u * sides as f32 / 2.0);
        let v = row as f32 / ROWS as f32;
        let (out, up) = libm::sincosf(PI * v * (reach + locks - 0.02));
        let around = round(u) * out;
        (Vec3::new(0.122 * around.x, 0.006 + 0.134 * around.y, 0.158 + 0.128 * up), v)
    });
    cap.two_sided()
}
