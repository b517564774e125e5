//! Writes an invented archive with as many records, motions and bytes as the retail one, on which to
//! time `check --play` and `pack`: `cargo run --release --example retail_size -- FILE`. It needs 2 GB
//! of memory.

mod looks;

use acanim_dat_schema::records::{
    AnimData, Animation, GfxObj, MotionData, MotionTable, PhysicsScript, PhysicsScriptTable, Setup,
    StyleDefault,
};
use acanim_dat_schema::{
    AnimationId, ArchiveWriter, Assets, DataId, GfxObjId, MotionCommand as M, MotionTableId,
    Record, ScriptId, ScriptTableId, SetupId, sample,
};
use anyhow::{Context, Result};

const BYTES: usize = 926_941_184;
const ENTRIES: u32 = 79_694;
const MESHES: u32 = 15_318;
const POLYGONS_IN_A_MESH: usize = 57;
const SETUPS: u32 = 5_935;
const ANIMATIONS: u32 = 2_066;
const TABLES: u32 = 436;
const SCRIPTS: u32 = 4_248;
const SCRIPT_TABLES: u32 = 164;
/// In all tables together, and in the human's. Retail's share for the human isn't published.
const ALL: Counts = Counts { cycles: 18_451, modifiers: 1_222, links: 42_537 };
const HUMAN: Counts = Counts { cycles: 1_051, modifiers: 2, links: 9_477 };

#[derive(Clone, Copy)]
struct Counts {
    cycles: u32,
    modifiers: u32,
    links: u32,
}

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("name the file to write")?;
    let mut writer = ArchiveWriter::new();
    let mut count = 1;
    let sample = sample::assets()?;
    let animated = copies(&sample)?.chain(tables().map(Record::from));
    for record in animated.chain(looks::records()) {
        writer.insert(&record)?;
        count += 1;
    }
    // Dungeons, spell tables and the like, which `check` never reads.
    let size = BYTES.saturating_sub(writer.to_bytes()?.len()) / (ENTRIES - count) as usize;
    for index in count..ENTRIES {
        writer.insert_bytes(DataId(0x0D00_0000 + index - count), vec![index as u8; size]);
    }
    Ok(std::fs::write(path, writer.to_bytes()?)?)
}

/// The sample's records, many times over. The animations are walks of 12 to 42 keyframes.
fn copies(sample: &Assets) -> Result<impl Iterator<Item = Record>> {
    let setup: Setup = sample.record_as(sample::HUMAN)?;
    let mut mesh: GfxObj = sample.record_as(setup.parts[0])?;
    let walk: Animation = sample.record_as(sample::WALK)?;
    let script: PhysicsScript = sample.record_as(sample::FADE_IN)?;
    let scripts: PhysicsScriptTable = sample.record_as(sample::HUMAN_SCRIPTS)?;
    mesh.polygons = mesh.polygons.map(|faces| repeated(&faces, POLYGONS_IN_A_MESH));
    let animation = move |n: u32| {
        let length = 12 + n as usize % 31;
        let mut frames = repeated(&walk.frames, length);
        frames[length - 1].hooks.clear();
        let pos_frames = walk.pos_frames.as_ref().map(|steps| repeated(steps, length));
        Animation { id: AnimationId(0x0300_0000 + n), frames, pos_frames, ..walk.clone() }
    };
    let mesh = move |n| GfxObj {
        id: GfxObjId(0x0100_0000 + n),
        flags: mesh.flags | GfxObj::HAS_DEGRADE,
        surfaces: (n..n + 4).map(|n| looks::SURFACES.id(n)).collect(),
        degrade_id: Some(looks::DEGRADES.id(n)),
        ..mesh.clone()
    };
    let setup = move |n| Setup { id: SetupId(0x0200_0000 + n), ..setup.clone() };
    let script = move |n| PhysicsScript { id: ScriptId(0x3300_0000 + n), ..script.clone() };
    let scripts =
        move |n| PhysicsScriptTable { id: ScriptTableId(0x3400_0000 + n), ..scripts.clone() };
    Ok(numbered(MESHES, mesh)
        .chain(numbered(SETUPS, setup))
        .chain(numbered(ANIMATIONS, animation))
        .chain(numbered(SCRIPTS, script))
        .chain(numbered(SCRIPT_TABLES, scripts)))
}

