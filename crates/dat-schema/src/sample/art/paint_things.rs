//! The textures of things and of particles, as colours.

use super::brush::{chance, cloud, edge, lerp, line, mix, oval, split, tone, with_alpha, zigzag};

const OAK: u32 = 0xA06C3C;
const IRON: u32 = 0x4A4E5A;

pub(super) fn wood(u: f32, v: f32) -> u32 {
    tone(OAK, 0.5 + 0.08 * cloud(u, v, 8, 2))
}

/// Planks, and two iron straps with rivets.
pub(super) fn door(u: f32, v: f32) -> u32 {
    let from_strap = ((v - 0.5).abs() - 0.29).abs();
    if from_strap < 0.025 {
        return tone(
            IRON,
            0.55 + 0.25 * edge(0.6, 0.9, zigzag(u * 4.0)) * edge(0.02, 0.0, from_strap),
        );
    }
    let (plank, across) = split(u * 4.0);
    let gap = edge(0.2, 0.0, across);
    tone(OAK, 0.58 + 0.05 * chance(plank, 3) + 0.06 * cloud(u, v, 32, 4) - 0.3 * gap)
}

/// Blocks in rows, each row half a block along from the last. Returns a number for the block, and how
/// far into it the point is across and down.
fn blocks(u: f32, v: f32, columns: u32, rows: u32) -> (f32, f32, f32) {
    let (row, down) = split(v * rows as f32);
    let (column, across) = split(u * columns as f32 + 0.5 * row as f32);
    (chance(column % columns, row), across, down)
}

pub(super) fn stone(u: f32, v: f32) -> u32 {
    let (block, across, down) = blocks(u, v, 2, 4);
    let joint = edge(0.1, 0.03, across).max(edge(0.2, 0.06, down));
    tone(0xB4AC9E, 0.6 + 0.07 * block + 0.03 * cloud(u, v, 8, 8) - 0.2 * joint)
}

pub(super) fn plaster(u: f32, v: f32) -> u32 {
    tone(0xEEE2C8, 0.6 + 0.025 * cloud(u, v, 8, 8) - 0.08 * edge(0.2, 0.0, v))
}

pub(super) fn shingles(u: f32, v: f32) -> u32 {
    let (shingle, across, down) = blocks(u, v, 2, 2);
    tone(0xC0583C, 0.46 + 0.04 * shingle + 0.18 * down - 0.12 * edge(0.2, 0.0, across))
}

/// Canvas on one half of a lattice, and gaps in the other.
pub(super) fn sail(u: f32, v: f32) -> u32 {
    let is_lath = zigzag(u * 3.0) < 0.2 || zigzag(v * 8.0) < 0.2;
    match (is_lath, u < 0.67) {
        (true, _) => with_alpha(tone(OAK, 0.55), 1.0),
        (false, true) => with_alpha(tone(0xF6EEDC, 0.56 + 0.06 * zigzag(v * 8.0)), 1.0),
        (false, false) => with_alpha(OAK, 0.0),
    }
}

pub(super) fn iron(u: f32, v: f32) -> u32 {
    tone(IRON, 0.55 + 0.06 * cloud(u, v, 4, 4))
}

/// Around a blade of four faces: bright at its two edges.
pub(super) fn blade(u: f32, v: f32) -> u32 {
    tone(0xB8C4D4, 0.92 - 0.34 * zigzag(u * 2.0) - 0.08 * v)
}

/// A vane on each side of the shaft, which runs down the middle.
pub(super) fn feather(u: f32, v: f32) -> u32 {
    let out = 2.0 * (u - 0.5).abs();
    let colour = if zigzag(2.0 * v - 0.6 * out + 1.0) > 0.5 { 0xD8443A } else { 0xF6EEDC };
    with_alpha(colour, if out < 1.6 * v && v < 0.75 + 0.25 * out { 1.0 } else { 0.0 })
}

