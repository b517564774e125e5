// The C ABI of acanim, which docs/bindings.md explains. `cargo xtask bindings` writes this file.
//
// A pointer may be null only where its function says so. An array may be null if it is empty.

#ifndef ACANIM_H
#define ACANIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "acanim_names.h"

// Rises whenever something is added. Nothing is ever changed or taken away.
#define ACANIM_ABI_VERSION 2

// How a call went. A later release may add to this, as to any enum.
enum AcanimStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It succeeded.
  ACANIM_STATUS_OK = 0,
  // A pointer that is needed is null.
  ACANIM_STATUS_NULL_POINTER = 1,
  // A number isn't finite, or names nothing that this release knows.
  ACANIM_STATUS_INVALID_ARGUMENT = 2,
  // A buffer is too small. Its count says how much is needed.
  ACANIM_STATUS_SHORT_BUFFER = 3,
  // The scene or checkpoint is in use: by a frame that is calling back, or by another thread.
  ACANIM_STATUS_BUSY = 4,
  // The object has been removed, or never was.
  ACANIM_STATUS_NO_SUCH_OBJECT = 5,
  // There is no such record, motion, part or holding location.
  ACANIM_STATUS_NOT_FOUND = 6,
  // An archive, a record, a message or a save is damaged, or isn't what it should be.
  ACANIM_STATUS_BAD_DATA = 7,
  // A file can't be opened or read.
  ACANIM_STATUS_IO = 8,
  // The object can't do that as it is now.
  ACANIM_STATUS_REFUSED = 9,
  // Something is full, or too large.
  ACANIM_STATUS_LIMIT = 10,
  // The object is out of the world, or no frame has posed it where it is now.
  ACANIM_STATUS_NOT_POSED = 11,
  // A bug in the library. The scene that it happened in can only be freed.
  ACANIM_STATUS_PANIC = 12,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimStatus AcanimStatus;
#else
typedef uint32_t AcanimStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A hook's type, by its number in a file.
enum AcanimHookKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Does nothing.
  ACANIM_HOOK_KIND_NO_OP = 0,
  // Plays a wave. It has a data id.
  ACANIM_HOOK_KIND_SOUND = 1,
  // Plays a sound from the object's sound table. It has a sound type.
  ACANIM_HOOK_KIND_SOUND_TABLE = 2,
  // A blow lands. It has a part, left and right edges, a radius and a height.
  ACANIM_HOOK_KIND_ATTACK = 3,
  // A link has finished.
  ACANIM_HOOK_KIND_ANIMATION_DONE = 4,
  // Names another mesh for a part, on which the client never acts. It has a part and a data id.
  ACANIM_HOOK_KIND_REPLACE_OBJECT = 5,
  // Lets things pass through the object, or stops that. It has a flag.
  ACANIM_HOOK_KIND_ETHEREAL = 6,
  // Ramps one part's translucency. It has a part, a start, an end and a time.
  ACANIM_HOOK_KIND_TRANSPARENT_PART = 7,
  // Ramps every part's luminosity. It has a start, an end and a time.
  ACANIM_HOOK_KIND_LUMINOUS = 8,
  // Ramps one part's luminosity. It has a part, a start, an end and a time.
  ACANIM_HOOK_KIND_LUMINOUS_PART = 9,
  // Ramps every part's diffuse factor. It has a start, an end and a time.
  ACANIM_HOOK_KIND_DIFFUSE = 10,
  // Ramps one part's diffuse factor. It has a part, a start, an end and a time.
  ACANIM_HOOK_KIND_DIFFUSE_PART = 11,
  // Ramps the object's scale. It has an end and a time.
  ACANIM_HOOK_KIND_SCALE = 12,
  // Starts an emitter. It has a data id, a part, an offset and an emitter.
  ACANIM_HOOK_KIND_CREATE_PARTICLE = 13,
  // Removes an emitter, which it names.
  ACANIM_HOOK_KIND_DESTROY_PARTICLE = 14,
  // Stops an emitter, which it names.
  ACANIM_HOOK_KIND_STOP_PARTICLE = 15,
  // Hides or shows the object. It has a flag.
  ACANIM_HOOK_KIND_NO_DRAW = 16,
  // Plays the object's default script.
  ACANIM_HOOK_KIND_DEFAULT_SCRIPT = 17,
  // Plays the default script of the first child at a part, which it names.
  ACANIM_HOOK_KIND_DEFAULT_SCRIPT_PART = 18,
  // Plays another script. It has a data id, and a time that bounds a random delay.
  ACANIM_HOOK_KIND_CALL_PES = 19,
  // Ramps the whole object's translucency. It has a start, an end and a time.
  ACANIM_HOOK_KIND_TRANSPARENT = 20,
  // Plays a wave, perhaps. It has a data id, a probability, a priority and a volume.
  ACANIM_HOOK_KIND_SOUND_TWEAKED = 21,
  // Replaces the object's own spin. It has an omega.
  ACANIM_HOOK_KIND_SET_OMEGA = 22,
  // Scrolls every part's texture. It has a texture velocity.
  ACANIM_HOOK_KIND_TEXTURE_VELOCITY = 23,
  // Scrolls one part's texture. It has a part and a texture velocity.
  ACANIM_HOOK_KIND_TEXTURE_VELOCITY_PART = 24,
  // Switches the Setup's lights. It has a flag.
  ACANIM_HOOK_KIND_SET_LIGHT = 25,
  // As CreateParticle, unless the emitter of that number is still running.
  ACANIM_HOOK_KIND_CREATE_BLOCKING_PARTICLE = 26,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimHookKind AcanimHookKind;
#else
typedef uint32_t AcanimHookKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an entry of a motion table is.
enum AcanimEntryKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A stance, with the cycle that it idles in.
  ACANIM_ENTRY_KIND_STANCE = 0,
  // A motion that loops.
  ACANIM_ENTRY_KIND_CYCLE = 1,
  // A motion that adds velocity or turning to a cycle.
  ACANIM_ENTRY_KIND_MODIFIER = 2,
  // A transition or an action.
  ACANIM_ENTRY_KIND_LINK = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimEntryKind AcanimEntryKind;
#else
typedef uint32_t AcanimEntryKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What kind of thing a server's object is.
enum AcanimRole
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // An item, a door, a portal: anything that isn't alive.
  ACANIM_ROLE_THING = 0,
  // A monster or a townsperson.
  ACANIM_ROLE_CREATURE = 1,
  // Another player's character.
  ACANIM_ROLE_PLAYER = 2,
  // The character of the player at this client.
  ACANIM_ROLE_LOCAL_PLAYER = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimRole AcanimRole;
#else
typedef uint32_t AcanimRole;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened to an object in a frame.
enum AcanimEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A hook of an animation or a script fired. The library has already done its share.
  ACANIM_EVENT_KIND_HOOK = 0,
  // A motion completed.
  ACANIM_EVENT_KIND_MOTION_DONE = 1,
  // An errand ended.
  ACANIM_EVENT_KIND_ERRAND_ENDED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimEventKind AcanimEventKind;
#else
typedef uint32_t AcanimEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why an errand is over.
enum AcanimErrandEnd
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It got there, or had nothing to do.
  ACANIM_ERRAND_END_ARRIVED = 0,
  // A key, a message, a jump, another errand or leaving the world took over.
  ACANIM_ERRAND_END_CANCELLED = 1,
  // Its target went away.
  ACANIM_ERRAND_END_TARGET_LOST = 2,
  // Its target wasn't there when it began.
  ACANIM_ERRAND_END_NO_TARGET = 3,
  // The object was teleported.
  ACANIM_ERRAND_END_TELEPORTED = 4,
  // The object got further from its start than the errand allows.
  ACANIM_ERRAND_END_TOO_FAR = 5,
  // Something that it needed was refused.
  ACANIM_ERRAND_END_REFUSED = 6,
  // It could only circle its goal.
  ACANIM_ERRAND_END_UNREACHABLE = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimErrandEnd AcanimErrandEnd;
#else
typedef uint32_t AcanimErrandEnd;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What the host has to know or do.
enum AcanimNoticeKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Send a message to the server. It has a message type and a body.
  ACANIM_NOTICE_KIND_SEND = 0,
  // An object has been made.
  ACANIM_NOTICE_KIND_MADE = 1,
  // An object has been deleted or forgotten, or is about to be made anew.
  ACANIM_NOTICE_KIND_REMOVED = 2,
  // An object has taken a look. Its textures and palettes are the host's.
  ACANIM_NOTICE_KIND_LOOK = 3,
  // An object has a velocity, in the world's axes.
  ACANIM_NOTICE_KIND_VELOCITY = 4,
  // Play a sound from an object's sound table. It has a sound type and a volume.
  ACANIM_NOTICE_KIND_SOUND = 5,
  // A message waits for an object to be described.
  ACANIM_NOTICE_KIND_WAITS = 6,
  // A message was late or repeated, and has been dropped.
  ACANIM_NOTICE_KIND_STALE = 7,
  // A key, part of a message, or something in a frame was refused. It has a status and a text.
  ACANIM_NOTICE_KIND_REFUSED = 8,
  // A position wasn't on the ground, and so didn't move an object: its velocity does that.
  ACANIM_NOTICE_KIND_AIRBORNE = 9,
  // The local player has come out of a teleport, or has appeared at login.
  ACANIM_NOTICE_KIND_TELEPORT_ENDED = 10,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimNoticeKind AcanimNoticeKind;
