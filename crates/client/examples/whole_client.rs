//! A complete client. The sample's town square stands in for a socket, and printing for a screen.

use acanim_client::dat_schema::MotionCommand;
use acanim_client::{Client, Draws, Event, Input, Received, View, sample};

/// Tells the server that the player may come out of a portal.
const LOGIN_COMPLETE: u32 = 0x00A1;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // With the game's data: `Assets::new(Archive::open("client_portal.dat")?)`.
    let mut client = Client::new(sample::assets()?, 0.0)?;
    let mut socket = sample::town_square()?.into_iter().peekable();
    let mut draws = Draws::new();

    for frame in 0..13 * 60 {
        let now = f64::from(frame) / 60.0;
        while let Some(message) = socket.next_if(|message| message.time <= now) {
            if let Received::Other { opcode } = client.receive(&message.bytes)? {
                println!("{opcode:#06X} is for the rest of the game");
            }
        }
        match frame {
            120 => client.input(Input::KeyDown(MotionCommand::WALK_FORWARD, 1.0))?,
            200 => client.input(Input::KeyUp(MotionCommand::WALK_FORWARD))?,
            _ => {}
        }

        // With collision of your own: `client.frame(now, &mut ground)`.
        client.frame_without_ground(now)?;

        while let Some(event) = client.next_event() {
            match event {
                Event::Send(bytes) => println!("{now:5.2} s  send {} bytes", bytes.len()),
                Event::TeleportBegan => client.send_action(LOGIN_COMPLETE, &[]),
                Event::Appeared(id) => println!("{now:5.2} s  {id} appears"),
                Event::Gone(id) => println!("{now:5.2} s  {id} is gone"),
                Event::Sound { sound, .. } => println!("{now:5.2} s  play {}", sound.wave),
                Event::LeftOut { error, .. } => eprintln!("{error}"),
                Event::Refused { id, error } => eprintln!("{id}: {error}"),
                Event::Problem { problem, .. } => eprintln!("{problem}"),
                _ => {} // Blows, released textures and more.
            }
        }

        // With a camera: `View::new(eye, view_projection)?`.
        client.draw(&View::EVERYTHING, &mut draws);
    }
    println!("the last frame took {} instanced calls", draws.batches().len());
    Ok(())
}
