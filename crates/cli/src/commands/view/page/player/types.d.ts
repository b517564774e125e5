// What the program and the page send each other. Ids are text, as "0x0300002D".
// This is made from the Rust types: `UPDATE_TYPES=1 cargo test -p acanim types` writes it anew.

export type AnimationFacts = { id: string, frames: number, parts: number, hook_count: number,
/**
 * As the record has them, whether or not they fire.
 */
hooks: Array<Hook>, };

/**
 * Numbers as their bytes, with the low byte first.
 */
export type Base64 = string;

export type Blending = { source: Factor, destination: Factor, least_alpha: number, writes_depth: boolean, };

/**
 * A value that holds from a frame until the next change.
 */
export type Change<T> = { frame: number, value: T, };

/**
 * One playing of a link, or an unbroken stretch of a cycle.
 */
export type Clip = {
/**
 * The motion that it plays for, as in "Wave" or "to Sitting". There is none without a table.
 */
name: string | null, animation: string, low: number, high: number, framerate: number, role: "link" | "cycle", };

export type Cue = { frame: number,
/**
 * A place among the waves.
 */
wave: number, gain: number, };

/**
 * One of a clothing table's templates.
 */
export type Dye = { template: number,
/**
 * For its swatch, in the shade that is worn.
 */
color: [number, number, number], };

export type Edit = { animation: string,
/**
 * The [`version`] of the record that the user was looking at.
 */
version: string,
/**
 * The hook to change. Without it, one is added.
 */
from?: HookPlace,
/**
 * The keyframe that the hook is to be on. Without it, the hook is deleted.
 */
to?: number,
/**
 * The fields that get new values. If `name` is among them, they are the whole hook.
 */
fields?: Record<string, unknown>, };

/**
 * What the page asks for.
 */
export type EditRequest = { "action": "edit" } & Edit | { "action": "undo" } | { "action": "redo" };

export type Facing = "posed" | "eye" | "about_x" | "about_y" | "about_z";

export type Factor = "zero" | "one" | "alpha" | "inverse_alpha";

export type FilmData = {
/**
 * For each frame, a span of groups. Its lights are the floor's.
 */
frames: Base64,
/**
 * For each object in each frame, a span of instances.
 */
groups: Base64, instances: Base64, styles: Base64, lights: Base64, shapes: Array<Shape>, meshes: Array<Mesh>, images: Array<Pixels>, };

export type Hook = { keyframe: number,
/**
 * Its place among that keyframe's hooks.
 */
index: number,
/**
 * As the record's file has it.
 */
fields: Record<string, unknown>, name: string, payload: string,
/**
 * The only way of playing in which it fires.
 */
only: string | null, };

export type HookPlace = { keyframe: number,
/**
 * Among that keyframe's hooks as they are played, which is without any AnimationDone.
 */
index: number, };

export type Lane = "commands" | "hooks" | "completions";

export type Mark = {
/**
 * Where it is drawn.
 */
frame: number,
/**
 * When it happened, as `play` or `replay` prints it.
 */
time: number, lane: Lane, label: string, detail: string, failed: boolean,
/**
 * For an animation's hook.
 */
origin: Origin | null, };

export type Mesh = {
/**
 * For each, eight floats: a position, a normal and UVs.
 */
vertices: Base64, indices: Base64, };

export type Motion = { name: string, kind: MotionKind,
/**
 * Those of the motion itself, without the links into it.
 */
animations: string[], };

export type MotionKind = "action" | "cycle" | "modifier";

export type Note = {
/**
 * As `check` prints it.
 */
text: string,
/**
 * The record that it is in, and the animation that it is about.
 */
records: string[],
/**
 * The fields of the workbench's address that play its motion.
 */
motion: Record<string, string> | null, };

export type Origin = { animation: string, keyframe: number,
/**
 * Its place among that keyframe's hooks.
 */
index: number, is_backwards: boolean, };

/**
 * What the page starts with.
 */
