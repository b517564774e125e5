//! Buffers that are filled.

use acanim_capi::values::Matrix;
use rstest::rstest;

use crate::*;

#[rstest]
#[case::none(0, Status::ShortBuffer)]
#[case::one_short(5, Status::ShortBuffer)]
#[case::exact(6, Status::Ok)]
#[case::ample(7, Status::Ok)]
fn a_list_gives_its_length_and_keeps_within_its_buffer(
    #[case] capacity: usize,
    #[case] expected: Status,
) {
    let (mut text, mut count) = ([b'#'; 8], MaybeUninit::new(0));
    // SAFETY: the buffer has more room than that, and the count was initialised.
    let (status, count) = unsafe {
        let start = text.as_mut_ptr().cast();
        (acanim_motion_name(M::READY.0, start, capacity, Some(&mut count)), count.assume_init())
    };
    assert_eq!((status, count), (expected, 6));
    let (written, rest) = text.split_at(capacity.min(6));
    assert!(b"Ready\0".starts_with(written) && rest.iter().all(|&byte| byte == b'#'));
}

#[rstest]
fn an_impossible_capacity_is_refused(stage: Stage) {
    let (mut key, mut count) = (0, MaybeUninit::uninit());
    // SAFETY: nothing is written.
    let status =
        unsafe { acanim_scene_objects(stage.scene(), &mut key, usize::MAX, Some(&mut count)) };
    assert_eq!(status, Status::InvalidArgument);
}

/// Room for two humans.
struct Drawing {
    objects: [DrawnObject; 2],
    parts: [DrawnPart; 68],
    transforms: [Matrix; 68],
}

impl Drawing {
    fn new() -> Self {
        let (parts, transforms) = ([DrawnPart::default(); 68], [Matrix::default(); 68]);
        Self { objects: Default::default(), parts, transforms }
    }

    fn draw(&mut self, stage: &Stage, objects: usize, parts: usize) -> (Status, usize, usize) {
        let mut list = DrawList {
            objects: self.objects[..objects].as_mut_ptr(),
            object_capacity: objects,
            object_count: 0,
            parts: self.parts[..parts].as_mut_ptr(),
            transforms: self.transforms[..parts].as_mut_ptr(),
            part_capacity: parts,
            part_count: 0,
        };
        // SAFETY: each array has that much room.
        let status = unsafe { acanim_scene_draw(stage.scene(), Some(&mut list)) };
        (status, list.object_count, list.part_count)
    }
}

#[rstest]
#[case(0, 0, Status::ShortBuffer)]
#[case(1, 68, Status::ShortBuffer)]
#[case(2, 67, Status::ShortBuffer)]
#[case(2, 68, Status::Ok)]
fn a_draw_says_how_much_room_it_needs(
    stage: Stage,
    #[case] objects: usize,
    #[case] parts: usize,
    #[case] expected: Status,
) {
    stage.add_runner();
    stage.tick(None);
    let mut drawing = Drawing::new();
    assert_eq!(drawing.draw(&stage, objects, parts), (expected, 2, 68));
    assert!(drawing.objects[objects..].iter().all(|it| it.key == 0));
    assert!(drawing.transforms[parts..].iter().all(|it| *it == Matrix::default()));
    assert_eq!(drawing.transforms.iter().all(|it| it.m[15] == 1.0), parts == 68);
}

#[rstest]
fn a_short_buffer_loses_no_event(stage: Stage) {
    let expected = (0..60).map(|_| stage.tick(None).event_count).find(|&count| count > 0).unwrap();
    let mut events = [Event::default(); 8];
    let mut poll = |capacity, count: Option<&mut _>| {
        // SAFETY: there is that much room.
        unsafe { acanim_scene_events(stage.scene(), events.as_mut_ptr(), capacity, count) }
    };
    assert_eq!(poll(0, Some(&mut MaybeUninit::uninit())), Status::ShortBuffer);
    assert_eq!(get(|count| poll(8, count)), expected);
    assert!(events[..expected].iter().all(|event| event.key == stage.runner));
}

#[rstest]
fn a_steady_frame_with_its_poses_allocates_nothing(stage: Stage) {
    let mut drawing = Drawing::new();
    let mut run = || {
        for _ in 0..60 {
            stage.tick(Some(&Host { has_floor: true, ..Host::default() }));
            assert_eq!(drawing.draw(&stage, 2, 68), (Status::Ok, 1, 34));
        }
    };
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}