#else
typedef uint32_t AcanimNoticeKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a motion never ends.
enum AcanimStall
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It does end.
  ACANIM_STALL_NONE = 0,
  // A clip plays at a rate of 0.
  ACANIM_STALL_ZERO_RATE = 1,
  // The cycle has no animations.
  ACANIM_STALL_EMPTY_CYCLE = 2,
  // An animation is missing or has no keyframes.
  ACANIM_STALL_MISSING_ANIMATION = 3,
  // For a cause that has no name here.
  ACANIM_STALL_OTHER = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimStall AcanimStall;
#else
typedef uint32_t AcanimStall;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The run key, as a client reports it.
enum AcanimHoldKey
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // For an axis: whatever the whole state's is.
  ACANIM_HOLD_KEY_UNSET = 0,
  // Up.
  ACANIM_HOLD_KEY_WALK = 1,
  // Down.
  ACANIM_HOLD_KEY_RUN = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimHoldKey AcanimHoldKey;
#else
typedef uint32_t AcanimHoldKey;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One thing that the local player does.
enum AcanimInputKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The key of a motion goes down, at a speed.
  ACANIM_INPUT_KIND_KEY_DOWN = 0,
  // The key of a motion comes up.
  ACANIM_INPUT_KIND_KEY_UP = 1,
  // The run key is on or off.
  ACANIM_INPUT_KIND_RUN_KEY = 2,
  // The option that makes the run key a walk key is on or off.
  ACANIM_INPUT_KIND_RUN_BY_DEFAULT = 3,
  // Auto-run is turned on at a speed, or off.
  ACANIM_INPUT_KIND_TOGGLE_AUTO_RUN = 4,
  // Lets go of every key, and ends auto-run.
  ACANIM_INPUT_KIND_STOP = 5,
  // The window has lost the keyboard. Auto-run goes on.
  ACANIM_INPUT_KIND_FOCUS_LOST = 6,
  // The jump key goes down. Only the jump's load counts.
  ACANIM_INPUT_KIND_CHARGE = 7,
  // The jump is called off.
  ACANIM_INPUT_KIND_ABANDON_CHARGE = 8,
  // The jump key comes up.
  ACANIM_INPUT_KIND_JUMP = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimInputKind AcanimInputKind;
#else
typedef uint32_t AcanimInputKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A way to start or stop an object's motion.
enum AcanimMotionCall
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A key goes down. A creature's motion is adjusted for its direction and the run key.
  ACANIM_MOTION_CALL_PRESS = 0,
  // A key comes up.
  ACANIM_MOTION_CALL_RELEASE = 1,
  // Starts a motion as it is.
  ACANIM_MOTION_CALL_START = 2,
  // Stops a motion as it is.
  ACANIM_MOTION_CALL_STOP = 3,
  // Cancels any errand, and lets go of every axis.
  ACANIM_MOTION_CALL_STOP_ALL = 4,
  // Goes straight to the table, as a viewer would. Don't mix the table's calls with the others.
  ACANIM_MOTION_CALL_TABLE_DO = 5,
  // Has the table stop its cycle, or a modifier.
  ACANIM_MOTION_CALL_TABLE_STOP = 6,
  // Has the table stop its modifiers and its cycle.
  ACANIM_MOTION_CALL_TABLE_STOP_ALL = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimMotionCall AcanimMotionCall;
#else
typedef uint32_t AcanimMotionCall;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a movement has an object do, by its number in a server's message.
enum AcanimMovementKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Play motions. It isn't an errand.
  ACANIM_MOVEMENT_KIND_STATE = 0,
  // Go to a target, following it as it moves.
  ACANIM_MOVEMENT_KIND_MOVE_TO_OBJECT = 6,
  // Go to a point.
  ACANIM_MOVEMENT_KIND_MOVE_TO_POSITION = 7,
  // Turn to a target.
  ACANIM_MOVEMENT_KIND_TURN_TO_OBJECT = 8,
  // Turn to a compass heading.
  ACANIM_MOVEMENT_KIND_TURN_TO_HEADING = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimMovementKind AcanimMovementKind;
#else
typedef uint32_t AcanimMovementKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How an object is posed.
enum AcanimPoseMode
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Between two keyframes.
  ACANIM_POSE_MODE_BLENDED = 0,
  // At the current keyframe, as the client draws it.
  ACANIM_POSE_MODE_KEYFRAME = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimPoseMode AcanimPoseMode;
#else
typedef uint32_t AcanimPoseMode;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which public recovery of the client to follow, on the two points where they differ.
enum AcanimReading
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // As OpenAC does.
  ACANIM_READING_WHOLE = 0,
  // As ACE and dereth do.
  ACANIM_READING_INSET = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimReading AcanimReading;
#else
typedef uint32_t AcanimReading;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Something about an object that is on or off.
enum AcanimToggle
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is hidden, as in a portal, with what it holds.
  ACANIM_TOGGLE_HIDDEN = 0,
  // It falls. A creature in the air starts or stops at once.
  ACANIM_TOGGLE_GRAVITY = 1,
  // It ignores changes of translucency.
  ACANIM_TOGGLE_CLOAKED = 2,
  // Things pass through it.
  ACANIM_TOGGLE_ETHEREAL = 3,
  // Its Setup's lights shine.
  ACANIM_TOGGLE_LIGHTS = 4,
  // None of its parts is drawn.
  ACANIM_TOGGLE_NO_DRAW = 5,
  // Its run key is held.
  ACANIM_TOGGLE_RUN_KEY = 6,
  // It is charging a standing long jump.
  ACANIM_TOGGLE_LONG_JUMP = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimToggle AcanimToggle;
#else
typedef uint32_t AcanimToggle;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The bits that say how an errand goes about its work. Others are carried, and never read.
enum AcanimErrandFlags
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // No bits.
  ACANIM_ERRAND_FLAGS_NONE = 0,
  // It may walk.
  ACANIM_ERRAND_FLAGS_MAY_WALK = 1,
  // It may run.
  ACANIM_ERRAND_FLAGS_MAY_RUN = 2,
  // It runs, however near the goal is.
  ACANIM_ERRAND_FLAGS_CHARGE = 16,
  // It turns to its heading at the end.
  ACANIM_ERRAND_FLAGS_FINAL_HEADING = 64,
  // It sticks to its target on arrival.
  ACANIM_ERRAND_FLAGS_STICKY = 128,
  // It moves off if it is nearer than its minimum.
  ACANIM_ERRAND_FLAGS_AWAY = 256,
  // With Away, it also closes in, and backs off without turning round.
  ACANIM_ERRAND_FLAGS_TOWARDS = 512,
  // Distances are between the two bodies' surfaces, and not their origins.
  ACANIM_ERRAND_FLAGS_CLEARANCE = 1024,
  // A turn first stops whatever is playing.
  ACANIM_ERRAND_FLAGS_HALT_FIRST = 65536,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimErrandFlags AcanimErrandFlags;
#else
typedef uint32_t AcanimErrandFlags;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The bits that a host sets on an object.
enum AcanimObjectFlags
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // No bits.
  ACANIM_OBJECT_FLAGS_NONE = 0,
  // Scenery: it only plays its Setup's default animation, at any distance.
  ACANIM_OBJECT_FLAGS_STATIC = 1,
  // Its key presses are adjusted, and it needs the ground to act.
  ACANIM_OBJECT_FLAGS_CREATURE = 2,
  // The player at this client.
  ACANIM_OBJECT_FLAGS_LOCAL_PLAYER = 4,
  // It isn't stepped, and its scripts don't run.
  ACANIM_OBJECT_FLAGS_FROZEN = 8,
  // A creature with this falls when it leaves the ground.
  ACANIM_OBJECT_FLAGS_GRAVITY = 16,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimObjectFlags AcanimObjectFlags;
#else
typedef uint32_t AcanimObjectFlags;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The bits of a server's state word that the library acts on. The others are kept for the host.
enum AcanimStateFlags
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // No bits.
  ACANIM_STATE_FLAGS_NONE = 0,
  // It is scenery.
  ACANIM_STATE_FLAGS_STATIC = 1,
  // Things pass through it.
  ACANIM_STATE_FLAGS_ETHEREAL = 4,
  // It isn't drawn.
  ACANIM_STATE_FLAGS_NO_DRAW = 32,
  // It falls.
  ACANIM_STATE_FLAGS_GRAVITY = 1024,
  // Its Setup's lights shine.
  ACANIM_STATE_FLAGS_LIGHTING_ON = 2048,
  // It is hidden, as in a portal.
  ACANIM_STATE_FLAGS_HIDDEN = 16384,
  // It ignores changes of translucency.
  ACANIM_STATE_FLAGS_CLOAKED = 1048576,
  // It isn't stepped.
  ACANIM_STATE_FLAGS_FROZEN = 16777216,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimStateFlags AcanimStateFlags;
#else
typedef uint32_t AcanimStateFlags;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A motion table as ACE reads it. Any number of threads may ask it. As in ACE, a motion that it
// lacks takes no time, and a speed of 0 gives an infinity or NaN.
typedef struct AcanimAceTable AcanimAceTable;

// An archive, with a cache of what has been loaded from it. Any number of threads may use it.
typedef struct AcanimAssets AcanimAssets;

