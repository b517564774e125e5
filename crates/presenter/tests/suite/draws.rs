//! Drawing into flat buffers, and leaving out what a view can't see.

use acanim_dat_schema::records::GfxObj;
use acanim_dat_schema::{Frame, GfxObjId, MotionCommand as M, Record, sample};
use acanim_presenter::{Bounds, DrawOptions, Draws, PartLook, Scene, View};
use acanim_runtime::{ObjectFlags, ObjectSpec, Part};
use fastrand::Rng;
use glam::{Mat4, Quat, Vec3, Vec4};
use rstest::rstest;

use crate::{FAST, RACK, Rig, SAMPLE, SLIDER, human, rack, slide};

const NO_SUCH_MESH: GfxObjId = GfxObjId(0x0100_9999);

/// A camera at the origin that looks north and sees 45° to each side. Its clip space's z is
/// `depth.0 * y + depth.1`.
fn camera(depth: (f32, f32)) -> View {
    let columns = [Vec4::X, Vec4::new(0.0, 0.0, depth.0, 1.0), Vec4::Y, Vec4::Z * depth.1];
    let [x, y, z, w] = columns;
    View::new(Vec3::ZERO, Mat4::from_cols(x, y, z, w)).unwrap()
}

const NO_FAR_PLANE: (f32, f32) = (1.0, -1.0);

/// Each has its near plane at 1 m, and any far plane at 101 m.
#[rstest]
#[case::from_0_to_1((1.01, -1.01), true)]
#[case::from_minus_1_to_1((1.02, -2.02), true)]
#[case::without_a_far_plane(NO_FAR_PLANE, false)]
#[case::reversed_without_a_far_plane((0.0, 1.0), false)]
fn a_view_sees_each_sphere_that_touches_its_frustum(#[case] depth: (f32, f32), #[case] ends: bool) {
    let sees = |x, y, z, radius| camera(depth).sees(Bounds::new(Vec3::new(x, y, z), radius));
    assert!(sees(0.0, 1.1, 0.0, 0.0) && sees(0.0, 100.0, 0.0, 0.0) && sees(0.0, 103.0, 0.0, 2.1));
    assert!(!sees(0.0, -2.0, 0.0, 1.0) && sees(0.0, -1e6, 0.0, f32::INFINITY));
    assert_eq!(sees(0.0, 103.0, 0.0, 1.9), !ends);
    // These are √2 m outside each of the four sides.
    for (x, z) in [(12.0, 0.0), (-12.0, 0.0), (0.0, 12.0), (0.0, -12.0)] {
        assert!(sees(x, 10.0, z, 1.42) && !sees(x, 10.0, z, 1.41));
    }
}

#[rstest]
#[case(Vec3::NAN, Mat4::IDENTITY, "eye")]
#[case(Vec3::ZERO, Mat4::NAN, "view-projection matrix")]
fn a_view_has_to_be_finite(#[case] eye: Vec3, #[case] matrix: Mat4, #[case] named: &str) {
    assert!(View::new(eye, matrix).unwrap_err().to_string().contains(named));
}

/// A slider whose part goes 45 m in the course of its animation, and meshes for it and the rack.
fn fair_records() -> Vec<Record> {
    let mut animation = slide(1);
    animation.frames.iter_mut().for_each(|keyframe| keyframe.parts[0].origin *= 5.0);
    let mesh = SAMPLE.iter().find_map(|it| GfxObj::try_from(it.clone()).ok()).unwrap();
    let meshes = rack().parts.into_iter().map(|id| GfxObj { id, ..mesh.clone() }.into());
    meshes.chain([animation.into()]).collect()
}

/// Humans, scenery and sliders, some of which hold a windmill that holds nothing or a rack that
/// holds a sword.
fn fair(random: &mut Rng) -> Rig {
    let mut rig = Rig::with_options(fair_records(), DrawOptions::SMOOTH);
    let mill = ObjectSpec::new(sample::WINDMILL).with_flags(ObjectFlags::STATIC);
    for index in 0..24 {
        let key = rig.enter([human(), human(), mill, ObjectSpec::new(SLIDER)][index % 4]);
        if index % 8 == 0 || index % 8 == 3 {
            let rack = rig.hold(key, ObjectSpec::new(RACK).with_scale(0.5 + 3.0 * random.f32()));
            rig.hold(rack, ObjectSpec::new(sample::SWORD));
        } else if index % 8 == 1 {
            rig.hold(key, mill);
        }
    }
    (0..200).for_each(|_| random_call(&mut rig, random));
    rig
}

