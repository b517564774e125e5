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
#define ACANIM_ABI_VERSION 4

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
  // The handle is in use: by a frame that is calling back, or by another thread.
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

// What a client, a viewer or a lone body has to tell.
enum AcanimHappeningKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // There is nothing more to tell for now.
  ACANIM_HAPPENING_KIND_NONE = 0,
  // Send its bytes to the server. They are a whole message.
  ACANIM_HAPPENING_KIND_SEND = 1,
  // An object has been made.
  ACANIM_HAPPENING_KIND_APPEARED = 2,
  // An object has been deleted or forgotten, or is about to be made anew.
  ACANIM_HAPPENING_KIND_GONE = 3,
  // An object has been given its meshes, textures and colours.
  ACANIM_HAPPENING_KIND_LOOK_CHANGED = 4,
  // Play its sound once. The game plays at most 16 at a time.
  ACANIM_HAPPENING_KIND_SOUND = 5,
  // The server asks for a type of sound, at a volume. If one is to be heard, a Sound follows.
  ACANIM_HAPPENING_KIND_SOUND_TYPE = 6,
  // A hook of an animation or a script fired. The library has already done its share.
  ACANIM_HAPPENING_KIND_HOOK = 7,
  // A motion completed.
  ACANIM_HAPPENING_KIND_MOTION_DONE = 8,
  // An errand ended.
  ACANIM_HAPPENING_KIND_ERRAND_ENDED = 9,
  // The server has given an object a velocity, which is the vector. The client flies it.
  ACANIM_HAPPENING_KIND_VELOCITY = 10,
  // The player is in the portal's tunnel, as at login. Send the action 0x00A1 when you are ready.
  ACANIM_HAPPENING_KIND_TELEPORT_BEGAN = 11,
  // The player has come out of the tunnel.
  ACANIM_HAPPENING_KIND_TELEPORT_ENDED = 12,
  // The scene's origin has moved. Add the vector to your camera, and to all that you have placed.
  ACANIM_HAPPENING_KIND_SHIFTED = 13,
  // Nobody shows the mesh with this id any more. Free what you made of it.
  ACANIM_HAPPENING_KIND_MESH_RELEASED = 14,
  // The same for a material.
  ACANIM_HAPPENING_KIND_MATERIAL_RELEASED = 15,
  // The same for an image.
  ACANIM_HAPPENING_KIND_IMAGE_RELEASED = 16,
  // A message is kept until this object has been described.
  ACANIM_HAPPENING_KIND_WAITS = 17,
  // A message was late or repeated, and has been dropped.
  ACANIM_HAPPENING_KIND_STALE = 18,
  // The server's position for this object was in the air, and so didn't move it.
  ACANIM_HAPPENING_KIND_AIRBORNE = 19,
  // An object couldn't do what a message or a key asked. It has a status, a code and a text.
  ACANIM_HAPPENING_KIND_REFUSED = 20,
  // Something went wrong in a frame, or a limit was met. It has a status, a code and a text.
  ACANIM_HAPPENING_KIND_PROBLEM = 21,
  // A surface, an emitter or a sound is left out. It has a status and a text.
  ACANIM_HAPPENING_KIND_LEFT_OUT = 22,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimHappeningKind AcanimHappeningKind;
#else
typedef uint32_t AcanimHappeningKind;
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

// How a brief call went.
enum AcanimBriefly
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It has done nothing. Make the ordinary call, which also reports whatever is wrong.
  ACANIM_BRIEFLY_DECLINED = 0,
  // It is done, and no event is waiting.
  ACANIM_BRIEFLY_DONE = 1,
  // It is done, and events are waiting.
  ACANIM_BRIEFLY_HAS_EVENTS = 2,
  // A step has begun.
  ACANIM_BRIEFLY_BEGUN = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimBriefly AcanimBriefly;
#else
typedef uint32_t AcanimBriefly;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a client's message was about.
enum AcanimReportKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Something other than movement, which is yours.
  ACANIM_REPORT_KIND_OTHER = 0,
  // A MoveToState. The body now plays those keys, so announce its Keys.
  ACANIM_REPORT_KIND_KEYS = 1,
  // A Jump. The body has left the ground, so announce its TakeOff and its Velocity.
  ACANIM_REPORT_KIND_JUMP = 2,
  // An AutonomousPosition. The body hasn't changed.
  ACANIM_REPORT_KIND_POSITION = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimReportKind AcanimReportKind;
#else
typedef uint32_t AcanimReportKind;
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

// What a client did with a message.
enum AcanimReceivedKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It took the message, and nothing in it is left for you.
  ACANIM_RECEIVED_KIND_TAKEN = 0,
  // It took a description, whose last part is yours.
  ACANIM_RECEIVED_KIND_DESCRIBED = 1,
  // The message isn't about animation or movement, so it is yours.
  ACANIM_RECEIVED_KIND_OTHER = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimReceivedKind AcanimReceivedKind;