// A scene as it was at one moment, in memory.
typedef struct AcanimCheckpoint AcanimCheckpoint;

// Every live object with its pose, and the roster of a server's ids. Any thread may use it, and
// several may read it at once. A call that would clash with another is BUSY.
typedef struct AcanimScene AcanimScene;

// The answer to a query. Any number of threads may read it.
typedef struct AcanimTiming AcanimTiming;

// In metres: x is right or east, y forward or north, and z up.
typedef struct AcanimVec3 {
  float x;
  float y;
  float z;
} AcanimVec3;

// A rotation. The game's files and messages have w first, but this has it last.
typedef struct AcanimQuat {
  float x;
  float y;
  float z;
  float w;
} AcanimQuat;

// A place and a rotation.
typedef struct AcanimFrame {
  // Where.
  struct AcanimVec3 origin;
  // Which way.
  struct AcanimQuat rotation;
} AcanimFrame;

// Two numbers.
typedef struct AcanimVec2 {
  float x;
  float y;
} AcanimVec2;

// A side effect of a keyframe or a script. Its kind says which fields count; the rest are 0.
typedef struct AcanimHook {
  // What happens.
  AcanimHookKind kind;
  // It fires in play forwards with 1, backwards with -1, and either way with 0.
  int32_t direction;
  // The part, or 0xFFFFFFFF for the root.
  uint32_t part;
  // The wave, mesh, script or emitter's description.
  uint32_t data_id;
  // The key in the object's sound table.
  uint32_t sound_type;
  // The number by which hooks name an emitter.
  uint32_t emitter;
  // Whether it turns something on.
  bool flag;
  // A ramp's first value.
  float start;
  // A ramp's last value.
  float end;
  // The seconds that a ramp takes, or that a call to a script may be put off.
  float time;
  // The chance that a sound plays.
  float probability;
  // A sound's rank among others.
  float priority;
  // How loud a sound is.
  float volume;
  // The left edge of an attack's cone.
  struct AcanimVec2 left;
  // The right edge of an attack's cone.
  struct AcanimVec2 right;
  // How far an attack reaches, before the object's scale.
  float radius;
  // How high an attack is, before the object's scale.
  float height;
  // Where an emitter is on its part.
  struct AcanimFrame offset;
  // The spin, about the world's axes.
  struct AcanimVec3 omega;
  // How far UVs scroll in a second.
  struct AcanimVec2 texture_velocity;
} AcanimHook;

// A hook, and when it fires.
typedef struct AcanimTimedHook {
  // Seconds from the start. In ACE's attack frames it is a share of the length, from 0 to 1.
  double time;
  // The hook.
  struct AcanimHook hook;
} AcanimTimedHook;

// A row in the list of a table's links: the head of a group, or a link of the latest group.
typedef struct AcanimAceLink {
  // Whether it is the head of a group, which has only a key.
  bool is_group;
  // A group's stance and motion in one word, or a link's command.
  uint32_t key;
  // How many of the table's clips are this link's. They follow those of the links before it.
  uint32_t clip_count;
  // Its velocity.
  struct AcanimVec3 velocity;
  // Its turning.
  struct AcanimVec3 omega;
} AcanimAceLink;

// A range of an animation, and how fast to play it.
typedef struct AcanimAnimData {
  // The animation.
  uint32_t animation;
  // The first keyframe.
  int32_t low;
  // The last keyframe. In a record, -1 is the animation's last.
  int32_t high;
  // Keyframes a second. Negative plays backwards.
  float framerate;
} AcanimAnimData;

// A stance, cycle, modifier or action, such as `ACANIM_MOTION_READY`.
typedef uint32_t AcanimMotion;

// One jump. Stamina is the host's.
typedef struct AcanimJump {
  // How far it was charged, from 0 to 1. See `acanim_jump_extent`.
  float extent;
  // The jumper's skill.
  uint32_t skill;
  // Burden over capacity.
  float load;
  // Unless it is 0, this takes the place of the speed that the skill gives.
  float upward_speed;
} AcanimJump;

// One thing that the local player does. Its kind says which fields count.
typedef struct AcanimInput {
  // What it is.
  AcanimInputKind kind;
  // The key's motion. The stop key is Ready.
  AcanimMotion motion;
  // The speed of a key or of auto-run, which is usually 1.
  float speed;
  // Whether the run key, or its option, is on.
  bool on;
  // The jump.
  struct AcanimJump jump;
} AcanimInput;

// Names an object in its scene. It is never 0, and its low half is a small number that no other
// live object has. Once its object is removed, it names no other.
typedef uint64_t AcanimKey;

// A frame as a server names it.
typedef struct AcanimPosition {
  // The cell, or 0 for nowhere.
  uint32_t cell;
  // From the corner of the cell's block, indoors too.
  struct AcanimFrame frame;
} AcanimPosition;

// Where a client says that its player is, and the latest of the player's stamps.
typedef struct AcanimPlace {
  // Where.
  struct AcanimPosition position;
  // The instance stamp.
  uint16_t instance;
  // The control stamp.
  uint16_t control;
  // The teleport stamp.
  uint16_t teleport;
  // The forced-position stamp.
  uint16_t forced;
} AcanimPlace;

// Something that a motion table has.
typedef struct AcanimTableEntry {
  // What it is.
  AcanimEntryKind kind;
  // Its stance, or 0 for any.
  AcanimMotion stance;
  // The motion that a link leaves, or 0 for any.
  AcanimMotion from;
  // The command that plays it, or a stance's idle cycle.
  AcanimMotion motion;
} AcanimTableEntry;

// Any of `AcanimObjectFlags`.
typedef uint32_t AcanimObjectBits;

// What to make an object from. Start from `acanim_default_object_spec`.
typedef struct AcanimObjectSpec {
  // Its Setup or bare mesh. With 0 it has no parts.
  uint32_t setup;
  // Whether `table` takes the place of the Setup's own.
  bool has_table;
  // Its motion table, or 0 for none at all.
  uint32_t table;
  // An id by which others can follow it, or 0.
  uint32_t id;
  // At first only GRAVITY is set.
  AcanimObjectBits flags;
  // The scale of its parts and its root motion.
  float scale;
  // The still pose that shows when nothing plays.
  uint32_t placement;
  // All 0.
  uint64_t reserved[4];
} AcanimObjectSpec;

// The upright cylinder that an object takes up.
typedef struct AcanimCylinder {
  // Around its origin.
  float radius;
  // Up from its origin.
  float height;
} AcanimCylinder;

// One part of an object.
typedef struct AcanimPart {
  // What it is drawn with.
  uint32_t mesh;
  // False if the host lacks that mesh. It keeps its index, but isn't drawn and holds nothing.
  bool available;
} AcanimPart;

// Any of `AcanimErrandFlags`.
typedef uint32_t AcanimErrandBits;

// The settings of an errand. Start from `acanim_default_errand_params`.
typedef struct AcanimErrandParams {
  // How it goes about its work.
  AcanimErrandBits flags;
  // It has arrived when it is this near.
  float reach;
  // It has fled far enough when it is this far.
  float min;
  // It gives up when it is this far from where it started.
  float fail;
  // The speed of its walks and turns.
  float speed;
  // It runs if it has further than this to go.
  float threshold;
  // A compass heading in degrees. For a move to an object it is added to the target's bearing.
  float heading;
} AcanimErrandParams;

// One MoveTo or TurnTo, which an object carries out by itself.
typedef struct AcanimErrand {
  // Any kind but a state. It says which of the next three counts.
  AcanimMovementKind kind;
  // The id of the object or target.
  uint32_t target;
  // The point, in the scene's space.
  struct AcanimVec3 point;
  // The compass heading, in degrees.
  float heading;
  // How it goes.
  struct AcanimErrandParams params;
} AcanimErrand;

// A motion, and the speed that it plays at.
typedef struct AcanimActiveMotion {
  // The motion, or 0 for none.
  AcanimMotion motion;
  // 1 is as authored, and a negative speed is backwards.
  float speed;
} AcanimActiveMotion;

// How things stand with an object. An id or a key is 0 where there is none.
typedef struct AcanimObjectState {
  // The key of what holds it.
  AcanimKey parent;
  // Where that holds it.
  uint32_t location;
  // The id that a server or its spec gave it.
  uint32_t id;
  // Its Setup or bare mesh.
  uint32_t setup;
  // Its motion table.
  uint32_t table;
  // Its sound table.
  uint32_t sound_table;
  // The bits that the host has set.
  AcanimObjectBits flags;
  // Where its last step left it. For what is held, ask `acanim_object_part_in_world`.
  struct AcanimFrame root;
  // Its last step's move over that step's length.
  struct AcanimVec3 velocity;
  // Its own spin.
  struct AcanimVec3 omega;
  // Its scale.
  float scale;
  // Its size.
  struct AcanimCylinder size;
  // The factor on its running.
  float run_rate;
  // Its stance.
  AcanimMotion stance;
  // What loops once its links have played.
  struct AcanimActiveMotion cycle;
  // Its sidestep.
  struct AcanimActiveMotion sidestep;
  // Its turn.
  struct AcanimActiveMotion turn;
  // How many of its motions haven't completed.
  uint32_t pending_motions;
  // The animation that is playing.
  uint32_t animation;
  // The keyframe of it that the client would draw.
  uint32_t keyframe;
  // The id of what it is following, turning to or sticking to.
  uint32_t target;
  // How many of a server's positions it still has to slide to.
  uint32_t queued_corrections;
  // Whether it is in the world.
  bool is_in_world;
  // Whether the last tick stepped it.
  bool is_active;
  // Whether it is hidden.
  bool is_hidden;
  // Whether it is on walkable ground.
  bool is_on_ground;
  // Whether things pass through it.
  bool is_ethereal;
  // Whether its Setup's lights shine.
  bool lights_on;
  // Whether it is on an errand.
  bool has_errand;
  // Whether that errand's last step was blocked. That never ends it, so a host may want to.
  bool is_blocked;
  // Whether it is sticking to its target.
  bool is_stuck;
  // For a later release.
  uint64_t reserved[8];
} AcanimObjectState;