pub(super) fn cobbles(u: f32, v: f32) -> u32 {
    let (cobble, across, down) = blocks(u, v, 4, 4);
    let (x, y) = (1.0 - zigzag(across), 1.0 - zigzag(down));
    let joint = edge(0.45, 1.0, x * x * x * x + y * y * y * y);
    tone(mix(0xA39C96, 0xB8A68C, zigzag(7.0 + 7.0 * cobble)), 0.58 + 0.04 * cobble - 0.14 * joint)
}

pub(super) fn grass(u: f32, v: f32) -> u32 {
    mix(0x568A44, 0x74A04E, 0.5 + 0.3 * cloud(u, v, 4, 4) + 0.2 * cloud(u, v, 16, 16))
}

/// Streaks that run down it. It tiles, so that it can scroll.
pub(super) fn water(u: f32, v: f32) -> u32 {
    let foam = edge(0.0, 0.9, cloud(u, v, 16, 4));
    with_alpha(mix(0x3E9AD0, 0xE8FAFF, foam), lerp(0.62, 0.9, foam))
}

/// How far a point is from the middle, where 1 is at the edges.
fn radius(u: f32, v: f32) -> f32 {
    oval(u, v, [0.5; 4])
}

pub(super) fn droplet(u: f32, v: f32) -> u32 {
    with_alpha(0xCDEEFF, edge(0.9, 0.4, radius(u, v)))
}

pub(super) fn smoke(u: f32, v: f32) -> u32 {
    with_alpha(0x77727A, edge(0.95, 0.1, radius(u, v)) * (0.75 + 0.25 * cloud(u, v, 4, 4)))
}

/// A drop with its point upwards, which is hottest low down.
pub(super) fn flame(u: f32, v: f32) -> u32 {
    let heat =
        1.0 - oval(u, v, [0.5, 0.68, 0.1 + 0.5 * v.min(0.7), if v < 0.68 { 0.66 } else { 0.3 }]);
    let colour = mix(mix(0xF04810, 0xFFA820, 2.4 * heat), 0xFFF4B8, edge(0.4, 0.85, heat));
    with_alpha(colour, edge(0.0, 0.35, heat))
}

pub(super) fn glow(u: f32, v: f32) -> u32 {
    let near = edge(1.0, 0.0, radius(u, v));
    with_alpha(0xFF9838, 0.6 * near * near)
}

/// Four rays and a halo.
pub(super) fn star(u: f32, v: f32) -> u32 {
    let (x, y) = (2.0 * (u - 0.5).abs(), 2.0 * (v - 0.5).abs());
    let rays = edge(1.15, 0.55, x.sqrt() + y.sqrt());
    let halo = 0.4 * edge(0.7, 0.0, radius(u, v));
    with_alpha(mix(0x4890FF, 0xF0FAFF, rays), rays.max(halo))
}

/// A strip of eight made-up letters between two lines, for bending into a ring.
pub(super) fn runes(u: f32, v: f32) -> u32 {
    let (letter, across) = split(u * 8.0);
    let (x, y) = ((across - 0.5) * 3.4, (v - 0.5) * 4.4);
    let branch = |seed| line(0.7 * chance(letter, seed) + x * chance(letter, seed + 2), 0.3, y);
    let strokes = line(0.6 * chance(letter, 0), 0.35, x).max(branch(1)).max(branch(2));
    let ink = strokes * edge(1.1, 0.9, x.abs().max(y.abs()));
    let ink = ink.max(line(0.37, 0.06, (v - 0.5).abs()));
    with_alpha(mix(0x3878FF, 0xB8F0FF, ink), ink.max(0.3 * edge(0.5, 0.35, (v - 0.5).abs())))
}

/// The air behind a blade, which is on the left with its tip at the top.
pub(super) fn streak(u: f32, v: f32) -> u32 {
    let along = edge(0.0, 0.08, v) * (0.55 * edge(1.0, 0.0, v) + 0.45 * edge(0.3, 0.08, v));
    let behind = edge(0.0, 0.3, u) * edge(1.0, 0.3, u);
    with_alpha(mix(0xE8F6FF, 0x3C86FF, 2.5 * v), 0.65 * along * behind)
}
