//! Any bytes as a whole message, and as each kind of body. One that decodes survives a round trip, and a run of a server's
//! movements is played.
#![no_main]

use std::sync::LazyLock;

use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{Assets, Frame, sample};
use acanim_runtime::wire::{Anchor, JumpReport, MoveToState, RawState, ServerId, ServerMovement};
use acanim_runtime::{
    Body, BodyEvents, ObjectFlags, ObjectSpec, Size, Surroundings, Target, Ticker,
};
use acanim_wire::{ClientAction, ServerMessage};

const FRAME_TIME: f64 = 0.05;
const FRAMES_A_MOVEMENT: usize = 3;

static ASSETS: LazyLock<Assets> = LazyLock::new(|| sample::assets().unwrap());

/// Odd ids name a target, and even ones are gone.
struct OddTargets;

impl Surroundings for OddTargets {
    fn target(&self, id: ServerId) -> Option<Target> {
        (id.0 % 2 == 1).then(|| Target::new(Vec3::new(1.0, 2.0, 0.0), Size::new(0.5, 1.8)))
    }
}

macro_rules! assert_round_trips {
    ($bytes:expr, $($body:ty),+) => {$(
        if let Ok((body, _)) = <$body>::decode($bytes) {
            assert_eq!(<$body>::decode(&body.encode().unwrap()).unwrap(), (body, &[][..]));
        }
    )+};
}

/// Encoding may choose shorter forms than the input had, which moves the weenie's offset.
fn assert_whole_messages_round_trip(bytes: &[u8]) {
    if let Ok(Some(mut message)) = ServerMessage::decode(bytes) {
        let again = ServerMessage::decode(&message.encode().unwrap()).unwrap().unwrap();
        if let (
            ServerMessage::Describe { description, .. }
            | ServerMessage::Replace { description, .. },
            ServerMessage::Describe { description: new, .. }
            | ServerMessage::Replace { description: new, .. },
        ) = (&mut message, &again)
        {
            description.weenie_offset = new.weenie_offset;
        }
        assert_eq!(again, message);
    }
    if let Ok(Some(action)) = ClientAction::decode(bytes) {
        assert_eq!(ClientAction::decode(&action.encode().unwrap()), Ok(Some(action)));
    }
}

fn play_on_a_body(mut bytes: &[u8]) {
    let spec = ObjectSpec::new(sample::HUMAN).with_table(sample::HUMAN_TABLE);
    let mut body =
        Body::new(&ASSETS, spec.with_flags(ObjectFlags::CREATURE), 0.0, &mut ()).unwrap();
    body.enter_world(Frame::IDENTITY, true, &mut ()).unwrap();
    let mut ticker = Ticker::new(0.0);
    while let Ok((movement, rest)) = ServerMovement::decode(bytes) {
        assert_round_trips!(bytes, ServerMovement);
        let mut events = BodyEvents::new();
        body.apply_movement(&movement, false, Anchor(0), |id| OddTargets.target(id), &mut events)
            .unwrap();
        for _ in 0..FRAMES_A_MOVEMENT {
            let moment = ticker.advance(body.now() + FRAME_TIME).unwrap();
            body.frame(moment, &mut OddTargets, &mut events);
            assert!(body.root().is_finite() && body.velocity().is_finite());
            assert!(body.journey().is_none() || body.stuck_to().is_none());
        }
        let actor = body.actor();
        assert_eq!(actor.interpreter().pending().len(), actor.sequencer().pending().len());
        bytes = rest;
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert_whole_messages_round_trip(bytes);
    assert_round_trips!(bytes, RawState, MoveToState, JumpReport);
    play_on_a_body(bytes);
});
