//! Runs a player off a ledge, in a world whose gravity and ground are the host's.

use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{Frame, MotionCommand, sample};
use acanim_runtime::{
    Contact, Host, Move, ObjectFlags, ObjectKey, ObjectSpec, World, WorldOptions,
};

/// Ground that drops by 3 m at y = 4, for one object that faces north.
#[derive(Default)]
struct Ledge {
    velocity: Vec3,
}

impl Host for Ledge {
    fn collide(&mut self, step: &Move) -> Contact {
        let (mut root, dt) = (step.wanted, step.quantum as f32);
        self.velocity.z -= 9.8 * dt;
        root.origin += self.velocity * dt;
        let ground = if root.origin.y < 4.0 { 3.0 } else { 0.0 };
        let on_ground = root.origin.z <= ground;
        if on_ground {
            (root.origin.z, self.velocity) = (ground, Vec3::ZERO);
        }
        Contact::new(root, on_ground)
    }

    fn launch(&mut self, _: ObjectKey, velocity: Vec3) {
        self.velocity = velocity;
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
    let spec = ObjectSpec::new(sample::HUMAN).with_table(sample::HUMAN_TABLE);
    let player =
        world.create(spec.with_flags(ObjectFlags::CREATURE | ObjectFlags::LOCAL_PLAYER))?;
    world.enter_world(player, Frame::at(Vec3::Z * 3.0), true)?;
    world.controls(player)?.hold_run(true)?;
    world.controls(player)?.press(MotionCommand::WALK_FORWARD, 1.0)?;

    let mut ledge = Ledge::default();
    for frame in 1..=75 {
        let report = world.frame(f64::from(frame) / 30.0, &mut ledge, &mut [])?;
        report.problems.iter().for_each(|problem| eprintln!("{problem}"));
        if frame % 5 == 0 {
            let object = world.object(player)?;
            println!(
                "{:<10} at {:.2}",
                object.actor().sequencer().state().cycle().motion,
                object.root().origin
            );
        }
    }
    Ok(())
}
