//! Each sound as a wave, a place and a gain.

use acanim_client::dat_schema::records::{SoundRow, SoundTable, Wave};
use acanim_client::dat_schema::{DataId, HookKind};
use acanim_client::glam::Vec3;
use acanim_client::wire::{PhysicsDesc, ServerMessage};
use acanim_client::{Client, Event, ServerId, Sound};
use rstest::rstest;

use super::props::*;
use super::run_for;

const TABLE: DataId = DataId(0x2000_F000);
const PROPS_ID: ServerId = ServerId(2);

fn wave(number: u32) -> DataId {
    DataId(0x0A00_F000 + number)
}

/// A prop 10 m from the player, whose script has this hook. Type 1 of its table has one row, type 2
/// has three, and type 3 has one that plays half of the time.
fn client(hook: HookKind) -> Client {
    let row = |number, probability| SoundRow {
        wave: wave(number),
        priority: 0.0,
        probability,
        volume: 0.5,
    };
    let three = (1..4).map(|number| row(number, 1.0)).collect();
    let table =
        SoundTable::new(TABLE, [(1, vec![row(7, 1.0)]), (2, three), (3, vec![row(1, 0.5)])]);
    let samples = Wave::from_samples(wave(7), 11_025, &[1, 2]);
    let mut client = client_with([table.into(), samples.into(), script([hook])]);
    describe(
        &mut client,
        PROPS_ID,
        PhysicsDesc { sound_table: Some(TABLE), ..placed(Vec3::Y * 10.0) },
    );
    run_for(&mut client, 0.1);
    client
}

fn heard(client: &mut Client, times: usize) -> Vec<Sound> {
    for _ in 0..times {
        play(client, PROPS_ID);
        run_for(client, 0.02);
    }
    let sound =
        |event| if let Event::Sound { id: PROPS_ID, sound } = event { Some(sound) } else { None };
    client.events().filter_map(sound).collect()
}

fn tweaked(probability: f32) -> HookKind {
    HookKind::SoundTweaked { sound_id: wave(7), probability, priority: 0.0, volume: 0.25 }
}

#[rstest]
#[case(HookKind::Sound { sound_id: wave(7) }, Some(1.0))]
#[case(tweaked(1.0), Some(0.25))]
#[case(HookKind::SoundTable { sound_type: 1 }, Some(0.5))]
#[case(tweaked(0.0), None)]
#[case(HookKind::SoundTable { sound_type: 9 }, None)]
#[case(HookKind::Sound { sound_id: DataId(0) }, None)]
fn a_hook_plays_a_wave_where_its_object_is(#[case] hook: HookKind, #[case] volume: Option<f32>) {
    let heard = heard(&mut client(hook), 1);
    let found = heard.iter().map(|it| (it.wave, it.origin, it.volume, Some(it.gain)));
    let expected = volume.map(|it| (wave(7), Vec3::Y * 10.0, it, Sound::gain_at(it, 10.0)));
    assert_eq!(Vec::from_iter(found), Vec::from_iter(expected));
}

#[test]
fn a_message_has_its_own_volume_and_is_heard_from_the_camera() {
    let mut client = client(HookKind::NoOp);
    client.set_camera(Some(Vec3::Y * 9.0)).unwrap();
    client
        .receive_decoded(ServerMessage::Sound { id: PROPS_ID, sound_type: 1, volume: 1.0 })
        .unwrap();
    let [sound] = heard(&mut client, 0)[..] else { panic!("one sound plays") };
    assert_eq!((sound.gain, client.wave(sound.wave).unwrap().data), (1.0, vec![1, 0, 2, 0]));
    assert!(client.set_camera(Some(Vec3::NAN)).is_err());
}

#[test]
fn a_message_plays_a_changed_table_as_soon_as_the_assets_forget_it() {
    let (mut client, source) = editable_client_with([]);
    describe(&mut client, PROPS_ID, PhysicsDesc { sound_table: Some(TABLE), ..placed(Vec3::Y) });
    run_for(&mut client, 0.1);
    for wave in [wave(1), wave(2)] {
        let row = SoundRow { wave, priority: 0.0, probability: 1.0, volume: 1.0 };
        source.0.lock().unwrap().insert(SoundTable::new(TABLE, [(1, vec![row])]));
        client.world().assets().forget(TABLE);
        let message = ServerMessage::Sound { id: PROPS_ID, sound_type: 1, volume: 1.0 };
        client.receive_decoded(message).unwrap();
        assert_eq!(Vec::from_iter(heard(&mut client, 0).iter().map(|it| it.wave)), [wave]);
    }
}

#[test]
fn a_table_that_has_just_played_can_be_released() {
    let mut client = client(HookKind::NoOp);
    client.world().assets().release_unused();
    let message = ServerMessage::Sound { id: PROPS_ID, sound_type: 1, volume: 1.0 };
    client.receive_decoded(message).unwrap();
    assert_eq!(client.world().assets().release_unused(), 1);
}

#[rstest]
#[case::never_the_last_row(2, [100, 100, 0])]
#[case::by_its_chance(3, [100, 0, 0])]
fn a_row_is_picked_at_random(#[case] sound_type: u32, #[case] about: [usize; 3]) {
    let heard = heard(&mut client(HookKind::SoundTable { sound_type }), 200);
    for (number, about) in (1..).zip(about) {
        let count = heard.iter().filter(|sound| sound.wave == wave(number)).count();
        assert!(count.abs_diff(about) <= about / 4, "row {number} played {count} times");
    }
}

#[rstest]
#[case(1.0, 0.0, Some(0))]
#[case(3.0, 5.0, Some(0))]
#[case(0.5, 2.0, Some(-6))]
#[case(1.0, 10.0, Some(-12))]
#[case(1.0, 94.0, Some(-50))]
#[case(1.0, 95.0, None)]
#[case(0.0, 1.0, None)]
#[case(f32::NAN, 1.0, None)]
fn gain_falls_with_distance_in_whole_decibels(
    #[case] volume: f32,
    #[case] distance: f32,
    #[case] decibels: Option<i32>,
) {
    let hundredths =
        Sound::gain_at(volume, distance).map(|it| (2000.0 * it.log10()).round() as i32);
    assert_eq!(hundredths, decibels.map(|decibels| decibels * 100));
}