#else
typedef uint32_t AcanimReceivedKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a colour is multiplied by, when a surface is blended with what is behind it.
enum AcanimFactor
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // 0.
  ACANIM_FACTOR_ZERO = 0,
  // 1.
  ACANIM_FACTOR_ONE = 1,
  // The surface's alpha.
  ACANIM_FACTOR_ALPHA = 2,
  // 1 minus the surface's alpha.
  ACANIM_FACTOR_INVERSE_ALPHA = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimFactor AcanimFactor;
#else
typedef uint32_t AcanimFactor;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a part is turned towards the eye.
enum AcanimFacing
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is drawn as it is posed.
  ACANIM_FACING_POSED = 0,
  // Its +y points away from the eye, and it doesn't roll.
  ACANIM_FACING_EYE = 1,
  // It spins about its own x axis, until its +z points away from the eye as nearly as it can.
  ACANIM_FACING_ABOUT_X = 2,
  // The same about its y axis, for its +x.
  ACANIM_FACING_ABOUT_Y = 3,
  // The same about its z axis, for its +y.
  ACANIM_FACING_ABOUT_Z = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimFacing AcanimFacing;
#else
typedef uint32_t AcanimFacing;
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

// What a server can tell its clients about a body.
enum AcanimAnnouncement
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Message 0xF74C: its motions or its errand, as the server has decided them.
  ACANIM_ANNOUNCEMENT_MOVEMENT = 0,
  // The same after its client's MoveToState. That client passes over this one.
  ACANIM_ANNOUNCEMENT_KEYS = 1,
  // That it stands still. Send it just before a jump's Velocity, and its Keys when it lands: a
  // client replaces the velocity of anything that leaves the ground at a walk or a run.
  ACANIM_ANNOUNCEMENT_TAKE_OFF = 2,
  // Message 0xF74E: its velocity and its spin.
  ACANIM_ANNOUNCEMENT_VELOCITY = 3,
  // Message 0xF748: where it is.
  ACANIM_ANNOUNCEMENT_POSITION = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcanimAnnouncement AcanimAnnouncement;
#else
typedef uint32_t AcanimAnnouncement;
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

// One object without a scene, with a clock of its own. Any thread may use it, and several may read
// it at once. A call that would clash with another is BUSY. Bodies never wait for each other.
typedef struct AcanimBody AcanimBody;

// A scene as it was at one moment, in memory.
typedef struct AcanimCheckpoint AcanimCheckpoint;

// The answer that a host is asked to give. It lasts only for that call of `read`.
typedef struct AcanimReply AcanimReply;

// Every live object with its pose, and the roster of a server's ids. Any thread may use it, and
// several may read it at once. A call that would clash with another is BUSY.
typedef struct AcanimScene AcanimScene;

// The answer to a query. Any number of threads may read it.
typedef struct AcanimTiming AcanimTiming;

// Shows one Setup or mesh at the origin, at any keyframe of any animation. It needs no motion table
// and no clock. No hook fires, and the root stays where it is.
typedef struct AcanimViewer AcanimViewer;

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

// A stance, cycle, modifier or action, such as `ACANIM_MOTION_READY`.
typedef uint32_t AcanimMotion;

// A sound to play once. It stays where it began.
typedef struct AcanimSoundCue {
  // The Wave record.
  uint32_t wave;
  // Where it is, in the scene's space.
  struct AcanimVec3 origin;
  // How loud it is from near by, for a mixer that has its own way of fading with distance.
  float volume;
  // What to multiply its samples by, for the camera's distance. It is at most 1.
  float gain;
} AcanimSoundCue;

// An event of a client or a lone body. Its kind says which fields count; the rest are 0.
typedef struct AcanimHappening {
  // What happened.
  AcanimHappeningKind kind;
  // The id of the object, or of what is released, or 0.
  uint32_t id;
  // A message to send, or a text in UTF-8 with a NUL after it. It lasts until the next event is
  // taken.
  const uint8_t *data;
  // How many bytes that is, without the NUL.
  size_t data_length;
  // The kind of a refusal or a problem.
  AcanimStatus status;
  // The game's own number for a refusal or an errand's end, or 0.
  uint32_t code;
  // The motion that completed. A stop is reported as Ready.
  AcanimMotion motion;
  // False if that motion was cut short.
  bool success;
  // Why an errand ended.
  AcanimErrandEnd errand_end;
  // A velocity, or a shift.
  struct AcanimVec3 vector;
  // What to look up in the object's sound table. The volume is the sound's.
  uint32_t sound_type;
  // The sound.
  struct AcanimSoundCue sound;
  // Where the object was when a hook fired.
  struct AcanimFrame root;
  // The hook.
  struct AcanimHook hook;
  // For a later release.
  uint64_t reserved[4];
} AcanimHappening;