// A server's state word. See `AcanimStateFlags`.
typedef uint32_t AcanimStateBits;

// An object's nine stamps, in the order in which a description has them.
typedef struct AcanimStamps {
  // The position stamp.
  uint16_t position;
  // The movement stamp.
  uint16_t movement;
  // The state stamp.
  uint16_t state;
  // The vector stamp.
  uint16_t vector;
  // The teleport stamp.
  uint16_t teleport;
  // The control stamp.
  uint16_t control;
  // The forced-position stamp.
  uint16_t forced;
  // The look stamp.
  uint16_t look;
  // The instance stamp.
  uint16_t instance;
} AcanimStamps;

// What the server has said of one of its objects.
typedef struct AcanimKnown {
  // The object.
  AcanimKey key;
  // What kind of thing it is.
  AcanimRole role;
  // Its whole state word, with the bits that only the host acts on.
  AcanimStateBits state;
  // The cell of its latest position.
  uint32_t cell;
  // The latest of each of its stamps.
  struct AcanimStamps stamps;
} AcanimKnown;

// Another object, and where one of the two holds the other.
typedef struct AcanimLink {
  // The server's id of the other object.
  uint32_t id;
  // The location in the parent's Setup.
  uint32_t location;
} AcanimLink;

// Gives one part another mesh.
typedef struct AcanimPartSwap {
  // The part.
  uint32_t index;
  // Its new mesh.
  uint32_t mesh;
} AcanimPartSwap;

// An object as a server describes it. Start from `acanim_default_description`, and leave alone
// what the message leaves out.
typedef struct AcanimDescription {
  // What kind of thing it is.
  AcanimRole role;
  // Its Setup or bare mesh. With 0 it has no parts.
  uint32_t setup;
  // Its motion table. Here 0 is none, and not the Setup's.
  uint32_t table;
  // Its sound table, likewise.
  uint32_t sound_table;
  // Its script table, likewise.
  uint32_t script_table;
  // Its still pose, if it has no movement.
  uint32_t placement;
  // Its state word.
  AcanimStateBits state;
  // Its scale.
  float scale;
  // From 0, solid, to 1, invisible.
  float translucency;
  // Its velocity, in the world's axes.
  struct AcanimVec3 velocity;
  // Its spin.
  struct AcanimVec3 omega;
  // The type of its default script.
  uint32_t default_script;
  // That script's intensity.
  float default_script_intensity;
  // Where it is. With cell 0 it is nowhere, as in a pack.
  struct AcanimPosition position;
  // What holds it. With id 0, nothing does.
  struct AcanimLink parent;
  // Its stamps.
  struct AcanimStamps stamps;
  // Its movement's autonomous flag.
  bool autonomous;
  // The body of its movement.
  const uint8_t *movement;
  // That body's length, or 0 if it has none.
  size_t movement_length;
  // What it holds.
  const struct AcanimLink *children;
  // How many those are: up to 256.
  size_t child_count;
  // Its parts' meshes, where they aren't the Setup's.
  const struct AcanimPartSwap *swaps;
  // How many those are: up to 256.
  size_t swap_count;
  // All 0.
  uint64_t reserved[8];
} AcanimDescription;

// Where the server says that an object is.
typedef struct AcanimPositionUpdate {
  // Where.
  struct AcanimPosition position;
  // Its still pose, if it is playing nothing.
  uint32_t placement;
  // Its instance stamp.
  uint16_t instance;
  // Its position stamp.
  uint16_t stamp;
  // Its teleport stamp.
  uint16_t teleport;
  // Its forced-position stamp.
  uint16_t forced;
  // Whether it is on the ground.
  bool on_ground;
} AcanimPositionUpdate;

// How a scene plays and draws. Start from `acanim_default_scene_options`.
typedef struct AcanimSceneOptions {
  // The least time between ticks, in seconds. The client's is 1/30; 0 steps in every frame.
  double tick_gate;
  // Seeds the only random number: the delay of a script's call to another.
  uint64_t seed;
  // Which recovery of the client to follow.
  AcanimReading reading;
  // How objects are posed.
  AcanimPoseMode pose_mode;
  // Whether objects glide from one step to the next. That is smooth on any display, and one
  // tick late.
  bool between_steps;
  // All 0.
  uint64_t reserved[4];
} AcanimSceneOptions;

// How things stand in a scene.
typedef struct AcanimSceneState {
  // The time of the latest frame.
  double now;
  // The key of the object that the player's keys drive, or 0.
  AcanimKey player;
  // The number of objects, in or out of the world.
  uint32_t object_count;
  // How many of the server's messages are waiting for an object.
  uint32_t waiting_messages;
  // The block whose corner is the origin of the scene's space.
  uint16_t anchor;
  // Whether the roster has an anchor yet.
  bool has_anchor;
  // Whether the keys are moving the player, and not the server.
  bool keys_have_control;
  // Whether auto-run is on.
  bool is_auto_running;
  // For a later release.
  uint64_t reserved[4];
} AcanimSceneState;

// Something to go to, turn to or stick to that isn't one of the scene's objects.
typedef struct AcanimTarget {
  // Where it is.
  struct AcanimVec3 origin;
  // How fast it is moving.
  struct AcanimVec3 velocity;
  // How large it is.
  struct AcanimCylinder size;
} AcanimTarget;

// An object that has a pose.
typedef struct AcanimDrawnObject {
  // The object.
  AcanimKey key;
  // It rises whenever the root, the parts or their look may have changed.
  uint64_t version;
  // The id that a server or its spec gave it, or 0.
  uint32_t id;
  // Where its parts start in the list.
  uint32_t first_part;
  // How many of its parts are drawn.
  uint32_t part_count;
  // Its scale, which is already in its parts' transforms.
  float scale;
  // Its root, as it is drawn.
  struct AcanimFrame root;
} AcanimDrawnObject;

// A part to draw.
typedef struct AcanimDrawnPart {
  // Its index in the Setup, which never shifts.
  uint32_t index;
  // Its mesh.
  uint32_t mesh;
  // From 0, solid, towards 1, invisible.
  float translucency;
  // Its emissive light.
  float luminosity;
  // A factor on its diffuse light.
  float diffuse;
  // How far its UVs scroll in a second.
  struct AcanimVec2 texture_velocity;
} AcanimDrawnPart;

// A transform, laid out as OpenGL and System.Numerics have it.
typedef struct AcanimMatrix {
  // The x, y and z axes and then the translation, as four numbers each.
  float m[16];
} AcanimMatrix;

// The caller's arrays, and how much of them a draw has filled or would need.
typedef struct AcanimDrawList {
  // Each object.
  struct AcanimDrawnObject *objects;
  // How many objects there is room for.
  size_t object_capacity;
  // How many objects there are.
  size_t object_count;
  // Each part, object by object.
  struct AcanimDrawnPart *parts;
  // Each part's transform from its mesh to the scene's space, ready for an instance buffer.
  struct AcanimMatrix *transforms;
  // How many parts, and how many transforms, there is room for.
  size_t part_capacity;
  // How many parts there are.
  size_t part_count;
} AcanimDrawList;

// Something that happened to an object. Its kind says which fields count; the rest are 0.
typedef struct AcanimEvent {
  // The object.
  AcanimKey key;
  // The id that a server or its spec gave it, or 0.
  uint32_t id;
  // What happened.
  AcanimEventKind kind;
  // The motion that completed. A stop is reported as Ready.
  AcanimMotion motion;
  // False if that motion was cut short.
  bool success;
  // Why an errand ended.
  AcanimErrandEnd errand_end;
  // The game's own number for that.
  uint32_t errand_code;
  // Where the object was when a hook fired.
  struct AcanimFrame root;
  // The hook.
  struct AcanimHook hook;
  // For a later release.
  uint64_t reserved[2];
} AcanimEvent;

// A move that an object wants to make.
typedef struct AcanimMove {
  // The object.
  AcanimKey key;
  // The length of this step, in seconds.
  double quantum;
  // Where it is.
  struct AcanimFrame root;
  // Where its animation, its spin and any correction or stick would take it.
  struct AcanimFrame wanted;
  // How much further its velocity and gravity would carry it. This isn't part of the wanted move.
  struct AcanimVec3 flight;
  // Whether it has been on the ground.
  bool on_ground;
} AcanimMove;

// Where a move really ends. It starts as the move was wanted, over the host's floor if it has one.
typedef struct AcanimContact {
  // The new root.
  struct AcanimFrame root;
  // Whether that is on walkable ground.
  bool on_ground;
  // If this is set, the two fields above are ignored. The object moves as it wanted to, flight
  // included, and follows or lands on the ground.
  bool over_ground;
  // The height of that ground.
  float height;
} AcanimContact;

