// The package as Node.js imports it: the same names, and files by their paths.

import { closeSync, fstatSync, openSync, readSync, readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { platform } from "./platform.js";

export * from "./index.js";

/** @param {string | URL} path */
const nameOf = (path) => (path instanceof URL ? fileURLToPath(path) : path);

platform.readModule = (url) => readFile(url);

platform.openPath = (path) => {
  const name = nameOf(path);
  if (!statSync(name).isFile()) throw new Error(`${name} isn't a file: name client_portal.dat`);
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
};

platform.findHighRes = (portal) => {
  const folder = dirname(nameOf(portal));
  // A folder that was copied from Windows may have the name in any case.
  const name = readdirSync(folder).find((name) => name.toLowerCase() === "client_highres.dat");
  return name && join(folder, name);
};