// A move that a body wants to make.
typedef struct AcanimBodyStep {
  // The length of this step, in seconds.
  double quantum;
  // Where it is.
  struct AcanimFrame root;
  // Where it would end up if nothing were in its way. This includes its flight.
  struct AcanimFrame wanted;
  // The part of that move which comes from its velocity and gravity.
  struct AcanimVec3 flight;
  // How far down it can step without falling, in metres.
  float step_down;
  // Whether it has been on the ground.
  bool on_ground;
  // Whether it is on the ground with a velocity that takes it off. Don't pull it back down.
  bool is_lifting;
} AcanimBodyStep;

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

// A server's state word. See `AcanimStateFlags`.
typedef uint32_t AcanimStateBits;

// The upright cylinder that an object takes up.
typedef struct AcanimCylinder {
  // Around its origin.
  float radius;
  // Up from its origin.
  float height;
} AcanimCylinder;

// Something to go to, turn to or stick to that isn't one of the scene's objects.
typedef struct AcanimTarget {
  // Where it is.
  struct AcanimVec3 origin;
  // How fast it is moving.
  struct AcanimVec3 velocity;
  // How large it is.
  struct AcanimCylinder size;
} AcanimTarget;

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

// What a client has reported of its player.
typedef struct AcanimClientReport {
  // What it was about.
  AcanimReportKind kind;
  // Where the client says that its player is. The body isn't put there: that is for you to judge.
  struct AcanimPlace place;
  // Whether that is on the ground.
  bool on_ground;
  // How far a jump was charged, up to 1.
  float extent;
} AcanimClientReport;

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

// How far a body has got.
typedef struct AcanimBodyProgress {
  // Whether it has a step to take before it has caught up with the time.
  bool is_behind;
  // Whether events are waiting to be taken.
  bool has_events;
} AcanimBodyProgress;

// What a move met on its way. All 0 is nothing, or level ground.
typedef struct AcanimImpact {
  // The unit normal of the ground that it ended on, or 0.
  struct AcanimVec3 ground;
  // The unit normal of a surface that it hit and bounces off, or 0.
  struct AcanimVec3 hit;
  // Whether it is wedged, and loses its velocity.
  bool is_stopped;
} AcanimImpact;

// Names an object in its scene. It is never 0, and its low half is a small number that no other
// live object has. Once its object is removed, it names no other, and it names nothing in
// another scene unless that was loaded from a save of this one.
typedef uint64_t AcanimKey;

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

// What is held on one axis, before any adjustment.
typedef struct AcanimHeldAxis {
  // The key's motion, or 0.
  AcanimMotion motion;
  // Its speed.
  float speed;
  // A run key of its own.
  AcanimHoldKey hold_key;
} AcanimHeldAxis;

// How things stand with a body, and which keys are held for it.
typedef struct AcanimBodyState {
  // All that an object in a scene shows too.
  struct AcanimObjectState common;
  // Its velocity in flight or in a slide, in the world's axes.
  struct AcanimVec3 flight;
  // How many steps in a row have found its errand blocked. That never ends the errand.
  uint32_t failed_steps;
  // The run key.
  AcanimHoldKey hold_key;
  // The stance that was asked for.
  AcanimMotion stance;
  // The forward key, before any adjustment.
  struct AcanimHeldAxis forward;
  // The sidestep key, likewise.
  struct AcanimHeldAxis sidestep;
  // The turn key, likewise.
  struct AcanimHeldAxis turn;
  // How many of its actions haven't completed.
  uint32_t pending_actions;
  // Whether it is charging a standing long jump.
  bool is_long_jumping;
  // For a later release.
  uint64_t reserved[4];
} AcanimBodyState;

// What a client did with a message, and what is left of it for you.
typedef struct AcanimReceived {
  // What it did.
  AcanimReceivedKind kind;
  // The number that the message starts with, if the message is yours.
  uint32_t opcode;
  // The object that was described.
  uint32_t id;
  // Where its weenie description starts. That runs to the end of the message.
  uint32_t weenie_offset;
} AcanimReceived;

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

// A whole message from a server, and when it came.
typedef struct AcanimSampleMessage {
  // In seconds from the start.
  double time;
  // From the opcode on. They are never freed.
  const uint8_t *bytes;
  // How many those are.
  size_t length;
} AcanimSampleMessage;

// A transform, laid out as OpenGL and System.Numerics have it.
typedef struct AcanimMatrix {
  // The x, y and z axes and then the translation, as four numbers each.
  float m[16];
} AcanimMatrix;

// A camera.
typedef struct AcanimView {
  // Where it is. Levels of detail, billboards and the order of blending follow from this.
  struct AcanimVec3 eye;
  // From the scene's space to clip space, in any convention of depth.
  struct AcanimMatrix view_projection;
} AcanimView;

