//! The meshes of the things, part by part.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::{Vec2, Vec3};

use super::materials::Material as M;
use super::mesh::{FACING, Mesh};
use crate::{GfxObjId, RecordSet};

/// The height of the middle of the torch's flame.
pub(in crate::sample) const FLAME_HEIGHT: f32 = 1.875;

fn stone(centre: [f32; 3], size: [f32; 3]) -> Mesh {
    Mesh::cuboid(M::Stone, centre, size, Some(1.05))
}

/// Lays a shape that was made upright along the y axis, with its top forward.
fn laid(mesh: Mesh) -> Mesh {
    mesh.rotated(Vec3::X, -FRAC_PI_2)
}

/// The leaf, the handle, two posts and the lintel.
pub(in crate::sample) fn door() -> Vec<Mesh> {
    let knob = |y| Mesh::ball(M::Gold, 8, [0.88, y, 1.0], [0.04, 0.035, 0.04]);
    vec![
        Mesh::cuboid(M::Door, [0.5, 0.0, 1.05], [1.0, 0.06, 2.1], None),
        knob(-0.06).with(knob(0.06)),
        stone([-0.63, 0.0, 1.05], [0.25, 0.26, 2.1]),
        stone([0.63, 0.0, 1.05], [0.25, 0.26, 2.1]),
        stone([0.0, 0.0, 2.22], [1.66, 0.32, 0.25]),
    ]
}

/// The tower, the cap, the hub and four sails.
pub(in crate::sample) fn windmill() -> Vec<Mesh> {
    let window = |angle, height: f32| {
        let out = 1.24 - 0.095 * (height - 1.0) - 0.03;
        Mesh::cuboid(M::Wood, [0.0, out, height], [0.42, 0.14, 0.56], None)
            .with(Mesh::cuboid(M::Iron, [0.0, out, height], [0.3, 0.16, 0.44], None))
            .rotated(Vec3::Z, angle)
    };
    let tower = Mesh::lathed(M::Plaster, 16, &[[4.1, 0.95], [1.0, 1.22]])
        .tiled(3.0, 1.0)
        .with(Mesh::lathed(M::Stone, 16, &[[1.05, 1.2], [1.0, 1.28], [0.0, 1.38]]).tiled(8.0, 1.0))
        .with(Mesh::cuboid(M::Door, [0.0, 1.25, 0.75], [0.75, 0.3, 1.5], None));
    let tower = [(0.0, 2.7), (FRAC_PI_2, 2.0), (-FRAC_PI_2, 2.0), (PI, 3.1)]
        .into_iter()
        .fold(tower, |tower, (angle, height)| tower.with(window(angle, height)));
    let cap = Mesh::lathed(M::Shingles, 16, &[[5.9, 0.0], [5.3, 0.62], [4.6, 1.0], [4.0, 1.16]])
        .tiled(12.0, 4.0)
        .two_sided()
        .with(Mesh::ball(M::Gold, 8, [0.0, 0.0, 5.95], [0.1; 3]));
    let hub = laid(Mesh::lathed(M::Wood, 8, &[[0.26, 0.0], [0.16, 0.18], [-0.6, 0.16]]));
    let sail = Mesh::flat(M::Sail, Vec3::new(0.36, 0.0, 1.8), Vec3::X * 0.36, Vec3::Z * 1.2)
        .two_sided()
        .with(Mesh::cuboid(M::Wood, [0.0, 0.02, 1.52], [0.09, 0.08, 3.04], None));
    [tower, cap, hub].into_iter().chain(vec![sail; 4]).collect()
}

/// The blade, the guard and the grip.
pub(in crate::sample) fn sword() -> Vec<Mesh> {
    let blade = [[0.9, 0.0, 0.0, 0.0], [0.8, 0.006, 0.027, 0.0], [0.1, 0.009, 0.035, 0.0]];
    let guard = [
        [0.115, 0.0],
        [0.1, 0.02],
        [0.08, 0.012],
        [0.0, 0.022],
        [-0.08, 0.012],
        [-0.1, 0.02],
        [-0.115, 0.0],
    ];
    vec![
        laid(Mesh::turned(M::Blade, 4, &blade)),
        Mesh::lathed(M::Gold, 6, &guard).moved([0.0, 0.09, 0.0]),
        laid(Mesh::lathed(M::Leather, 6, &[[0.08, 0.016], [-0.07, 0.018]])).with(Mesh::ball(
            M::Gold,
            6,
            [0.0, -0.085, 0.0],
            [0.026; 3],
        )),
    ]
}

