//! Bytes that mustn't load, and bytes that do and then mustn't do harm.

use std::collections::BTreeMap;

use acanim_dat_schema::records::{Animation, MotionTable, PhysicsScript, Setup};
use acanim_dat_schema::{Assets, DataId, Record, RecordSet, sample};
use acanim_presenter::{DrawOptions, Scene};
use acanim_runtime::save::{RestoreError, SaveError, SaveFile, Saver};
use rstest::rstest;

use crate::fixture::{VERSION_1, busy_game};
use crate::game::{FLICKER, Game, assets, records};
use crate::stepped;

/// The magic, the version, the checksum and the length.
const HEADER: usize = 24;

fn error_of(bytes: &[u8], assets: &Assets) -> String {
    Game::load(bytes, assets).err().expect("it mustn't load").to_string()
}

/// Other contents, under a header of the same version that is right for them.
fn resealed(original: &[u8], contents: &[u8]) -> Vec<u8> {
    let (checksum, length) = (crc32fast::hash(contents), contents.len() as u64);
    [&original[..12], &checksum.to_le_bytes(), &length.to_le_bytes(), contents].concat()
}

#[test]
fn a_file_that_is_cut_short_anywhere_says_so() {
    for length in (0..40).chain((40..VERSION_1.len()).step_by(97)) {
        assert_eq!(error_of(&VERSION_1[..length], &assets()), "the saved state is cut short");
    }
}

#[rstest]
#[case::another_kind_of_file(0, "this isn't a saved state of acanim")]
#[case::a_later_version(8, "the saved state has version 3, and this release reads up to version 2")]
#[case::the_checksum(12, "the saved state is damaged: it doesn't match its checksum")]
#[case::the_contents(1000, "the saved state is damaged: it doesn't match its checksum")]
fn a_flipped_bit_is_noticed(#[case] offset: usize, #[case] expected: &str) {
    let mut bytes = VERSION_1.to_vec();
    bytes[offset] ^= 2;
    assert_eq!(error_of(&bytes, &assets()), expected);
}

#[rstest]
#[case::unsealed([VERSION_1, &[0]].concat(), "the saved state is damaged: it doesn't match its checksum")]
#[case::sealed(resealed(VERSION_1, &[&VERSION_1[HEADER..], &[0]].concat()), "the saved state's outer section is malformed")]
fn bytes_after_the_end_are_noticed(#[case] bytes: Vec<u8>, #[case] expected: &str) {
    assert_eq!(error_of(&bytes, &assets()), expected);
}

/// The test's records, with one left out or changed.
fn assets_with(id: impl Into<DataId>, change: fn(Record) -> Option<Record>) -> Assets {
    let (id, all) = (id.into(), records());
    let edited =
        all.iter().cloned().filter_map(|it| if it.id() == id { change(it) } else { Some(it) });
    Assets::new(edited.collect::<RecordSet>())
}

fn shortened(record: Record) -> Option<Record> {
    fn drop_last<R: Into<Record>>(mut record: R, pop: impl Fn(&mut R)) -> Record {
        pop(&mut record);
        record.into()
    }
    Some(match record {
        Record::Setup(it) => drop_last(it, |it: &mut Setup| _ = it.parts.pop()),
        Record::Animation(it) => drop_last(it, |it: &mut Animation| _ = it.frames.pop()),
        Record::MotionTable(it) => drop_last(it, |it: &mut MotionTable| _ = it.links.pop()),
        Record::PhysicsScript(it) => drop_last(it, |it: &mut PhysicsScript| _ = it.entries.pop()),
        other => other,
    })
}

#[rstest]
fn an_asset_that_is_missing_or_has_changed_its_shape_is_named(
    #[values(sample::HUMAN.0, sample::DOOR_TABLE.0, 0x0300_0100, FLICKER.0)] id: u32,
    #[values(VERSION_1.into(), busy_game().save())] bytes: Vec<u8>,
) {
    let id = DataId(id);
    let missing = error_of(&bytes, &assets_with(id, |_| None));
    assert!(
        missing.contains("can't be loaded: there is no") && missing.ends_with(&id.to_string()),
        "{missing}"
    );
    let changed = Game::load(&bytes, &assets_with(id, shortened)).err();
    assert!(matches!(changed, Some(SaveError::ChangedAsset(named)) if named == id), "{changed:?}");
}

