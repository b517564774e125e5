import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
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
  "an object without parts": ["--table", "09000001", "--in-place"],
};

const validate = async (bytes) => (await validator.validateBytes(new Uint8Array(bytes))).issues;

for (const [name, args] of Object.entries(EXPORTS)) {
  test(`${name} is valid glTF`, async () => {
    const issues = await validate(readFileSync(acanim("export.glb", "export", ...args)));
    assert.equal(issues.numErrors + issues.numWarnings, 0, JSON.stringify(issues.messages));
  });
}

test("the validator finds a damaged file", async () => {
  const bytes = readFileSync(acanim("export.glb", "export"));
  assert.ok((await validate(bytes.fill(0xff, bytes.length - 64))).numErrors > 0);
});
