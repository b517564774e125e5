mod looks;
mod rig;

use std::f32::consts::{FRAC_PI_2, PI};

use acanim_dat_schema::records::{Animation, Setup};
use acanim_dat_schema::{Frame, GfxObjId, HookKind, MotionCommand, RecordSource, sample};
use acanim_presenter::{PoseMode, Scene};
use acanim_runtime::{ObjectFlags, ObjectSpec, World, WorldOptions};
use glam::{Affine3A, Quat, Vec3};
use gltf::Gltf;
use gltf::animation::Property;
use gltf::animation::util::ReadOutputs;
use rstest::rstest;

use crate::Folder;
use crate::check::{clip, edit, human_with};

const SCRIPT: &str = "do RunForward; do TurnRight; wait 1";

fn export(folder: &Folder, args: &[&str]) -> Gltf {
    folder.run(&[&["export", "-o", "out.glb"], args].concat()).ok();
    Gltf::from_slice(&folder.read("out.glb")).unwrap()
}

fn names(file: &Gltf) -> Vec<&str> {
    file.animations().map(|it| it.name().unwrap()).collect()
}

/// Each node's own transform at the first and the last key of an animation.
fn ends(file: &Gltf, name: &str) -> [Vec<Affine3A>; 2] {
    let animation = file.animations().find(|it| it.name() == Some(name)).unwrap();
    let keys = animation.samplers().next().unwrap().input().count();
    [0, keys - 1].map(|key| nodes_at(file, animation.index(), key))
}

/// Each node's own transform at one key of an animation.
fn nodes_at(file: &Gltf, animation: usize, key: usize) -> Vec<Affine3A> {
    let mut nodes: Vec<_> = file.nodes().map(|node| node.transform().decomposed()).collect();
    for channel in file.animations().nth(animation).unwrap().channels() {
        let node = &mut nodes[channel.target().node().index()];
        match channel.reader(|_| file.blob.as_deref()).read_outputs().unwrap() {
            ReadOutputs::Translations(mut keys) => node.0 = keys.nth(key).unwrap(),
            ReadOutputs::Rotations(keys) => node.1 = keys.into_f32().nth(key).unwrap(),
            _ => panic!("the sample animates nothing else"),
        }
    }
    let matrix = |(origin, rotation, scale): ([f32; 3], _, [f32; 3])| {
        Affine3A::from_scale_rotation_translation(
            scale.into(),
            Quat::from_array(rotation),
            origin.into(),
        )
    };
    nodes.into_iter().map(matrix).collect()
}

/// The human with stretched parts, and no mesh for part 3.
fn odd_human() -> Setup {
    let mut setup =
        Setup::try_from(sample::records().record(sample::HUMAN.into()).unwrap().unwrap()).unwrap();
    setup.parts[3] = GfxObjId(0x0100_9999);
    Setup {
        flags: setup.flags | Setup::HAS_SCALES,
        default_scale: Some(vec![Vec3::new(1.0, 2.0, 3.0); 34]),
        ..setup
    }
}

#[rstest]
fn the_parts_are_where_the_presenter_put_them(#[values(false, true)] in_place: bool) {
    let folder = Folder::new();
    folder.write_archive(|records, _| records.insert(odd_human()));
    let file = export(
        &folder,
        &[&["--dat", "mine.dat", "-e", SCRIPT][..], if in_place { &["--in-place"] } else { &[] }]
            .concat(),
    );
    // The missing mesh, the two markers and the root.
    let bare = file.nodes().filter(|node| node.mesh().is_none());
    assert_eq!(Vec::from_iter(bare.map(|node| node.index())), [3, 22, 28, 34]);

    let mut records = sample::records();
    records.insert(odd_human());
    let mut world =
        World::new(acanim_dat_schema::Assets::new(records), 0.0, WorldOptions::default()).unwrap();
    let key = world
        .create(
            ObjectSpec::new(sample::HUMAN)
                .with_table(sample::HUMAN_TABLE)
                .with_flags(ObjectFlags::CREATURE),
        )
        .unwrap();
    world.enter_world(key, Frame::IDENTITY, true).unwrap();
    [MotionCommand::RUN_FORWARD, MotionCommand::TURN_RIGHT]
        .into_iter()
        .for_each(|it| world.controls(key).unwrap().start(it, 1.0).unwrap());
    let mut scene = Scene::new(world, PoseMode::Blended);
    let y_up = Affine3A::from_rotation_y(PI) * Affine3A::from_rotation_x(-FRAC_PI_2);
    for frame in 0..=30 {
        scene.frame(frame as f64 * 1.000_000_01 / 30.0, &mut (), &mut []).unwrap();
        let (posed, nodes) = (scene.posed(key).unwrap(), nodes_at(&file, 0, frame));
        let root = if in_place { Affine3A::IDENTITY } else { posed.root().to_affine() };
        for part in posed.draw_list() {
            assert!(
                (nodes[34] * nodes[part.index] * y_up).abs_diff_eq(y_up * root * part.visual, 1e-4),
                "frame {frame}, part {}",
                part.index
            );
        }
    }
}

