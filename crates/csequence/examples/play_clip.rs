//! Plays the sample's walk for two seconds, and prints each footstep.

use acanim_csequence::{Node, Reading, Sequence};
use acanim_dat_schema::{Frame, sample};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let walk = sample::assets()?.load(sample::WALK)?;
    let mut sequence = Sequence::new(Reading::Whole);
    sequence.append(Node::new(walk, 0, -1, 30.0).ok_or("the clip has no frames")?)?;

    let (mut root, mut hooks) = (Frame::IDENTITY, Vec::new());
    for tick in 1..=60 {
        sequence.update(1.0 / 30.0, Some(&mut root), &mut hooks)?;
        for hook in hooks.drain(..) {
            println!("tick {tick}: {} after {:.2} m", hook.kind.name(), root.origin.y);
        }
    }
    Ok(())
}
