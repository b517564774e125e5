// Hands the user a record as a file for the overlay. The browser saves it.

import { make } from "../player/dom.js";
import { server } from "./server.js";

/**
 * @param {string} id
 * @param {(error: unknown) => void} onError
 */
export function saveButton(id, onError) {
  const file = `${id.slice("0x".length)}.json`;
  const button = make("button", "save", "JSON");
  button.title = button.ariaLabel = `Save ${file}, to edit in the overlay's folder`;
  button.addEventListener("click", () =>
    server.record(id).then((text) => download(file, text), onError),
  );
  return button;
}

/**
 * @param {string} file
 * @param {string} text
 */
function download(file, text) {
  const link = make("a", "");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = file;
  link.click();
  URL.revokeObjectURL(link.href);
}
