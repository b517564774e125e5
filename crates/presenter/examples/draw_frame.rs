//! A human slashes with a sword. A sink places the sword's trail, and the last frame is "drawn".

use acanim_dat_schema::{Frame, HookKind, LocationId, MotionCommand, PlacementId, sample};
use acanim_presenter::hooks::{Delivery, Sink, SinkResult};
use acanim_presenter::runtime::{ObjectFlags, ObjectKey, ObjectSpec, World, WorldOptions};
use acanim_presenter::{PoseMode, Scene};

struct Particles;

impl Sink<ObjectKey, Scene> for Particles {
    fn hook(&mut self, delivery: &Delivery<ObjectKey>, scene: &Scene) -> SinkResult {
        if let HookKind::CreateParticle { part_index, offset, .. } = delivery.hook.kind {
            let hand = scene.posed(delivery.key)?.part_in_world(part_index as usize)?;
            println!("emitter at {:.2}", hand.to_affine().transform_point3(offset.origin));
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
    let human = world.create(
        ObjectSpec::new(sample::HUMAN)
            .with_table(sample::HUMAN_TABLE)
            .with_flags(ObjectFlags::CREATURE),
    )?;
    let sword = world.create(ObjectSpec::new(sample::SWORD))?;
    world.attach(sword, human, LocationId::RIGHT_HAND, PlacementId::RIGHT_HAND_COMBAT)?;
    world.enter_world(human, Frame::IDENTITY, true)?;
    world.controls(human)?.start(MotionCommand::SWORD_COMBAT, 1.0)?;
    world.controls(human)?.start(MotionCommand::SLASH_HIGH, 1.0)?;

    let mut scene = Scene::new(world, PoseMode::Blended);
    for frame in 1..=30 {
        let report = scene.frame(f64::from(frame) / 30.0, &mut (), &mut [&mut Particles])?;
        report.problems.iter().for_each(|problem| eprintln!("{problem}"));
    }
    for (_, posed) in scene.iter() {
        for part in posed.draw_list() {
            println!(
                "draw {} at {:.2}",
                part.mesh,
                (posed.root().to_affine() * part.visual).translation
            );
        }
    }
    Ok(())
}