export type PageData = {
/**
 * What to show if the address doesn't say.
 */
start: Record<string, string | null>,
/**
 * What a new hook of each type starts as.
 */
templates: Record<string, unknown>[], };

/**
 * Some of a mesh's indices, with their material.
 */
export type Piece = { first: number, count: number, image: number | null, color: [number, number, number], translucency: number, luminosity: number, repeats: boolean, is_two_sided: boolean, blending: Blending, };

export type Pixels = { width: number, height: number, rgba: Base64, };

export type RecordingData = { subject: Subject, framerate: number, film: FilmData, sounds: Sounds,
/**
 * How many parts the object has. Those of its item are numbered after them.
 */
own_parts: number,
/**
 * For each frame, 13 floats: the root's matrix by columns, and the height of the floor.
 */
roots: Base64,
/**
 * For each frame, the playing animation's own frame.
 */
keyframes: Array<number>, clips: Array<Change<Clip | null>>, states: Array<Change<State>>, scales: Array<Change<number>>, stills: Array<Still>, marks: Array<Mark>,
/**
 * Those that play, in the order in which they first do.
 */
animations: Array<AnimationFacts>,
/**
 * What `check` says of the records that are shown, and what couldn't be drawn or played.
 */
findings: Array<Note>,
/**
 * The overlay's file for each record that is named here and has one.
 */
files: Record<string, string | undefined>, };

/**
 * What the sidebar lists.
 */
export type Records = {
/**
 * The Setups, and then the meshes.
 */
objects: string[], tables: string[], animations: string[], names: Record<string, string | undefined>,
/**
 * The name of the replay that can be shown.
 */
replay: string,
/**
 * Those that the overlay has.
 */
edited: string[], };

/**
 * A mesh as it is drawn.
 */
export type Shape = { mesh: number, facing: Facing,
/**
 * The point from which its distance to the eye is measured.
 */
sort_center: [number, number, number], pieces: Array<Piece>, };

/**
 * A selection, played.
 */
export type Showing = { recording: RecordingData,
/**
 * The script that was played, which the program may have written.
 */
script: string, stances: Array<Stance>,
/**
 * The overlay's records.
 */
edited: string[],
/**
 * Those of the clothing that is worn.
 */
dyes: Array<Dye>,
/**
 * What was asked for and isn't shown, and why.
 */
left_out: Array<string>,
/**
 * Of each animation that plays, if there is an overlay to write edits to.
 */
versions: Record<string, string | undefined>, };

export type Sounds = {
/**
 * In order of frame.
 */
cues: Array<Cue>, waves: Array<WaveFile>, };

export type Stance = { name: string, motions: Array<Motion>, };

export type State = { stance: string, cycle: string, modifiers: Array<string>, pending: Array<string>, };

/**
 * A page may outlast the program, so it learns all of this afresh each time it asks.
 */
export type Status = {
/**
 * Changes whenever the records do, and from one run of the program to the next.
 */
revision: number,
/**
 * Why the files can't be read. The records are then the last that could be.
 */
error: string | null, source: string,
/**
 * The overlay's folder, as the user gave it.
 */
overlay: string | null,
/**
 * There is none without an overlay, which is what edits are written to.
 */
undoable: Undoable | null, };

export type Still = { animation: string, keyframe: number,
/**
 * Each part's matrix in the object's space, and then the item's. There is none for a part that
 * the animation doesn't move.
 */
parts: (number[] | null)[], };

export type Subject = { name: string | null, setup: string | null, table: string | null, animation: string | null, item: string | null, clothing: string | null, has_hand: boolean, reading: string,
/**
 * The motion that the script starts, if there is only one besides its stances.
 */
motion: string | null,
/**
 * The name of the server's messages that are played. There is then no one object.
 */
replay: string | null, };

/**
 * What Undo and Redo would do, in words.
 */
export type Undoable = { undo: string | null, redo: string | null, };

export type WaveFile = { id: string, file: Base64, };
