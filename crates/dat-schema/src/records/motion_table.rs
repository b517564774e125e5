//! MotionTable, `0x0900xxxx`.

use glam::Vec3;

use crate::codec::{
    Codec, Decoded, Encoded, Field, Reader, Writer, flattened_serde, plain_structs,
};
use crate::id::hex_type;
use crate::{AnimationId, MotionCommand, MotionTableId};

hex_type! {
    /// A stance and a motion in one word, without their class bits.
    MotionKey as MotionKey
}

impl MotionKey {
    /// The key of `motion` in `stance`. [`MotionCommand::NONE`] stands for any stance, or any
    /// motion.
    #[inline]
    pub const fn new(stance: MotionCommand, motion: MotionCommand) -> Self {
        Self(stance.0 << 16 | motion.0 & 0x00FF_FFFF)
    }

    /// The stance, with its class bit restored, or [`MotionCommand::NONE`] for any.
    pub fn stance(self) -> MotionCommand {
        match self.0 >> 16 {
            0 => MotionCommand::NONE,
            index => MotionCommand(0x8000_0000 | index),
        }
    }

    /// The motion, or [`MotionCommand::NONE`] for any. One that the client doesn't list has no
    /// class bits.
    pub fn motion(self) -> MotionCommand {
        match self.0 as u16 {
            0 => MotionCommand::NONE,
            index => MotionCommand::from_index(index).unwrap_or(MotionCommand(index.into())),
        }
    }
}

plain_structs! {
    /// What each command plays. Keys are in file order; of two that are equal, the last counts.
    pub struct MotionTable {
        /// Its own id.
        pub id: MotionTableId,
        /// The stance that an object starts in.
        pub default_style: MotionCommand,
        /// Each stance's idle cycle.
        pub style_defaults: Vec<StyleDefault>,
        /// What loops.
        pub cycles: Vec<KeyedMotion>,
        /// What adds velocity or turning to a cycle.
        pub modifiers: Vec<KeyedMotion>,
        /// Transitions and actions.
        pub links: Vec<LinkGroup>,
    }

    /// The cycle that a stance idles in.
    pub struct StyleDefault {
        /// The stance.
        pub style: MotionCommand,
        /// The cycle.
        pub substate: MotionCommand,
    }

    /// The links that leave one motion.
    pub struct LinkGroup {
        /// The stance and the motion being left.
        pub key: MotionKey,
        /// Where it can go.
        pub motions: Vec<Link>,
    }

    /// A range of an animation, and how fast to play it.
    #[derive(Copy)]
    pub struct AnimData {
        /// The animation.
        pub anim_id: AnimationId,
        /// The first frame.
        pub low_frame: i32,
        /// The last frame; −1 is the animation's last.
        pub high_frame: i32,
        /// Frames a second; negative plays backwards.
        pub framerate: f32,
    }
}

plain_structs! {
    without serde:

    /// A cycle or a modifier.
    pub struct KeyedMotion {
        /// The stance and the motion.
        pub key: MotionKey,
        /// What it plays.
        pub data: MotionData,
    }

    /// A transition or an action.
    pub struct Link {
        /// The command that it leads to.
        pub key: MotionCommand,
        /// What it plays.
        pub data: MotionData,
    }
}
flattened_serde!("KeyedMotion" KeyedMotion { key: MotionKey, ..data: MotionData });
flattened_serde!("Link" Link { key: MotionCommand, ..data: MotionData });

impl AnimData {
    /// All of an animation.
    pub const fn whole(anim_id: AnimationId, framerate: f32) -> Self {
        Self { anim_id, low_frame: 0, high_frame: -1, framerate }
    }
}

/// The animations, velocity and turning of one motion.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MotionData {
    /// [`Self::CLEARS_MODIFIERS`], [`Self::GATED`], and any unknown bits.
    pub bitfield: u8,
    /// [`Self::HAS_VELOCITY`], [`Self::HAS_OMEGA`], and any unknown bits.
    pub flags: u8,
    /// Up to 255, played in order.
    pub anims: Vec<AnimData>,
    /// In metres a second.
    pub velocity: Option<Vec3>,
    /// In radians a second.
    pub omega: Option<Vec3>,
}

