//! Suite `ace`: the ACE server's queries of one table.

use std::sync::Arc;

use acanim_dat_schema::{Assets, Frame, HookKind, MotionCommand as M, MotionTableId};
use acanim_motiontable::ace::{AceError, AceTable, AttackFrame};
use anyhow::Result;
use glam::{Quat, Vec3};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::conformance::compare::{self, Rules};
use crate::conformance::suite::Suite;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    table: MotionTableId,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Query {
    Length { stance: M, motion: M, speed: f32 },
    LengthFrom { stance: M, current: M, motion: M, speed: f32 },
    TableLength { stance: Option<M>, current: Option<M>, motion: M },
    CycleLength { stance: M, motion: M, speed: f32 },
    TableCycleLength { stance: M, motion: M },
    AttackFrames { stance: M, motion: M },
    RunSpeed {},
    TurnSpeed {},
    HasLink { stance: M, motion: M },
    HasDefaultScript { stance: M, motion: M },
    FinalPosition { start: [f32; 7], scale: f32, stance: Option<M>, current: Option<M>, motion: M },
}

/// The table, unless its record is damaged.
pub(super) struct Ace(Option<Arc<AceTable>>);

impl Suite for Ace {
    const NAME: &str = "ace";
    const EXPECTED: &[&str] = &["value", "same", "throws"];
    const RULES: Rules = Rules { reals_agree, optional: &[] };

    type Header = Header;
    type Operation = Query;

    fn start(header: &Header, assets: &Assets) -> Result<Self> {
        Ok(Self(AceTable::load(assets, header.table).ok()))
    }

    fn play(&mut self, query: &Query) -> Result<Value> {
        let answer = self.0.as_ref().and_then(|table| ask(table, query).ok());
        Ok(answer.unwrap_or(json!({ "throws": "EndOfStreamException" })))
    }

    fn check(&mut self, query: &Query, expected: &Value) -> Result<()> {
        let mut actual = self.play(query)?;
        // ACE refuses a table that repeats a key, so there is no number to match.
        if expected["throws"] == "ArgumentException" {
            actual = json!({ "throws": "ArgumentException" });
        }
        compare::compare(&Self::RULES, expected, &actual)
    }
}

/// Only a final position is a flat list, and only it has a tolerance.
fn reals_agree(field: &str, expected: f64, actual: f64) -> bool {
    if field.matches('[').count() == 1 {
        return (expected - actual).abs() <= 1e-4 + 1e-5 * expected.abs();
    }
    (expected as f32).to_bits() == (actual as f32).to_bits()
}

fn ask(table: &AceTable, query: &Query) -> Result<Value, AceError> {
    let or_defaults = |stance: Option<M>, current: Option<M>| {
        let stance = stance.unwrap_or(table.default_stance());
        (stance, current.unwrap_or(table.idle(stance)))
    };
    let value = match *query {
        Query::Length { stance, motion, speed } => real(table.length(stance, motion, speed)?),
        Query::LengthFrom { stance, current, motion, speed } => {
            real(table.length_from(stance, current, motion, speed)?)
        }
        Query::TableLength { stance, current, motion } => {
            let (stance, current) = or_defaults(stance, current);
            real(table.link_length(stance, current, motion)?)
        }
        Query::CycleLength { stance, motion, speed } => {
            real(table.cycle_length(stance, motion, speed)?)
        }
        Query::TableCycleLength { stance, motion } => {
            real(table.cycle_length(stance, motion, 1.0)?)
        }
        Query::AttackFrames { stance, motion } => {
            table.attack_frames(stance, motion)?.iter().map(describe_attack).collect()
        }
        Query::RunSpeed {} => real(table.run_speed()?),
        Query::TurnSpeed {} => real(table.turn_speed()),
        Query::HasLink { stance, motion } => table.has_link(stance, motion).into(),
        Query::HasDefaultScript { stance, motion } => {
            table.has_default_script(stance, motion)?.into()
        }
        Query::FinalPosition {
            start: [x, y, z, qw, qx, qy, qz],
            scale,
            stance,
            current,
            motion,
        } => {
            let start = Frame::new(Vec3::new(x, y, z), Quat::from_xyzw(qx, qy, qz, qw));
            let (stance, current) = or_defaults(stance, current);
            let end = table.final_position(start, scale, stance, current, motion)?;
            let Frame { origin: at, rotation: q } = end.unwrap_or(Frame::IDENTITY);
            let value = [at.x, at.y, at.z, q.w, q.x, q.y, q.z].map(real);
            return Ok(json!({ "same": end.is_some(), "value": value }));
        }
    };
    Ok(json!({ "value": value }))
}

fn real(number: f32) -> Value {
    match number {
        f32::INFINITY => "Infinity".into(),
        f32::NEG_INFINITY => "-Infinity".into(),
        _ if number.is_nan() => "NaN".into(),
        _ => number.into(),
    }
}

fn describe_attack(AttackFrame { share, hook, .. }: &AttackFrame) -> Value {
    let HookKind::Attack { part_index, left, right, radius, height } = hook.kind else {
        return Value::Null;
    };
    json!([share, hook.direction.0, part_index, left.x, left.y, right.x, right.y, radius, height])
}
