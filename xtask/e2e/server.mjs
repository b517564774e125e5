// Runs the workbench for a test, over an overlay that the test may edit.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { scratch } from "./acanim.mjs";

/** What the program prints. */
export const printed = (...args) => execFileSync(process.env.ACANIM, args);

/**
 * Starts it, to be stopped at the end of the test `t` if not before. An `overlay` of false is none.
 * `path` and `uid` run a copy of the program as another user.
 */
export async function serve(t, { args = [], port = "0", overlay, path, uid } = {}) {
  overlay ??= mkdtempSync(join(scratch, "mod-"));
  const program = spawn(
    path ?? process.env.ACANIM,
    ["view", "--no-open", "--port", port, ...(overlay ? ["--overlay", overlay] : []), ...args],
    { stdio: ["ignore", "pipe", "ignore"], uid },
  );
  const exit = once(program, "exit");
  const stop = () => (program.kill("SIGKILL"), exit);
  t.after(stop);
  for await (const url of createInterface(program.stdout)) return { url, overlay, program, stop };
  throw new Error("the workbench printed no address");
}
