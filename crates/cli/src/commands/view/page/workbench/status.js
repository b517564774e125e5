// The light in the heading and the message beside the picture. The light is green only while the
// picture is of the files as they are now.

import { byId, setText } from "../player/dom.js";

const NO_FAULTS = byId("findings").dataset.empty;

export class StatusLine {
  /** @type {string | null} The overlay's folder. */
  overlay = null;
  /** @type {{ light: string, text: string } | null} Why nothing is heard from the program. */
  silence = null;
  /** Why the files can't be read. */
  fileError = "";
  /** Why the last wish failed. */
  showingError = "";
  /** Why the last edit of a hook wasn't made. */
  editError = "";
  /** What the picture has to do without. */
  leftOut = "";
  /** Whether the files have changed since the picture was made. */
  isBehind = false;
  hasPicture = false;
  reloadTime = "";

  /** @param {unknown} error of a request for the status */
  noteSilence(error) {
    const isLate = error instanceof DOMException && error.name === "TimeoutError";
    this.silence = isLate
      ? { light: "doesn't answer", text: "If acanim is suspended, let it go on." }
      : { light: "not connected", text: "If acanim has stopped, start it again." };
  }

  /** The worst that is wrong, as the light's words, a title and a message. */
  get trouble() {
    const { silence, fileError, showingError, editError, leftOut } = this;
    const stays = this.hasPicture ? " The last good picture stays." : "";
    if (silence)
      return [
        silence.light,
        "The program doesn't answer.",
        `${silence.text} This page will go on from here.`,
      ];
    if (fileError) return ["a file has a mistake", `A file can't be read.${stays}`, fileError];
    if (editError) return ["not edited", "That edit wasn't made.", editError];
    if (showingError)
      return [
        this.isBehind ? "out of date" : "not shown",
        `That can't be shown.${stays}`,
        showingError,
      ];
    return leftOut ? ["something is missing", "Something is left out.", leftOut] : undefined;
  }

  show() {
    const { overlay, reloadTime, trouble, isBehind } = this;
    const watching = reloadTime ? `${overlay} reloaded at ${reloadTime}` : `watching ${overlay}`;
    const [light, title, text] = trouble ?? [isBehind ? "reading…" : watching, "", ""];
    byId("error").hidden = !trouble;
    setText("error-title", title);
    setText("error-text", text);
    byId("status").hidden = !overlay && !trouble;
    byId("status").className = trouble ? "failed" : isBehind ? "behind" : "";
    setText("status", light);
    const isUnknown = isBehind || this.silence || this.fileError;
    byId("findings").dataset.empty = isUnknown
      ? "The files haven't been checked as they are now."
      : NO_FAULTS;
  }
}
