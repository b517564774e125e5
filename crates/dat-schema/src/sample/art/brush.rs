//! Colours, soft edges and noise, for painting. A colour is `0xAARRGGBB`.

/// From `a` at 0 to `b` at 1.
pub(super) fn lerp(a: f32, b: f32, share: f32) -> f32 {
    a + (b - a) * share
}

/// From the colour `a` at 0 to `b` at 1.
pub(super) fn mix(a: u32, b: u32, share: f32) -> u32 {
    // Two channels at a time, each with a byte of room above it.
    const PAIR: u32 = 0x00FF_00FF;
    let of_b = if share < 1.0 { (share * 256.0) as u32 } else { 256 };
    let low = (a & PAIR) * (256 - of_b) + (b & PAIR) * of_b;
    let high = (a >> 8 & PAIR) * (256 - of_b) + (b >> 8 & PAIR) * of_b;
    (low >> 8 & PAIR) | (high & !PAIR)
}

/// A colour in shadow at 0, as it is at 0.6, and in a highlight at 1. Shadows are cool and lights warm.
pub(super) fn tone(colour: u32, level: f32) -> u32 {
    match level < 0.6 {
        true => mix(0x0014_0C1A, colour, level / 0.6),
        false => mix(colour, 0x00FF_F8E8, (level - 0.6) / 0.4),
    }
}

/// A colour with an alpha from 0 to 1.
pub(super) fn with_alpha(colour: u32, alpha: f32) -> u32 {
    colour & 0x00FF_FFFF | u32::from((alpha * 255.0) as u8) << 24
}

/// Rises smoothly from 0 where `x` is `from` to 1 where it is `to`. Either may be the larger.
pub(super) fn edge(from: f32, to: f32, x: f32) -> f32 {
    match (x - from) / (to - from) {
        ..=0.0 => 0.0,
        1.0.. => 1.0,
        share => share * share * (3.0 - 2.0 * share),
    }
}

/// 1 where `x` is `middle`, and 0 from `reach` away.
pub(super) fn line(middle: f32, reach: f32, x: f32) -> f32 {
    edge(reach, 0.0, (x - middle).abs())
}

/// How far a point is from an ellipse's centre, where 1 is on its outline.
pub(super) fn oval(x: f32, y: f32, [centre_x, centre_y, half_width, half_height]: [f32; 4]) -> f32 {
    let (x, y) = ((x - centre_x) / half_width, (y - centre_y) / half_height);
    (x * x + y * y).sqrt()
}

/// Splits a number that isn't negative into its whole part and its fraction.
pub(super) fn split(x: f32) -> (u32, f32) {
    (x as u32, x - (x as u32) as f32)
}

/// Goes from 0 up to 1 and back, once for each whole number that `x` passes.
pub(super) fn zigzag(x: f32) -> f32 {
    1.0 - (2.0 * split(x).1 - 1.0).abs()
}

/// A number from −1 to 1 that seems to have nothing to do with those of the neighbouring cells.
pub(super) fn chance(column: u32, row: u32) -> f32 {
    let mixed = (column ^ row << 16 ^ 0x5BD1).wrapping_mul(0x9E37_79B1);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B);
    ((mixed ^ mixed >> 13).wrapping_mul(0xC2B2_AE35) >> 16) as f32 / 32_768.0 - 1.0
}

/// Smooth noise from −1 to 1, with this many bumps across and down. It tiles.
pub(super) fn cloud(u: f32, v: f32, columns: u32, rows: u32) -> f32 {
    let ((left, across), (top, down)) = (split(u * columns as f32), split(v * rows as f32));
    let (right, bottom) = ((left + 1) % columns, (top + 1) % rows);
    let upper = lerp(chance(left, top), chance(right, top), across);
    lerp(upper, lerp(chance(left, bottom), chance(right, bottom), across), down)
}
