import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import process from "node:process";
import { test } from "node:test";
import validator from "gltf-validator";
import { acanim } from "./acanim.mjs";

const EXPORTS = {
  "the human": [],
  "the human in place": ["--in-place"],
  "the human's motions": ["--all"],
  "the human's sword motions": ["--all", "--stance", "SwordCombat"],
  "a single frame": ["-e", ""],
  "an animation at 24 frames a second": ["--animation", "03000003", "--fps", "24"],
  "a teleport": ["-e", "wait 0.5; place 9 0 0; wait 0.5"],
  "the door": ["--setup", "02000002"],
  "the door's motions": ["--setup", "02000002", "--all"],
  "the windmill": ["--setup", "02000003"],
  "the human's rig": ["--rig", "--all"],
  "the human's rig in a script": ["--rig", "-e", "wait 0.5; place 9 0 0; wait 0.5"],
  "the human in a dyed robe": ["--wear", "1000F001", "--dye", "14", "-e", "wait 0.1"],
  "the human in armour": ["--wear", "1000F002", "-e", "wait 0.1"],
  "the door's rig": ["--rig", "--setup", "02000002", "--all"],
  "a rig without parts": ["--rig", "--table", "09000001"],
  "an object without parts": ["--table", "09000001", "--in-place"],
};

const validate = async (bytes) => (await validator.validateBytes(new Uint8Array(bytes))).issues;

/** @param {string[]} args */
async function assertValid(args) {
  const issues = await validate(readFileSync(acanim("export.glb", "export", ...args)));
  assert.equal(issues.numErrors + issues.numWarnings, 0, JSON.stringify([args, issues.messages]));
}

for (const [name, args] of Object.entries(EXPORTS)) {
  test(`${name} is valid glTF`, () => assertValid(args));
}

test("every Setup of the sample is valid glTF, with a rig", async () => {
  const listed = execFileSync(process.env.ACANIM, ["--json", "list", "--kind", "setup"]);
  const lines = listed.toString().trim().split("\n");
  assert.ok(lines.length >= 5);
  for (const { id } of lines.map((line) => JSON.parse(line))) {
    await assertValid(["--setup", id, "--rig", "-e", "wait 0.1"]);
  }
});

test("the validator finds a damaged file", async () => {
  const bytes = readFileSync(acanim("export.glb", "export"));
  assert.ok((await validate(bytes.fill(0xff, bytes.length - 64))).numErrors > 0);
});
