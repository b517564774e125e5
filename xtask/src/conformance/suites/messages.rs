//! Whole messages: each is decoded, compared field by field, and encoded again.

use acanim_dat_schema::MotionCommand;
use acanim_wire::{
    ClientAction, ClientMessage, ErrandParams, HoldKey, Link, MovementUpdate, ObjDesc, Order,
    PhysicsDesc, Place, Position, PositionPack, RawAxis, RawState, ServerMessage, ServerMovement,
    WireAction, WireDescription, WireErrand, WireState,
};
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::conformance::compare::{Rules, compare};

pub(super) fn check(line: &Value) -> Result<()> {
    let bytes = hex::decode(line["hex"].as_str().context("hex: missing")?).context("hex")?;
    let (opcode, fields, encoded) = match ServerMessage::decode(&bytes)? {
        Some(message) => (message.opcode(), server_fields(&message), message.encode()?),
        None => {
            let action = ClientAction::decode(&bytes)?.context("the opcode or type is unknown")?;
            (ClientAction::OPCODE, client_fields(&action), action.encode()?)
        }
    };
    compare(
        &Rules::EXACT,
        &json!({"opcode": line["opcode"], "fields": line["fields"]}),
        &json!({"opcode": format!("{opcode:#06X}"), "fields": fields}),
    )?;
    // The encoder always writes the final padding, which a message may lack.
    let mut padded = bytes.clone();
    padded.resize(bytes.len().next_multiple_of(4), 0);
    ensure!(
        encoded == bytes || encoded == padded,
        "hex: encoded again as {}",
        hex::encode(encoded)
    );
    Ok(())
}

fn word(value: u32) -> Value {
    format!("{value:#010X}").into()
}

fn command(command: MotionCommand) -> Value {
    word(command.0)
}

/// The keys of all these objects in one. Where two have an object under one key, those merge too.
fn merged<const N: usize>(objects: [Value; N]) -> Value {
    let mut all = json!({});
    for (key, value) in objects.iter().filter_map(Value::as_object).flatten() {
        let is_shared = all[key].is_object();
        all[key] = if is_shared { merged([all[key].take(), value.clone()]) } else { value.clone() };
    }
    all
}

/// The corpus has no key for a field that wasn't sent.
fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_null()));
    object
}

fn server_fields(message: &ServerMessage) -> Value {
    use ServerMessage as M;
    let fields = match message {
        M::Describe { description, .. } | M::Replace { description, .. } => described(description),
        M::Look { look, instance, stamp, .. } => {
            json!({"look": obj_desc(look), "stamps": {"instance": instance.0, "look": stamp.0}})
        }
        M::Position { pack, .. } => position_pack(pack),
        M::Movement { update, .. } => movement_update(update),
        M::PositionAndMovement { pack, update, .. } => {
            merged([position_pack(pack), movement_update(update)])
        }
        M::State { state, instance, stamp, .. } => {
            json!({"state": word(state.bits()), "stamps": {"instance": instance.0, "state": stamp.0}})
        }
        M::Vector { velocity, omega, instance, stamp, .. } => json!({
            "velocity": velocity.to_array(),
            "omega": omega.to_array(),
            "stamps": {"instance": instance.0, "vector": stamp.0},
        }),
        M::Parent { child, location, placement, instance, stamp, .. } => json!({
            "child": word(child.0),
            "location": location.0,
            "placement": placement.0,
            "stamps": {"instance": instance.0, "position": stamp.0},
        }),
        M::Pickup { instance, stamp, .. } => {
            json!({"stamps": {"instance": instance.0, "position": stamp.0}})
        }
        M::Delete { instance, .. } => json!({"stamps": {"instance": instance.0}}),
        M::Script { script, .. } => json!({"script": word(script.0)}),
        M::ScriptType { script_type, intensity, .. } => {
            json!({"type": script_type.0, "intensity": intensity})
        }
        M::Sound { sound_type, volume, .. } => json!({"type": sound_type, "volume": volume}),
        M::Player { .. } => json!({}),
        M::Teleport { stamp } => json!({"stamps": {"teleport": stamp.0}}),
    };
    without_nulls(merged([json!({"id": message.id().map(|id| word(id.0))}), fields]))
}