// The state of a GPU that draws a surface.
typedef struct AcanimBlending {
  // The factor on the surface's colour.
  AcanimFactor source;
  // The factor on the colour behind it. With Zero, blending can be off.
  AcanimFactor destination;
  // Drop each pixel whose alpha, out of 255, is below this.
  uint8_t least_alpha;
  // Whether it writes depth.
  bool writes_depth;
} AcanimBlending;

// One instanced call: some of a mesh's triangles in one material, at several places.
typedef struct AcanimBatch {
  // The mesh.
  uint32_t mesh;
  // The first of the mesh's indices to draw.
  uint32_t first_index;
  // How many of them to draw.
  uint32_t index_count;
  // The material.
  uint32_t material;
  // Where its instances and their transforms start.
  uint32_t first_instance;
  // How many those are.
  uint32_t instance_count;
  // How to blend it.
  struct AcanimBlending blending;
  // How the instances are turned. In a view with an eye, their transforms are turned already.
  AcanimFacing facing;
} AcanimBatch;

// All that is drawn of one part or particle, but for its transform.
typedef struct AcanimInstance {
  // From 0, solid, towards 1, invisible.
  float translucency;
  // The light that it gives itself.
  float luminosity;
  // A factor on the light that falls on it.
  float diffuse;
  // What to add to its UVs.
  struct AcanimVec2 scroll;
  // Its object's place in the list of objects.
  uint32_t owner;
  // The part's index in the Setup, or 0xFFFFFFFF for a particle.
  uint32_t part;
} AcanimInstance;

// A point that shines. Out to its reach, at a distance d in the direction l, it adds
// colour × intensity × max(0, n · l) / d to a vertex whose normal is n. In the game only objects
// that are indoors give or take such light, and each takes at most 8.
typedef struct AcanimLight {
  // The object that it belongs to.
  AcanimKey key;
  // Where it is, in the scene's space.
  struct AcanimVec3 origin;
  // Red, green and blue, from 0 to 1.
  struct AcanimVec3 color;
  // How bright it is.
  float intensity;
  // Objects further off than this many metres don't take it.
  float falloff;
  // How far it lights a vertex, in metres.
  float reach;
} AcanimLight;

// The lengths of a draw's lists.
typedef struct AcanimDrawCounts {
  // Of the batches.
  size_t batches;
  // Of the instances, and of their transforms.
  size_t instances;
  // Of the objects.
  size_t objects;
  // Of the lights.
  size_t lights;
} AcanimDrawCounts;

// The caller's arrays, and how much of them a draw has filled or would need.
typedef struct AcanimDrawArrays {
  // The calls to make, in order: opaque ones, clipped ones, and then blended ones from far to near.
  struct AcanimBatch *batches;
  // Each instance's transform from its mesh to the scene's space.
  struct AcanimMatrix *transforms;
  // The rest of each instance.
  struct AcanimInstance *instances;
  // The objects that the instances belong to. One with emitters is listed again for each of those.
  AcanimKey *objects;
  // The lights that are on, and that reach into the view.
  struct AcanimLight *lights;
  // How much room the arrays have.
  struct AcanimDrawCounts capacity;
  // How long the lists are.
  struct AcanimDrawCounts count;
} AcanimDrawArrays;

// A Surface as one object wears it. A pixel's source is the image, or else the colour. Multiply its
// alpha by 1 - t, where t is the instance's translucency if that is above 0, and else the material's.
// Multiply its colour by min(1, glow + ambient + the instance's diffuse × light), where glow is the
// material's luminosity if that is above 0, and else the instance's.
typedef struct AcanimMaterial {
  // The Surface that it is made from.
  uint32_t surface;
  // Whether it has an image.
  bool has_image;
  // The id of its pixels. Materials that look the same have the same.
  uint32_t image;
  // Red, green and blue, from 0 to 1. It is white if there is an image.
  struct AcanimVec3 color;
  // From 0, solid, to 1, invisible.
  float translucency;
  // The light that it gives itself.
  float luminosity;
  // How it is blended. A batch has its own, which differs while its instances are fading.
  struct AcanimBlending blending;
  // Whether the image repeats. If not, clamp it.
  bool repeats;
  // Whether the backs of its triangles are drawn too.
  bool is_two_sided;
} AcanimMaterial;

// A corner, laid out for a GPU.
typedef struct AcanimVertex {
  // In the mesh's space.
  struct AcanimVec3 position;
  // Of unit length.
  struct AcanimVec3 normal;
  // (0, 0) is the top left corner of the texture, and v runs down.
  struct AcanimVec2 uv;
} AcanimVertex;

// The triangles of a mesh that are drawn in one way.
typedef struct AcanimSection {
  // Where they start in the mesh's indices.
  uint32_t first_index;
  // How many indices they have.
  uint32_t index_count;
  // Their Surface.
  uint32_t surface;
  // Whether the texture repeats. If not, it is clamped.
  bool repeats;
  // Whether their backs are drawn too.
  bool is_two_sided;
} AcanimSection;

