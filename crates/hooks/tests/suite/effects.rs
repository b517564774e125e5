use acanim_dat_schema::HookKind::{self, *};
use acanim_dat_schema::glam::{Vec2, Vec3};
use acanim_dat_schema::{DataId, Frame, GfxObjId, ScriptId};
use acanim_hooks::{EffectError, Effects, PartEffects, WorldRequest, limits};
use rstest::rstest;

use crate::{after, apply, transparent};

fn is_untouched(effects: &Effects) -> bool {
    let observe = |it: &Effects| {
        let flags =
            [it.is_ethereal(), it.no_draw(), it.lights_on(), it.is_cloaked(), it.has_ramps()];
        let numbers = (it.scale(), it.omega(), it.base_translucency(), it.look_revision());
        (flags, numbers, it.parts().to_vec())
    };
    observe(effects) == observe(&Effects::new(2))
}

fn looks(effects: &Effects) -> Vec<(bool, f32)> {
    effects.parts().iter().map(|part| (part.no_draw, part.translucency)).collect()
}

#[test]
fn an_object_starts_solid_lit_and_unscaled() {
    let effects = Effects::new(1);
    assert!(
        effects.lights_on()
            && !effects.no_draw()
            && !effects.is_ethereal()
            && !effects.is_cloaked()
    );
    assert_eq!(
        (effects.scale(), effects.omega(), effects.base_translucency()),
        (1.0, Vec3::ZERO, 0.0)
    );
    let part = effects.parts()[0];
    assert_eq!(
        (part.no_draw, part.translucency, part.luminosity, part.diffuse, part.texture_velocity),
        (false, 0.0, 0.0, 1.0, Vec2::ZERO)
    );
}

#[rstest]
#[case(NoOp)]
#[case(Sound { sound_id: DataId(1) })]
#[case(SoundTable { sound_type: 1 })]
#[case(Attack { part_index: 0, left: Vec2::X, right: Vec2::Y, radius: 1.0, height: 1.0 })]
#[case(AnimationDone)]
#[case(ReplaceObject { part_index: 0, part_id: GfxObjId(0x0100_0001) })]
#[case(CreateParticle { emitter_info_id: DataId(1), part_index: 0, offset: Frame::IDENTITY, emitter_id: 1 })]
#[case(DestroyParticle { emitter_id: 1 })]
#[case(StopParticle { emitter_id: 1 })]
#[case(SoundTweaked { sound_id: DataId(1), probability: 1.0, priority: 1.0, volume: 1.0 })]
#[case(CreateBlockingParticle { emitter_info_id: DataId(1), part_index: 0, offset: Frame::IDENTITY, emitter_id: 1 })]
#[case::out_of_range(TransparentPart { part_index: 2, start: 0.0, end: 1.0, time: 1.0 })]
#[case::out_of_range(LuminousPart { part_index: u32::MAX, start: 0.0, end: 1.0, time: 0.0 })]
#[case::out_of_range(TextureVelocityPart { part_index: 2, u_speed: 1.0, v_speed: 1.0 })]
fn some_hooks_are_left_to_the_host(#[case] hook: HookKind) {
    let mut effects = Effects::new(2);
    assert_eq!(apply(&mut effects, hook, 0.0), None);
    assert!(is_untouched(&effects));
}

