// A finding leads to its motion, its record and its file.

import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, reads, visit } from "./browser.mjs";
import { serve } from "./server.mjs";
import { edited } from "./workbench.mjs";

test("one for a missing animation plays its motion, and names the table's file", async (t) => {
  const { url, overlay } = await serve(t);
  await visit(`${url}#motion=Wave`, async (page) => {
    mkdirSync(join(overlay, "tables"));
    const table = edited("09000001", "0x0300002D", "0x03000999");
    writeFileSync(join(overlay, "tables", "09000001.json"), table);
    await reads(page, "#findings", /0x09000001 is in mod-\w+.tables.09000001\.json/);
    await page.click("#findings >> text=0x03000999 is missing");
    await reads(page, "#title", "Human · SlashHigh");
  });
});

test("one for a missing mesh goes to its Setup, and names its file", async (t) => {
  const { url, overlay } = await serve(t);
  await visit(`${url}#setup=02000002`, async (page) => {
    writeFileSync(join(overlay, "02000002.json"), edited("02000002", "0x01000201", "0x01000999"));
    await page.click("#findings >> text=mesh 0x01000999 is missing");
    await reads(page, ".record:focus", /0x02000002.*02000002\.json/);
  });
});

test("a Setup's table that goes missing under a motion is named", async (t) => {
  const { url, overlay } = await serve(t);
  await visit(`${url}#setup=02000002&motion=On`, async (page) => {
    const file = join(overlay, "02000002.json");
    writeFileSync(file, edited("02000002", "0x09000002", "0x09000099"));
    await reads(page, "#error", /motion table 0x09000099 is missing/);
    await reads(page, "#findings", /default motion table: motion table 0x09000099 is missing/);
    assert.equal(await page.getAttribute("#status", "class"), "failed");
    rmSync(file);
    await eventually(() => page.textContent("#title"), "Door · On");
  });
});

test("a file that is saved under a name that doesn't count is named", async (t) => {
  const { url, overlay } = await serve(t);
  await visit(url, async (page) => {
    writeFileSync(join(overlay, "0x0300002D.dat"), "from another tool");
    await reads(page, "#findings", /0x0300002D\.dat is left out/);
  });
});