// Triangles whose front is counter-clockwise.
typedef struct AcanimMesh {
  // The corners.
  const struct AcanimVertex *vertices;
  // How many those are.
  size_t vertex_count;
  // Three for each triangle.
  const uint32_t *indices;
  // How many those are.
  size_t index_count;
  // The triangles, by the way in which they are drawn.
  const struct AcanimSection *sections;
  // How many those are.
  size_t section_count;
} AcanimMesh;

// Pixels.
typedef struct AcanimImage {
  // Red, green, blue and alpha for each, in rows from the top. Alpha isn't premultiplied.
  const uint8_t *rgba;
  // In pixels.
  uint32_t width;
  // In pixels.
  uint32_t height;
} AcanimImage;

// A sound, as a file that any player opens.
typedef struct AcanimWave {
  // The bytes of a .wav file, or of an .mp3 file.
  const uint8_t *file;
  // How many those are.
  size_t length;
  // Whether it is an .mp3 file.
  bool is_mp3;
} AcanimWave;

// Something to wear.
typedef struct AcanimGarment {
  // Its ClothingTable.
  uint32_t table;
  // Whether it has a template.
  bool has_template;
  // Which of the table's sets of dyes it has. If the table lacks this one, its first is taken.
  uint32_t dye_template;
  // Whether it has a shade.
  bool has_shade;
  // From 0 to 1: which palette it takes from each dye's set.
  double shade;
} AcanimGarment;

// A host's own source of records. Any thread that uses the assets may call it, and several may at
// once. A callback has to return: it mustn't throw or jump out.
typedef struct AcanimRecordHost {
  // What the callbacks are given.
  void *user;
  // Answers with `acanim_reply_record` or `acanim_reply_failure`. If there is no such record, it
  // does nothing.
  void (*read)(void *user, uint32_t id, struct AcanimReply *reply);
  // Says that nothing will be read any more. It may be null.
  void (*release)(void *user);
} AcanimRecordHost;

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

// One part of an object.
typedef struct AcanimPart {
  // What it is drawn with.
  uint32_t mesh;
  // False if the host lacks that mesh. It keeps its index, but isn't drawn and holds nothing.
  bool available;
} AcanimPart;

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

// Opens a portal archive, such as client_portal.dat, or the one in a folder.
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

// Lists the ids of the records of one kind, in ascending order. `kind` is any id of that kind, such
// as 0x02000000 for the Setups. Records that come from the host can't be listed: that is REFUSED.
//
// # Safety
// `items` has room for `capacity`.
AcanimStatus acanim_assets_ids(const struct AcanimAssets *assets,
                               uint32_t kind,
                               uint32_t *items,
                               size_t capacity,
                               size_t *count);

// Has a record read again when it is next needed, because the host has changed it. Objects that exist
// already keep what they have.
AcanimStatus acanim_assets_forget(const struct AcanimAssets *assets,
                                  uint32_t id);

// Drops what has been loaded and is no longer in use, and says how many things that was.
AcanimStatus acanim_assets_release_unused(const struct AcanimAssets *assets, size_t *out);

// Makes a body at the host's time `now`, in seconds. It is out of the world.
AcanimStatus acanim_body_new(const struct AcanimAssets *assets,
                             const struct AcanimObjectSpec *spec,
                             double now,
                             struct AcanimBody **made);

// Lets go of all that a body holds, after which any call on it is NO_SUCH_OBJECT. Unlike freeing, it
// is safe while other threads may still call, which suits a language with a collector.
AcanimStatus acanim_body_close(const struct AcanimBody *body);

// Frees a body.
//
// # Safety
// `owned` is null, or is never used again.
AcanimStatus acanim_body_free(struct AcanimBody *owned);

// Takes the oldest event: a hook, a completion, an errand's end or a problem. Call it until the kind
// is NONE. A step's events come once the body has caught up with the time.
AcanimStatus acanim_body_next_event(const struct AcanimBody *body,
                                    struct AcanimHappening *out);

// Does `acanim_body_begin` for a body that only its animation moves. Unless a step has begun, the body
// has caught up, and `step` isn't written.
AcanimBriefly acanim_body_begin_briefly(const struct AcanimBody *body,
                                        double now,
                                        struct AcanimBodyStep *step);

// Does `acanim_body_end` for such a body, if it stays on the ground and has then caught up.
AcanimBriefly acanim_body_end_briefly(const struct AcanimBody *body,
                                      const struct AcanimContact *contact);

// Does `acanim_body_next_event`, unless the event has a text.
AcanimBriefly acanim_body_next_event_briefly(const struct AcanimBody *body,
                                             struct AcanimHappening *out);

