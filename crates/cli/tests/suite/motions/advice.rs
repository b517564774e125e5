//! What a refused step says would work.

use acanim_dat_schema::{MotionCommand as M, sample};
use rstest::rstest;

use crate::check::{clip, human_with};

const HAS_SLASH: &str = "stance SwordCombat has SlashHigh";

#[rstest]
#[case("do SlashHigh", &format!("the table can't do that from Ready in stance NonCombat; {HAS_SLASH}: `do SwordCombat` first"))]
#[case("press SlashHigh", &format!("{HAS_SLASH}: `press SwordCombat` first"))]
#[case("key-down SlashHigh", &format!("{HAS_SLASH}: `key-down SwordCombat` first"))]
#[case("do SwordCombat; do Wave", "stance NonCombat has Wave: `do NonCombat` first")]
#[case(
    "press SwordCombat; press Wave",
    "can't emote in combat; stance NonCombat has Wave: `press NonCombat` first"
)]
#[case("press SwordCombat; press Sitting", "stance NonCombat has Sitting: `press NonCombat` first")]
#[case("press SwordCombat; press Crouch", "; NonCombat has no Crouch")]
#[case("do ThrustLow", "stances HandCombat and SwordCombat have ThrustLow: `do HandCombat` first")]
#[case("do Cheer", "; Cheer starts from Sitting")]
#[case("do Sitting; do TurnRight", "; TurnRight starts from Ready")]
#[case("do TurnLeft", "`press TurnLeft`, or `do TurnRight -1`")]
#[case("do BowCombat", "; its stances are NonCombat, HandCombat and SwordCombat")]
#[case("do LogOut", "; no stance can play LogOut")]
#[case("stop RunForward", "; RunForward isn't playing")]
fn a_refusal_says_what_would_work(#[case] script: &str, #[case] advice: &str) {
    let folder = human_with(|table| {
        let any = || clip(sample::WALK, -1, 30.0);
        let mut fists = table.style_defaults[0].clone();
        fists.style = M::HAND_COMBAT;
        table.style_defaults.push(fists);
        table.add_cycle(M::HAND_COMBAT, M::READY, any());
        table.add_link(M::HAND_COMBAT, M::READY, M::THRUST_LOW, any());
        table.add_link(M::SWORD_COMBAT, M::READY, M::THRUST_LOW, any());
        table.add_link(M::NON_COMBAT, M::SITTING, M::CHEER, any());
    });
    let args = ["play", "--dat", "mine.dat", "-e", script, "--json"];
    let events = folder.run(&args).ok().json();
    let refused = events.iter().find(|event| event["event"] == "refused").unwrap();
    let reason = refused["reason"].as_str().unwrap();
    assert!(reason.ends_with(advice), "{reason}");
    assert!(folder.run(&args[..5]).ok().out.contains(reason));
}

#[rstest]
fn the_advice_works(#[values("do", "press", "key-down")] verb: &str) {
    let script = format!("{verb} SwordCombat; {verb} SlashHigh; wait 2");
    let timeline = crate::run(&["play", "-e", &script]).ok().out;
    assert!(timeline.contains("Attack") && !timeline.contains("refused"), "{timeline}");
}
