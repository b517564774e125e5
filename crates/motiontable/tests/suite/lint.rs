use acanim_dat_schema::glam::{Vec2, Vec3};
use acanim_dat_schema::records::{AnimData, Animation, Keyframe, MotionData, MotionTable};
use acanim_dat_schema::{
    AnimationId, Assets, Direction, Frame, Hook, HookKind, MotionCommand as M, MotionTableId,
    sample,
};
use acanim_motiontable::{Fault, Severity, lint};
use rstest::rstest;

use crate::{S, TABLE, animation, assets_with, clip};

const EMPTY: AnimationId = AnimationId(0x0300_0002);
const DAMAGED: AnimationId = AnimationId(0x0300_0003);

fn findings(assets: &Assets, id: MotionTableId) -> Vec<(Severity, String)> {
    let table = assets.record(id).unwrap().try_into().unwrap();
    lint(&table, assets)
        .iter()
        .map(|finding| (finding.fault.severity(), finding.to_string()))
        .collect()
}

fn wave(data: MotionData) -> impl FnOnce(&mut MotionTable) {
    |table| table.add_link(S, M::READY, M::WAVE, data)
}

fn link(stance: M, from: M, to: M) -> impl FnOnce(&mut MotionTable) {
    move |table| table.add_link(stance, from, to, clip(0, 9, 30.0))
}

fn in_a_repeated_group(table: &mut MotionTable) {
    wave(clip(0, 9, 30.0))(table);
    table.links.extend_from_within(..1);
    table.links[1].motions[0].key = M::CHEER;
}

fn playing(id: AnimationId) -> MotionData {
    MotionData::new([AnimData::whole(id, 30.0)])
}

#[rstest]
fn the_sample_has_no_faults(#[values(sample::HUMAN_TABLE, sample::DOOR_TABLE)] id: MotionTableId) {
    assert_eq!(findings(&sample::assets().unwrap(), id), []);
}

#[rstest]
#[case(
    wave(playing(AnimationId::NONE)),
    Severity::Error,
    "NonCombat link Ready to Wave: an animation is missing: its id is 0"
)]
#[case(wave(playing(AnimationId(0x0300_0009))), Severity::Error, "animation 0x03000009 is missing")]
#[case(wave(playing(EMPTY)), Severity::Error, "has no frames")]
#[case(wave(playing(DAMAGED)), Severity::Error, "is damaged")]
#[case(wave(clip(0, 9, 30.0).with_omega(Vec3::NAN)), Severity::Error, "isn't finite")]
#[case(|table: &mut MotionTable| table.add_cycle(S, M::DEAD, MotionData::default()), Severity::Error, "cycle Dead: the cycle is empty")]
#[case(|table: &mut MotionTable| table.cycles.clear(), Severity::Error, "stance NonCombat: its default motion, Ready, has no cycle")]
#[case(|table: &mut MotionTable| table.style_defaults.clear(), Severity::Error, "has no default motion")]
#[case(wave(clip(7, 2, 30.0)), Severity::Warning, "frames 7..2 of 0x03000001 are clamped to 7..7")]
#[case(wave(clip(0, 9, 0.0)), Severity::Warning, "at a rate of 0")]
#[case(wave(MotionData::default()), Severity::Warning, "has no clips")]
#[case(wave(playing(AnimationId(0x0200_0001))), Severity::Error, "0x02000001 is no animation id")]
#[case(|table: &mut MotionTable| table.add_cycle(S, M::READY, clip(0, 9, 30.0)), Severity::Warning, "cycle Ready: its key")]
#[case(|table: &mut MotionTable| table.style_defaults.extend_from_within(..1), Severity::Warning, "stance NonCombat: its key")]
#[case(|table: &mut MotionTable| (0..2).for_each(|_| wave(clip(0, 9, 30.0))(table)), Severity::Warning, "Ready to Wave: its key")]
#[case(in_a_repeated_group, Severity::Warning, "Ready to Wave: its key, or that of its group")]
#[case(link(S, M::READY, M::CROUCH), Severity::Warning, "there is no cycle Crouch")]
#[case(link(S, M::CROUCH, M::READY), Severity::Warning, "there is no cycle Crouch")]
#[case(link(S, M::READY, M::BOW_COMBAT), Severity::Warning, "stance BowCombat has no default")]
#[case(
    link(M::BOW_COMBAT, M::READY, M::WAVE),
    Severity::Warning,
    "stance BowCombat has no default"
)]
#[case(|table: &mut MotionTable| table.add_cycle(M::NONE, M::DEAD, clip(0, 9, 30.0)), Severity::Warning, "only a modifier")]
#[case(
    link(S, M::READY, M(0x1000_0087)),
    Severity::Warning,
    "the index of Wave, whose number is 0x13000087"
)]
#[case(link(S, M::READY, M(0x4000_0003)), Severity::Warning, "the index of Ready")]
#[case(link(S, M::WAVE, S), Severity::Warning, "only from the default motion")]
#[case(|table: &mut MotionTable| table.add_cycle(S, M::WAVE, clip(0, 9, 30.0)), Severity::Warning, "cycle Wave: Wave is another class")]
#[case(|table: &mut MotionTable| table.add_modifier(S, M::DEAD, MotionData::default()), Severity::Warning, "modifier Dead: Dead is another class")]
fn each_fault_is_found(
    #[case] spoil: impl FnOnce(&mut MotionTable),
    #[case] severity: Severity,
    #[case] text: &str,
) {
    let assets = assets_with(|table, records| {
        records.insert(animation(EMPTY, 0, &[]));
        records.insert(Animation {
            id: DAMAGED,
            num_parts: 1,
            frames: vec![Keyframe::default()],
            ..Animation::default()
        });
        spoil(table);
    });
    let findings = findings(&assets, TABLE);
    assert!(
        matches!(&findings[..], [(found, message)] if *found == severity && message.contains(text)),
        "{findings:?}"
    );
}