#[rstest]
#[case(Transparent { start: 0.0, end: 0.5, time: 0.0 }, |part: &PartEffects| part.translucency, [0.5, 0.5])]
#[case(TransparentPart { part_index: 1, start: 0.0, end: 0.5, time: 0.0 }, |part: &PartEffects| part.translucency, [0.0, 0.5])]
#[case(Luminous { start: 0.0, end: 0.5, time: 0.0 }, |part: &PartEffects| part.luminosity, [0.5, 0.5])]
#[case(LuminousPart { part_index: 1, start: 0.0, end: 0.5, time: 0.0 }, |part: &PartEffects| part.luminosity, [0.0, 0.5])]
#[case(Diffuse { start: 0.0, end: 0.5, time: 0.0 }, |part: &PartEffects| part.diffuse, [0.5, 0.5])]
#[case(DiffusePart { part_index: 1, start: 0.0, end: 0.5, time: 0.0 }, |part: &PartEffects| part.diffuse, [1.0, 0.5])]
#[case(TextureVelocity { u_speed: 2.0, v_speed: 3.0 }, |part: &PartEffects| part.texture_velocity.y, [3.0, 3.0])]
#[case(TextureVelocityPart { part_index: 1, u_speed: 2.0, v_speed: 3.0 }, |part: &PartEffects| part.texture_velocity.x, [0.0, 2.0])]
#[case(NoDraw { no_draw: 2 }, |part: &PartEffects| part.no_draw.into(), [1.0, 1.0])]
fn some_hooks_change_parts(
    #[case] hook: HookKind,
    #[case] value: fn(&PartEffects) -> f32,
    #[case] expected: [f32; 2],
) {
    assert_eq!(after(&[hook]).parts().iter().map(value).collect::<Vec<_>>(), expected);
}

#[rstest]
#[case(Ethereal { ethereal: -1 }, Effects::is_ethereal)]
#[case(NoDraw { no_draw: 1 }, Effects::no_draw)]
#[case(SetLight { lights_on: 0 }, |it: &Effects| !it.lights_on())]
#[case(Scale { end: 2.0, time: 0.0 }, |it: &Effects| it.scale() == 2.0)]
#[case(SetOmega { axis: Vec3::Z }, |it: &Effects| it.omega() == Vec3::Z)]
fn some_hooks_change_the_object(#[case] hook: HookKind, #[case] has_changed: fn(&Effects) -> bool) {
    assert!(!has_changed(&after(&[])) && has_changed(&after(&[hook])));
}

#[rstest]
#[case(Ethereal { ethereal: 0 }, WorldRequest::EndEthereal)]
#[case(DefaultScript, WorldRequest::PlayDefaultScript)]
#[case(DefaultScriptPart { part_index: 9 }, WorldRequest::PlayChildScript(9))]
#[case(CallPes { script_id: ScriptId(5), pause: 0.0001 }, WorldRequest::PlayScript(ScriptId(5)))]
fn some_hooks_need_the_world(#[case] hook: HookKind, #[case] request: WorldRequest) {
    let mut effects = Effects::new(2);
    assert_eq!(apply(&mut effects, hook, 0.0), Some(request));
    assert!(is_untouched(&effects));
}

#[rstest]
#[case(Scale { end: f32::NAN, time: 0.0 })]
#[case(Scale { end: 2.0, time: f32::NAN })]
#[case(Luminous { start: f32::MIN, end: f32::MAX, time: 1.0 })]
#[case(SetOmega { axis: Vec3::INFINITY })]
#[case(TextureVelocity { u_speed: f32::NAN, v_speed: 0.0 })]
#[case(CallPes { script_id: ScriptId(5), pause: f32::INFINITY })]
fn a_number_that_is_not_finite_changes_nothing(#[case] hook: HookKind) {
    let mut effects = Effects::new(2);
    assert!(matches!(effects.apply(&hook, 0.0, || 0.5), Err(EffectError::NotFinite(_))));
    assert!(is_untouched(&effects));
}

#[test]
fn turning_ethereal_on_cancels_a_retry() {
    let mut effects = after(&[Ethereal { ethereal: 1 }]);
    effects.end_ethereal(true);
    assert!(effects.is_ethereal() && effects.is_ending_ethereal());
    apply(&mut effects, Ethereal { ethereal: 1 }, 0.0);
    assert!(effects.is_ethereal() && !effects.is_ending_ethereal());
}

#[test]
fn exactly_one_hides_a_part_and_any_other_translucency_shows_it() {
    assert_eq!(looks(&after(&[transparent(0.3), transparent(1.0)])), [(true, 0.3); 2]);
    assert_eq!(looks(&after(&[NoDraw { no_draw: 1 }, transparent(0.3)])), [(false, 0.3); 2]);
}