#[test]
fn an_asset_that_has_only_been_edited_still_serves() {
    let without_hooks = |record| {
        let mut swing = Animation::try_from(record).ok()?;
        swing.frames.iter_mut().for_each(|frame| frame.hooks.clear());
        Some(swing.into())
    };
    assert!(Game::load(VERSION_1, &assets_with(DataId(0x0300_0100), without_hooks)).is_ok());
}

/// The file never changes, so neither do the counts, unless a check on loading is added or lost.
#[test]
fn each_value_that_nothing_can_have_is_refused_by_name() {
    let (contents, assets) = (&VERSION_1[HEADER..], assets());
    let mut refusals = BTreeMap::<String, usize>::new();
    // The first is the top of an `f32` or an `f64` that isn't finite.
    for patch in [&[0xFF, 0x7F][..], &[0x7E], &[2]] {
        for start in 0..contents.len() - patch.len() {
            let mut contents = contents.to_vec();
            contents[start..][..patch.len()].copy_from_slice(patch);
            if let Err(SaveError::Restore(RestoreError::Invalid(what))) =
                Game::load(&resealed(VERSION_1, &contents), &assets)
            {
                *refusals.entry(what.into()).or_default() += 1;
            }
        }
    }
    insta::assert_debug_snapshot!(refusals);
}

/// Overwrites a few bytes, often with an extreme number.
fn damage(contents: &mut [u8], random: &mut fastrand::Rng) {
    let extreme = [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 1e20, 0.0][random.usize(..6)];
    let patch: &[u8] = match random.u8(..4) {
        0 => &extreme.to_le_bytes(),
        1 => &f64::from(extreme).to_le_bytes(),
        2 => &[random.u8(..8)],
        _ => &[random.u8(..)],
    };
    // The figures come last, and are the smaller part of the bytes.
    let first = if random.bool() { 0 } else { contents.len() * 3 / 4 };
    let start = random.usize(first..contents.len() - patch.len());
    contents[start..][..patch.len()].copy_from_slice(patch);
}

#[test]
fn whatever_gets_past_the_checksum_is_refused_or_plays_on_with_finite_transforms() {
    let (mut random, mut refusals, mut loaded) = (fastrand::Rng::with_seed(1), Vec::new(), 0);
    for seed in 0..30 {
        let mut game = Game::new(DrawOptions::SMOOTH);
        game.play(seed, 80);
        let bytes = game.save();
        for _ in 0..40 {
            let mut contents = bytes[HEADER..].to_vec();
            damage(&mut contents, &mut random);
            match Game::load(&resealed(&bytes, &contents), &assets()) {
                Ok(game) => loaded += plays_on_soundly(game, seed),
                Err(error) => refusals.push(error.to_string()),
            }
        }
    }
    refusals.sort();
    refusals.dedup();
    assert!(loaded > 100 && refusals.len() > 12, "{loaded} loaded; {refusals:#?}");
}

fn plays_on_soundly(mut game: Game, seed: u64) -> usize {
    game.frame(0.01);
    game.play(seed, 12);
    game.frame(0.05);
    for (_, posed) in game.scene.iter() {
        let root = posed.root().to_affine();
        assert!(posed.draw_list().all(|part| (root * part.visual).is_finite()), "seed {seed}");
    }
    1
}

#[test]
fn a_holding_location_that_is_gone_is_named() {
    let without_hands = |record| {
        let mut human = Setup::try_from(record).ok()?;
        human.holding_locations.clear();
        Some(human.into())
    };
    assert_eq!(
        error_of(VERSION_1, &assets_with(sample::HUMAN, without_hands)),
        "the saved state needs holding location 1, which 0x02000001 doesn't have"
    );
}

#[test]
fn two_scenes_cannot_share_one_world() {
    let scene = Game::new(stepped()).scene;
    let bytes = Saver::new().with(&scene).with(&scene).finish();
    // The last section is the second scene's, and starts with the number of its world.
    let mut contents = bytes[HEADER..].to_vec();
    let name = contents.windows(5).rposition(|it| it == b"scene").unwrap();
    let length = contents[name + 5..].iter().position(|&byte| byte < 0x80).unwrap() + 1;
    assert_eq!(std::mem::replace(&mut contents[name + 5 + length], 0), 1);
    let (bytes, assets) = (resealed(&bytes, &contents), assets());
    let error = SaveFile::open(&bytes, &assets).unwrap().load_all::<Scene>().unwrap_err();
    assert_eq!(error.to_string(), "the saved state's scene section is malformed");
}
