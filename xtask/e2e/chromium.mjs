// Starts the machine's own Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** So that a machine without a GPU has WebGL, and every machine draws the same pixels. */
const SOFTWARE_GPU = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  return (
    process.env.CHROMIUM ??
    onPath.find(existsSync) ??
    assert.fail("install Chromium, or set CHROMIUM to its path")
  );
}

export const launchChromium = () =>
  chromium.launch({ executablePath: findChromium(), args: SOFTWARE_GPU });
