//! How the human stands and moves. A cycle takes its phase, and an action its progress, from 0 to
//! 1.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use libm::{cosf, sinf};

use super::shapes::ease;
use super::skeleton::{CHEST, HEAD, HIPS, LEFT, Posture, RIGHT, Side};

// `powi` may round differently from one platform to the next.
fn squared(value: f32) -> f32 {
    value * value
}

fn cubed(value: f32) -> f32 {
    value * squared(value)
}

/// Each side with its angle in a gait. The left leg is furthest forward a quarter of the way
/// through.
fn sides(phase: f32) -> [(&'static Side, f32); 2] {
    [(&LEFT, phase * TAU), (&RIGHT, phase * TAU + PI)]
}

/// Eases through postures, each of which is reached at its own progress.
fn through(keys: &[(f32, Posture)], progress: f32) -> Posture {
    keys.array_windows().fold(Posture::default(), |posture, &[(start, from), (end, to)]| {
        if progress < start {
            posture
        } else {
            from.lerp(to, ease(((progress - start) / (end - start)).min(1.0)))
        }
    })
}

pub(super) fn stand(phase: f32) -> Posture {
    let breath = sinf(phase * TAU);
    let body = Posture::default().lean(CHEST, -0.015 * breath, 0.0).lean(HEAD, 0.015 * breath, 0.0);
    [&LEFT, &RIGHT].iter().fold(body, |body, side| {
        body.leg(side, 0.03, 0.03, 0.06).arm(side, -0.03, 0.09 + 0.01 * breath, 0.2)
    })
}

/// Standing with the knees bent and the sword arm raised.
pub(super) fn guard(phase: f32) -> Posture {
    let sway = 0.03 * sinf(phase * TAU);
    Posture::default()
        .lean(CHEST, 0.12, 0.2)
        .lean(HEAD, -0.1, -0.2)
        .leg(&LEFT, -0.1 + sway, 0.12, 0.3 + 2.0 * sway)
        .leg(&RIGHT, 0.45 + sway, 0.12, 0.5 + 2.0 * sway)
        .arm(&LEFT, 0.1, 0.3, 1.2)
        .arm(&RIGHT, 0.45, 0.2, 1.0 + sway)
}

pub(super) fn walk(phase: f32) -> Posture {
    let twist = 0.1 * sinf(phase * TAU);
    let body = Posture::default()
        .lean(HIPS, 0.0, -twist)
        .lean(CHEST, 0.05, 2.0 * twist)
        .lean(HEAD, -0.03, -twist);
    sides(phase).into_iter().fold(body, |body, (side, angle)| {
        let knee = 0.08 + 0.95 * squared(cosf(angle + 0.5).max(0.0));
        let heel_off = 0.7 * cubed((-sinf(angle - 0.6)).max(0.0));
        body.leg(side, 0.1 + 0.4 * sinf(angle) + 0.12 * cosf(angle).max(0.0), 0.02, knee)
            .toes_up(side, 0.25 * cubed(sinf(angle).max(0.0)) - heel_off)
            .arm(side, -0.4 * sinf(angle) - 0.05, 0.08, 0.35 - 0.2 * sinf(angle))
    })
}

pub(super) fn run(phase: f32) -> Posture {
    let stride = sinf(phase * TAU);
    let body =
        Posture::default().lean(CHEST, 0.25, 0.22 * stride).lean(HEAD, -0.18, -0.22 * stride);
    sides(phase).into_iter().fold(body.lifted(0.11 * stride * stride), |body, (side, angle)| {
        let knee = 0.35 + 1.5 * squared(0.5 + 0.5 * cosf(angle + 0.35));
        body.leg(side, 0.25 + 0.7 * sinf(angle), 0.02, knee)
            .toes_up(side, -1.3 * squared(0.5 + 0.5 * cosf(angle + 0.9)))
            .arm(side, -0.75 * sinf(angle) - 0.1, 0.12, 1.5 - 0.2 * sinf(angle))
    })
}

/// Marching on the spot, on top of `base`.
pub(super) fn turn(base: Posture, phase: f32) -> Posture {
    sides(phase).into_iter().fold(base, |body, (side, angle)| {
        let raise = sinf(angle).max(0.0);
        body.leg(side, 0.35 * raise, 0.0, 0.7 * raise)
    })
}

/// Opening and closing the legs, on top of `base`.
pub(super) fn sidestep(base: Posture, phase: f32) -> Posture {
    let open = 0.5 - 0.5 * cosf(phase * TAU);
    [&LEFT, &RIGHT]
        .iter()
        .fold(turn(base, phase + 0.5), |body, side| body.leg(side, 0.0, 0.25 * open, 0.0))
}

/// On the ground, with the knees drawn up and the hands on them.
pub(super) fn sit(phase: f32) -> Posture {
    let body =
        Posture::default().lean(HIPS, -0.3, 0.0).lean(CHEST, 0.42 - 0.02 * sinf(phase * TAU), 0.0);
    [&LEFT, &RIGHT].iter().fold(body, |body, side| {
        body.leg(side, 1.82, 0.1, 1.33).toes_up(side, -0.3).arm(side, 0.85, -0.05, 0.55)
    })
}

pub(super) fn sit_down(progress: f32) -> Posture {
    let body = Posture::default().lean(CHEST, 0.6, 0.0).lean(HEAD, -0.3, 0.0);
    let squat = [&LEFT, &RIGHT]
        .iter()
        .fold(body, |body, side| body.leg(side, 1.5, 0.1, 2.1).arm(side, 1.2, 0.1, 0.4));
    through(&[(0.0, stand(0.0)), (0.55, squat), (1.0, sit(0.0))], progress)
}

pub(super) fn fall(phase: f32) -> Posture {
    sides(phase).into_iter().fold(
        Posture::default().lean(HEAD, 0.3, 0.0).lifted(0.1),
        |body, (side, angle)| {
            body.leg(side, 0.45 + 0.25 * sinf(angle), 0.12, 0.9).toes_up(side, -0.7).arm(
                side,
                0.2 * sinf(angle),
                1.7,
                0.4,
            )
        },
    )
}

/// Flat on its back.
pub(super) fn dead(_: f32) -> Posture {
    let body = Posture::default().lean(HIPS, -FRAC_PI_2, 0.0).lean(HEAD, 0.0, 0.6);
    body.leg(&LEFT, 0.0, 0.15, 0.0)
        .leg(&RIGHT, 0.2, 0.2, 0.45)
        .arm(&LEFT, 0.0, 0.5, 0.0)
        .arm(&RIGHT, 0.0, 1.0, 0.1)
}

pub(super) fn wave(progress: f32) -> Posture {
    let flap = 0.45 * sinf(progress * 3.5 * TAU);
    let raised = stand(0.0).arm(&RIGHT, 0.3, 1.6, 0.0).turn(RIGHT.forearm, [0.0, -1.2 + flap, 0.0]);
    through(&[(0.0, stand(0.0)), (0.2, raised), (0.8, raised), (1.0, stand(0.0))], progress)
}

/// A cut from behind the right shoulder. The arm ends `reach` radians up from hanging.
pub(super) fn slash(reach: f32, progress: f32) -> Posture {
    let wound = guard(0.0)
        .lean(CHEST, -0.2, -0.9)
        .lean(HEAD, 0.1, 0.7)
        .arm(&RIGHT, 2.1, 0.0, 0.2)
        .arm(&LEFT, 0.8, 0.0, -0.4);
    let struck = guard(0.0)
        .lean(CHEST, 0.25, 0.45)
        .lean(HEAD, -0.15, -0.35)
        .leg(&RIGHT, 0.4, 0.0, 0.4)
        .leg(&LEFT, -0.42, 0.0, -0.2)
        .arm(&RIGHT, reach - 0.1, -0.2, -0.9)
        .arm(&LEFT, -0.5, 0.1, -0.4)
        .turn(RIGHT.hand, [-0.7, 0.0, 0.0]);
    through(
        &[(0.0, guard(0.0)), (0.35, wound), (0.55, struck), (0.65, struck), (1.0, guard(0.0))],
        progress,
    )
}