// The engine's physics. All 0 is an open world without gravity, and any callback may be null.
// A callback has to return: it mustn't throw or jump out. Any call on its scene is BUSY.
typedef struct AcanimHost {
  // What the callbacks are given.
  void *user;
  // Collides each step of each object, by changing `contact`.
  void (*collide)(void *user, const struct AcanimMove *step, struct AcanimContact *contact);
  // An object has left the ground, at this velocity in its own axes.
  void (*launch)(void *user, AcanimKey key, const struct AcanimVec3 *velocity);
  // Sets `occupied` if something is inside an object that wants to stop being ethereal.
  void (*is_occupied)(void *user, AcanimKey key, bool *occupied);
  // Clears `accepted` if an object may not be put at a position that it has failed to slide to.
  void (*accepts_snap)(void *user, AcanimKey key, const struct AcanimFrame *root, bool *accepted);
  // Whether there is endless level ground, with the game's gravity.
  bool has_floor;
  // The height of that ground.
  float floor;
  // All 0.
  uint64_t reserved[8];
} AcanimHost;

// How a frame went.
typedef struct AcanimFrameReport {
  // How many events `acanim_scene_events` has.
  size_t event_count;
  // How many problems `acanim_scene_notices` has: limits that were met, and refusals.
  size_t problem_count;
  // Whether objects were stepped. Ramps, hooks and scripts run in every frame.
  bool ticked;
} AcanimFrameReport;

// Something that the host has to know or do. Its kind says which fields count; the rest are 0.
typedef struct AcanimNotice {
  // The object's key, if the notice names one.
  AcanimKey key;
  // The server's id of the object, if the notice names one.
  uint32_t id;
  // What it is.
  AcanimNoticeKind kind;
  // The type that goes just before a body that is to be sent.
  uint32_t message_type;
  // The length of that body, or of a refusal's text. `acanim_scene_notice_data` has the bytes.
  uint32_t data_length;
  // The kind of a refusal.
  AcanimStatus status;
  // The game's own number for a refusal, or 0.
  uint32_t code;
  // What to look up in the object's sound table.
  uint32_t sound_type;
  // How loud the sound is.
  float volume;
  // The object's velocity.
  struct AcanimVec3 velocity;
  // For a later release.
  uint64_t reserved[2];
} AcanimNotice;

// Where a query starts: an object of a table that is looping in a cycle.
typedef struct AcanimSettled {
  // The motion table.
  uint32_t table;
  // The stance.
  AcanimMotion stance;
  // The cycle, and its speed.
  struct AcanimActiveMotion cycle;
  // Which recovery of the client to follow.
  AcanimReading reading;
} AcanimSettled;

// The numbers of an answer.
typedef struct AcanimTimingSummary {
  // The time until the motion is done, or of one pass of a cycle. It is infinite for a stall.
  double seconds;
  // Why it never ends, if it doesn't.
  AcanimStall stall;
  // Where a motion takes a root that started at the identity.
  struct AcanimFrame displacement;
  // A cycle's mean velocity, in the object's own axes.
  struct AcanimVec3 velocity;
  // A cycle's mean turning.
  struct AcanimVec3 omega;
} AcanimTimingSummary;

// What is held on one axis, before any adjustment.
typedef struct AcanimHeldAxis {
  // The key's motion, or 0.
  AcanimMotion motion;
  // Its speed.
  float speed;
  // A run key of its own.
  AcanimHoldKey hold_key;
} AcanimHeldAxis;

// Message 0xF61C: the keys that a player holds.
typedef struct AcanimMoveToState {
  // The run key.
  AcanimHoldKey hold_key;
  // The stance.
  AcanimMotion stance;
  // The cycle.
  struct AcanimHeldAxis forward;
  // The sidestep.
  struct AcanimHeldAxis sidestep;
  // The turn.
  struct AcanimHeldAxis turn;
  // Where the player is.
  struct AcanimPlace place;
  // Whether that is on the ground.
  bool on_ground;
  // Whether it is charging a standing long jump.
  bool long_jump;
} AcanimMoveToState;

// An action in a message, with a stamp by which a repeat is known.
typedef struct AcanimStampedAction {
  // The action.
  AcanimMotion motion;
  // Its speed.
  float speed;
  // It counts up, and wraps after 0x7FFF.
  uint16_t stamp;
  // Whether the object's own client began it.
  bool autonomous;
} AcanimStampedAction;

// Message 0xF61B: a jump.
typedef struct AcanimJumpReport {
  // How far it was charged, up to 1.
  float extent;
  // The launch velocity, in the player's own axes.
  struct AcanimVec3 velocity;
  // Where it left the ground.
  struct AcanimPlace place;
} AcanimJumpReport;

// What a server says that an object is doing. Start from `acanim_default_movement`.
typedef struct AcanimMovement {
  // What it has the object do.
  AcanimMovementKind kind;
  // The stance that the object should be in.
  AcanimMotion stance;
  // Whether it is charging a standing long jump.
  bool long_jump;
  // Whether a state sticks to the target. An errand goes by its own flags.
  bool sticks;
  // A state's own stance. With 0 it isn't sent, and stands for NonCombat.
  AcanimMotion state_stance;
  // A state's cycle. A motion of 0 and a speed of 1 aren't sent.
  struct AcanimActiveMotion forward;
  // A state's sidestep, likewise.
  struct AcanimActiveMotion sidestep;
  // A state's turn, likewise.
  struct AcanimActiveMotion turn;
  // The server's id of what to go to, turn to or stick to.
  uint32_t target;
  // The cell of a move's goal.
  uint32_t cell;
  // A move's goal, from the corner of that cell's block.
  struct AcanimVec3 origin;
  // A move's factor on running.
  float run_rate;
  // Where a turn to an object faces if the client doesn't know that object.
  float heading;
  // How an errand goes.
  struct AcanimErrandParams params;
} AcanimMovement;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's `ACANIM_ABI_VERSION`. A program can use it if that is no less than its header's.
uint32_t acanim_abi_version(void);

// The library's release, such as "0.1.0". The text is never freed.
const char *acanim_version(void);

// Loads a table. One that the archive lacks is empty.
AcanimStatus acanim_ace_load(const struct AcanimAssets *assets,
                             uint32_t id,
                             struct AcanimAceTable **made);

// Frees a table.
//
// # Safety
// `owned` is null, or is never used again.
AcanimStatus acanim_ace_free(struct AcanimAceTable *owned);

// What ACE takes for a stance that is left out.
AcanimStatus acanim_ace_default_stance(const struct AcanimAceTable *table, uint32_t *out);

// What ACE takes for a current motion that is left out: the stance's idle cycle, or 0.
AcanimStatus acanim_ace_idle(const struct AcanimAceTable *table, uint32_t stance, uint32_t *out);

// The static GetAnimationLength without a current motion, in seconds.
AcanimStatus acanim_ace_length(const struct AcanimAceTable *table,
                               uint32_t stance,
                               uint32_t motion,
                               float speed,
                               float *out);

// The static GetAnimationLength with a current motion.
AcanimStatus acanim_ace_length_from(const struct AcanimAceTable *table,
                                    uint32_t stance,
                                    uint32_t current,
                                    uint32_t motion,
                                    float speed,
                                    float *out);

// A loaded table's GetAnimationLength.
AcanimStatus acanim_ace_link_length(const struct AcanimAceTable *table,
                                    uint32_t stance,
                                    uint32_t current,
                                    uint32_t motion,
                                    float *out);

// GetCycleLength.
AcanimStatus acanim_ace_cycle_length(const struct AcanimAceTable *table,
                                     uint32_t stance,
                                     uint32_t motion,
                                     float speed,
                                     float *out);

// GetRunSpeed, in metres a second.
AcanimStatus acanim_ace_run_speed(const struct AcanimAceTable *table, float *out);

// GetTurnSpeed, in radians a second.
AcanimStatus acanim_ace_turn_speed(const struct AcanimAceTable *table, float *out);

// HasDefaultScript.
AcanimStatus acanim_ace_has_default_script(const struct AcanimAceTable *table,
                                           uint32_t stance,
                                           uint32_t motion,
                                           bool *out);

// GetAnimationFinalPositionFromStart, which moves `frame`. If `moved` is false it hasn't, and ACE
// gives a new position at the origin of cell 0.
AcanimStatus acanim_ace_final_position(const struct AcanimAceTable *table,
                                       struct AcanimFrame *frame,
                                       float scale,
                                       uint32_t stance,
                                       uint32_t current,
                                       uint32_t motion,
                                       bool *moved);

// GetAttackFrames. Each time is a share of the motion's length.
//
// # Safety
// `items` has room for `capacity`.
AcanimStatus acanim_ace_attack_frames(const struct AcanimAceTable *table,
                                      uint32_t stance,
                                      uint32_t motion,
                                      struct AcanimTimedHook *items,
                                      size_t capacity,
                                      size_t *count);

// Lists the table's Links as the record has them. Of two with one key, the later counts.
//
// # Safety
// `items` has room for `capacity`.
AcanimStatus acanim_ace_links(const struct AcanimAceTable *table,
                              struct AcanimAceLink *items,
                              size_t capacity,
                              size_t *count);

// Lists the clips of all those links, in the same order.
//
// # Safety
// `items` has room for `capacity`.
AcanimStatus acanim_ace_link_clips(const struct AcanimAceTable *table,
                                   struct AcanimAnimData *items,
                                   size_t capacity,
                                   size_t *count);

