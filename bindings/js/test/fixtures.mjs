// What the tests share. `cargo xtask js` puts them, and the files that they read, in a new project.

import { copyFileSync, mkdtempSync, readFileSync, truncateSync } from "node:fs";
import { resolve } from "node:path";
import { Assets, Client, townSquare } from "acanim";
import { play } from "./square.mjs";

export const RUSTS_DIGEST = readFileSync("expected.txt", "utf8").trim().split(" ").at(-1);

export const [sample, square] = [await Assets.sample(), await townSquare()];

export function clientAt(seconds, assets = sample) {
  const client = new Client(assets);
  play(client, square, seconds);
  return client;
}

export const matricesOf = (draws) => draws.matrices.slice(0, 16 * draws.count);

export const range = (count) => [...Array(count).keys()];

/** A new folder with copies of files under other names. Returns the path of the first. */
export function copied(names) {
  const folder = mkdtempSync("archives-");
  for (const [name, file] of Object.entries(names)) copyFileSync(file, resolve(folder, name));
  return resolve(folder, Object.keys(names)[0]);
}

/** The sample, in a file of 900 MB. Most file systems don't store its zeros. */
export function largeArchive() {
  const path = copied({ "client_portal.dat": "sample.dat" });
  truncateSync(path, 900e6);
  return path;
}
