// The package as Node.js imports it: the same names, and files by their paths.

import { closeSync, fstatSync, openSync, readSync, readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { platform } from "./platform.js";

export * from "./index.js";

const PORTAL = "client_portal.dat";

/** @param {string | URL} path */
const nameOf = (path) => (path instanceof URL ? fileURLToPath(path) : path);

platform.readModule = (url) => readFile(url);

/**
 * A folder that was copied from Windows may have the name in any case.
 * @param {string} folder
 * @param {string} wanted
 */
function findIn(folder, wanted) {
  const name = readdirSync(folder).find((name) => name.toLowerCase() === wanted);
  return name && join(folder, name);
}

/** @param {string | URL} path a file, or the game's folder */
function portalAt(path) {
  const name = nameOf(path);
  if (!statSync(name).isDirectory()) return name;
  return findIn(name, PORTAL) ?? join(name, PORTAL);
}

/**
 * @param {string} name
 * @returns {import("./storage.js").Storage}
 */
function openFile(name) {
  if (!statSync(name).isFile()) throw new Error(`${name} isn't a file`);
  const file = openSync(name, "r");
  const opened = fstatSync(file);
  return {
    name,
    size: opened.size,
    read(offset, into) {
      const count = readSync(file, into, 0, into.length, offset);
      if (count < into.length || fstatSync(file).mtimeMs !== opened.mtimeMs) {
        throw new Error("the archive has changed since it was opened: open it again");
      }
    },
    close: () => closeSync(file),
  };
}

platform.openPath = (path) => openFile(portalAt(path));

platform.findHighRes = (portal) => {
  let name;
  try {
    name = findIn(dirname(portalAt(portal)), "client_highres.dat");
    return name ? openFile(name) : undefined;
  } catch (error) {
    // A folder that can't be listed has none. A file that can't be opened says so when it is read.
    const read = () => {
      throw error;
    };
    return name ? { size: 1, read } : undefined;
  }
};