#[rstest]
fn a_cloaked_object_ignores_translucency(#[values(0.3, 1.0)] end: f32) {
    let mut effects = Effects::new(2);
    effects.edit().set_cloaked(true);
    apply(&mut effects, transparent(end), 0.0);
    assert_eq!(looks(&effects), [(false, 0.0); 2]);
}

#[test]
fn base_translucency_bounds_only_writes_to_the_whole_object() {
    let mut effects = Effects::new(2);
    effects.edit().set_base_translucency(0.4).unwrap();
    apply(&mut effects, transparent(0.1), 0.0);
    apply(&mut effects, TransparentPart { part_index: 1, start: 0.0, end: 0.1, time: 0.0 }, 0.0);
    assert_eq!(looks(&effects), [(false, 0.4), (false, 0.1)]);
}

#[rstest]
#[case(|on| NoDraw { no_draw: on as _ }, |it: &Effects| it.no_draw())]
#[case(|on| NoDraw { no_draw: on as _ }, |it: &Effects| it.parts()[1].no_draw)]
#[case(|on| SetLight { lights_on: on as _ }, Effects::lights_on)]
fn a_flags_hook_goes_both_ways(
    #[case] hook: fn(u8) -> HookKind,
    #[case] read: fn(&Effects) -> bool,
) {
    let mut effects = Effects::new(2);
    for value in [1, 0, 0, 1, 1, 0, 2] {
        apply(&mut effects, hook(value), 0.0);
        assert_eq!(read(&effects), value != 0);
    }
}

#[rstest]
#[case(|it: &mut Effects, on| it.edit().set_ethereal(on), Effects::is_ethereal)]
#[case(Effects::end_ethereal, Effects::is_ethereal)]
#[case(Effects::end_ethereal, Effects::is_ending_ethereal)]
#[case(|it: &mut Effects, on| it.edit().set_lights(on), Effects::lights_on)]
#[case(|it: &mut Effects, on| it.edit().set_cloaked(on), Effects::is_cloaked)]
#[case(|it: &mut Effects, on| it.edit().set_no_draw(on), Effects::no_draw)]
#[case(|it: &mut Effects, on| it.edit().set_part_no_draw(1, on).unwrap(), |it: &Effects| it.parts()[1].no_draw)]
fn so_does_its_setter(#[case] set: fn(&mut Effects, bool), #[case] read: fn(&Effects) -> bool) {
    let mut effects = Effects::new(2);
    for on in [true, false, true] {
        set(&mut effects, on);
        assert_eq!(read(&effects), on);
    }
}

#[test]
fn omega_is_replaced_and_can_be_cleared() {
    let mut effects = after(&[SetOmega { axis: Vec3::X }, SetOmega { axis: Vec3::Z }]);
    assert_eq!(effects.omega(), Vec3::Z);
    effects.edit().set_omega(Vec3::ZERO).unwrap();
    assert_eq!(effects.omega(), Vec3::ZERO);
}

#[test]
fn a_bad_setting_changes_nothing() {
    let mut effects = Effects::new(2);
    assert!(
        effects.edit().set_scale(f32::NAN).is_err()
            && effects.edit().set_base_translucency(f32::NAN).is_err()
    );
    assert_eq!(effects.edit().set_part_no_draw(2, true), Err(EffectError::NoSuchPart(2)));
    assert!(is_untouched(&effects));
    effects.edit().set_scale(3.0).unwrap();
    assert_eq!(effects.scale(), 3.0);
}

#[rstest]
#[case(1e6, true)]
#[case(-1e6, true)]
#[case(1.000_001e6, false)]
#[case(-3e38, false)]
fn only_a_scale_is_limited_to_a_million(
    #[case] end: f32,
    #[case] is_taken: bool,
    #[values(0.0, 1.0)] time: f32,
) {
    let mut effects = Effects::new(2);
    let refusal = effects.apply(&Scale { end, time }, 0.0, || 0.0).err();
    assert_eq!(refusal, (!is_taken).then_some(EffectError::Limit(limits::SCALE)));
    assert_eq!(is_untouched(&effects), !is_taken);
    apply(&mut effects, Luminous { start: 0.0, end, time }, 0.0);
}