impl MotionData {
    /// In `bitfield`: entering this cycle clears the modifiers, and it accepts none.
    pub const CLEARS_MODIFIERS: u8 = 1;
    /// In `bitfield`: this cycle can only be entered from the stance's idle cycle.
    pub const GATED: u8 = 2;
    /// The flag for `velocity`.
    pub const HAS_VELOCITY: u8 = 1;
    /// The flag for `omega`.
    pub const HAS_OMEGA: u8 = 2;

    /// A motion that plays `anims` and does nothing else.
    pub fn new(anims: impl Into<Vec<AnimData>>) -> Self {
        Self { anims: anims.into(), ..Self::default() }
    }

    /// The same with a velocity, and its flag.
    #[must_use]
    pub fn with_velocity(self, velocity: Vec3) -> Self {
        Self { flags: self.flags | Self::HAS_VELOCITY, velocity: Some(velocity), ..self }
    }

    /// The same with turning, and its flag.
    #[must_use]
    pub fn with_omega(self, omega: Vec3) -> Self {
        Self { flags: self.flags | Self::HAS_OMEGA, omega: Some(omega), ..self }
    }

    /// The same with more bits in `bitfield`.
    #[must_use]
    pub fn with_bits(self, bits: u8) -> Self {
        Self { bitfield: self.bitfield | bits, ..self }
    }
}

impl MotionTable {
    /// An empty table that starts in `stance`, which idles in `idle`.
    pub fn new(id: MotionTableId, stance: MotionCommand, idle: MotionCommand) -> Self {
        let style_defaults = vec![StyleDefault { style: stance, substate: idle }];
        Self { id, default_style: stance, style_defaults, ..Self::default() }
    }

    /// Adds a cycle.
    pub fn add_cycle(&mut self, stance: MotionCommand, motion: MotionCommand, data: MotionData) {
        self.cycles.push(KeyedMotion { key: MotionKey::new(stance, motion), data });
    }

    /// Adds a modifier, for every stance if `stance` is [`MotionCommand::NONE`].
    pub fn add_modifier(&mut self, stance: MotionCommand, motion: MotionCommand, data: MotionData) {
        self.modifiers.push(KeyedMotion { key: MotionKey::new(stance, motion), data });
    }

    /// Adds a link, from every motion of the stance if `from` is [`MotionCommand::NONE`].
    pub fn add_link(
        &mut self,
        stance: MotionCommand,
        from: MotionCommand,
        to: MotionCommand,
        data: MotionData,
    ) {
        let (key, link) = (MotionKey::new(stance, from), Link { key: to, data });
        match self.links.iter_mut().rfind(|group| group.key == key) {
            Some(group) => group.motions.push(link),
            None => self.links.push(LinkGroup { key, motions: vec![link] }),
        }
    }
}

impl Codec for MotionData {
    const MIN_SIZE: usize = 4;

    fn read(reader: &mut Reader<'_>, _: Field) -> Decoded<Self> {
        let [count, bitfield, flags] = reader.bytes("MotionData")?;
        reader.align("MotionData")?;
        Ok(Self {
            bitfield,
            flags,
            anims: reader.items(count.into(), "MotionData.anims")?,
            velocity: reader.read_if(flags & Self::HAS_VELOCITY != 0, "MotionData.velocity")?,
            omega: reader.read_if(flags & Self::HAS_OMEGA != 0, "MotionData.omega")?,
        })
    }

    fn write(&self, writer: &mut Writer, _: Field) -> Encoded {
        writer.length::<u8>(self.anims.len(), "MotionData.anims")?;
        writer.bytes(&[self.bitfield, self.flags]);
        writer.align();
        writer.items(&self.anims, "MotionData.anims")?;
        writer.write_if(
            self.flags & Self::HAS_VELOCITY != 0,
            &self.velocity,
            "MotionData.velocity",
        )?;
        writer.write_if(self.flags & Self::HAS_OMEGA != 0, &self.omega, "MotionData.omega")
    }
}
