//! The human's textures, as indices into its palette. The front of a part is in the middle of its
//! texture.

use super::brush::{cloud, edge, lerp, line, oval, split, zigzag};
use super::palettes::Ink;

/// The level at which an ink has its own colour.
const OWN: f32 = 0.6;

/// Only the front of the head. The texture's edges are stretched over the rest.
pub(super) fn face(u: f32, v: f32) -> u32 {
    let x = (u - 0.5).abs();
    if x > 0.36 || !(0.3..=0.86).contains(&v) {
        return Ink::Skin.at(OWN);
    }
    let feature = if v < 0.6 { eye(u, v).or_else(|| eyebrow(x, v)) } else { None };
    feature.unwrap_or_else(|| {
        let smile = line(0.785 - 3.2 * x * x, 0.017, v) * edge(0.125, 0.095, x);
        let lip = edge(1.0, 0.4, oval(x, v, [0.0, 0.803, 0.075, 0.022]));
        let cheek = edge(1.0, 0.0, oval(x, v, [0.24, 0.665, 0.12, 0.075]));
        match smile.max(0.4 * lip).max(0.28 * cheek) {
            0.0 => Ink::Skin.at(OWN),
            blush => Ink::Blush.at(blush),
        }
    })
}

fn eye(u: f32, v: f32) -> Option<u32> {
    let x = (u - 0.5).abs();
    let outline = oval(x, v, [0.175, 0.51, 0.085, 0.052]);
    if outline > 1.4 {
        return None;
    }
    let iris = oval(x, v, [0.17, 0.507, 0.053, 0.048]);
    // The light comes from one side, so the two glints aren't mirrored.
    let glint = oval(u, v, [if u < 0.5 { 0.313 } else { 0.653 }, 0.49, 0.016, 0.014]);
    let lashes = line(1.08, 0.3, outline) * lerp(0.2, 1.0, edge(0.525, 0.495, v));
    Some(if outline > 0.95 {
        Ink::Skin.at(OWN * (1.0 - lashes))
    } else if glint < 1.0 || iris > 1.0 {
        Ink::White.at(0.95)
    } else {
        Ink::Eyes.at(edge(0.4, 0.65, iris) * lerp(0.3, 0.7, edge(0.46, 0.55, v)))
    })
}

fn eyebrow(x: f32, v: f32) -> Option<u32> {
    let along = (x - 0.185) / 0.1;
    let thickness = 0.016 * (1.0 - 0.3 * along);
    (along.abs() < 1.0 && (v - 0.395 - 0.018 * along * along).abs() < thickness)
        .then(|| Ink::Hair.at(0.45))
}

pub(super) fn skin(_: f32, v: f32) -> u32 {
    Ink::Skin.at(OWN - 0.02 * v)
}

pub(super) fn hair(u: f32, v: f32) -> u32 {
    Ink::Hair.at(0.57 + 0.08 * cloud(u, v, 32, 2) + 0.08 * line(0.35, 0.16, v) - 0.1 * v * v)
}

/// The level of cloth that hangs in soft folds.
fn folds(u: f32, v: f32, count: u32) -> f32 {
    OWN + 0.045 * cloud(u, v, count, 2) - 0.06 * v * v
}

/// An open collar, and a row of buttons.
pub(super) fn shirt(u: f32, v: f32) -> u32 {
    let x = (u - 0.5).abs();
    let inside = (0.25 - v) * 0.9 - x;
    if inside > 0.0 {
        Ink::Skin.at(0.57)
    } else if inside > -0.055 || v < 0.02 {
        Ink::Trim.at(OWN)
    } else if x < 0.03 && v < 0.8 && zigzag(v * 8.0) > 0.75 {
        Ink::Gold.at(0.7)
    } else {
        Ink::Cloth.at(folds(u, v, 6) - 0.07 * line(0.05, 0.025, x))
    }
}

pub(super) fn sleeve(u: f32, v: f32) -> u32 {
    Ink::Cloth.at(folds(u, v, 8))
}

pub(super) fn trousers(u: f32, v: f32) -> u32 {
    Ink::Trousers.at(folds(u, v, 8))
}

pub(super) fn leather(u: f32, v: f32) -> u32 {
    Ink::Leather
        .at(0.56 + 0.04 * cloud(u, v, 4, 4) + 0.1 * edge(0.2, 0.1, v) - 0.25 * edge(0.85, 0.95, v))
}

pub(super) fn gold(_: f32, v: f32) -> u32 {
    Ink::Gold.at(0.8 - 0.35 * v)
}

pub(super) fn trim(_: f32, v: f32) -> u32 {
    Ink::Trim.at(0.68 - 0.16 * v)
}

/// Two bands that meet on the chest, under a jewel.
pub(super) fn robe(u: f32, v: f32) -> u32 {
    let x = (u - 0.5).abs();
    let jewel = oval(x, v, [0.0, 0.42, 0.09, 0.075]);
    let from_band = (x - ((0.45 - v) * 0.62).max(0.0)).abs();
    if jewel < 0.55 {
        Ink::Eyes.at(0.9 - 0.5 * jewel)
    } else if jewel < 1.0 {
        Ink::Gold.at(0.7)
    } else if from_band < 0.06 {
        Ink::Trim.at(0.68 - 2.0 * from_band)
    } else {
        Ink::Cloth.at(folds(u, v, 6))
    }
}

/// Cloth with a band of diamonds along its lower edge.
pub(super) fn hemmed(u: f32, v: f32) -> u32 {
    if v < 0.78 {
        return Ink::Cloth.at(folds(u, v, 12));
    }
    let diamond = 0.5 * zigzag(u * 8.0) + (v - 0.89).abs() * 7.0;
    Ink::Trim.at(OWN - 0.22 * edge(0.42, 0.3, diamond))
}

/// Quilted cloth with a collar, and a sun on the chest.
pub(super) fn tabard(u: f32, v: f32) -> u32 {
    let sun = (u - 0.5).abs() / 0.24 + (v - 0.46).abs() / 0.22;
    if v < 0.07 || sun < 0.35 || (0.65..1.0).contains(&sun) {
        Ink::Trim.at(0.62)
    } else {
        Ink::Cloth.at(folds(u, v, 6) - 0.06 * edge(0.25, 0.0, zigzag(6.0 * v)))
    }
}

pub(super) fn mail(u: f32, v: f32) -> u32 {
    let (row, down) = split(v * 16.0);
    Ink::Steel.at(0.36 + 0.16 * zigzag(u * 16.0 + 0.25 + 0.5 * row as f32) + 0.08 * (1.0 - down))
}

/// Polished steel, with the light painted on and a gilded rim.
pub(super) fn plate(u: f32, v: f32) -> u32 {
    match v > 0.88 {
        true => Ink::Gold.at(OWN),
        false => Ink::Steel.at(0.6 + 0.2 * line(0.3, 0.3, v) + 0.1 * line(0.5, 0.08, u) - 0.1 * v),
    }
}