fn random_call(rig: &mut Rig, random: &mut Rng) {
    let world = rig.world();
    let key = world.objects().nth(random.usize(..world.len())).unwrap().0;
    let [x, y, z] = [(); 3].map(|()| random.f32() * 2.0 - 1.0);
    let tilt = if random.bool() { Vec3::new(x, y, z) } else { Vec3::Z * z };
    let root = Frame::new(Vec3::new(x, y, 0.0) * 60.0, Quat::from_scaled_axis(tilt * 3.0));
    let sail =
        world.assets().load::<acanim_dat_schema::Model>(sample::WINDMILL).unwrap().meshes()[3];
    let motion = random.choice([M::RUN_FORWARD, M::WAVE, M::DEAD, M::READY, M::TURN_RIGHT]);
    // Many calls are refused, such as moving a child.
    match random.u8(..12) {
        0..3 => _ = world.set_root(key, root),
        3 => _ = world.effects_mut(key).unwrap().set_scale(x * 4.0),
        4 => _ = world.set_part_mesh(key, 2, sail),
        5 => _ = world.effects_mut(key).unwrap().set_part_no_draw(1, x < 0.0),
        6 => _ = world.set_part_available(key, 2, x < 0.0),
        7 => _ = world.effects_mut(key).unwrap().set_base_translucency(x.max(0.0)),
        8 if x < -0.7 => _ = world.set_parts(key, &vec![Part::new(sail); random.usize(..40)]),
        _ => _ = world.controls(key).unwrap().start(motion.unwrap(), 1.0),
    }
}

/// Runs `check` on a fair after each frame, and after each call between the frames.
fn watch_a_fair(seed: u64, mut check: impl FnMut(&Scene)) {
    let mut random = Rng::with_seed(seed);
    let mut rig = fair(&mut random);
    for _ in 0..80 {
        rig.after(FAST * f64::from(random.u8(1..4)));
        check(&rig.scene);
        random_call(&mut rig, &mut random);
        check(&rig.scene);
    }
}

#[rstest]
fn the_buffers_hold_what_the_draw_lists_do(#[values(1, 2)] seed: u64) {
    let mut draws = Draws::new();
    watch_a_fair(seed, |scene| {
        scene.draw(&View::EVERYTHING, &mut draws);
        assert!(scene.iter().map(|(key, _)| key).eq(draws.objects().iter().copied()));
        let mut end = 0;
        for (place, &key) in draws.objects().iter().enumerate() {
            let posed = scene.posed(key).unwrap();
            let (body, mut own) = (posed.object().body(), [[0.0; 16]; 40]);
            let is_drawn =
                |&at: &usize| body.parts()[at].available && !body.effects().parts()[at].no_draw;
            assert!(
                posed.draw_list().map(|it| it.index).eq((0..body.parts().len()).filter(is_drawn))
            );
            let count = posed.draw_into(&mut own);
            let parts = end..end + count;
            end = parts.end;
            assert_eq!(own[..count], draws.matrices()[parts.clone()]);
            for (at, listed) in parts.clone().zip(posed.draw_list()) {
                let (part, index) = (draws.parts()[at], listed.index);
                let mesh = body.parts()[index].mesh;
                assert_eq!((listed.mesh, listed.effects), (mesh, body.effects().parts()[index]));
                assert_eq!(
                    [part.object, part.index, part.mesh],
                    [place as u32, index as u32, mesh.0]
                );
                assert_eq!(draws.looks()[part.look as usize], PartLook::from(&listed.effects));
                let expected = (posed.root().to_affine() * listed.visual).into();
                assert!(Mat4::from_cols_array(&draws.matrices()[at]).abs_diff_eq(expected, 2e-4));
            }
        }
        assert_eq!(draws.parts().len(), end);
    });
}

