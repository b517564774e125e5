//! What a new hook of each type starts as.

use acanim_dat_schema::{DataId, Frame, GfxObjId, Hook, HookKind, ScriptId};
use glam::{Vec2, Vec3};

/// In order of name. AnimationDone isn't among them, since one in a file is never played.
pub(crate) fn templates() -> Vec<Hook> {
    let (part_index, emitter_id, offset) = (0, 1, Frame::IDENTITY);
    let (sound_id, emitter_info_id) = (DataId(0x0A00_0001), DataId(0x3200_0001));
    let (start, end, time) = (0.0, 1.0, 0.5);
    let (left, right) = (Vec2::new(-0.7, 0.7), Vec2::new(0.7, 0.7));
    let kinds = [
        HookKind::Attack { part_index, left, right, radius: 1.5, height: 1.5 },
        HookKind::CallPes { script_id: ScriptId(0x3300_0001), pause: 0.0 },
        HookKind::CreateBlockingParticle { emitter_info_id, part_index, offset, emitter_id },
        HookKind::CreateParticle { emitter_info_id, part_index, offset, emitter_id },
        HookKind::DefaultScript,
        HookKind::DefaultScriptPart { part_index },
        HookKind::DestroyParticle { emitter_id },
        HookKind::Diffuse { start, end, time },
        HookKind::DiffusePart { part_index, start, end, time },
        HookKind::Ethereal { ethereal: 1 },
        HookKind::Luminous { start, end, time },
        HookKind::LuminousPart { part_index, start, end, time },
        HookKind::NoDraw { no_draw: 1 },
        HookKind::NoOp,
        HookKind::ReplaceObject { part_index: 0, part_id: GfxObjId(0x0100_0001) },
        HookKind::Scale { end, time },
        HookKind::SetLight { lights_on: 1 },
        HookKind::SetOmega { axis: Vec3::ZERO },
        HookKind::Sound { sound_id },
        HookKind::SoundTable { sound_type: 1 },
        HookKind::SoundTweaked { sound_id, probability: 1.0, priority: 0.5, volume: 1.0 },
        HookKind::StopParticle { emitter_id },
        HookKind::TextureVelocity { u_speed: 1.0, v_speed: 0.0 },
        HookKind::TextureVelocityPart { part_index, u_speed: 1.0, v_speed: 0.0 },
        HookKind::Transparent { start, end, time },
        HookKind::TransparentPart { part_index, start, end, time },
    ];
    kinds.map(Hook::from).into()
}

#[test]
fn there_is_one_for_each_type_that_is_played() {
    let mut numbers: Vec<u32> = templates().iter().map(|hook| hook.kind.number()).collect();
    numbers.push(HookKind::AnimationDone.number());
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter(0..=26));
}