// Puts a body into the world, skipping its links.
AcanimStatus acanim_body_enter_world(const struct AcanimBody *body,
                                     const struct AcanimFrame *root,
                                     bool on_ground);

// Takes a body out of the world. Its errand is cancelled, and its motions are cut short.
AcanimStatus acanim_body_leave_world(const struct AcanimBody *body);

// Moves a body as a portal would. Its errand and its stick end. If a step has begun, the contact
// that ends it is passed over.
AcanimStatus acanim_body_teleport(const struct AcanimBody *body,
                                  const struct AcanimFrame *root,
                                  bool on_ground);

// Moves a body, as to a place that its client reports. Its errand goes on. If a step has begun, the
// contact that ends it is passed over.
AcanimStatus acanim_body_set_root(const struct AcanimBody *body,
                                  const struct AcanimFrame *root,
                                  bool on_ground);

// Adds `by` to a body's root, goal and target, as when it crosses into another block's space. While
// a step has begun this is REFUSED, since its contact could then be in either space.
AcanimStatus acanim_body_shift(const struct AcanimBody *body, const struct AcanimVec3 *by);

// Throws a body, at a velocity in the world's axes.
AcanimStatus acanim_body_set_velocity(const struct AcanimBody *body,
                                      const struct AcanimVec3 *velocity);

// Gives a body a whole new state word.
AcanimStatus acanim_body_set_state(const struct AcanimBody *body, AcanimStateBits state);

// Scales a body's size and its root motion.
AcanimStatus acanim_body_set_scale(const struct AcanimBody *body, float scale);

// Replaces a body's motion table, and starts again in its default state. With 0 it has none.
AcanimStatus acanim_body_set_table(const struct AcanimBody *body, uint32_t table);

// Sets the factor on a body's running, which counts from its next key, report or errand.
AcanimStatus acanim_body_set_run_rate(const struct AcanimBody *body, float rate);

// Holds a body's run key down, or lets it up. That counts from the next key that is pressed.
AcanimStatus acanim_body_set_run_key(const struct AcanimBody *body, bool down);

// Says whether something is inside a body, such as a door, that wants to stop being ethereal.
AcanimStatus acanim_body_set_occupied(const struct AcanimBody *body, bool occupied);

// Says how things stand with the object `id`, which a body goes to, turns to or sticks to. Call it just
// before you name that target, and again whenever it has moved. Null says that it is gone. A body
// remembers only the target that it follows, and the latest one that it has been told of.
AcanimStatus acanim_body_set_target(const struct AcanimBody *body,
                                    uint32_t id,
                                    const struct AcanimTarget *target);

// Starts or stops a motion, as `acanim_object_control` does. Use PRESS for an action that is to be
// announced.
AcanimStatus acanim_body_control(const struct AcanimBody *body,
                                 AcanimMotionCall call,
                                 AcanimMotion motion,
                                 float speed);

// Follows a movement's body that the server has encoded itself. `anchor` places its points.
//
// # Safety
// `bytes` has `length` bytes.
AcanimStatus acanim_body_apply_movement(const struct AcanimBody *body,
                                        const uint8_t *bytes,
                                        size_t length,
                                        uint16_t anchor);

// Sends a body on an errand, in place of any other. Its end comes as an event.
AcanimStatus acanim_body_start_errand(const struct AcanimBody *body,
                                      const struct AcanimErrand *errand);

// Ends a body's errand, if it has one.
AcanimStatus acanim_body_cancel_errand(const struct AcanimBody *body);

// Keeps a body beside its target, whose id this is, for a second or until an action completes. With
// 0 it stops sticking.
AcanimStatus acanim_body_stick_to(const struct AcanimBody *body, uint32_t id);

// Has a body leave the ground. `launch`, which may be null, gets the velocity in its own axes.
AcanimStatus acanim_body_jump(const struct AcanimBody *body,
                              const struct AcanimJump *jump,
                              struct AcanimVec3 *launch);

// Takes a whole message from the body's own client, from its opcode on, and plays its keys or its
// jump. The client's speeds are taken as they come. A jump that isn't allowed now is REFUSED.
//
// # Safety
// `bytes` has `length` bytes.
AcanimStatus acanim_body_receive(const struct AcanimBody *body,
                                 const uint8_t *bytes,
                                 size_t length,
                                 struct AcanimClientReport *out);

// Writes a whole message about a body, for the clients that know it. `stamps` are the latest that
// they have been sent, and if this succeeds those that the message uses are counted up. Places are
// named from `anchor`, in `cell` if that is indoors. No message is over 512 bytes.
//
// # Safety
// `bytes` has room for `capacity`.
AcanimStatus acanim_body_announce(const struct AcanimBody *body,
                                  AcanimAnnouncement what,
                                  struct AcanimStamps *stamps,
                                  uint16_t anchor,
                                  uint32_t cell,
                                  uint8_t *bytes,
                                  size_t capacity,
                                  size_t *count);

