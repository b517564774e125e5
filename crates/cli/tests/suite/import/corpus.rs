//! The files that Blender wrote, against the values that Blender itself had.

use acanim_csequence::FrameExt;
use acanim_dat_schema::Frame;
use glam::{Quat, Vec3};
use rstest::rstest;
use serde::Deserialize;

use super::{EXACT, NEW, assert_near, from_blender, import, imported, original};
use crate::Folder;

#[derive(Deserialize)]
struct Expected {
    takes: Vec<Take>,
}

#[derive(Deserialize)]
struct Take {
    animations: Vec<String>,
    samples: Vec<Sample>,
}

#[derive(Deserialize)]
struct Sample {
    time: f32,
    whole_frame: bool,
    root: Place,
    parts: Vec<Option<Place>>,
}

#[derive(Clone, Copy, Deserialize)]
struct Place {
    position: [f32; 3],
    rotation: [f32; 4],
}

impl From<Place> for Frame {
    fn from(place: Place) -> Self {
        Self::new(Vec3::from(place.position), Quat::from_array(place.rotation))
    }
}

const BETWEEN: (f32, f32) = (2e-3, 0.3);

#[rstest]
#[case("1_unedited", &[45], EXACT, (0.03, 3.0))]
#[case("1b_unedited_30fps", &[45], EXACT, BETWEEN)]
#[case("1c_walk_30fps", &[36], EXACT, BETWEEN)]
#[case("1d_walk_24fps", &[35], EXACT, BETWEEN)]
#[case("3_new_action_24fps", &[45], EXACT, BETWEEN)]
#[case("3b_split_actions", &[45], EXACT, BETWEEN)]
#[case("5_armature", &[45], EXACT, BETWEEN)]
#[case("5b_skinned", &[45], EXACT, BETWEEN)]
#[case("6_unsampled", &[45], (1e-4, 0.5), BETWEEN)]
#[case("7_untidy", &[45], EXACT, BETWEEN)]
#[case("8_three_actions", &[1, 60, 45], EXACT, BETWEEN)]
fn each_take_is_as_blender_showed_it(
    #[case] name: &str,
    #[case] lengths: &[usize],
    #[case] on_whole_frames: (f32, f32),
    #[case] between_frames: (f32, f32),
) {
    let expected = std::fs::read(from_blender(&format!("{name}.json"))).unwrap();
    let Expected { takes } = serde_json::from_slice(&expected).unwrap();
    assert_eq!(takes.len(), lengths.len());
    for (Take { animations, samples }, &length) in takes.iter().zip(lengths) {
        let folder = Folder::new();
        let args: Vec<&str> = animations.iter().flat_map(|name| ["--take", name]).collect();
        import(&folder, &from_blender(&format!("{name}.glb")), &args).ok();
        let animation = imported(&folder, NEW);
        assert_eq!(animation.frames.len(), length);
        let mut roots = vec![Frame::from(samples[0].root); length + 1];
        for (index, step) in animation.pos_frames.iter().flatten().enumerate() {
            roots[index + 1..].iter_mut().for_each(|root| root.combine(step));
        }
        for sample in samples {
            let at = ((sample.time - samples[0].time) * 30_000.0).round() / 1000.0;
            let is_on_a_key = sample.whole_frame && at.fract() == 0.0;
            let tolerance = if is_on_a_key { on_whole_frames } else { between_frames };
            // At 24 frames a second Blender has cut the walk's end off.
            let Some(root) = blended(&roots, at) else {
                assert_eq!((name, at), ("1d_walk_24fps", 36.0));
                continue;
            };
            assert_near(root, sample.root.into(), tolerance, &format!("the root at {at}"));
            // The closing key gives the root its last step, and is no keyframe.
            for (part, &expected) in sample.parts.iter().enumerate().filter(|_| at != length as f32)
            {
                let Some(expected) = expected else { continue };
                let frames: Vec<Frame> = animation.frames.iter().map(|it| it.parts[part]).collect();
                let actual = blended(&frames, at).unwrap();
                assert_near(actual, expected.into(), tolerance, &format!("part {part} at {at}"));
            }
        }
    }
}

/// A frame of Blender's may lie between two keyframes.
fn blended(frames: &[Frame], at: f32) -> Option<Frame> {
    let (from, to) = (frames.get(at as usize)?, frames.get(at.ceil() as usize)?);
    let share = at.fract();
    Some(Frame::new(from.origin.lerp(to.origin, share), from.rotation.slerp(to.rotation, share)))
}

#[test]
fn a_deleted_part_follows_its_parent() {
    let folder = Folder::new();
    import(&folder, &from_blender("7_untidy.glb"), &[]).ok();
    for (actual, expected) in imported(&folder, NEW).frames.iter().zip(original("0300002C").frames)
    {
        assert_near(actual.parts[33], expected.parts[33], EXACT, "part 33");
    }
}

#[rstest]
#[case::what_it_took("1b_unedited_30fps", &[], "took \"play\" as 0x03000F00: 45 keyframes in 1.500 s")]
#[case::the_travel("1c_walk_30fps", &[], "the root ends 1.400 m from its start")]
#[case::the_rate("1_unedited", &[], "resampled from 24 keys a second")]
#[case::scale("7_untidy", &[], "warning: part 16: the scale is left out")]
#[case::a_gap("7_untidy", &[], "warning: part 33: missing from the file")]
#[case::other_takes("8_three_actions", &["--take", "Wave"], "other animations: \"Dead\", \"Sitting\"")]
#[case::an_open_cycle("1d_walk_24fps", &["--motion", "WalkForward"], "warning: the cycle will jump")]
#[case::lost_travel("1b_unedited_30fps", &["--motion", "WalkForward"], "no longer travels")]
fn it_says_what_it_took_and_left(#[case] name: &str, #[case] args: &[&str], #[case] said: &str) {
    let run = import(&Folder::new(), &from_blender(&format!("{name}.glb")), args).ok();
    assert!(run.err.contains(said), "{}", run.err);
}

#[rstest]
fn a_tidy_file_gets_no_warning(#[values("1c_walk_30fps", "5_armature", "5b_skinned")] name: &str) {
    let run = import(&Folder::new(), &from_blender(&format!("{name}.glb")), &[]).ok();
    assert!(!run.err.contains("warning"), "{}", run.err);
}

#[rstest]
#[case("3_new_action_24fps", &[], "2 animations: \"play\", \"Salute\". Choose one with --take")]
#[case("3b_split_actions", &[], "\"part_13Action\", \"part_14Action\"")]
#[case("8_three_actions", &["--take", "Wav"], "no animation \"Wav\", only \"Dead\", \"Sitting\", \"Wave\"")]
fn an_unclear_take_lists_the_choices(
    #[case] name: &str,
    #[case] args: &[&str],
    #[case] said: &str,
) {
    let folder = Folder::new();
    import(&folder, &from_blender(&format!("{name}.glb")), args).fails_with(said);
    assert!(!folder.path("mod").exists());
}