#[test]
fn meshes_are_y_up_too() {
    let file = export(&Folder::new(), &["--setup", "2000002"]);
    let panel =
        file.nodes().next().unwrap().mesh().unwrap().primitives().next().unwrap().bounding_box();
    assert_eq!((panel.min, panel.max), ([-1.0, 0.0, -0.03], [0.0, 2.1, 0.03]));
}

#[rstest]
#[case(&[], "Wave Dead Falling Ready Sitting RunForward WalkForward TurnRight SideStepRight")]
#[case(&["--stance", "SwordCombat"], "SlashHigh SlashMed SlashLow Dead Falling Ready RunForward WalkForward TurnRight SideStepRight")]
#[case(&["--setup", "2000002"], "On Off")]
fn all_gives_each_motion_an_animation(#[case] args: &[&str], #[case] expected: &str) {
    let file = export(&Folder::new(), &[&["--all"], args].concat());
    let motions: Vec<_> = names(&file).into_iter().take_while(|it| !it.contains(" to ")).collect();
    assert_eq!(motions.join(" "), expected);
}

#[test]
fn an_exported_cycle_closes_one_stride_on() {
    let file = export(&Folder::new(), &["--all"]);
    let walk = file.animations().position(|it| it.name() == Some("WalkForward")).unwrap();
    let [first, last] = [0, 36].map(|key| nodes_at(&file, walk, key));
    assert!(first.iter().zip(&last).take(34).all(|(first, last)| first.abs_diff_eq(*last, 1e-5)));
    assert!(last[34].translation.abs_diff_eq(glam::Vec3A::Z * 1.4, 1e-5));
}

#[test]
fn a_runner_faces_and_runs_towards_plus_z() {
    let file = export(&Folder::new(), &["-e", "do RunForward; wait 1"]);
    let [_, last] = ends(&file, "play");
    let root = last[34];
    assert!(root.translation.z > 3.0 && root.translation.truncate().length() < 1e-4, "{root}");
    assert!(root.transform_vector3(Vec3::Z).abs_diff_eq(Vec3::Z, 1e-6));
}

#[rstest]
#[case("Off to On", "Off", "On")]
#[case("On to Off", "On", "Off")]
fn a_door_swings_a_right_angle_between_its_stills(
    #[case] link: &str,
    #[case] from: &str,
    #[case] to: &str,
) {
    let file = export(&Folder::new(), &["--all", "--setup", "2000002"]);
    assert_eq!(names(&file), ["On", "Off", "On to Off", "Off to On"]);
    let panel = |name| ends(&file, name).map(|nodes| Quat::from_affine3a(&nodes[0]));
    let [start, end] = panel(link);
    assert!((start.angle_between(end) - FRAC_PI_2).abs() < 1e-3);
    assert!(start.abs_diff_eq(panel(from)[0], 1e-5) && end.abs_diff_eq(panel(to)[0], 1e-5));
}

#[test]
fn the_human_falls_from_standing_to_dead() {
    let file = export(&Folder::new(), &["--all"]);
    let [start, end] = ends(&file, "any to Dead");
    let is_pose_of = |nodes: &[Affine3A], name| {
        nodes.iter().zip(&ends(&file, name)[0]).all(|(a, b)| a.abs_diff_eq(*b, 1e-4))
    };
    assert!(is_pose_of(&start, "Ready") && is_pose_of(&end, "Dead") && !is_pose_of(&end, "Ready"));
}

