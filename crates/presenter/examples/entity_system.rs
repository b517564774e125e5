//! An engine with its own entity system, and no `World`: a door opens, a windmill turns, and a giant
//! walks to the door with a sword in its hand. All are drawn between their steps.

use std::error::Error;

use acanim_dat_schema::{Assets, Frame, Holding, LocationId, MotionCommand, PlacementId, sample};
use acanim_presenter::glam::Vec3;
use acanim_presenter::runtime::{
    Body, BodyEvent, BodyEvents, Errand, LevelFloor, Moment, ObjectFlags, ObjectSpec, Ticker,
};
use acanim_presenter::{DrawOptions, Drawn, Figure};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// One entity's components.
struct Entity {
    name: &'static str,
    body: Body,
    events: BodyEvents,
    figure: Figure,
    /// The index of the entity that holds it, which is an earlier one, and where.
    held_by: Option<(usize, Holding)>,
}

impl Entity {
    fn spawn(name: &'static str, assets: &Assets, spec: ObjectSpec, at: Vec3) -> Result<Self> {
        let mut events = BodyEvents::new();
        let mut body = Body::new(assets, spec, 0.0, &mut events)?;
        body.enter_world(Frame::at(at), true, &mut events)?;
        Ok(Self { name, figure: Figure::new(&body), body, events, held_by: None })
    }

    fn drawn(&self) -> Drawn<'_> {
        self.figure.drawn(&self.body)
    }
}

fn spawn_all(assets: &Assets) -> Result<Vec<Entity>> {
    let doorway = Vec3::new(3.0, 6.0, 0.0);
    let mut door = Entity::spawn("door", assets, ObjectSpec::new(sample::DOOR), doorway)?;
    door.body.controls(&mut door.events).start(MotionCommand::ON, 1.0)?;

    let spec = ObjectSpec::new(sample::WINDMILL).with_flags(ObjectFlags::STATIC);
    let windmill = Entity::spawn("windmill", assets, spec, Vec3::new(-10.0, 20.0, 0.0))?;

    let spec = ObjectSpec::new(sample::HUMAN).with_table(sample::HUMAN_TABLE).with_scale(2.0);
    let mut giant =
        Entity::spawn("giant", assets, spec.with_flags(ObjectFlags::CREATURE), Vec3::ZERO)?;
    giant.body.start_errand(Errand::move_to(doorway), |_| None, &mut giant.events)?;

    let hand = giant.body.model().holding(LocationId::RIGHT_HAND).ok_or("it has no hand")?;
    let spec = ObjectSpec::new(sample::SWORD).with_placement(PlacementId::RIGHT_HAND_COMBAT);
    let sword = Entity::spawn("sword", assets, spec, Vec3::ZERO)?;
    Ok(vec![giant, door, windmill, Entity { held_by: Some((0, hand)), ..sword }])
}

/// The system that steps each body. Your collision takes the floor's place, as `Surroundings`.
fn animate(entities: &mut [Entity], moment: Moment) {
    for entity in entities {
        entity.body.frame(moment, &mut LevelFloor(0.0), &mut entity.events);
    }
}

/// The system that poses them. What is held follows its holder as that is drawn.
fn pose(entities: &mut [Entity]) -> Result {
    for index in 0..entities.len() {
        let held_by = entities[index].held_by;
        let root = held_by.and_then(|(holder, at)| entities[holder].drawn().held_root(&at));
        let Entity { body, figure, .. } = &mut entities[index];
        if let Some(root) = root {
            body.set_root(root)?;
        }
        figure.update(body, DrawOptions::SMOOTH);
    }
    Ok(())
}

/// Stands in for sound, particles and game logic.
fn react(entities: &mut [Entity], now: f64) {
    for Entity { name, events, .. } in entities {
        for event in events.drain() {
            match event {
                BodyEvent::Hook(hook) => println!("{now:.2} s  {name}: {}", hook.kind.name()),
                BodyEvent::ErrandEnded(end) => println!("{now:.2} s  {name}: {end}"),
                _ => {}
            }
        }
        events.drain_problems().for_each(|problem| eprintln!("{name}: {problem}"));
    }
}

/// Stands in for the renderer.
fn draw(entities: &[Entity]) {
    for entity in entities {
        let drawn = entity.drawn();
        let transforms: Vec<_> =
            drawn.draw_list().map(|part| drawn.root().to_affine() * part.visual).collect();
        println!("{}: {} parts around {:.2}", entity.name, transforms.len(), drawn.root().origin);
    }
}

fn main() -> Result {
    let mut entities = spawn_all(&sample::assets()?)?;
    let mut ticker = Ticker::new(0.0);
    for now in (1..=4 * 144).map(|frame| f64::from(frame) / 144.0) {
        animate(&mut entities, ticker.advance(now)?);
        pose(&mut entities)?;
        react(&mut entities, now);
    }
    draw(&entities);
    Ok(())
}