fn numbered<R: Into<Record>>(count: u32, make: impl Fn(u32) -> R) -> impl Iterator<Item = Record> {
    (1..=count).map(make).map(Into::into)
}

fn repeated<T: Clone>(items: &[T], count: usize) -> Vec<T> {
    items.iter().cycle().take(count).cloned().collect()
}

/// The human's table, and the others with even shares of the rest.
fn tables() -> impl Iterator<Item = MotionTable> {
    let mut motions = Motions::default();
    (0..TABLES).map(move |index| {
        let share = |rest: u32| rest * index / (TABLES - 1) - rest * (index - 1) / (TABLES - 1);
        let counts = match index {
            0 => HUMAN,
            _ => Counts {
                cycles: share(ALL.cycles - HUMAN.cycles),
                modifiers: share(ALL.modifiers - HUMAN.modifiers),
                links: share(ALL.links - HUMAN.links),
            },
        };
        table(MotionTableId(0x0900_0001 + index), counts, &mut motions)
    })
}

fn table(id: MotionTableId, counts: Counts, motions: &mut Motions) -> MotionTable {
    let stances = M::all().filter(|it| it.is_stance() && it.index() >= M::HAND_COMBAT.index());
    let stances: Vec<_> = stances.take(if counts.cycles > 100 { 16 } else { 4 }).collect();
    let cycles = M::all().filter(|it| it.is_cycle() && !it.is_modifier());
    let in_each_stance = |motion| stances.iter().map(move |&stance| (stance, motion));
    let mut table = MotionTable { id, default_style: M::NON_COMBAT, ..MotionTable::default() };
    table.style_defaults =
        stances.iter().map(|&style| StyleDefault { style, substate: M::READY }).collect();

    let cycles: Vec<_> = cycles.flat_map(in_each_stance).take(counts.cycles as usize).collect();
    cycles.iter().for_each(|&(stance, cycle)| table.add_cycle(stance, cycle, motions.make()));
    for (stance, turn) in in_each_stance(M::TURN_RIGHT).take(counts.modifiers as usize) {
        table.add_modifier(stance, turn, MotionData::default().with_omega([0.0, 0.0, -1.5].into()));
    }

    let others = cycles.iter().copied().filter(|&(_, cycle)| cycle != M::READY);
    let changes = stances.iter().copied().flat_map(in_each_stance).filter(|(from, to)| from != to);
    let ways = others.flat_map(|(stance, it)| [(stance, M::READY, it), (stance, it, M::READY)]);
    let actions = |from| {
        let actions = M::all().filter(|it| it.is_action()).flat_map(in_each_stance);
        actions.map(move |(stance, action)| (stance, from, action))
    };
    let links = changes.map(|(stance, to)| (stance, M::READY, to));
    let links = links.chain(ways.take(counts.links as usize / 2));
    let links =
        links.chain([M::READY, M::WALK_FORWARD, M::RUN_FORWARD].into_iter().flat_map(actions));
    for (stance, from, to) in links.take(counts.links as usize) {
        table.add_link(stance, from, to, motions.make());
    }
    table
}

/// Goes round the animations and some rates. Three motions in ten have a second clip.
#[derive(Default)]
struct Motions {
    clips: u32,
    made: u32,
}

impl Motions {
    fn make(&mut self) -> MotionData {
        const RATES: [f32; 7] = [30.0, 30.0, 10.0, -30.0, 66.9, 20.0, 5.0];
        self.made += 1;
        let clips = (0..if self.made % 10 < 3 { 2 } else { 1 }).map(|_| {
            self.clips += 1;
            let id = AnimationId(0x0300_0001 + self.clips % ANIMATIONS);
            AnimData::whole(id, RATES[self.clips as usize % RATES.len()])
        });
        MotionData::new(clips.collect::<Vec<_>>())
    }
}