fn described(WireDescription { look, physics, weenie, weenie_offset }: &WireDescription) -> Value {
    json!({
        "look": obj_desc(look),
        "physics": physics_desc(physics),
        "weenie_offset": weenie_offset,
        "weenie": {
            "flags": word(weenie.flags),
            "name": hex::encode(&weenie.name),
            "class": weenie.class,
            "icon": word(weenie.icon.0),
            "item_type": word(weenie.item_type),
            "object_flags": word(weenie.object_flags),
        },
        "role": format!("{:?}", weenie.role()).to_lowercase(),
    })
}

fn obj_desc(ObjDesc { swaps, paint }: &ObjDesc) -> Value {
    let ranges =
        paint.sub_palettes.iter().map(|it| json!([word(it.palette.0), it.offset, it.length]));
    let textures = paint.textures.iter().map(|it| json!([it.part, word(it.old.0), word(it.new.0)]));
    json!({
        "palette": (paint.palette.0 != 0).then(|| word(paint.palette.0)),
        "sub_palettes": Value::from_iter(ranges),
        "textures": Value::from_iter(textures),
        "parts": Value::from_iter(swaps.iter().map(|it| json!([it.index, word(it.mesh.0)]))),
    })
}

fn physics_desc(physics: &PhysicsDesc) -> Value {
    let link = |link: &Link| json!([word(link.id.0), link.location.0]);
    let stamps = &physics.stamps;
    without_nulls(json!({
        "flags": word(physics.flags()),
        "state": word(physics.state.bits()),
        "movement": physics.movement.as_ref().map(|it| movement(&it.movement)),
        "autonomous": physics.movement.as_ref().map(|it| it.autonomous),
        "placement": physics.placement.map(|id| id.0),
        "position": physics.position.map(position),
        "motion_table": physics.motion_table.map(|id| word(id.0)),
        "sound_table": physics.sound_table.map(|id| word(id.0)),
        "script_table": physics.script_table.map(|id| word(id.0)),
        "setup": physics.setup.map(|id| word(id.0)),
        "parent": physics.parent.as_ref().map(link),
        "children": physics.children.as_ref().map(|all| Value::from_iter(all.iter().map(link))),
        "scale": physics.scale,
        "friction": physics.friction,
        "elasticity": physics.elasticity,
        "translucency": physics.translucency,
        "velocity": physics.velocity.map(|it| it.to_array()),
        "acceleration": physics.acceleration.map(|it| it.to_array()),
        "omega": physics.omega.map(|it| it.to_array()),
        "default_script": physics.default_script.map(|it| it.0),
        "default_script_intensity": physics.default_script_intensity,
        "stamps": {
            "position": stamps.position.0,
            "movement": stamps.movement.0,
            "state": stamps.state.0,
            "vector": stamps.vector.0,
            "teleport": stamps.teleport.0,
            "control": stamps.control.0,
            "forced": stamps.forced.0,
            "look": stamps.look.0,
            "instance": stamps.instance.0,
        },
    }))
}

fn position(Position { cell, frame }: Position) -> Value {
    let [x, y, z, w] = frame.rotation.to_array();
    json!({"cell": word(cell.0), "origin": frame.origin.to_array(), "rotation": [w, x, y, z]})
}

fn position_pack(&PositionPack { update, velocity, flags }: &PositionPack) -> Value {
    const HAS_PLACEMENT: u32 = 0x2;
    json!({
        "flags": word(flags),
        "position": position(update.position),
        "on_ground": update.on_ground,
        "velocity": velocity.map(|it| it.to_array()),
        "placement": (flags & HAS_PLACEMENT != 0).then_some(update.placement.0),
        "stamps": {
            "instance": update.instance.0,
            "position": update.stamp.0,
            "teleport": update.teleport.0,
            "forced": update.forced.0,
        },
    })
}

fn movement_update(update: &MovementUpdate) -> Value {
    let MovementUpdate { instance, stamp, control, .. } = update;
    json!({
        "stamps": {"instance": instance.0, "movement": stamp.0, "control": control.0},
        "autonomous": update.autonomous,
        "movement": movement(&update.movement),
    })
}

