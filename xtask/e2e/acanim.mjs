// Runs the program that `cargo xtask e2e` has built, in a folder that is removed afterwards.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

export const scratch = mkdtempSync(join(tmpdir(), "acanim-e2e-"));
after(() => rmSync(scratch, { recursive: true }));

/** Returns the path of the file that it wrote. */
export function acanim(file, ...args) {
  const path = join(scratch, file);
  execFileSync(process.env.ACANIM, [...args, "-o", path], { stdio: "pipe" });
  return path;
}
