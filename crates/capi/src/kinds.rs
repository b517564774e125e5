//! The enums. The C# package's are generated from these, so their docs have to suit both languages.

use strum::FromRepr;

/// How a call went. A later release may add to this, as to any enum.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// It succeeded.
    #[default]
    Ok = 0,
    /// A pointer that is needed is null.
    NullPointer = 1,
    /// A number isn't finite, or names nothing that this release knows.
    InvalidArgument = 2,
    /// A buffer is too small. Its count says how much is needed.
    ShortBuffer = 3,
    /// The handle is in use: by a frame that is calling back, or by another thread.
    Busy = 4,
    /// The object has been removed, or never was.
    NoSuchObject = 5,
    /// There is no such record, motion, part or holding location.
    NotFound = 6,
    /// An archive, a record, a message or a save is damaged, or isn't what it should be.
    BadData = 7,
    /// A file can't be opened or read.
    Io = 8,
    /// The object can't do that as it is now.
    Refused = 9,
    /// Something is full, or too large.
    Limit = 10,
    /// The object is out of the world, or no frame has posed it where it is now.
    NotPosed = 11,
    /// A bug in the library. The scene that it happened in can only be freed.
    Panic = 12,
}

/// Which public recovery of the client to follow, on the two points where they differ.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
pub enum Reading {
    /// As OpenAC does.
    Whole = 0,
    /// As ACE and dereth do.
    Inset = 1,
}

/// How an object is posed.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
pub enum PoseMode {
    /// Between two keyframes.
    Blended = 0,
    /// At the current keyframe, as the client draws it.
    Keyframe = 1,
}

/// Why a motion never ends.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stall {
    /// It does end.
    None = 0,
    /// A clip plays at a rate of 0.
    ZeroRate = 1,
    /// The cycle has no animations.
    EmptyCycle = 2,
    /// An animation is missing or has no keyframes.
    MissingAnimation = 3,
    /// For a cause that has no name here.
    Other = 4,
}

/// What an entry of a motion table is.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// A stance, with the cycle that it idles in.
    Stance = 0,
    /// A motion that loops.
    Cycle = 1,
    /// A motion that adds velocity or turning to a cycle.
    Modifier = 2,
    /// A transition or an action.
    Link = 3,
}

/// A hook's type, by its number in a file.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRepr)]
pub enum HookKind {
    /// Does nothing.
    #[default]
    NoOp = 0,
    /// Plays a wave. It has a data id.
    Sound = 1,
    /// Plays a sound from the object's sound table. It has a sound type.
    SoundTable = 2,
    /// A blow lands. It has a part, left and right edges, a radius and a height.
    Attack = 3,
    /// A link has finished.
    AnimationDone = 4,
    /// Names another mesh for a part, on which the client never acts. It has a part and a data id.
    ReplaceObject = 5,
    /// Lets things pass through the object, or stops that. It has a flag.
    Ethereal = 6,
    /// Ramps one part's translucency. It has a part, a start, an end and a time.
    TransparentPart = 7,
    /// Ramps every part's luminosity. It has a start, an end and a time.
    Luminous = 8,
    /// Ramps one part's luminosity. It has a part, a start, an end and a time.
    LuminousPart = 9,
    /// Ramps every part's diffuse factor. It has a start, an end and a time.
    Diffuse = 10,
    /// Ramps one part's diffuse factor. It has a part, a start, an end and a time.
    DiffusePart = 11,
    /// Ramps the object's scale. It has an end and a time.
    Scale = 12,
    /// Starts an emitter. It has a data id, a part, an offset and an emitter.
    CreateParticle = 13,
    /// Removes an emitter, which it names.
    DestroyParticle = 14,
    /// Stops an emitter, which it names.
    StopParticle = 15,
    /// Hides or shows the object. It has a flag.
    NoDraw = 16,
    /// Plays the object's default script.
    DefaultScript = 17,
    /// Plays the default script of the first child at a part, which it names.
    DefaultScriptPart = 18,
    /// Plays another script. It has a data id, and a time that bounds a random delay.
    CallPes = 19,
    /// Ramps the whole object's translucency. It has a start, an end and a time.
    Transparent = 20,
    /// Plays a wave, perhaps. It has a data id, a probability, a priority and a volume.
    SoundTweaked = 21,
    /// Replaces the object's own spin. It has an omega.
    SetOmega = 22,
    /// Scrolls every part's texture. It has a texture velocity.
    TextureVelocity = 23,
    /// Scrolls one part's texture. It has a part and a texture velocity.
    TextureVelocityPart = 24,
    /// Switches the Setup's lights. It has a flag.
    SetLight = 25,
    /// As CreateParticle, unless the emitter of that number is still running.
    CreateBlockingParticle = 26,
}

/// What happened to an object in a frame.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EventKind {
    /// A hook of an animation or a script fired. The library has already done its share.
    #[default]
    Hook = 0,
    /// A motion completed.
    MotionDone = 1,
    /// An errand ended.
    ErrandEnded = 2,
}

/// Why an errand is over.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ErrandEnd {
    /// It got there, or had nothing to do.
    #[default]
    Arrived = 0,
    /// A key, a message, a jump, another errand or leaving the world took over.
    Cancelled = 1,
    /// Its target went away.
    TargetLost = 2,
    /// Its target wasn't there when it began.
    NoTarget = 3,
    /// The object was teleported.
    Teleported = 4,
    /// The object got further from its start than the errand allows.
    TooFar = 5,
    /// Something that it needed was refused.
    Refused = 6,
    /// It could only circle its goal.
    Unreachable = 7,
}