// Opens a portal archive, such as client_portal.dat.
//
// # Safety
// `path` is UTF-8, on Windows too, and ends in a NUL.
AcanimStatus acanim_assets_open(const char *path, struct AcanimAssets **made);

// Opens a copy of an archive that is in memory.
//
// # Safety
// `bytes` has `length` bytes.
AcanimStatus acanim_assets_from_bytes(const uint8_t *bytes,
                                      size_t length,
                                      struct AcanimAssets **made);

// Opens the sample archive that is built in, whose ids are the `ACANIM_SAMPLE_` ones.
AcanimStatus acanim_assets_sample(struct AcanimAssets **made);

// Lets go of an archive. Whatever was made from it goes on working.
//
// # Safety
// `owned` is null, or is never used again.
AcanimStatus acanim_assets_free(struct AcanimAssets *owned);

// Whether the archive has a record, sound or not.
AcanimStatus acanim_assets_contains(const struct AcanimAssets *assets, uint32_t id, bool *out);

// Loads a Setup, animation, motion table, script or script table now, so that no frame has to.
AcanimStatus acanim_assets_preload(const struct AcanimAssets *assets, uint32_t id);

// Drops what has been loaded and is no longer in use, and says how many things that was.
AcanimStatus acanim_assets_release_unused(const struct AcanimAssets *assets, size_t *out);

// Why this thread's latest failed call failed, in UTF-8, or "" if none has. The text lasts until
// the thread's next failure.
const char *acanim_last_error(void);

// The game's own number for that failure, such as 0x24 for a jump in the air, or 0.
uint32_t acanim_last_error_code(void);

// Takes an input for the player that the server has described. Any refusal, and any message that
// is due, are in the scene's notices.
AcanimStatus acanim_roster_input(const struct AcanimScene *scene, const struct AcanimInput *input);

// The same without the roster, for an object that the keys drive from then on. A message that is
// due reports `place`. That may be null, and then none is made.
AcanimStatus acanim_object_input(const struct AcanimScene *scene,
                                 AcanimKey key,
                                 const struct AcanimInput *input,
                                 const struct AcanimPlace *place);

// The extent of a jump whose key was held for `seconds`.
AcanimStatus acanim_jump_extent(float seconds, bool dual_wielding, float *out);

// Lists a table's stances, the default one first, and then its cycles, modifiers and links.
//
// # Safety
// `items` has room for `capacity`.
AcanimStatus acanim_table_entries(const struct AcanimAssets *assets,
                                  uint32_t table,
                                  struct AcanimTableEntry *items,
                                  size_t capacity,
                                  size_t *count);

// A command's name, or its value in hex if it has none. The text ends in a NUL, which is counted.
//
// # Safety
// `text` has room for `capacity`.
AcanimStatus acanim_motion_name(AcanimMotion motion, char *text, size_t capacity, size_t *count);

// The command of a name in any letter case, or of a value in hex.
//
// # Safety
// `name` ends in a NUL.
AcanimStatus acanim_motion_parse(const char *name, AcanimMotion *out);

// An object of a Setup as that has it: at scale 1, at rest, and with its own table.
AcanimStatus acanim_default_object_spec(uint32_t setup, struct AcanimObjectSpec *out);

// Makes an object, out of the world, and gives its key.
AcanimStatus acanim_object_create(const struct AcanimScene *scene,
                                  const struct AcanimObjectSpec *spec,
                                  AcanimKey *out);

// Removes an object, and detaches what it holds.
AcanimStatus acanim_object_remove(const struct AcanimScene *scene, AcanimKey key);

// Puts an object into the world, skipping its links. `launch` is as for
// `acanim_object_set_on_ground`.
AcanimStatus acanim_object_enter_world(const struct AcanimScene *scene,
                                       AcanimKey key,
                                       const struct AcanimFrame *root,
                                       bool on_ground,
                                       struct AcanimVec3 *launch);

// Takes an object out of the world. Its key stays valid. `launch` is as for
// `acanim_object_set_on_ground`.
AcanimStatus acanim_object_leave_world(const struct AcanimScene *scene,
                                       AcanimKey key,
                                       struct AcanimVec3 *launch);

// Says whether an object is on walkable ground. `launch`, which may be null, gets the velocity
// that it leaves the ground with, in its own axes, or zero.
AcanimStatus acanim_object_set_on_ground(const struct AcanimScene *scene,
                                         AcanimKey key,
                                         bool on_ground,
                                         struct AcanimVec3 *launch);

// Has `parent` hold an object at a location of its Setup, in the still pose `placement`.
AcanimStatus acanim_object_attach(const struct AcanimScene *scene,
                                  AcanimKey key,
                                  AcanimKey parent,
                                  uint32_t location,
                                  uint32_t placement);

// Has an object's parent let go of it. It is then out of the world.
AcanimStatus acanim_object_detach(const struct AcanimScene *scene, AcanimKey key);

// Moves an object, and changes nothing else.
AcanimStatus acanim_object_set_root(const struct AcanimScene *scene,
                                    AcanimKey key,
                                    const struct AcanimFrame *root);

// Moves an object as a portal would. Its errand, stick and correction end.
AcanimStatus acanim_object_teleport(const struct AcanimScene *scene,
                                    AcanimKey key,
                                    const struct AcanimFrame *root,
                                    bool on_ground);

// Has an object slide to where a server says that it is. Further off than `limit` it is put
// there. The client's limit is 100 m outdoors, and indoors 20 m, or 25 m for a player.
AcanimStatus acanim_object_correct_to(const struct AcanimScene *scene,
                                      AcanimKey key,
                                      const struct AcanimFrame *root,
                                      float limit);

// Forgets the positions that an object was sliding to.
AcanimStatus acanim_object_clear_corrections(const struct AcanimScene *scene, AcanimKey key);

// Sets an object's size for errands and sticking. Null goes back to its Setup's.
AcanimStatus acanim_object_set_size(const struct AcanimScene *scene,
                                    AcanimKey key,
                                    const struct AcanimCylinder *size);

// Replaces an object's flags.
AcanimStatus acanim_object_set_flags(const struct AcanimScene *scene,
                                     AcanimKey key,
                                     AcanimObjectBits flags);

// Turns something on or off.
AcanimStatus acanim_object_toggle(const struct AcanimScene *scene,
                                  AcanimKey key,
                                  AcanimToggle toggle,
                                  bool on);

// Lists an object's parts, drawn or not, in its Setup's order.
//
// # Safety
// `items` has room for `capacity`.
AcanimStatus acanim_object_parts(const struct AcanimScene *scene,
                                 AcanimKey key,
                                 struct AcanimPart *items,
                                 size_t capacity,
                                 size_t *count);

// Changes an object's meshes, their availability or their number. What it plays goes on.
//
// # Safety
// `parts` has `count`.
AcanimStatus acanim_object_set_parts(const struct AcanimScene *scene,
                                     AcanimKey key,
                                     const struct AcanimPart *parts,
                                     size_t count);

// Swaps one part's mesh.
AcanimStatus acanim_object_set_part_mesh(const struct AcanimScene *scene,
                                         AcanimKey key,
                                         uint32_t part,
                                         uint32_t mesh);

// Says whether the host has a mesh for one part.
AcanimStatus acanim_object_set_part_available(const struct AcanimScene *scene,
                                              AcanimKey key,
                                              uint32_t part,
                                              bool available);

// Sets no-draw on one part, which effects and children can still use.
AcanimStatus acanim_object_set_part_no_draw(const struct AcanimScene *scene,
                                            AcanimKey key,
                                            uint32_t part,
                                            bool no_draw);

// Sets the still pose that shows when nothing plays.
AcanimStatus acanim_object_set_placement(const struct AcanimScene *scene,
                                         AcanimKey key,
                                         uint32_t id);

// Scales an object's parts and its root motion.
AcanimStatus acanim_object_set_scale(const struct AcanimScene *scene, AcanimKey key, float scale);

// Spins an object about the world's axes: in radians a second, or for a static one a step.
AcanimStatus acanim_object_set_omega(const struct AcanimScene *scene,
                                     AcanimKey key,
                                     const struct AcanimVec3 *omega);

// Makes an object this translucent, from 0 to 1. No later fade of the whole of it goes below.
AcanimStatus acanim_object_set_translucency(const struct AcanimScene *scene,
                                            AcanimKey key,
                                            float translucency);

// Adds a script to the queue of an object that is in the world.
AcanimStatus acanim_object_play_script(const struct AcanimScene *scene, AcanimKey key, uint32_t id);

// Plays the script that an object's table has for a type and an intensity. `played`, which may be
// null, gets its id.
AcanimStatus acanim_object_play_script_type(const struct AcanimScene *scene,
                                            AcanimKey key,
                                            uint32_t script_type,
                                            float intensity,
                                            uint32_t *played);

// Plays an object's default script. `played`, which may be null, gets its id.
AcanimStatus acanim_object_play_default_script(const struct AcanimScene *scene,
                                               AcanimKey key,
                                               uint32_t *played);

// Sets the type and the intensity of an object's default script.
AcanimStatus acanim_object_set_default_script(const struct AcanimScene *scene,
                                              AcanimKey key,
                                              uint32_t script_type,
                                              float intensity);

