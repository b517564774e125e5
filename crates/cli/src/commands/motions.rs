//! `acanim motions`.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use acanim_dat_schema::records::MotionKey;
use acanim_dat_schema::{
    AnimationId, DataId, Frame, HookKind, MotionCommand, MotionTableId, RecordKind, SetupId,
};
use acanim_motiontable::ace::AceTable;
use acanim_motiontable::{Cues, Length, Motion, Place, Settled, Table, TimedHook, TimingError};
use anyhow::{Context, Result, bail, ensure};
use glam::Vec3;
use serde::Serialize;

use super::check::related;
use crate::args::MotionsArgs;
use crate::output::Printer;
use crate::playback::{ClipChoice, point};
use crate::source::Source;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    #[default]
    Stance,
    Cycle,
    Modifier,
    Action,
    Link,
}

#[derive(Serialize)]
struct HookTime {
    time: f64,
    hook: HookKind,
}

/// One line of the list. What doesn't apply to its kind is null.
#[derive(Default, Serialize)]
struct Row {
    kind: Kind,
    stance: String,
    from: Option<String>,
    /// For a stance, its idle cycle.
    motion: String,
    /// Until the motion is done, or a cycle's period.
    seconds: Option<f64>,
    /// Why there are no `seconds`.
    note: Option<String>,
    ace_seconds: Option<f64>,
    velocity: Option<Vec3>,
    omega: Option<Vec3>,
    displacement: Option<Frame>,
    hooks: Vec<HookTime>,
    clips: Vec<ClipChoice>,
    /// The entry's own, for the text. `clips` also has those that lead to it and from it.
    #[serde(skip)]
    animations: Vec<AnimationId>,
}

pub(crate) fn run(source: &Source, args: &MotionsArgs, printer: &mut Printer) -> Result<()> {
    let table = load_table(source, args.table)?;
    let ace = AceTable::load(&source.assets, table.id()).map_err(|error| source.named(error))?;
    let cues = Cues::new(&table, args.reading.into());
    let mut stances: BTreeMap<MotionCommand, Vec<Row>> =
        table.stances().into_iter().map(|stance| (stance, Vec::new())).collect();
    for (place, motion) in table.motions() {
        if let Place::Cycle(key) | Place::Modifier(key) | Place::Link(key, _) = place
            && (key.stance() == MotionCommand::NONE
                || args.stance.is_none_or(|wanted| wanted == key.stance()))
        {
            stances
                .entry(key.stance())
                .or_default()
                .push(Row::new(&table, &ace, &cues, place, key, motion, args));
        }
    }
    if let Some(wanted) = args.stance {
        ensure!(
            stances.contains_key(&wanted),
            "table {} has no stance {wanted}: it has {:?}",
            table.id(),
            table.stances()
        );
        stances.retain(|&stance, _| stance == wanted || stance == MotionCommand::NONE);
    }
    let mut stances: Vec<_> = stances.into_iter().collect();
    stances.sort_by_key(|&(stance, _)| {
        (stance != table.default_stance(), stance == MotionCommand::NONE)
    });
    for (stance, mut rows) in stances {
        let note = (stance == table.default_stance()).then(|| "the default stance".to_owned());
        rows.push(Row {
            stance: name(stance),
            motion: table.idle(stance).map(name).unwrap_or_default(),
            note,
            ..Row::default()
        });
        rows.sort_by_key(|row| row.kind);
        rows.iter().try_for_each(|row| printer.item(row))?;
    }
    Ok(())
}

/// The table `id`, or that of the Setup `id`.
fn load_table(source: &Source, id: DataId) -> Result<Arc<Table>> {
    let table = match id.kind() {
        Some(RecordKind::Setup) => {
            let table = related::table_of_setup(&source.assets, SetupId(id.0));
            table.map_err(|error| source.named(error))?.with_context(|| {
                format!(
                    "setup {id} names no motion table: `acanim tables {id}` lists those that fit it"
                )
            })?
        }
        Some(RecordKind::Animation) => {
            let tables = related::tables_that_play(source, &[AnimationId(id.0)].into())?;
            match tables.first() {
                Some(table) => bail!(
                    "{id} is an animation: name a motion table that plays it, such as {table}"
                ),
                None => MotionTableId(id.0),
            }
        }
        _ => MotionTableId(id.0),
    };
    source.assets.load(table).map_err(|error| source.named(error))
}

fn name(command: MotionCommand) -> String {
    if command == MotionCommand::NONE { "any".to_owned() } else { command.to_string() }
}

/// Six places are more than any rate in the data can tell apart.
fn rounded(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6
}

