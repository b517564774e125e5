// The box for the script. It shows the one that is playing, and never loses the one that was typed.

import { storage } from "../player/address.js";
import { byId, makeLink, onClick, setText, typedById } from "../player/dom.js";

const DRAFT_KEY = "acanim-script";

export class ScriptBox {
  box = typedById("script", HTMLTextAreaElement);
  playing = "";
  /** @type {{ text: string, isShown: boolean, wasPlayed?: boolean } | null} What the user typed last. It outlasts a reload. */
  draft = JSON.parse(storage()?.getItem(DRAFT_KEY) ?? "null");

  /** @param {(script: string) => void} play */
  constructor(play) {
    const form = typedById("script-form", HTMLFormElement);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      play(this.box.value);
    });
    this.box.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    });
    this.box.addEventListener("input", () => {
      this.draft = { text: this.box.value, isShown: true };
      this.render();
    });
    onClick("swap-script", () => {
      if (this.draft) this.draft.isShown = !this.draft.isShown;
      this.render();
    });
    const skip = makeLink("Go to the script", () => this.box.focus());
    document.body.prepend(Object.assign(skip, { id: "skip" }));
    this.render();
  }

  /**
   * A draft stays in the box until it has been played.
   * @param {string} script that is playing now
   */
  show(script) {
    this.playing = script;
    if (this.draft?.text === script) this.draft = { text: script, isShown: false, wasPlayed: true };
    this.render();
  }

  render() {
    const { box, draft, playing } = this;
    const text = draft?.isShown ? draft.text : playing;
    if (box.value !== text) box.value = text;
    // Typing here would replace a hidden draft. One that was played is in the browser's history.
    box.readOnly = Boolean(draft?.text.trim() && !draft.isShown && !draft.wasPlayed);
    box.title = box.readOnly ? "To edit this script, first play yours or delete it" : "";
    if (!draft?.isShown) this.showError("");
    byId("swap-script").hidden = !draft || draft.text === playing;
    setText("swap-script", draft?.isShown ? "Show what plays" : "Show yours");
    storage()?.setItem(DRAFT_KEY, JSON.stringify(draft));
  }

  /** @param {string} message */
  showError(message) {
    setText("script-error", message);
    byId("script-error").hidden = !message;
  }
}
