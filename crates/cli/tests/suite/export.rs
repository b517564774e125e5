use acanim_dat_schema::records::Setup;
use acanim_dat_schema::{Frame, GfxObjId, MotionCommand, RecordSource, sample};
use acanim_presenter::{PoseMode, Scene};
use acanim_runtime::{ObjectFlags, ObjectSpec, World, WorldOptions};
use glam::{Affine3A, Quat, Vec3};
use gltf::Gltf;
use gltf::animation::util::ReadOutputs;
use rstest::rstest;

use crate::Folder;

const SCRIPT: &str = "do RunForward; do TurnRight; wait 1";

fn export(folder: &Folder, args: &[&str]) -> Gltf {
    folder.run(&[&["export", "-o", "out.glb"], args].concat()).ok();
    Gltf::from_slice(&folder.read("out.glb")).unwrap()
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
    assert!(
        file.nodes()
            .map(|node| node.mesh().is_some())
            .eq((0..35).map(|node| node != 3 && node != 34))
    );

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
    let (mut scene, y_up) = (
        Scene::new(world, PoseMode::Blended),
        Affine3A::from_rotation_x(-std::f32::consts::FRAC_PI_2),
    );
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
    assert_eq!((panel.min, panel.max), ([0.0, 0.0, -0.03], [1.0, 2.1, 0.03]));
}

#[rstest]
#[case(&[], "Wave Dead Falling Ready Sitting RunForward WalkForward TurnRight SideStepRight")]
#[case(&["--stance", "SwordCombat"], "SlashHigh SlashMed SlashLow Dead Falling Ready RunForward WalkForward TurnRight SideStepRight")]
#[case(&["--setup", "2000002"], "On Off")]
fn all_gives_each_motion_an_animation(#[case] args: &[&str], #[case] names: &str) {
    let file = export(&Folder::new(), &[&["--all"], args].concat());
    assert_eq!(file.animations().map(|it| it.name().unwrap()).collect::<Vec<_>>().join(" "), names);
}

#[test]
fn an_exported_cycle_closes_one_stride_on() {
    let file = export(&Folder::new(), &["--all"]);
    let walk = file.animations().position(|it| it.name() == Some("WalkForward")).unwrap();
    let [first, last] = [0, 36].map(|key| nodes_at(&file, walk, key));
    assert!(first.iter().zip(&last).take(34).all(|(first, last)| first.abs_diff_eq(*last, 1e-5)));
    assert!(last[34].translation.abs_diff_eq(glam::Vec3A::Z * -1.4, 1e-5));
}
