//! `acanim import`: an animation from a glTF file into an overlay's folder.

mod baked;
mod file;
mod folder;
mod hooks;
mod parts;
mod remarks;
mod slot;
mod steps;
mod table_text;

use acanim_dat_schema::records::{AnimData, Animation, Keyframe, MotionTable};
use acanim_dat_schema::{AnimationId, Clip, DataId, Frame, MotionTableId, RecordKind, sample};
use anyhow::{Context, Result, ensure};
use file::{KEYFRAMES_PER_SECOND, Take};
use folder::Folder;
use remarks::Remarks;
use slot::{Slot, Table};
use steps::Playing;

use crate::args::ImportArgs;
use crate::playback::load_model;
use crate::skeleton::Skeleton;
use crate::source::Source;

pub(crate) fn run(source: &Source, args: &ImportArgs) -> Result<()> {
    let id = DataId::from(args.id);
    ensure!(
        id.kind() == Some(RecordKind::Animation),
        "{id} isn't an animation's id: those are 03000000 to 0300FFFF"
    );
    let in_file = || args.file.display().to_string();
    let file = file::open(&args.file).with_context(in_file)?;
    let take = file.take(&args.take).with_context(in_file)?;
    let folder = Folder::open(source, &args.output, args.force)?;
    let skeleton = load_skeleton(&folder, args.setup.or(take.cast.setup))?;
    let table = load_table(&folder, args, &skeleton)?;
    let slot = match (&table, args.motion) {
        (Some(table), Some(motion)) => Some(table.slot(motion, args.stance)?),
        _ => None,
    };

    let mut remarks = Remarks::of_take(&take);
    if let Some(motion) = args.motion {
        remarks.of_motion(motion);
    }
    let is_setup_named = args.setup.or(take.cast.setup).is_some();
    let posed = parts::check_count(&take, &skeleton, is_setup_named)
        .and_then(|()| parts::pose(&file, &take, &skeleton, &folder, &mut remarks))
        .with_context(in_file)?;
    let use_in_table = table.as_ref().map(|table| (table, slot.as_ref()));
    let animation = assemble(args.id, posed, use_in_table, &folder, &mut remarks)?;
    Clip::try_from(&animation).with_context(in_file)?;

    let summary = summary(&take, &animation, skeleton.model.id());
    let mut files = Vec::from_iter(folder.animation_file(animation)?);
    if let Some((table, slot)) = table.as_ref().zip(slot.as_ref()) {
        let changes_animation = !files.is_empty();
        files.extend(folder.table_file(table, slot, whole(args.id))?);
        if changes_animation && !args.force {
            refuse_taken_id(args.id, table, slot)?;
        }
    }
    folder.write(&files)?;
    remarks.print(&summary);
    Ok(())
}

/// A second motion that is imported under the first one's id would replace the first.
fn refuse_taken_id(id: AnimationId, table: &Table, asked: &Slot) -> Result<()> {
    let users = table.slots_that_play(id);
    ensure!(
        users.is_empty() || users.iter().any(|user| user.place == asked.place),
        "won't replace {id}, which is played by {}: choose another --id, or pass --force",
        Vec::from_iter(users.iter().map(|user| user.place.to_string())).join(", ")
    );
    Ok(())
}

fn whole(id: AnimationId) -> AnimData {
    AnimData::whole(id, KEYFRAMES_PER_SECOND)
}

fn load_skeleton(folder: &Folder<'_>, setup: Option<DataId>) -> Result<Skeleton> {
    let id = setup.unwrap_or(sample::HUMAN.into());
    let source = folder.source_of(id);
    let model = load_model(&source.assets, id).map_err(|error| source.named(error));
    Ok(Skeleton::new(source, model.context("can't load the object: name its Setup with --setup")?))
}

/// The table that the object plays. Only `--motion` can't do without one.
fn load_table(folder: &Folder<'_>, args: &ImportArgs, object: &Skeleton) -> Result<Option<Table>> {
    let is_human = object.model.id() == sample::HUMAN.into();
    let own = Some(object.model.default_motion_table()).filter(|&id| id != MotionTableId::NONE);
    let record = match args.table.or(own).or(is_human.then_some(sample::HUMAN_TABLE)) {
        Some(id) => folder.record::<MotionTable>(id)?,
        None => None,
    };
    ensure!(
        record.is_some() || (args.motion.is_none() && args.table.is_none()),
        "the object's motion table wasn't found: pass one with --table \
         (`acanim list --kind motion_table` lists them)"
    );
    Ok(record.map(|record| Table::new(record, folder.numbering())))
}

/// Adds the root's steps and the hooks, both of which depend on how the table plays the animation.
fn assemble(
    id: AnimationId,
    posed: parts::Posed,
    table: Option<(&Table, Option<&Slot>)>,
    folder: &Folder<'_>,
    remarks: &mut Remarks,
) -> Result<Animation> {
    let slot = table.and_then(|(_, slot)| slot);
    let own = folder.record::<Animation>(id)?;
    let mut replaced = Vec::new();
    for &data in slot.map_or(&[][..], |slot| &slot.anims) {
        replaced.extend(folder.record::<Animation>(data.anim_id)?.map(|record| (data, record)));
    }
    let (mut playing, mut users) = (Playing::default(), Vec::new());
    if let Some((table, slot)) = table {
        users = table.slots_that_play(id);
        if let Some(used) = slot.or(users.first()) {
            playing = Playing { is_asked_for: slot.is_some(), ..table.playing(used, folder)? };
        }
    }
    remarks.of_uses(id, slot, &users);
    if users.is_empty() && folder.is_in_archive(id)? {
        remarks
            .warn(format_args!("this replaces the archive's {id}, which other objects may play"));
    }

    let earlier = replaced.first().map(|(_, record)| record).or(own.as_ref());
    let pos_frames = steps::fit(&posed.steps, &playing, earlier, remarks);
    if playing.is_cycle {
        remarks.of_seam(&posed.keyframes[0], &posed.closing);
    }
    let keyframe = |parts: Vec<Frame>| Keyframe { parts, hooks: Vec::new() };
    let mut frames: Vec<Keyframe> = posed.keyframes.into_iter().map(keyframe).collect();
    let own = Vec::from_iter(own.map(|own| (whole(id), own)));
    let mut hook_count = 0;
    // The folder's file is about to be replaced, and it may be the only place that has its hooks.
    if folder.has(id) && replaced.iter().all(|(data, _)| data.anim_id != id) {
        hook_count += hooks::carry_over(&own, &mut frames, remarks);
    }
    hook_count += hooks::carry_over(&replaced, &mut frames, remarks);
    if hook_count == 0 {
        hook_count = hooks::carry_over(&own, &mut frames, remarks);
    }
    let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
    let flags = flag(pos_frames.is_some(), Animation::HAS_POS_FRAMES)
        | flag(hook_count > 0, Animation::HAS_HOOKS);
    Ok(Animation { id, flags, num_parts: posed.closing.len() as u32, pos_frames, frames })
}

fn summary(take: &Take<'_>, animation: &Animation, setup: DataId) -> String {
    let count = animation.frames.len();
    format!(
        "took {} as {}: {} in {:.3} s, for the {} of Setup {setup}",
        file::listed(take.taken.iter().map(String::as_str)),
        animation.id,
        crate::output::counted(count, "keyframe"),
        count as f32 / KEYFRAMES_PER_SECOND,
        crate::output::counted(animation.num_parts as usize, "part"),
    )
}