// Begins a body's next step towards the host's time `now`. If `progress` says that it is behind,
// collide `step` and call `acanim_body_end`; until then this gives the same step again.
//
// As in the game, it steps at most 30 times a second and at most 0.2 s at a time, and a gap of over
// 2 s is passed over.
AcanimStatus acanim_body_begin(const struct AcanimBody *body,
                               double now,
                               struct AcanimBodyStep *step,
                               struct AcanimBodyProgress *progress);

// Ends the step with where the move really ended. `impact` may be null. If `progress` says that the
// body is still behind, begin its next step.
AcanimStatus acanim_body_end(const struct AcanimBody *body,
                             const struct AcanimContact *contact,
                             const struct AcanimImpact *impact,
                             struct AcanimBodyProgress *progress);

// How things stand with a body. It may be read between the two calls of a step.
AcanimStatus acanim_body_state(const struct AcanimBody *body, struct AcanimBodyState *out);

// Succeeds if a body could jump now, at a load of burden over capacity. Otherwise that is REFUSED,
// with the game's code.
AcanimStatus acanim_body_check_jump(const struct AcanimBody *body, float load);

// Makes a client at the host's time `now`, in seconds. It draws smoothly, runs unless the walk key
// is held, reports the player's position, and forgets what has been out of range. Free, save, load
// and rewind it as any other scene.
AcanimStatus acanim_client_new(const struct AcanimAssets *assets,
                               double now,
                               struct AcanimScene **made);

// Takes a whole message from the server, from its opcode on. Give it every message: `out`, which
// may be null, says what is left for you. If the bytes are wrong, nothing changes.
//
// # Safety
// `bytes` has `length` bytes.
AcanimStatus acanim_client_receive(const struct AcanimScene *scene,
                                   const uint8_t *bytes,
                                   size_t length,
                                   struct AcanimReceived *out);

// Takes something that the player does. Keys that come before the player is described are kept.
AcanimStatus acanim_client_input(const struct AcanimScene *scene, const struct AcanimInput *input);

// Turns the player to its right by `degrees`, as mouse-look does.
AcanimStatus acanim_client_turn_by(const struct AcanimScene *scene, float degrees);

// Sends one of your own actions, such as using an object. One counter numbers yours and the
// client's, so yours comes back as an event to send, in its turn.
//
// # Safety
// `body` has `length` bytes.
AcanimStatus acanim_client_send_action(const struct AcanimScene *scene,
                                       uint32_t action_type,
                                       const uint8_t *body,
                                       size_t length);

// Runs a frame at the host's time `now`, in place of `acanim_scene_frame`. With a null `host`, each
// object's floor is the height at which the server last had it on the ground.
AcanimStatus acanim_client_frame(const struct AcanimScene *scene,
                                 double now,
                                 const struct AcanimHost *host);

// Takes the oldest event. Call it after each frame until the kind is NONE.
AcanimStatus acanim_client_next_event(const struct AcanimScene *scene, struct AcanimHappening *out);

// Says where the camera is. Sounds are heard from there, and emitters that are far from it rest.
// With null, as at first, that is where the player is.
AcanimStatus acanim_client_set_camera(const struct AcanimScene *scene,
                                      const struct AcanimVec3 *camera);

// Says whether objects over 96 m from the player are animated too. At first they aren't.
AcanimStatus acanim_client_set_steps_far_objects(const struct AcanimScene *scene, bool on);

// Where an object is, as the server would name the place. One that isn't in the world is
// NO_SUCH_OBJECT.
AcanimStatus acanim_client_position(const struct AcanimScene *scene,
                                    uint32_t id,
                                    struct AcanimPosition *out);

// Message `index` of 13 seconds in an invented town square, which play on the sample archive. After
// the last one it is NOT_FOUND.
AcanimStatus acanim_sample_message(size_t index, struct AcanimSampleMessage *out);

// Why this thread's latest failed call failed, in UTF-8, or "" if none has. The text lasts until
// the thread's next failure.
const char *acanim_last_error(void);

// The game's own number for that failure, such as 0x24 for a jump in the air, or 0.
uint32_t acanim_last_error_code(void);

// Lists the dressed parts, the particles and the lights that a view may see; no other object is
// posed. A null `view` sees everything, in full detail. If that is SHORT_BUFFER, the counts say how
// much room is needed.
//
// # Safety
// Each of the arrays has the room that its capacity says.
AcanimStatus acanim_client_draw(const struct AcanimScene *scene,
                                const struct AcanimView *view,
                                struct AcanimDrawArrays *arrays);

// The material that a batch names. One that has been released is NOT_FOUND.
AcanimStatus acanim_client_material(const struct AcanimScene *scene,
                                    uint32_t id,
                                    struct AcanimMaterial *out);

// The triangles of a GfxObj record.
AcanimStatus acanim_assets_mesh(const struct AcanimAssets *assets,
                                uint32_t id,
                                struct AcanimMesh **made);

