//! A digest of the town square, as a client sends, plays and draws it. It is simple enough that the
//! tests of C, C# and JavaScript work it out too, each through its own interface.

use acanim_client::{Client, Draws, Event, View, sample};
use anyhow::Result;
use glam::{Mat4, Vec3};

/// FNV-1a, but over 32-bit words in place of bytes.
struct Fnv(u32);

impl Fnv {
    fn words(&mut self, words: impl IntoIterator<Item = u32>) {
        words.into_iter().for_each(|word| self.0 = (self.0 ^ word).wrapping_mul(0x0100_0193));
    }
}

pub(crate) fn digest() -> Result<String> {
    let mut client = Client::new(sample::assets()?, 0.0)?;
    let mut socket = sample::town_square()?.into_iter().peekable();
    let (mut draws, mut hash) = (Draws::new(), Fnv(0x811C_9DC5));
    // It sees the whole square, and has an eye for billboards to turn to.
    let view = View::new(Vec3::new(100.0, 90.0, 4.0), Mat4::from_scale(Vec3::splat(1.0 / 512.0)))?;
    for frame in 0..13 * 60 {
        let now = f64::from(frame) / 60.0;
        while let Some(message) = socket.next_if(|message| message.time <= now) {
            client.receive(&message.bytes)?;
        }
        client.frame_without_ground(now)?;
        for event in client.events() {
            match event {
                Event::Send(bytes) => hash.words(bytes.iter().map(|&byte| byte.into())),
                Event::Appeared(id) | Event::Gone(id) => hash.words([id.0]),
                Event::Sound { id, sound } => {
                    hash.words([id.0, sound.wave.0, sound.gain.to_bits()]);
                }
                _ => {}
            }
        }
        client.draw(&view, &mut draws);
        for it in draws.batches() {
            hash.words([it.mesh.0, it.material.0, it.indices.start, it.indices.end]);
            hash.words([it.instances.start, it.instances.end]);
        }
        hash.words(draws.matrices().as_flattened().iter().map(|number| number.to_bits()));
        let instances = draws.sources().iter().zip(draws.instances());
        hash.words(instances.flat_map(|(source, it)| [source.part, it.translucency.to_bits()]));
    }
    Ok(format!("{:08x}", hash.0))
}
