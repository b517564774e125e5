//! What to tell someone whose motion was refused.

use std::collections::BTreeSet;

use acanim_dat_schema::MotionCommand as M;
use acanim_motiontable::{Place, RequestError, Table};
use acanim_runtime::{Actor, MotionError};

use crate::script::Step;

/// Longer lists are cut short.
const MAX_NAMES: usize = 6;

pub(super) struct Advice {
    pub(super) text: String,
    /// How much of the table it took to find out.
    pub(super) entries_read: usize,
}

impl Advice {
    pub(super) fn on(step: &Step, error: MotionError, actor: &Actor) -> Option<Self> {
        let (table, state) = (actor.sequencer().table()?, actor.sequencer().state());
        let is_the_tables = error == MotionError::Request(RequestError::Refused);
        let is_for_peace = matches!(
            error,
            MotionError::CrouchInCombat
                | MotionError::SitInCombat
                | MotionError::SleepInCombat
                | MotionError::EmoteInCombat
        );
        let (verb, motion) = match *step {
            _ if !is_the_tables && !is_for_peace => return None,
            Step::Do(motion, _) => ("do", motion),
            Step::Press(motion, _) => ("press", played_by_key(motion, actor)),
            Step::KeyDown(motion, _) => ("key-down", played_by_key(motion, actor)),
            Step::Stop(motion) | Step::Release(motion) | Step::KeyUp(motion) => {
                return Some(Self { text: format!("{motion} isn't playing"), entries_read: 0 });
            }
            _ => return None,
        };
        if motion.is_stance() {
            return Some(Self::on_stance(table, motion));
        }
        let refusal = Refusal { table, verb, motion, stance: state.stance() };
        let text = if is_for_peace { refusal.out_of_combat() } else { refusal.in_the_table() };
        Some(Self { text, entries_read: table.places_of(motion).count() })
    }

    fn on_stance(table: &Table, stance: M) -> Self {
        let stances = table.stances();
        let text = match table.idle(stance) {
            Some(idle) => format!("{stance} idles in {idle}, for which it has no cycle"),
            None => format!("its stances are {}", listed(&stances, "and")),
        };
        Self { text, entries_read: stances.len() }
    }
}

struct Refusal<'a> {
    table: &'a Table,
    verb: &'a str,
    motion: M,
    stance: M,
}

impl Refusal<'_> {
    fn out_of_combat(&self) -> String {
        // Out of combat, any cycle of the default stance plays too.
        let has_it = self.stances().iter().any(|&stance| {
            stance == M::NON_COMBAT
                || (self.motion.is_cycle() && stance == self.table.default_stance())
        });
        if has_it {
            self.change_to(&[M::NON_COMBAT])
        } else {
            format!("NonCombat has no {}", self.motion)
        }
    }

    fn in_the_table(&self) -> String {
        let Self { table, verb, motion, stance } = *self;
        let (starts, others) = (self.starts(), self.stances());
        let others: Vec<_> = others.into_iter().filter(|&other| other != stance).collect();
        if !starts.is_empty() {
            format!("{motion} starts from {}", listed(&starts, "or"))
        } else if motion.is_modifier() && table.modifier_or_fallback(stance, motion).is_some() {
            format!("that cycle takes no modifiers, such as {motion}")
        } else if !others.is_empty() {
            self.change_to(&others)
        } else if let Some(opposite) = opposite(motion).filter(|_| verb == "do") {
            format!(
                "a table plays {motion} as {opposite} backwards: `press {motion}`, or `do {opposite} -1`"
            )
        } else {
            format!("no stance can play {motion}")
        }
    }

    fn change_to(&self, stances: &[M]) -> String {
        let (verb, motion, first) = (self.verb, self.motion, stances[0]);
        let (noun, has) = if stances.len() == 1 { ("stance", "has") } else { ("stances", "have") };
        format!("{noun} {} {has} {motion}: `{verb} {first}` first", listed(stances, "and"))
    }

    /// The stances that can be entered and have the motion. A link to a cycle is only its way in.
    fn stances(&self) -> Vec<M> {
        let stances = self.table.places_of(self.motion).filter_map(|place| match place {
            Place::Cycle(key) | Place::Modifier(key) => Some(key.stance()),
            Place::Link(key, action) if action.is_action() => Some(key.stance()),
            _ => None,
        });
        let stances: BTreeSet<_> = stances.collect();
        stances.into_iter().filter(|&stance| self.table.idle(stance).is_some()).collect()
    }

    /// The cycles from which the present stance would play it.
    fn starts(&self) -> Vec<M> {
        let Self { table, motion, stance, .. } = *self;
        let idle = table.idle(stance);
        if motion.is_cycle() && table.cycle_or_fallback(stance, motion).is_some() {
            return idle.into_iter().collect();
        }
        let starts = table.places_of(motion).filter_map(|place| match place {
            Place::Link(key, action) if action.is_action() && key.stance() == stance => {
                if key.motion() == M::NONE { idle } else { Some(key.motion()) }
            }
            _ => None,
        });
        BTreeSet::from_iter(starts).into_iter().collect()
    }
}

/// Tables have no left or backward motions, and a key plays these in reverse instead.
fn opposite(motion: M) -> Option<M> {
    match motion {
        M::WALK_BACKWARDS => Some(M::WALK_FORWARD),
        M::TURN_LEFT => Some(M::TURN_RIGHT),
        M::SIDE_STEP_LEFT => Some(M::SIDE_STEP_RIGHT),
        _ => None,
    }
}

fn played_by_key(key: M, actor: &Actor) -> M {
    let runs = key == M::WALK_FORWARD && actor.interpreter().holds_run();
    if runs { M::RUN_FORWARD } else { opposite(key).unwrap_or(key) }
}

/// As in "A, B and C", or "A, B and 3 more".
fn listed(motions: &[M], conjunction: &str) -> String {
    let mut names: Vec<_> = motions.iter().take(MAX_NAMES).map(M::to_string).collect();
    names
        .extend((motions.len() > MAX_NAMES).then(|| format!("{} more", motions.len() - MAX_NAMES)));
    match names.split_last() {
        None => "none".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
    }
}
