// Asks the program. `workbench/routes.rs` answers.

/** @import { EditRequest, Records, Showing, Status } from "../player/types.js" */

/** @typedef {Record<string, string>} Choice the fields of the address that say what is shown */
/** @typedef {{ id: string }} Fit a line of `acanim tables` */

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

  /** @type {(setup: string, signal: AbortSignal) => Promise<string[]>} */
  clothes: (setup, signal) => ask(`clothes?setup=${setup}`, { signal }),

  /** @type {(id: string, shown: string | undefined, signal: AbortSignal) => Promise<string | null>} */
  object: (id, shown, signal) =>
    ask(`object?${new URLSearchParams(shown ? { id, shown } : { id })}`, { signal }),

  /** @type {(choice: Choice, signal: AbortSignal) => Promise<Showing>} */
  showing: (choice, signal) =>
    ask("showing", { method: "POST", body: new URLSearchParams(choice), signal }),

  /** @type {(request: EditRequest) => Promise<null>} */
  edit: (request) =>
    ask("edit", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
    }),
};
