//! `export --rig`.

use acanim_dat_schema::records::{Animation, Setup};
use acanim_dat_schema::sample;
use glam::{Affine3A, Vec3};
use gltf::Gltf;
use rstest::rstest;

use super::{export, nodes_at, odd_human};
use crate::Folder;
use crate::check::edit;

fn parent_of(file: &Gltf, node: usize) -> Option<usize> {
    file.nodes().position(|it| it.children().any(|child| child.index() == node))
}

/// A node, and then each one above it.
fn chain(file: &Gltf, node: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(node), |&node| parent_of(file, node))
}

fn names_above(file: &Gltf, part: usize) -> String {
    let name = |node| file.nodes().nth(node).unwrap().name().unwrap();
    chain(file, part).skip(1).map(name).collect::<Vec<_>>().join(" ")
}

fn in_world(file: &Gltf, own: &[Affine3A], node: usize) -> Affine3A {
    chain(file, node).fold(Affine3A::IDENTITY, |below, above| own[above] * below)
}

/// A human whose belt, part 20, slips as it walks, and whose parents are partly nonsense.
fn awkward_human() -> Folder {
    let folder = Folder::new();
    folder.write_archive(|records, _| {
        records.insert(odd_human());
        edit(records, sample::HUMAN, |human: &mut Setup| {
            human.parent_index.as_mut().unwrap()[17..20].copy_from_slice(&[18, 17, 99]);
        });
        edit(records, sample::WALK, |walk: &mut Animation| {
            walk.frames[9].parts[20].origin.z -= 0.1;
        });
    });
    folder
}

#[rstest]
#[case::a_script(&["-e", "do RunForward; do TurnRight; wait 0.5"], 34)]
#[case::in_place(&["-e", "do RunForward; wait 0.5", "--in-place"], 34)]
#[case::awkward_parts(&["--animation", "03000003", "--dat", "mine.dat"], 34)]
#[case::without_parents(&["--setup", "02000003"], 2)]
fn every_part_is_where_it_is_without_a_rig(#[case] args: &[&str], #[case] parts: usize) {
    let folder = awkward_human();
    let files = [export(&folder, args), export(&folder, &[args, &["--rig"]].concat())];
    for key in 0..15 {
        let [loose, rigged] = files.each_ref().map(|file| {
            let own = nodes_at(file, 0, key);
            Vec::from_iter((0..parts).map(|part| in_world(file, &own, part)))
        });
        for (part, (loose, rigged)) in loose.iter().zip(rigged).enumerate() {
            assert!(loose.abs_diff_eq(rigged, 2e-5), "key {key}, part {part}");
        }
    }
}

#[rstest]
#[case::a_hand(15, "hand.R forearm.R upper_arm.R chest hips root setup_0x02000001")]
#[case::a_toe(4, "toe.L foot.L shin.L thigh.L hips root setup_0x02000001")]
#[case::a_fixed_detail(22, "head chest hips root setup_0x02000001")]
#[case::a_detail_that_moves(20, "bone_20 hips root setup_0x02000001")]
#[case::a_missing_parent(19, "bone_19 root setup_0x02000001")]
fn a_part_hangs_under_the_bones_of_its_parents(#[case] part: usize, #[case] expected: &str) {
    let file = export(&awkward_human(), &["--rig", "--all", "--dat", "mine.dat"]);
    assert_eq!(names_above(&file, part), expected);
}

#[test]
fn only_bones_have_channels_so_one_action_holds_a_motion() {
    let file = export(&Folder::new(), &["--rig", "--all"]);
    let joints: Vec<usize> = file.skins().next().unwrap().joints().map(|it| it.index()).collect();
    assert_eq!(joints.len(), 18);
    for animation in file.animations() {
        assert_eq!(animation.channels().count(), 2 * joints.len());
        assert!(animation.channels().all(|it| joints.contains(&it.target().node().index())));
    }
}

#[rstest]
fn a_limbs_bone_points_at_the_next(#[values("shin.L", "foot.R", "hand.L")] next: &str) {
    let file = export(&Folder::new(), &["--rig", "--all"]);
    let node = file.nodes().find(|node| node.name() == Some(next)).unwrap();
    assert!(Vec3::from(node.transform().decomposed().0).normalize().abs_diff_eq(Vec3::Y, 1e-5));
}