#[test]
fn a_cloak_holds_back_nothing_but_translucency() {
    let mut effects = Effects::new(2);
    effects.edit().set_cloaked(true);
    effects.edit().set_base_translucency(0.4).unwrap();
    apply(&mut effects, Luminous { start: 0.0, end: 0.5, time: 0.0 }, 0.0);
    apply(&mut effects, Diffuse { start: 0.0, end: 0.25, time: 0.0 }, 0.0);
    let part = effects.parts()[1];
    assert_eq!((part.translucency, part.luminosity, part.diffuse), (0.0, 0.5, 0.25));
    assert_eq!(effects.base_translucency(), 0.4);
}

#[rstest]
#[case(0.5, [(true, 0.5), (false, 0.5)])]
#[case(1.0, [(true, 0.0); 2])]
fn the_base_shows_at_once_and_reveals_nothing(
    #[case] base: f32,
    #[case] expected: [(bool, f32); 2],
) {
    let mut effects = Effects::new(2);
    effects.edit().set_part_no_draw(0, true).unwrap();
    effects.edit().set_base_translucency(base).unwrap();
    assert_eq!(looks(&effects), expected);
}

#[rstest]
#[case(transparent(1.0))]
#[case(transparent(0.5))]
#[case(NoDraw { no_draw: 1 })]
#[case(Luminous { start: 0.0, end: 0.5, time: 0.0 })]
#[case(Diffuse { start: 0.0, end: 0.5, time: 0.0 })]
#[case(TextureVelocity { u_speed: 2.0, v_speed: 3.0 })]
fn a_new_part_has_what_was_written_to_the_whole_object(#[case] hook: HookKind) {
    let mut effects =
        after(&[hook, LuminousPart { part_index: 1, start: 0.0, end: 9.0, time: 0.0 }]);
    effects.set_part_count(3);
    let parts = effects.parts();
    assert!(parts[2] == parts[0] && parts[2] != parts[1] && parts[2] != PartEffects::default());
}

#[test]
fn the_looks_revision_rises_only_with_a_real_change() {
    let mut effects = Effects::new(2);
    let glow = |part_index| LuminousPart { part_index, start: 0.0, end: 1.0, time: 0.0 };
    let all = Luminous { start: 0.0, end: 1.0, time: 0.0 };
    let rises = [glow(1), glow(1), all, all, glow(0), transparent(0.5)].map(|hook| {
        let before = effects.look_revision();
        apply(&mut effects, hook, 0.0);
        effects.look_revision() > before
    });
    assert_eq!(rises, [true, false, true, false, false, true]);
}

fn glow(value: f32) -> HookKind {
    Luminous { start: value, end: value, time: 0.0 }
}

fn glow_of_one(value: f32) -> HookKind {
    LuminousPart { part_index: 1, start: value, end: value, time: 0.0 }
}

#[rstest]
#[case::untouched(&[], Some(0.0))]
#[case::all_glow(&[glow(0.5)], Some(0.5))]
#[case::one_glows(&[glow_of_one(0.5)], None)]
#[case::one_has_stopped(&[glow_of_one(0.5), glow_of_one(0.0)], Some(0.0))]
#[case::all_glow_after_one(&[glow_of_one(0.5), glow(0.25)], Some(0.25))]
#[case::all_change_in_another_way(&[glow_of_one(0.5), Diffuse { start: 0.5, end: 0.5, time: 0.0 }], None)]
fn the_parts_share_their_effects_unless_one_differs(
    #[case] hooks: &[HookKind],
    #[case] luminosity: Option<f32>,
) {
    let mut effects = Effects::new(2);
    hooks.iter().for_each(|hook| _ = effects.apply(hook, 0.0, || 0.0).unwrap());
    let shared = effects.of_every_part();
    assert_eq!(shared.map(|it| it.luminosity), luminosity);
    assert!(shared.is_none_or(|shared| effects.parts() == [*shared; 2]));
}