const HOOKED: AnimationId = AnimationId(0x0300_0004);
const SOUND: HookKind = HookKind::SoundTable { sound_type: 1 };
const ATTACK: HookKind =
    HookKind::Attack { part_index: 0, left: Vec2::X, right: Vec2::Y, radius: 1.0, height: 1.0 };
const LAST: &str = "is on the frame that the clip finishes on";

/// Each clip is a range of ten keyframes, with its rate.
#[rstest]
#[case::on_the_last_frame(SOUND, 9, Direction::BOTH, &[(0, -1, 30.0)], Some(LAST))]
#[case::on_the_last_of_a_range(ATTACK, 5, Direction::FORWARD, &[(0, 5, 30.0)], Some(LAST))]
#[case::on_the_first_backwards(SOUND, 0, Direction::BACKWARD, &[(0, -1, -30.0)], Some(LAST))]
#[case::at_a_cut(ATTACK, 4, Direction::BOTH, &[(5, 9, 30.0), (0, 4, 30.0)], Some(LAST))]
#[case::beyond_high(ATTACK, 7, Direction::FORWARD, &[(0, 5, 30.0)], Some("frame 7 of 0x03000004 is outside the clip's frames 0..5"))]
#[case::before_low(ATTACK, 1, Direction::BOTH, &[(2, 9, -30.0)], Some("outside the clip's frames 2..9"))]
#[case::in_a_gap(ATTACK, 4, Direction::BOTH, &[(0, 2, 30.0), (6, 9, 30.0)], Some("outside"))]
#[case::only_passed_the_wrong_way(ATTACK, 5, Direction::FORWARD, &[(0, 5, 30.0), (0, 5, -30.0)], Some(LAST))]
#[case::never_played_backwards(ATTACK, 5, Direction::BACKWARD, &[(0, -1, 30.0)], Some("a direction that the table never plays"))]
#[case::played_both_ways(ATTACK, 5, Direction::BACKWARD, &[(0, -1, 30.0), (0, -1, -30.0)], None)]
#[case::just_before_the_end(ATTACK, 8, Direction::BOTH, &[(0, -1, 30.0)], None)]
#[case::on_the_last_backwards(SOUND, 9, Direction::BOTH, &[(0, -1, -30.0)], None)]
#[case::for_the_other_direction(SOUND, 9, Direction::BACKWARD, &[(0, -1, 30.0)], None)]
#[case::left_by_the_next_clip(ATTACK, 5, Direction::BOTH, &[(0, 5, 30.0), (5, 9, 60.0)], None)]
#[case::in_the_next_clip(ATTACK, 7, Direction::BOTH, &[(0, 4, 30.0), (5, 9, 60.0)], None)]
#[case::left_on_the_way_back(SOUND, 9, Direction::BOTH, &[(0, 9, 30.0), (0, 9, -30.0)], None)]
#[case::just_above_a_backward_clip(ATTACK, 6, Direction::BOTH, &[(0, 5, -30.0)], Some("outside"))]
#[case::a_sound_beyond_high(SOUND, 7, Direction::BOTH, &[(0, 5, 30.0)], None)]
#[case::a_held_pose(ATTACK, 3, Direction::BOTH, &[(3, 3, 0.0)], None)]
#[case::a_hook_that_does_nothing(HookKind::NoOp, 9, Direction::BOTH, &[(0, -1, 30.0)], None)]
fn a_hook_that_never_fires_is_one_warning(
    #[case] kind: HookKind,
    #[case] frame: usize,
    #[case] direction: Direction,
    #[case] clips: &[(i32, i32, f32)],
    #[case] expected: Option<&str>,
) {
    let assets = assets_with(|table, records| {
        let mut hooked = animation(HOOKED, 10, &[]);
        hooked.frames[frame].hooks.push(Hook { kind, direction });
        records.insert(hooked);
        let clips = clips.iter().map(|&(low_frame, high_frame, framerate)| AnimData {
            anim_id: HOOKED,
            low_frame,
            high_frame,
            framerate,
        });
        table.add_cycle(S, M::DEAD, MotionData::new(clips.collect::<Vec<_>>()));
    });
    let findings = findings(&assets, TABLE);
    assert_eq!(findings.len(), usize::from(expected.is_some()), "{findings:?}");
    assert!(
        findings.iter().zip(expected).all(|((severity, message), text)| {
            *severity == Severity::Warning && message.contains(text)
        }),
        "{findings:?}"
    );
}

