//! Opens the sample's door, applies its hooks, and delivers them to a sink that reads the result.

use acanim_dat_schema::{Frame, MotionCommand, sample};
use acanim_hooks::csequence::Reading;
use acanim_hooks::motiontable::{Event, Request, Sequencer};
use acanim_hooks::{Delivery, Effects, HookQueue, Sink, SinkResult, fan_out};

struct Printer;

impl Sink<&str, Effects> for Printer {
    fn hook(&mut self, delivery: &Delivery<&str>, effects: &Effects) -> SinkResult {
        println!(
            "{}: {} (ethereal: {})",
            delivery.key,
            delivery.hook.kind.name(),
            effects.is_ethereal()
        );
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut door = Sequencer::new(sample::assets()?.load(sample::DOOR_TABLE)?, Reading::Whole)?;
    let (mut queue, mut effects) = (HookQueue::new(), Effects::new(5));
    door.perform(Request::Do(MotionCommand::ON, 1.0), &mut queue.batch("door"))?;

    for tick in 1..=40 {
        door.advance(1.0 / 30.0, None, &mut queue.batch("door"))?;
        queue.drain(|key, event| {
            let Event::Hook(hook) = *event else { return println!("{key}: {event:?}") };
            if let Err(error) = effects.apply(&hook.kind, f64::from(tick) / 30.0, || 0.5) {
                eprintln!("{error}");
            }
            let delivery = Delivery::new(key, Frame::IDENTITY, hook);
            fan_out(
                &mut [&mut Printer],
                |sink| sink.hook(&delivery, &effects),
                |failure| eprintln!("{failure}"),
            );
        });
    }
    Ok(())
}