#[rstest]
fn every_vertex_is_within_its_objects_bounds_and_is_drawn_if_it_is_in_view(
    #[values(3, 4)] seed: u64,
) {
    let meshes: Vec<_> = (fair_records().into_iter().chain(SAMPLE.iter().cloned()))
        .filter_map(|it| GfxObj::try_from(it).ok())
        .collect();
    let (view, mut draws, mut culled) = (camera(NO_FAR_PLANE), Draws::new(), 0);
    watch_a_fair(seed, |scene| {
        scene.draw(&view, &mut draws);
        assert!(scene.in_view(&view).map(|(key, _)| key).eq(draws.objects().iter().copied()));
        for (key, posed) in scene.iter() {
            let (bounds, is_drawn) = (posed.bounds(), draws.objects().contains(&key));
            culled += usize::from(!is_drawn);
            for part in posed.draw_list() {
                let matrix = posed.root().to_affine() * part.visual;
                let mesh = meshes.iter().find(|mesh| mesh.id == part.mesh).unwrap();
                for at in mesh.vertices.iter().map(|it| matrix.transform_point3(it.origin)) {
                    assert!(at.distance(bounds.center) <= bounds.radius, "{at} {bounds:?}");
                    assert!(is_drawn || at.y < at.x.abs().max(at.z.abs()).max(1.0));
                }
            }
        }
    });
    assert!(culled > 160 * 8, "only {culled} were left out");
}

#[test]
fn scenery_that_was_out_of_view_is_drawn_once_it_moves_grows_or_is_rewound_into_it() {
    let (mut rig, view) = (Rig::new(), camera(NO_FAR_PLANE));
    let key = rig.enter(ObjectSpec::new(sample::SWORD).with_flags(ObjectFlags::STATIC));
    // The second look goes by the bounds that the first has kept.
    let is_seen = |rig: &Rig| [(); 2].map(|()| rig.scene.in_view(&view).count() == 1);
    let move_to = |rig: &mut Rig, y: f32| {
        rig.world().set_root(key, Frame::at(Vec3::Y * y)).unwrap();
        rig.ticks(2);
        is_seen(rig)
    };
    assert_eq!([-9.0, 9.0].map(|y| move_to(&mut rig, y)), [[false; 2], [true; 2]]);
    let in_front = rig.scene.checkpoint();
    assert_eq!(move_to(&mut rig, -9.0), [false; 2]);
    rig.scene.rewind(&in_front);
    assert_eq!(is_seen(&rig), [true; 2]);
    move_to(&mut rig, -9.0);
    rig.world().effects_mut(key).unwrap().set_scale(30.0).unwrap();
    rig.after(0.0);
    assert_eq!(is_seen(&rig), [true; 2]);
}

#[test]
fn a_human_and_its_sword_have_tight_bounds_unless_a_meshs_size_is_unknown() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    let sword = rig.hold(key, ObjectSpec::new(sample::SWORD));
    rig.after(0.0);
    assert!(rig.posed(key).bounds().radius < 2.5 && rig.posed(sword).bounds().radius < 3.5);
    rig.world().set_part_mesh(key, 0, NO_SUCH_MESH).unwrap();
    rig.after(0.0);
    assert_eq!(rig.posed(key).bounds().radius, f32::INFINITY);
}

#[test]
fn parts_that_do_not_fit_are_counted_and_left_out() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.after(0.1);
    let (mut all, mut few) = ([Mat4::ZERO; 35], [Mat4::ZERO; 11]);
    assert_eq!((rig.posed(key).draw_into(&mut all), rig.posed(key).draw_into(&mut few)), (34, 34));
    assert!(all[..11] == few && all[33] != Mat4::ZERO && all[34] == Mat4::ZERO);
}

#[test]
fn threads_that_share_the_objects_draw_the_same_bits() {
    let mut rig = fair(&mut Rng::with_seed(5));
    rig.ticks(3);
    let (scene, view, mut whole) = (&rig.scene, camera(NO_FAR_PLANE), Draws::new());
    let keys: Vec<_> = scene.world().objects().map(|(key, _)| key).collect();
    let mut shares = [Draws::new(), Draws::new()];
    std::thread::scope(|scope| {
        for (keys, draws) in keys.chunks(keys.len().div_ceil(2)).zip(&mut shares) {
            scope.spawn(|| scene.draw_some(keys, &view, draws));
        }
    });
    scene.draw(&view, &mut whole);
    assert!(shares.iter().all(|draws| !draws.matrices().is_empty()));
    assert!([shares[0].matrices(), shares[1].matrices()].concat() == whole.matrices());
}