// Replaces an object's script table. 0 clears it.
AcanimStatus acanim_object_set_script_table(const struct AcanimScene *scene,
                                            AcanimKey key,
                                            uint32_t id);

// Replaces the id of an object's sound table, which only the host uses. 0 clears it.
AcanimStatus acanim_object_set_sound_table(const struct AcanimScene *scene,
                                           AcanimKey key,
                                           uint32_t id);

// Starts or stops a motion. A call that stops ignores the speed.
// If the object or its table won't have it, that is REFUSED.
AcanimStatus acanim_object_control(const struct AcanimScene *scene,
                                   AcanimKey key,
                                   AcanimMotionCall call,
                                   AcanimMotion motion,
                                   float speed);

// Follows the server's movement body at the start of `bytes`, for a host without the roster.
// `anchor` places its points. `used`, which may be null, gets the body's length.
//
// # Safety
// `bytes` has `length` bytes.
AcanimStatus acanim_object_apply_movement(const struct AcanimScene *scene,
                                          AcanimKey key,
                                          const uint8_t *bytes,
                                          size_t length,
                                          bool autonomous,
                                          uint16_t anchor,
                                          size_t *used);

// Skips to an object's cycle. Every pending motion completes without success.
AcanimStatus acanim_object_remove_links(const struct AcanimScene *scene, AcanimKey key);

// Replaces an object's motion table, and starts again in its default state. With 0 it has none.
AcanimStatus acanim_object_set_table(const struct AcanimScene *scene,
                                     AcanimKey key,
                                     uint32_t table);

// Sets the factor on an object's running. Null goes back to the last speed that it ran at.
AcanimStatus acanim_object_set_run_rate(const struct AcanimScene *scene,
                                        AcanimKey key,
                                        const float *rate);

// The client's settings: walk up to 0.6 m from the goal, and run if that is over 15 m off.
AcanimStatus acanim_default_errand_params(struct AcanimErrandParams *out);

// Sends an object on an errand, in place of any other. Its end comes as an event.
AcanimStatus acanim_object_start_errand(const struct AcanimScene *scene,
                                        AcanimKey key,
                                        const struct AcanimErrand *errand);

// Ends an object's errand, if it has one.
AcanimStatus acanim_object_cancel_errand(const struct AcanimScene *scene, AcanimKey key);

// Keeps an object beside the one with this id, for a second or until an action completes.
AcanimStatus acanim_object_stick_to(const struct AcanimScene *scene, AcanimKey key, uint32_t id);

// Stops an object's sticking.
AcanimStatus acanim_object_unstick(const struct AcanimScene *scene, AcanimKey key);

// Begins to charge a jump, at a load of burden over capacity.
AcanimStatus acanim_object_charge_jump(const struct AcanimScene *scene, AcanimKey key, float load);

// Leaves the ground. `launch`, which may be null, gets the velocity in the object's own axes.
AcanimStatus acanim_object_jump(const struct AcanimScene *scene,
                                AcanimKey key,
                                const struct AcanimJump *jump,
                                struct AcanimVec3 *launch);

// How things stand with an object.
AcanimStatus acanim_object_state(const struct AcanimScene *scene,
                                 AcanimKey key,
                                 struct AcanimObjectState *out);

// Lists the keys of what an object holds.
//
// # Safety
// `items` has room for `capacity`.
AcanimStatus acanim_object_children(const struct AcanimScene *scene,
                                    AcanimKey key,
                                    AcanimKey *items,
                                    size_t capacity,
                                    size_t *count);

// The level rotation that faces a compass heading, in degrees: 0 is +y, and 90 is +x.
AcanimStatus acanim_facing(float heading, struct AcanimQuat *out);

// The compass heading that a rotation faces, from 0 up to 360.
AcanimStatus acanim_heading_of(const struct AcanimQuat *rotation, float *out);

// The root that a server's position stands for. The anchor is the block whose corner is the
// origin of the host's space: the top half of any of its cells.
AcanimStatus acanim_anchor_root(uint16_t anchor,
                                const struct AcanimPosition *position,
                                struct AcanimFrame *out);

// A root as the server would name it: in `cell` if that is indoors, else outdoors.
AcanimStatus acanim_anchor_position(uint16_t anchor,
                                    const struct AcanimFrame *root,
                                    uint32_t cell,
                                    struct AcanimPosition *out);

// What is known of an object. One that hasn't been described is NO_SUCH_OBJECT.
AcanimStatus acanim_roster_get(const struct AcanimScene *scene,
                               uint32_t id,
                               struct AcanimKnown *out);

// Where the local player is, as the server would have it: for the host's position reports.
AcanimStatus acanim_roster_player_place(const struct AcanimScene *scene, struct AcanimPlace *out);

// Says which cell the local player has walked into. Indoors, only the host's collision knows.
AcanimStatus acanim_roster_set_player_cell(const struct AcanimScene *scene, uint32_t cell);

// Moves the anchor, and the whole scene to match. `shift`, which may be null, gets what the host
// has to add to whatever it has placed itself.
AcanimStatus acanim_roster_set_anchor(const struct AcanimScene *scene,
                                      uint16_t anchor,
                                      struct AcanimVec3 *shift);

// The same with the local player's block, once the player has strayed from the anchor's. Call it
// in each frame, to keep roots precise anywhere on the map. It also forgets what has been out of
// range for 25 s; those notices come with the next message or input.
AcanimStatus acanim_roster_follow_player(const struct AcanimScene *scene, struct AcanimVec3 *shift);

// A description whose message left everything out.
AcanimStatus acanim_default_description(struct AcanimDescription *out);

// Message 0xF745: makes an object, or brings it up to date if its instance is the same.
//
// # Safety
// Each of the description's arrays is as long as its count says.
AcanimStatus acanim_roster_describe(const struct AcanimScene *scene,
                                    uint32_t id,
                                    const struct AcanimDescription *description);

// Message 0xF7DB: makes an object anew, whatever its instance.
//
// # Safety
// Each of the description's arrays is as long as its count says.
AcanimStatus acanim_roster_replace(const struct AcanimScene *scene,
                                   uint32_t id,
                                   const struct AcanimDescription *description);

// Message 0xF748, and the first half of 0xF619.
AcanimStatus acanim_roster_position(const struct AcanimScene *scene,
                                    uint32_t id,
                                    const struct AcanimPositionUpdate *update);

// Message 0xF74C, and the second half of 0xF619: its stamps, its flag, and its body as it came.
//
// # Safety
// `bytes` has `length` bytes.
AcanimStatus acanim_roster_movement(const struct AcanimScene *scene,
                                    uint32_t id,
                                    uint16_t instance,
                                    uint16_t stamp,
                                    uint16_t control,
                                    bool autonomous,
                                    const uint8_t *bytes,
                                    size_t length);

// Message 0xF74B: the whole new state word.
AcanimStatus acanim_roster_state(const struct AcanimScene *scene,
                                 uint32_t id,
                                 uint16_t instance,
                                 uint16_t stamp,
                                 AcanimStateBits state);

// Message 0xF74E: a velocity and a spin.
AcanimStatus acanim_roster_vector(const struct AcanimScene *scene,
                                  uint32_t id,
                                  uint16_t instance,
                                  uint16_t stamp,
                                  const struct AcanimVec3 *velocity,
                                  const struct AcanimVec3 *omega);

// Message 0xF625: up to 256 parts get other meshes.
//
// # Safety
// `swaps` has `count`.
AcanimStatus acanim_roster_look(const struct AcanimScene *scene,
                                uint32_t id,
                                uint16_t instance,
                                uint16_t stamp,
                                const struct AcanimPartSwap *swaps,
                                size_t count);

// Message 0xF749: an object takes hold of a child. `id` and `instance` are the parent's, and
// `stamp` is the child's position stamp.
AcanimStatus acanim_roster_parent(const struct AcanimScene *scene,
                                  uint32_t id,
                                  uint16_t instance,
                                  uint16_t stamp,
                                  const struct AcanimLink *child,
                                  uint32_t placement);

// Message 0xF74A: an object leaves the world, or the hand that held it. `stamp` is its position
// stamp.
AcanimStatus acanim_roster_pickup(const struct AcanimScene *scene,
                                  uint32_t id,
                                  uint16_t instance,
                                  uint16_t stamp);

// Message 0xF747: an object is deleted.
AcanimStatus acanim_roster_delete(const struct AcanimScene *scene, uint32_t id, uint16_t instance);

// Message 0xF754: plays a script.
AcanimStatus acanim_roster_script(const struct AcanimScene *scene, uint32_t id, uint32_t script);

// Message 0xF755: plays the script of a type at an intensity.
AcanimStatus acanim_roster_script_type(const struct AcanimScene *scene,
                                       uint32_t id,
                                       uint32_t script_type,
                                       float intensity);

// Message 0xF750: a sound, which comes back as a notice once the object is known.
AcanimStatus acanim_roster_sound(const struct AcanimScene *scene,
                                 uint32_t id,
                                 uint32_t sound_type,
                                 float volume);

// The client's clock, with smooth drawing: blended, and between steps.
AcanimStatus acanim_default_scene_options(struct AcanimSceneOptions *out);

// Makes an empty scene at the host's time `now`, in seconds.
AcanimStatus acanim_scene_new(const struct AcanimAssets *assets,
                              double now,
                              const struct AcanimSceneOptions *options,
                              struct AcanimScene **made);

