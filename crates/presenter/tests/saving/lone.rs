//! A body, its figure and its keys, without a world.

use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{Frame, MotionCommand as M, sample};
use acanim_presenter::{DrawOptions, Figure};
use acanim_runtime::save::{SaveFile, Saver};
use acanim_runtime::*;
use rstest::rstest;

use crate::game::{FLICKER, assets, describe_body, digest_of_parts};
use crate::stepped;

const DT: f64 = 1.0 / 100.0;

pub(crate) fn walker() -> ObjectSpec {
    let flags = ObjectFlags::CREATURE | ObjectFlags::LOCAL_PLAYER;
    ObjectSpec::new(sample::HUMAN).with_table(sample::HUMAN_TABLE).with_flags(flags)
}

#[derive(Clone)]
struct Entity {
    body: Body,
    figure: Figure,
    keys: Keys,
    ticker: Ticker,
}

impl Entity {
    /// In the middle of an errand, a ramp, a script and a glide, with a key held.
    fn busy() -> Self {
        let mut body = Body::new(&assets(), walker(), 0.0, &mut ()).unwrap();
        body.enter_world(Frame::IDENTITY, true, &mut ()).unwrap();
        body.set_seed(9);
        body.play_script(FLICKER).unwrap();
        let (figure, mut keys) = (Figure::new(&body), Keys::new());
        keys.input(&mut body, Input::KeyDown(M::TURN_LEFT, 1.0), &mut ()).unwrap();
        body.start_errand(Errand::move_to(Vec3::new(1.0, 3.0, 0.0)), |_| None, &mut ()).unwrap();
        let mut entity = Self { body, figure, keys, ticker: Ticker::new(0.0) };
        entity.run(55);
        entity
    }

    fn run(&mut self, frames: usize) -> Vec<String> {
        let mut events = BodyEvents::new();
        let frame = |_| {
            let moment = self.ticker.advance(self.body.now() + DT).unwrap();
            self.body.frame(moment, &mut LevelFloor(0.0), &mut events);
            self.figure.update(&self.body, DrawOptions::SMOOTH);
            let (drawn, events) =
                (self.figure.drawn(&self.body), events.drain().collect::<Vec<_>>());
            let parts = digest_of_parts(drawn.draw_list());
            format!("{} {:?} {parts} {events:?}", describe_body(&self.body), drawn.root())
        };
        (0..frames).map(frame).collect()
    }
}

#[test]
fn a_body_and_its_figure_play_on_from_a_checkpoint() {
    let mut entity = Entity::busy();
    let (checkpoint, first) = (entity.clone(), entity.run(400));
    entity.body.rewind(&checkpoint.body);
    entity.figure.rewind(&checkpoint.figure, &entity.body);
    entity.ticker = checkpoint.ticker;
    assert_eq!(entity.run(400), first);
    assert!(first.iter().any(|line| line.contains("Arrived")));
}

#[test]
fn a_figure_that_was_not_rewound_shows_nothing_of_the_undone_future() {
    let mut entity = Entity::busy();
    let checkpoint = entity.clone();
    let (mut events, mut ticker) = (BodyEvents::new(), checkpoint.ticker);
    // Both futures take one step, so they end with the same count of samples.
    for motion in [M::SITTING, M::DEAD] {
        entity.body.rewind(&checkpoint.body);
        entity.body.controls(()).start(motion, 1.0).unwrap();
        entity.body.remove_links(&mut ());
        let moment = std::mem::replace(&mut ticker, checkpoint.ticker).advance(0.7).unwrap();
        entity.body.frame(moment, &mut (), &mut events);
        let mut fresh = Figure::new(&entity.body);
        let [old, new] = [&mut entity.figure, &mut fresh].map(|figure| {
            figure.update(&entity.body, stepped());
            digest_of_parts(figure.drawn(&entity.body).draw_list())
        });
        assert_eq!(old, new);
    }
}

#[test]
fn a_body_its_figure_and_its_keys_play_on_from_a_file() {
    let (mut entity, assets) = (Entity::busy(), assets());
    let saver = Saver::new().with(&entity.body).with(&entity.figure);
    let bytes = saver.with(&entity.keys).with(&entity.ticker).finish();
    let file = SaveFile::open(&bytes, &assets).unwrap();
    let (body, figure) = (file.load().unwrap(), file.load().unwrap());
    let mut loaded =
        Entity { body, figure, keys: file.load().unwrap(), ticker: file.load().unwrap() };
    assert!(loaded.keys == entity.keys && loaded.keys != Keys::new());
    assert_eq!(loaded.run(400), entity.run(400));
}

/// The clips have more parts than it, and those share its block of eight.
#[test]
fn a_body_of_three_parts_with_the_humans_table_plays_on_from_a_file() {
    let (assets, spec) = (assets(), ObjectSpec::new(sample::SWORD).with_table(sample::HUMAN_TABLE));
    let mut body = Body::new(&assets, spec, 0.0, &mut ()).unwrap();
    body.enter_world(Frame::IDENTITY, true, &mut ()).unwrap();
    body.controls(()).start(M::RUN_FORWARD, 4.0).unwrap();
    let figure = Figure::new(&body);
    let mut entity = Entity { body, figure, keys: Keys::new(), ticker: Ticker::new(0.0) };
    for _ in 0..40 {
        let bytes = Saver::new().with(&entity.body).with(&entity.figure).finish();
        let file = SaveFile::open(&bytes, &assets).unwrap();
        let (body, figure) = (file.load().unwrap(), file.load().unwrap());
        assert_eq!(Entity { body, figure, ..entity.clone() }.run(5), entity.run(5));
    }
}

#[rstest]
#[case::setups([sample::DOOR, sample::SWORD].map(ObjectSpec::new), [5, 3])]
#[case::a_bare_mesh_and_no_parts([ObjectSpec::new(acanim_dat_schema::GfxObjId(0x0100_9999)), ObjectSpec::without_parts()], [1, 0])]
fn a_file_holds_any_number_of_things_in_order(
    #[case] specs: [ObjectSpec; 2],
    #[case] parts: [usize; 2],
) {
    let assets = assets();
    let [first, second] = specs.map(|spec| Body::new(&assets, spec, 0.0, &mut ()).unwrap());
    let bytes = Saver::new().with(&first).with(&b"mine".to_vec()).with(&second).finish();
    let file = SaveFile::open(&bytes, &assets).unwrap();
    assert!(file.load_all::<Body>().unwrap().iter().map(|body| body.parts().len()).eq(parts));
    assert_eq!(file.load::<Vec<u8>>().unwrap(), b"mine");
    assert_eq!(
        file.load::<World>().unwrap_err().to_string(),
        "the saved state has no world section"
    );
}