impl Row {
    fn new(
        table: &Arc<Table>,
        ace: &AceTable,
        cues: &Cues<'_>,
        place: Place,
        key: MotionKey,
        motion: &Motion,
        args: &MotionsArgs,
    ) -> Self {
        let mut row =
            Self { stance: name(key.stance()), motion: name(key.motion()), ..Self::default() };
        if !matches!(place, Place::Modifier(_)) {
            row.animations = motion.anim_data().iter().map(|clip| clip.anim_id).collect();
            row.animations.dedup();
        }
        let from = Some(key.motion())
            .filter(|&from| from != MotionCommand::NONE)
            .or(table.idle(key.stance()));
        let from =
            Settled::new(key.stance(), from.unwrap_or_default()).with_reading(args.reading.into());
        let timed = match place {
            // A link from any motion may be hidden by the one from the idle cycle.
            Place::Link(_, to) => {
                let from = cues.of(place).map_or(from, |cue| cue.from);
                let by_ace = ace.length_from(from.stance, from.cycle.motion, to, args.speed);
                row.ace_seconds =
                    by_ace.ok().filter(|it| it.is_finite()).map(|it| rounded(it.into()));
                row.time_link(table, from, to, args.speed)
            }
            Place::Cycle(_) => row.time_cycle(table, from.with_speed(args.speed)),
            _ => {
                (row.kind, row.velocity, row.omega) = (
                    Kind::Modifier,
                    Some(motion.velocity() * args.speed),
                    Some(motion.omega() * args.speed),
                );
                Ok(())
            }
        };
        match timed {
            Ok(()) => {}
            Err(TimingError::NoSuchCycle | TimingError::NoSuchMotion) => {
                row.note = Some("can't be reached".to_owned());
            }
            Err(error) => row.note = Some(error.to_string()),
        }
        row
    }

    fn time_cycle(&mut self, table: &Arc<Table>, cycle: Settled) -> Result<(), TimingError> {
        self.kind = Kind::Cycle;
        let timing = table.cycle_timing(cycle)?;
        (self.velocity, self.omega) = (Some(timing.velocity), Some(timing.omega));
        self.clips = ClipChoice::all(table.settle(cycle)?.sequence().nodes()).collect();
        self.set_times(timing.period, &timing.hooks);
        Ok(())
    }

    fn time_link(
        &mut self,
        table: &Arc<Table>,
        from: Settled,
        to: MotionCommand,
        speed: f32,
    ) -> Result<(), TimingError> {
        self.kind = if to.is_action() { Kind::Action } else { Kind::Link };
        self.from = Some(std::mem::replace(&mut self.motion, name(to)));
        let is_a_stop = from.cycle.motion.is_modifier() && table.idle(from.stance) == Some(to);
        let timing =
            if is_a_stop { table.stop_timing(from)? } else { table.timing(from, to, speed)? };
        (self.displacement, self.clips) =
            (Some(timing.displacement), ClipChoice::all(&timing.clips).collect());
        self.set_times(timing.length, &timing.hooks);
        Ok(())
    }

    fn set_times(&mut self, length: Length, hooks: &[TimedHook]) {
        self.seconds = length.seconds().map(rounded);
        self.hooks = hooks
            .iter()
            .map(|timed| HookTime { time: rounded(timed.time), hook: timed.hook.kind })
            .collect();
        self.note = match length {
            Length::Instant => Some("takes no time".to_owned()),
            Length::Seconds(_) => None,
            Length::Never(stall) => Some(format!("never ends: {stall}")),
        };
    }

    fn facts(&self) -> Vec<String> {
        let moves = |vector: &Vec3| vector.length() >= 0.0005;
        let time = self.seconds.map(|seconds| {
            format!("{}{seconds:.3} s", if self.kind == Kind::Cycle { "period " } else { "" })
        });
        let facts = [
            self.note.clone().or(time),
            self.ace_seconds.map(|seconds| format!("ACE {seconds:.3} s")),
            self.velocity.filter(moves).map(|velocity| {
                format!("{:.3} m/s {}", velocity.as_dvec3().length(), point(velocity))
            }),
            self.omega.filter(moves).map(|omega| {
                format!("turns {:.3} rad/s", if omega.z == 0.0 { omega.length() } else { omega.z })
            }),
            self.displacement
                .map(|it| it.origin)
                .filter(moves)
                .map(|origin| format!("moves {}", point(origin))),
        ];
        let hooks = self.hooks.iter().map(|it| format!("{} at {:.3}", it.hook.name(), it.time));
        let ids: Vec<String> = self.animations.iter().map(AnimationId::to_string).collect();
        let plays = (!ids.is_empty()).then(|| format!("plays {}", ids.join(" then ")));
        facts.into_iter().flatten().chain(hooks).chain(plays).collect()
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stance, motion, .. } = self;
        let from = self.from.as_deref().unwrap_or_default();
        let (kind, title) = match self.kind {
            Kind::Stance => {
                let idle = (!motion.is_empty()).then(|| format!("idles in {motion}"));
                let parts: Vec<String> =
                    [Some(format!("stance {stance}")), self.note.clone(), idle]
                        .into_iter()
                        .flatten()
                        .collect();
                return f.write_str(&parts.join(", "));
            }
            Kind::Cycle => ("cycle", motion.clone()),
            Kind::Modifier => ("modifier", motion.clone()),
            Kind::Action => ("action", format!("{motion} from {from}")),
            Kind::Link => ("link", format!("{from} to {motion}")),
        };
        f.write_str(format!("  {kind:<9}{title:<29} {}", self.facts().join(", ")).trim_end())
    }
}