// Frees a scene. From inside its callback that is BUSY, and the scene stays.
//
// # Safety
// `owned` is null, or is never used again once this has succeeded.
AcanimStatus acanim_scene_free(struct AcanimScene *owned);

// How things stand.
AcanimStatus acanim_scene_state(const struct AcanimScene *scene, struct AcanimSceneState *out);

// Lists every object's key, in the order in which they are stepped.
//
// # Safety
// `items` has room for `capacity`.
AcanimStatus acanim_scene_objects(const struct AcanimScene *scene,
                                  AcanimKey *items,
                                  size_t capacity,
                                  size_t *count);

// The key of the object with an id, whether a server or its spec gave it that, or 0 if none has.
AcanimStatus acanim_scene_find(const struct AcanimScene *scene, uint32_t id, AcanimKey *out);

// Changes how the scene draws.
AcanimStatus acanim_scene_set_drawing(const struct AcanimScene *scene,
                                      AcanimPoseMode pose_mode,
                                      bool between_steps);

// Objects more than 96 m from the viewer aren't stepped. With null, as at first, all are.
AcanimStatus acanim_scene_set_viewer(const struct AcanimScene *scene,
                                     const struct AcanimVec3 *viewer);

// Places or moves a target that isn't an object. Null takes it away.
AcanimStatus acanim_scene_set_target(const struct AcanimScene *scene,
                                     uint32_t id,
                                     const struct AcanimTarget *target);

// Adds `by` to every root and point, for a host that keeps its own anchor.
AcanimStatus acanim_scene_shift(const struct AcanimScene *scene, const struct AcanimVec3 *by);

// Gives back the memory of removed objects.
AcanimStatus acanim_scene_shrink(const struct AcanimScene *scene);

// Poses every object. If that is SHORT_BUFFER, both counts say how much room is needed.
//
// # Safety
// Each of the list's arrays has the room that its capacity says.
AcanimStatus acanim_scene_draw(const struct AcanimScene *scene, struct AcanimDrawList *list);

// The same for the objects that a camera may see; no other is posed. `view_projection` takes the
// scene's space to clip space, in any convention of depth.
//
// # Safety
// Each of the list's arrays has the room that its capacity says.
AcanimStatus acanim_scene_draw_view(const struct AcanimScene *scene,
                                    const struct AcanimMatrix *view_projection,
                                    struct AcanimDrawList *list);

// The same for some objects only, such as those in the cells that can be seen. Any without a pose are left out.
//
// # Safety
// `keys` has `key_count`, and each of the list's arrays has the room that its capacity says.
AcanimStatus acanim_scene_draw_some(const struct AcanimScene *scene,
                                    const AcanimKey *keys,
                                    size_t key_count,
                                    struct AcanimDrawList *list);

// Where a part is in the scene, for an emitter, a light or a sound. Part 0xFFFFFFFF, as hooks
// give it, is the root.
AcanimStatus acanim_object_part_in_world(const struct AcanimScene *scene,
                                         AcanimKey key,
                                         uint32_t part,
                                         struct AcanimFrame *out);

// Gives an object another rotation, as mouse-look does. The turn shows at once, and the object
// glides on as evenly as before. `acanim_object_set_root` would end the glide.
AcanimStatus acanim_object_turn(const struct AcanimScene *scene,
                                AcanimKey key,
                                const struct AcanimQuat *rotation);

// Brings drawn roots and children up to date, after objects were moved between frames.
AcanimStatus acanim_scene_reconcile(const struct AcanimScene *scene);

// Lists the latest frame's hooks, completions and errands' ends, in the order of their delivery.
//
// # Safety
// `items` has room for `capacity`.
AcanimStatus acanim_scene_events(const struct AcanimScene *scene,
                                 struct AcanimEvent *items,
                                 size_t capacity,
                                 size_t *count);

// Runs a whole frame at the host's time `now`, and replaces the scene's events and notices.
// `host` and `report` may be null.
AcanimStatus acanim_scene_frame(const struct AcanimScene *scene,
                                double now,
                                const struct AcanimHost *host,
                                struct AcanimFrameReport *report);

// Lists the notices of the latest message, input or frame. Each of those calls replaces them, so
// take them after every one.
//
// # Safety
// `items` has room for `capacity`.
AcanimStatus acanim_scene_notices(const struct AcanimScene *scene,
                                  struct AcanimNotice *items,
                                  size_t capacity,
                                  size_t *count);

// The data of the notice at `index` in that list: a body to send, or a refusal's text, which is
// UTF-8 and ends in a NUL that is counted.
//
// # Safety
// `bytes` has room for `capacity`.
AcanimStatus acanim_scene_notice_data(const struct AcanimScene *scene,
                                      size_t index,
                                      uint8_t *bytes,
                                      size_t capacity,
                                      size_t *count);

// Takes a checkpoint, which can be rewound to any number of times.
AcanimStatus acanim_checkpoint_new(const struct AcanimScene *scene, struct AcanimCheckpoint **made);

// Takes a checkpoint in the memory of an old one.
AcanimStatus acanim_checkpoint_retake(const struct AcanimScene *scene,
                                      const struct AcanimCheckpoint *checkpoint);

// Frees a checkpoint.
//
// # Safety
// `owned` is null, or is never used again.
AcanimStatus acanim_checkpoint_free(struct AcanimCheckpoint *owned);

// Goes back to a checkpoint, poses included. Keys that were valid then are valid again, and those
// made since never are.
AcanimStatus acanim_scene_rewind(const struct AcanimScene *scene,
                                 const struct AcanimCheckpoint *checkpoint);

// Writes the scene as bytes that every later release can load. Assets are saved by id.
//
// # Safety
// `bytes` has room for `capacity`.
AcanimStatus acanim_scene_save(const struct AcanimScene *scene,
                               uint8_t *bytes,
                               size_t capacity,
                               size_t *count);

// Makes a scene from saved bytes. Its keys are as they were, and its clock goes on from there.
//
// # Safety
// `bytes` has `length` bytes.
AcanimStatus acanim_scene_load(const struct AcanimAssets *assets,
                               const uint8_t *bytes,
                               size_t length,
                               struct AcanimScene **made);

// What would play if an object were asked for a motion. If its table refuses, that is NOT_FOUND.
AcanimStatus acanim_timing_of_motion(const struct AcanimAssets *assets,
                                     const struct AcanimSettled *from,
                                     AcanimMotion motion,
                                     float speed,
                                     struct AcanimTiming **made);

// What would play if the cycle were stopped.
AcanimStatus acanim_timing_of_stop(const struct AcanimAssets *assets,
                                   const struct AcanimSettled *from,
                                   struct AcanimTiming **made);

// One pass of the cycle, with its velocity and turning. It lists no clips.
AcanimStatus acanim_timing_of_cycle(const struct AcanimAssets *assets,
                                    const struct AcanimSettled *from,
                                    struct AcanimTiming **made);

// An answer's numbers.
AcanimStatus acanim_timing_summary(const struct AcanimTiming *timing,
                                   struct AcanimTimingSummary *out);

// Lists an answer's hooks, in order.
//
// # Safety
// `items` has room for `capacity`.
AcanimStatus acanim_timing_hooks(const struct AcanimTiming *timing,
                                 struct AcanimTimedHook *items,
                                 size_t capacity,
                                 size_t *count);

// Lists an answer's links, and then the cycle that follows them.
//
// # Safety
// `items` has room for `capacity`.
AcanimStatus acanim_timing_clips(const struct AcanimTiming *timing,
                                 struct AcanimAnimData *items,
                                 size_t capacity,
                                 size_t *count);

// Frees an answer.
//
// # Safety
// `owned` is null, or is never used again.
AcanimStatus acanim_timing_free(struct AcanimTiming *owned);

// Reads the body of a MoveToState, and lists its actions, of which there may be 31.
//
// # Safety
// `bytes` has `length` bytes, and `actions` has room for `capacity`.
AcanimStatus acanim_move_to_state_decode(const uint8_t *bytes,
                                         size_t length,
                                         struct AcanimMoveToState *out,
                                         struct AcanimStampedAction *actions,
                                         size_t capacity,
                                         size_t *count);

// Reads the body of a jump.
//
// # Safety
// `bytes` has `length` bytes.
AcanimStatus acanim_jump_report_decode(const uint8_t *bytes,
                                       size_t length,
                                       struct AcanimJumpReport *out);

// A state that stands ready, out of combat.
AcanimStatus acanim_default_movement(struct AcanimMovement *out);

// Writes the body of a movement, with a state's actions, of which there may be 31.
//
// # Safety
// `actions` has `action_count`, and `bytes` has room for `capacity`.
AcanimStatus acanim_movement_encode(const struct AcanimMovement *movement,
                                    const struct AcanimStampedAction *actions,
                                    size_t action_count,
                                    uint8_t *bytes,
                                    size_t capacity,
                                    size_t *count);

// Reads the body of a movement at the start of `bytes`, and lists its actions. `used`, which may
// be null, gets the body's length.
//
// # Safety
// `bytes` has `length` bytes, and `actions` has room for `capacity`.
AcanimStatus acanim_movement_decode(const uint8_t *bytes,
                                    size_t length,
                                    struct AcanimMovement *out,
                                    size_t *used,
                                    struct AcanimStampedAction *actions,
                                    size_t capacity,
                                    size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACANIM_H */