/// The shaft, the head and the feathers.
pub(in crate::sample) fn arrow() -> Vec<Mesh> {
    let head = [[0.41, 0.0, 0.0, 0.0], [0.35, 0.005, 0.02, 0.0], [0.335, 0.0, 0.0, 0.0]];
    let vanes = |angle| {
        Mesh::flat(M::Feather, Vec3::Y * -0.28, Vec3::X * 0.035, Vec3::Y * 0.07)
            .two_sided()
            .rotated(Vec3::Y, angle)
    };
    vec![
        laid(Mesh::lathed(M::Wood, 6, &[[0.35, 0.007], [-0.35, 0.007], [-0.35, 0.0]])),
        laid(Mesh::turned(M::Blade, 4, &head)),
        vanes(FRAC_PI_4).with(vanes(-FRAC_PI_4)),
    ]
}

/// A post on a stone foot, with an iron bowl.
pub(in crate::sample) fn torch_post() -> Mesh {
    let bowl =
        [[1.68, 0.0], [1.74, 0.12], [1.74, 0.135], [1.64, 0.1], [1.56, 0.045], [1.46, 0.042]];
    Mesh::lathed(M::Wood, 8, &[[1.5, 0.036], [0.1, 0.048]])
        .with(Mesh::lathed(M::Iron, 10, &bowl))
        .with(stone([0.0, 0.0, 0.1], [0.28, 0.28, 0.2]))
}

/// Adds a square that faces the viewer, and reaches this far across and up from its origin.
pub(super) fn add_billboard(records: &mut RecordSet, id: GfxObjId, material: M, reach: [f32; 2]) {
    Mesh::flat(material, Vec3::ZERO, Vec3::X * reach[0], Vec3::Z * reach[1])
        .two_sided()
        .add_with_levels(records, id, &[(id, FACING, 100.0)]);
}

/// Adds the halo around the torch's flame.
pub(in crate::sample) fn add_halo(records: &mut RecordSet, id: GfxObjId) {
    add_billboard(records, id, M::Glow, [0.7; 2]);
}

/// The stone, and the water.
pub(in crate::sample) fn fountain() -> Vec<Mesh> {
    let basin = [[0.1, 0.98], [0.42, 0.98], [0.42, 0.98], [0.42, 1.16], [0.42, 1.16], [0.0, 1.2]];
    let stem = [
        [1.42, 0.0],
        [1.38, 0.06],
        [1.12, 0.07],
        [1.2, 0.46],
        [1.14, 0.48],
        [0.98, 0.16],
        [0.6, 0.11],
        [0.2, 0.24],
    ];
    let fall = [[1.22, 0.05], [1.215, 0.47], [1.12, 0.56], [0.8, 0.64], [0.32, 0.68]];
    let around =
        |at: Vec3, uv: Vec2| Vec2::new(uv.x, at.z - 0.9 * (at.truncate().length() - 1.2).abs());
    let floor = Mesh::lathed(M::Iron, 16, &[[0.12, 0.0], [0.12, 1.0]]);
    vec![
        Mesh::lathed(M::Stone, 16, &basin)
            .mapped(around)
            .tiled(7.0, 1.2)
            .with(Mesh::lathed(M::Plaster, 12, &stem))
            .with(floor),
        Mesh::lathed(M::Water, 16, &[[0.32, 0.0], [0.32, 0.99]])
            .tiled(2.0, 3.0)
            .with(Mesh::lathed(M::Water, 16, &fall).tiled(3.0, 1.0)),
    ]
}

/// Cobbles with a kerb, in a lawn. It is just above 0, so that it shows over a host's own floor.
pub(in crate::sample) fn paving() -> Vec<Mesh> {
    let ring =
        |material, inner, outer| Mesh::lathed(material, 48, &[[0.004, inner], [0.004, outer]]);
    let from_above =
        |mesh: Mesh, tile: f32| mesh.mapped(|at, _| at.truncate()).tiled(1.0 / tile, 1.0 / tile);
    vec![
        from_above(ring(M::Cobbles, 0.0, 10.0), 1.4)
            .with(ring(M::Stone, 10.0, 10.5).tiled(48.0, 0.5))
            .with(from_above(ring(M::Grass, 10.5, 20.0), 4.0)),
    ]
}
