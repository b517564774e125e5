//! A proxy that makes every creature twice as large, and passes all other messages on unchanged.

use acanim_wire::dat_schema::SetupId;
use acanim_wire::{
    PhysicsDesc, ServerId, ServerMessage, Weenie, WireDescription, WireError, WireRole,
};

fn enlarge(bytes: &[u8]) -> Result<Vec<u8>, WireError> {
    match ServerMessage::decode(bytes)? {
        Some(ServerMessage::Describe { id, mut description })
            if description.weenie.role() == WireRole::Creature =>
        {
            description.physics.scale = Some(2.0 * description.physics.scale.unwrap_or(1.0));
            ServerMessage::Describe { id, description }.encode()
        }
        _ => Ok(bytes.to_vec()),
    }
}

fn main() -> Result<(), WireError> {
    // What a server might send.
    let physics = PhysicsDesc { setup: Some(SetupId(0x0200_0001)), ..PhysicsDesc::default() };
    let description = WireDescription::new(physics, Weenie::new("Guard", WireRole::Creature));
    let sent =
        ServerMessage::Describe { id: ServerId(0x8000_0001), description: description.into() };

    let received = ServerMessage::decode(&enlarge(&sent.encode()?)?)?;
    if let Some(ServerMessage::Describe { id, description }) = received {
        println!("{id} arrives with scale {:?}", description.physics.scale);
    }
    Ok(())
}