/// What the host has to know or do.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoticeKind {
    /// Send a message to the server. It has a message type and a body.
    Send = 0,
    /// An object has been made.
    Made = 1,
    /// An object has been deleted or forgotten, or is about to be made anew.
    Removed = 2,
    /// An object has taken a look. Its textures and palettes are the host's.
    Look = 3,
    /// An object has a velocity, in the world's axes.
    Velocity = 4,
    /// Play a sound from an object's sound table. It has a sound type and a volume.
    Sound = 5,
    /// A message waits for an object to be described.
    Waits = 6,
    /// A message was late or repeated, and has been dropped.
    Stale = 7,
    /// A key, part of a message, or something in a frame was refused. It has a status and a text.
    Refused = 8,
    /// A position wasn't on the ground, and so didn't move an object: its velocity does that.
    Airborne = 9,
    /// The local player has come out of a teleport, or has appeared at login.
    TeleportEnded = 10,
}

/// What kind of thing a server's object is.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
pub enum Role {
    /// An item, a door, a portal: anything that isn't alive.
    Thing = 0,
    /// A monster or a townsperson.
    Creature = 1,
    /// Another player's character.
    Player = 2,
    /// The character of the player at this client.
    LocalPlayer = 3,
}

/// A way to start or stop an object's motion.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
pub enum MotionCall {
    /// A key goes down. A creature's motion is adjusted for its direction and the run key.
    Press = 0,
    /// A key comes up.
    Release = 1,
    /// Starts a motion as it is.
    Start = 2,
    /// Stops a motion as it is.
    Stop = 3,
    /// Cancels any errand, and lets go of every axis.
    StopAll = 4,
    /// Goes straight to the table, as a viewer would. Don't mix the table's calls with the others.
    TableDo = 5,
    /// Has the table stop its cycle, or a modifier.
    TableStop = 6,
    /// Has the table stop its modifiers and its cycle.
    TableStopAll = 7,
}

/// Something about an object that is on or off.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
pub enum Toggle {
    /// It is hidden, as in a portal, with what it holds.
    Hidden = 0,
    /// It falls. A creature in the air starts or stops at once.
    Gravity = 1,
    /// It ignores changes of translucency.
    Cloaked = 2,
    /// Things pass through it.
    Ethereal = 3,
    /// Its Setup's lights shine.
    Lights = 4,
    /// None of its parts is drawn.
    NoDraw = 5,
    /// Its run key is held.
    RunKey = 6,
    /// It is charging a standing long jump.
    LongJump = 7,
}

/// One thing that the local player does.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
pub enum InputKind {
    /// The key of a motion goes down, at a speed.
    KeyDown = 0,
    /// The key of a motion comes up.
    KeyUp = 1,
    /// The run key is on or off.
    RunKey = 2,
    /// The option that makes the run key a walk key is on or off.
    RunByDefault = 3,
    /// Auto-run is turned on at a speed, or off.
    ToggleAutoRun = 4,
    /// Lets go of every key, and ends auto-run.
    Stop = 5,
    /// The window has lost the keyboard. Auto-run goes on.
    FocusLost = 6,
    /// The jump key goes down. Only the jump's load counts.
    Charge = 7,
    /// The jump is called off.
    AbandonCharge = 8,
    /// The jump key comes up.
    Jump = 9,
}

/// What a movement has an object do, by its number in a server's message.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
pub enum MovementKind {
    /// Play motions. It isn't an errand.
    State = 0,
    /// Go to a target, following it as it moves.
    MoveToObject = 6,
    /// Go to a point.
    MoveToPosition = 7,
    /// Turn to a target.
    TurnToObject = 8,
    /// Turn to a compass heading.
    TurnToHeading = 9,
}

/// The run key, as a client reports it.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HoldKey {
    /// For an axis: whatever the whole state's is.
    Unset = 0,
    /// Up.
    Walk = 1,
    /// Down.
    Run = 2,
}

/// The bits that a host sets on an object.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectFlags {
    /// No bits.
    None = 0,
    /// Scenery: it only plays its Setup's default animation, at any distance.
    Static = 0x1,
    /// Its key presses are adjusted, and it needs the ground to act.
    Creature = 0x2,
    /// The player at this client.
    LocalPlayer = 0x4,
    /// It isn't stepped, and its scripts don't run.
    Frozen = 0x8,
    /// A creature with this falls when it leaves the ground.
    Gravity = 0x10,
}

/// The bits that say how an errand goes about its work. Others are carried, and never read.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrandFlags {
    /// No bits.
    None = 0,
    /// It may walk.
    MayWalk = 0x1,
    /// It may run.
    MayRun = 0x2,
    /// It runs, however near the goal is.
    Charge = 0x10,
    /// It turns to its heading at the end.
    FinalHeading = 0x40,
    /// It sticks to its target on arrival.
    Sticky = 0x80,
    /// It moves off if it is nearer than its minimum.
    Away = 0x100,
    /// With Away, it also closes in, and backs off without turning round.
    Towards = 0x200,
    /// Distances are between the two bodies' surfaces, and not their origins.
    Clearance = 0x400,
    /// A turn first stops whatever is playing.
    HaltFirst = 0x1_0000,
}

/// The bits of a server's state word that the library acts on. The others are kept for the host.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateFlags {
    /// No bits.
    None = 0,
    /// It is scenery.
    Static = 0x1,
    /// Things pass through it.
    Ethereal = 0x4,
    /// It isn't drawn.
    NoDraw = 0x20,
    /// It falls.
    Gravity = 0x400,
    /// Its Setup's lights shine.
    LightingOn = 0x800,
    /// It is hidden, as in a portal.
    Hidden = 0x4000,
    /// It ignores changes of translucency.
    Cloaked = 0x10_0000,
    /// It isn't stepped.
    Frozen = 0x100_0000,
}