#[test]
fn every_link_of_the_stance_is_written_once_or_left_out_with_a_warning() {
    let (stance, walk) = (MotionCommand::NON_COMBAT, sample::WALK);
    let folder = human_with(|table| {
        table.add_link(stance, MotionCommand::SITTING, MotionCommand::WAVE, clip(walk, -1, 30.0));
        table.add_link(stance, MotionCommand::CROUCH, MotionCommand::READY, clip(walk, -1, 30.0));
        table.add_link(stance, MotionCommand::DEAD, MotionCommand::SITTING, clip(walk, -1, 0.0));
    });
    let run = folder.run(&["export", "-o", "out.glb", "--all", "--dat", "mine.dat"]).ok();
    let file = Gltf::from_slice(&folder.read("out.glb")).unwrap();
    insta::assert_snapshot!(format!(
        "{}\n{}",
        names(&file).join("\n"),
        run.err.split("wrote").next().unwrap()
    ));
}

#[test]
fn links_that_do_not_fit_in_the_file_are_left_out() {
    // Each takes 72 s, and a file holds about 11 minutes.
    let folder = human_with(|table| {
        let links = table.links.iter_mut().flat_map(|group| &mut group.motions);
        links.for_each(|link| link.data = clip(sample::WALK, -1, 0.5));
    });
    let run = folder.run(&["export", "-o", "out.glb", "--all", "--dat", "mine.dat"]).ok();
    assert!(run.err.contains("warning: leaving out 10 links, from "), "{}", run.err);
}

/// The times and values of a node's translation or scale in the first animation.
fn channel(file: &Gltf, node: usize, property: Property) -> Vec<(f32, Vec3)> {
    let mut channels = file.animations().next().unwrap().channels();
    let is_wanted = |it: &gltf::animation::Channel<'_>| {
        it.target().node().index() == node && it.target().property() == property
    };
    let channel = channels.find(is_wanted).unwrap();
    let reader = channel.reader(|_| file.blob.as_deref());
    let (ReadOutputs::Translations(values) | ReadOutputs::Scales(values)) =
        reader.read_outputs().unwrap()
    else {
        panic!("it isn't a vector");
    };
    reader.read_inputs().unwrap().zip(values.map(Vec3::from)).collect()
}

#[rstest]
fn a_bare_cycle_is_whole_and_closes_at_any_rate(#[values(1, 24, 25, 30, 60, 144)] fps: u32) {
    let file = export(&Folder::new(), &["--animation", "03000003", "--fps", &fps.to_string()]);
    let [first, last] = ends(&file, "play");
    assert!(first.iter().zip(&last).take(34).all(|(first, last)| first.abs_diff_eq(*last, 1e-5)));
    let root = channel(&file, 34, Property::Translation);
    let (end, place) = root[root.len() - 1];
    assert!((end - 1.2).abs() < 1e-6 && place.abs_diff_eq(Vec3::Z * 1.4, 1e-5), "{end}, {place}");
    assert_eq!(root.len() as f32, (1.2 * fps as f32).round() + 1.0);
}

/// How long each change of over `size` takes.
fn durations_of_changes(keys: &[(f32, Vec3)], size: f32) -> Vec<f32> {
    let changes = keys.array_windows().filter(|[(_, from), (_, to)]| from.distance(*to) > size);
    changes.map(|[(start, _), (end, _)]| end - start).collect()
}

#[rstest]
#[case::a_part_that_leaps(&["--animation", "03000003"], 5, Property::Translation, 2)]
#[case::at_another_rate(&["--animation", "03000003", "--fps", "100"], 5, Property::Translation, 2)]
#[case::a_teleport(&["-e", "wait 0.5; place 2 0 0; wait 0.5"], 34, Property::Translation, 1)]
#[case::no_draw(&["--animation", "03000003"], 7, Property::Scale, 1)]
fn what_changes_at_once_is_a_cut(
    #[case] args: &[&str],
    #[case] node: usize,
    #[case] property: Property,
    #[case] count: usize,
) {
    let folder = Folder::new();
    folder.write_archive(|records, _| {
        edit(records, sample::WALK, |walk: &mut Animation| {
            walk.frames[10..20].iter_mut().for_each(|frame| frame.parts[5].origin.z -= 49.0);
            walk.frames[25].hooks.push(HookKind::NoDraw { no_draw: 1 }.into());
        });
    });
    let file = export(&folder, &[&["--dat", "mine.dat"], args].concat());
    let durations = durations_of_changes(&channel(&file, node, property), 1.0);
    assert!(durations.len() == count && durations.iter().all(|&it| it < 0.0011), "{durations:?}");
}

#[test]
fn a_setups_own_animation_closes_at_another_rate() {
    let [first, last] =
        ends(&export(&Folder::new(), &["--setup", "02000003", "--fps", "24"]), "play");
    assert!(first.iter().zip(&last).all(|(first, last)| first.abs_diff_eq(*last, 1e-5)));
}