fn movement(ServerMovement { stance, long_jump, order }: &ServerMovement) -> Value {
    let (sticks, body) = match order {
        Order::State(state) => {
            let stick = state.stick_to.map(|id| word(id.0));
            (stick.is_some(), json!({"type": 0, "state": motions(state), "stick": stick}))
        }
        Order::Errand { errand: it, sticks } => (*sticks, errand(it)),
    };
    let flags = u8::from(sticks) + 2 * u8::from(*long_jump);
    without_nulls(merged([json!({"flags": flags, "style": command(*stance)}), body]))
}

fn motions(state: &WireState) -> Value {
    let speeds = [state.forward_speed, state.sidestep_speed, state.turn_speed];
    json!({
        "style": state.stance.map(command),
        "forward": state.forward.map(command),
        "sidestep": state.sidestep.map(command),
        "turn": state.turn.map(command),
        "speeds": speeds.map(|speed| speed.unwrap_or(1.0)),
        "actions": actions(&state.actions),
    })
}

fn actions(actions: &[WireAction]) -> Value {
    Value::from_iter(actions.iter().map(|&WireAction { motion, stamp, autonomous, speed }| {
        json!({"command": command(motion), "stamp": stamp, "autonomous": autonomous, "speed": speed})
    }))
}

fn errand(errand: &WireErrand) -> Value {
    let (number, params, outer_heading) = match *errand {
        WireErrand::MoveToObject { params, .. } => (6, params, None),
        WireErrand::MoveToPosition { params, .. } => (7, params, None),
        WireErrand::TurnToObject { params, heading, .. } => (8, params, Some(heading)),
        WireErrand::TurnToHeading { params } => (9, params, None),
    };
    let ErrandParams { flags, reach, min, fail, speed, threshold, heading } = params;
    let of_any = json!({
        "type": number,
        "target": errand.target().map(|id| word(id.0)),
        "outer_heading": outer_heading,
        "params": word(flags.bits()),
        "speed": speed,
        "heading": heading,
    });
    let of_a_move = errand.point().map(|point| {
        json!({
            "cell": word(point.cell.0),
            "origin": point.origin.to_array(),
            "reach": reach,
            "min": min,
            "fail": fail,
            "threshold": threshold,
            "run_rate": errand.run_rate(),
        })
    });
    merged([of_any, of_a_move.into()])
}

fn client_fields(ClientAction { sequence, message }: &ClientAction) -> Value {
    let (Place { position: at, stamps }, body) = match message {
        ClientMessage::MoveToState(it) => {
            let raw = raw(&it.state);
            (it.place, json!({"raw": raw, "on_ground": it.on_ground, "long_jump": it.long_jump}))
        }
        ClientMessage::Jump(it) => {
            (it.place, json!({"extent": it.extent, "velocity": it.velocity.to_array()}))
        }
        ClientMessage::Position(it) => (it.place, json!({"on_ground": it.on_ground})),
    };
    let of_any = json!({
        "sequence": sequence,
        "type": format!("{:#06X}", message.number()),
        "position": position(at),
        "stamps": {
            "instance": stamps.instance.0,
            "control": stamps.control.0,
            "teleport": stamps.teleport.0,
            "forced": stamps.forced.0,
        },
    });
    merged([of_any, body])
}

/// A client sends only the fields that aren't at their defaults.
fn raw(state: &RawState) -> Value {
    let idle = RawState::default();
    let axis = |name: &str, held: RawAxis, idle: RawAxis| {
        json!({
            name: (held.motion != idle.motion).then(|| command(held.motion)),
            format!("{name}_hold_key"): (held.hold_key != HoldKey::Unset).then_some(held.hold_key as u32),
            format!("{name}_speed"): (held.speed != idle.speed).then_some(held.speed),
        })
    };
    without_nulls(merged([
        json!({
            "hold_key": (state.hold_key != idle.hold_key).then_some(state.hold_key as u32),
            "style": (state.stance != idle.stance).then(|| command(state.stance)),
            "actions": actions(&state.actions),
        }),
        axis("forward", state.forward, idle.forward),
        axis("sidestep", state.sidestep, idle.sidestep),
        axis("turn", state.turn, idle.turn),
    ]))
}