/// The idle cycle has the first number of parts, and two actions play each of the other animations.
#[rstest]
#[case::all_alike(&[34, 34, 34], &[])]
#[case::fewer(&[34, 5, 34], &[(5, 34)])]
#[case::more(&[5, 34, 5], &[(34, 5)])]
#[case::the_idle_cycle_differs(&[5, 34, 34], &[(5, 34)])]
#[case::the_idle_cycle_breaks_a_tie(&[5, 34], &[(34, 5)])]
fn an_animation_with_other_parts_is_one_warning(
    #[case] counts: &[usize],
    #[case] expected: &[(usize, usize)],
) {
    let assets = assets_with(|table, records| {
        for (index, &count) in (0..).zip(counts) {
            let id = AnimationId(0x0300_0001 + index);
            let frame = Keyframe { parts: vec![Frame::IDENTITY; count], hooks: Vec::new() };
            let num_parts = count as u32;
            records.insert(Animation {
                id,
                num_parts,
                frames: vec![frame],
                ..Animation::default()
            });
            for from in [M::READY, M::NONE] {
                table.add_link(S, from, M(M::WAVE.0 + index), playing(id));
            }
        }
    });
    let table = assets.record(TABLE).unwrap().try_into().unwrap();
    let misfit = |fault: Fault| match fault {
        Fault::PartCount { parts, usual, .. } if fault.severity() == Severity::Warning => {
            (parts, usual)
        }
        other => panic!("{other}"),
    };
    let found: Vec<_> = lint(&table, &assets).into_iter().map(|it| misfit(it.fault)).collect();
    assert_eq!(found, expected);
}
