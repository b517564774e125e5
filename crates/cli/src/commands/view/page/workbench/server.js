// Asks the program. `workbench/routes.rs` answers.

/** @import { RecordingData } from "../player/types.js" */

/** @typedef {Record<string, string>} Choice the fields of the address that say what is shown */
/** @typedef {{ name: string, kind: string, animations: string[] }} Motion */
/** @typedef {{ name: string, motions: Motion[] }} Stance */
/** @typedef {{ recording: RecordingData, script: string, stances: Stance[], left_out: string[], versions: Record<string, string> }} Showing */
/** @typedef {{ revision: number, error: string | null, source: string, overlay: string | null, undoable: Undoable | null }} Status */
/** @typedef {{ undo: string | null, redo: string | null }} Undoable */
/** @typedef {{ action: "undo" | "redo" } | { action: "edit", animation: string, version: string, from?: { keyframe: number, index: number }, to?: number, fields?: Record<string, unknown> }} Request */
/** @typedef {{ objects: string[], tables: string[], animations: string[], names: Record<string, string>, edited: string[] }} Records */
/** @typedef {{ id: string }} Fit */

/** A program that is running tells its status within a second. */
const SILENCE_MILLISECONDS = 2500;

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function ask(path, options) {
  const response = await fetch(`api/${path}`, options);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export const server = {
  /** @type {() => Promise<Status | null>} It is null while the files are being read. */
  status: () => ask("status", { signal: AbortSignal.timeout(SILENCE_MILLISECONDS) }),

  /** @type {() => Promise<Record<string, string[]>>} */
  hooks: () => ask("hooks"),

  /** @type {() => Promise<Records>} */
  records: () => ask("records"),

  /** @type {(id: string) => Promise<string>} */
  record: (id) => ask(`record?id=${id}`),

  /** @type {(setup: string, signal: AbortSignal) => Promise<Fit[]>} */
  tables: (setup, signal) => ask(`tables?setup=${setup}`, { signal }),

  /** @type {(id: string, shown: string | undefined, signal: AbortSignal) => Promise<string | null>} */
  object: (id, shown, signal) =>
    ask(`object?${new URLSearchParams(shown ? { id, shown } : { id })}`, { signal }),

  /** @type {(choice: Choice, signal: AbortSignal) => Promise<Showing>} */
  showing: (choice, signal) =>
    ask("showing", { method: "POST", body: new URLSearchParams(choice), signal }),

  /** @type {(request: Request) => Promise<null>} */
  edit: (request) =>
    ask("edit", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
    }),
};
