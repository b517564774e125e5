// The shapes of what the program sends. `recording/mod.rs` writes them. Ids are text, as "0x0300002D".

/** @typedef {[number, number, number]} Vector */

/**
 * A value that holds from a frame until the next change.
 * @template T
 * @typedef {{ frame: number, value: T }} Change
 */

/**
 * @typedef {object} Subject
 * @property {string | null} name
 * @property {string | null} setup
 * @property {string | null} table
 * @property {string | null} animation
 * @property {string | null} item
 * @property {boolean} has_hand
 * @property {string} reading
 * @property {string | null} motion
 */

/**
 * @typedef {object} Clip
 * @property {string} animation
 * @property {number} low
 * @property {number} high
 * @property {number} framerate
 * @property {"link" | "cycle"} role
 * @property {string | null} name
 */

/** @typedef {{ stance: string, cycle: string, modifiers: string[], pending: string[] }} State */

/** @typedef {"commands" | "hooks" | "completions"} Lane */

/** @typedef {{ animation: string, keyframe: number }} Key one keyframe of an animation */

/** @typedef {Key & { parts: (number[] | null)[] }} Still its pose, in the object's space */

/**
 * @typedef {object} Note a finding
 * @property {string} text
 * @property {string[]} records
 * @property {Record<string, string> | null} motion the fields of the address that play it
 */

/**
 * @typedef {object} Mark
 * @property {number} frame
 * @property {number} time
 * @property {Lane} lane
 * @property {string} label
 * @property {string} detail
 * @property {boolean} failed
 * @property {Origin | null} origin
 */

/** @typedef {Key & { index: number, is_backwards: boolean }} Origin */

/** @typedef {Record<string, unknown>} HookFields */

/** @typedef {{ keyframe: number, index: number, fields: HookFields, name: string, payload: string, only: string | null }} Hook */

/** @typedef {{ id: string, frames: number, parts: number, hook_count: number, hooks: Hook[] }} AnimationFacts */

/**
 * @typedef {object} RecordingData
 * @property {Subject} subject
 * @property {number} framerate
 * @property {string[]} meshes
 * @property {(number | null)[]} parts
 * @property {number} own_parts
 * @property {string} poses
 * @property {number[]} keyframes
 * @property {Change<Clip | null>[]} clips
 * @property {Change<State>[]} states
 * @property {Change<number>[]} scales
 * @property {Still[]} stills
 * @property {Mark[]} marks
 * @property {AnimationFacts[]} animations
 * @property {Note[]} findings
 * @property {Record<string, string | undefined>} files
 */

export {};