// The pixels of a Texture record, in its own palette if it has one.
AcanimStatus acanim_assets_image(const struct AcanimAssets *assets,
                                 uint32_t id,
                                 struct AcanimImage **made);

// The sound of a Wave record.
AcanimStatus acanim_assets_wave(const struct AcanimAssets *assets,
                                uint32_t id,
                                struct AcanimWave **made);

// The triangles of the mesh that a batch names. One that has been released is NOT_FOUND.
AcanimStatus acanim_client_mesh(const struct AcanimScene *scene,
                                uint32_t id,
                                struct AcanimMesh **made);

// The pixels of the image that a material names. One that has been released is NOT_FOUND.
AcanimStatus acanim_client_image(const struct AcanimScene *scene,
                                 uint32_t id,
                                 struct AcanimImage **made);

// The wave that a sound names.
AcanimStatus acanim_client_wave(const struct AcanimScene *scene,
                                uint32_t id,
                                struct AcanimWave **made);

// Frees a mesh.
//
// # Safety
// `owned` is null, or came from this library and is never used again.
AcanimStatus acanim_mesh_free(struct AcanimMesh *owned);

// Frees an image.
//
// # Safety
// `owned` is null, or came from this library and is never used again.
AcanimStatus acanim_image_free(struct AcanimImage *owned);

// Frees a wave.
//
// # Safety
// `owned` is null, or came from this library and is never used again.
AcanimStatus acanim_wave_free(struct AcanimWave *owned);

// Makes a viewer that shows nothing yet.
AcanimStatus acanim_viewer_new(const struct AcanimAssets *assets, struct AcanimViewer **made);

// Frees a viewer.
//
// # Safety
// `owned` is null, or is never used again.
AcanimStatus acanim_viewer_free(struct AcanimViewer *owned);

// Shows a Setup or a bare mesh, at the start of its default animation if it has one. All that was
// shown before is released, so records that have been forgotten are read again.
AcanimStatus acanim_viewer_show(const struct AcanimViewer *viewer, uint32_t id);

// Dresses the Setup that is shown in garments, innermost first, in place of any earlier ones. Take
// the events afterwards.
//
// # Safety
// `garments` has `count`.
AcanimStatus acanim_viewer_wear(const struct AcanimViewer *viewer,
                                const struct AcanimGarment *garments,
                                size_t count);

// Goes to the start of an animation. With 0 the object is at rest.
AcanimStatus acanim_viewer_play(const struct AcanimViewer *viewer, uint32_t animation);

// Poses the object at a keyframe, or between two. The animation loops in both directions, so 30
// times the seconds plays it at the usual rate.
AcanimStatus acanim_viewer_seek(const struct AcanimViewer *viewer, double keyframe);

// The number of keyframes in the animation, or 0 at rest.
AcanimStatus acanim_viewer_frame_count(const struct AcanimViewer *viewer, uint32_t *out);

// Lists the object's parts, as `acanim_client_draw` does. The one key that is listed names no object.
//
// # Safety
// Each of the arrays has the room that its capacity says.
AcanimStatus acanim_viewer_draw(const struct AcanimViewer *viewer,
                                const struct AcanimView *view,
                                struct AcanimDrawArrays *arrays);

// Takes the oldest release, or the oldest surface that is left out. Call it after each
// `acanim_viewer_show` until the kind is NONE.
AcanimStatus acanim_viewer_next_event(const struct AcanimViewer *viewer,
                                      struct AcanimHappening *out);

// The material that a batch names.
AcanimStatus acanim_viewer_material(const struct AcanimViewer *viewer,
                                    uint32_t id,
                                    struct AcanimMaterial *out);

// The triangles of the mesh that a batch names.
AcanimStatus acanim_viewer_mesh(const struct AcanimViewer *viewer,
                                uint32_t id,
                                struct AcanimMesh **made);

// The pixels of the image that a material names.
AcanimStatus acanim_viewer_image(const struct AcanimViewer *viewer,
                                 uint32_t id,
                                 struct AcanimImage **made);

// Makes assets whose records come from the host, as an archive stores them. If this succeeds,
// `release` is called once they and all that was made from them have been freed.
AcanimStatus acanim_assets_from_host(const struct AcanimRecordHost *host,
                                     struct AcanimAssets **made);

// Answers with a record's bytes, which are copied.
//
// # Safety
// `bytes` has `length` bytes.
AcanimStatus acanim_reply_record(struct AcanimReply *reply, const uint8_t *bytes, size_t length);

// Answers that the record can't be read, and why.
//
// # Safety
// `reason` ends in a NUL.
AcanimStatus acanim_reply_failure(struct AcanimReply *reply, const char *reason);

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
// made since never are. Another scene's checkpoint is INVALID_ARGUMENT.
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
