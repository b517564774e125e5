// A finding as a line of the list. It leads to its motion or its record, and names its files.

/** @import { Note, RecordingData } from "./types.js" */
import { make, makeLink } from "./dom.js";

/**
 * @param {Note} note
 * @param {RecordingData["files"]} files
 * @param {(note: Note) => void} follow
 */
export function makeFinding(note, files, follow) {
  const { text, records, motion } = note;
  const where = records.map((id) => `${id} is in ${files[id] ?? "the archive"}`).join("\n");
  return make(
    "li",
    text.startsWith("error") ? "failed" : "warning",
    records.length || motion ? makeLink(text, () => follow(note)) : text,
    where && make("p", "detail", where),
  );
}
