// Adds, changes, moves and deletes hooks. The program writes each edit to the overlay's file at once.

/** @import { Player } from "../player/player.js" */
/** @import { HookFields } from "./hook-form.js" */
/** @import { AnimationFacts, EditRequest, Hook, Undoable } from "../player/types.js" */
import { byId, iconButton, make, onClick, typedById } from "../player/dom.js";
import { bindKey, isTyping, listKey } from "../player/keys.js";
import { HookForm } from "./hook-form.js";
import { server } from "./server.js";

export class HookEditor {
  /** @type {Record<string, string | undefined>} Of each animation that is shown. There are none without an overlay. */
  versions = {};
  /** @type {Promise<unknown>} Requests go one after another, so that two quick undos are two steps. */
  latest = Promise.resolve();

  /**
   * @param {Player} player
   * @param {HookFields[]} templates
   * @param {{ onEdit: () => Promise<void>, onError: (error: unknown) => void }} listener whose `onEdit` shows the edited records
   */
  constructor(player, templates, listener) {
    this.player = player;
    this.listener = listener;
    this.form = new HookForm(templates);
    player.inspector.makeHookTools = (facts, hook) => this.makeTools(facts, hook);
    player.timeline.hookMover = (origin) => {
      const { animation, keyframe, index } = origin;
      const version = this.versions[animation];
      if (!version) return undefined;
      return (to) =>
        this.act({ action: "edit", animation, version, from: { keyframe, index }, to });
    };
    onClick("undo", () => this.act({ action: "undo" }));
    onClick("redo", () => this.act({ action: "redo" }));
    bindKey("H", "add a hook at the cursor", () => this.add());
    this.bindUndoKeys();
  }

  bindUndoKeys() {
    listKey("Ctrl+Z", "undo an edit of a hook, or with Shift redo it");
    addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      const isUndoKey =
        (event.ctrlKey || event.metaKey) && !event.altKey && ["z", "y"].includes(key);
      if (!isUndoKey || isTyping(event) || byId("undo-tools").hidden) return;
      event.preventDefault();
      this.act({ action: key === "y" || event.shiftKey ? "redo" : "undo" });
    });
  }

  /** @param {Undoable | null} undoable which is null without an overlay */
  showUndoable(undoable) {
    byId("undo-tools").hidden = !undoable;
    document.body.classList.toggle("editable", Boolean(undoable));
    byId("editing-hint").hidden = Boolean(undoable);
    for (const [id, word] of /** @type {const} */ ([
      ["undo", "Undo"],
      ["redo", "Redo"],
    ])) {
      const what = undoable?.[id];
      const title = what ? `${word} ${what}` : `Nothing to ${id}`;
      Object.assign(typedById(id, HTMLButtonElement), { disabled: !what, title });
    }
  }

  /**
   * Until the edit is shown, the hooks on the page are out of date, and can't be picked.
   * @param {EditRequest} request
   */
  async send(request) {
    const sent = this.latest.then(() => server.edit(request));
    this.latest = sent.catch(() => {});
    document.body.classList.add("saving");
    try {
      await sent;
      await this.listener.onEdit();
    } finally {
      document.body.classList.remove("saving");
    }
  }

  /** @param {EditRequest} request */
  act(request) {
    this.send(request).catch(this.listener.onError);
  }

  /**
   * The buttons of a hook, or without one the button that adds a hook to the animation.
   * @param {AnimationFacts} facts
   * @param {Hook} [hook]
   */
  makeTools(facts, hook) {
    const version = this.versions[facts.id];
    if (!version) return [];
    if (!hook) {
      const add = make("button", "add-hook", "Add a hook");
      add.ariaLabel = `Add a hook to ${facts.id}`;
      add.addEventListener("click", () => this.add(facts));
      return [add];
    }
    const { keyframe, index, name } = hook;
    /** @type {EditRequest} */
    const edit = { action: "edit", animation: facts.id, version, from: { keyframe, index } };
    const change = () =>
      this.form.open(facts, keyframe, hook.fields, (to, fields) =>
        this.send({ ...edit, to, fields }),
      );
    return [
      iconButton("edit", `Change the ${name} hook on frame ${keyframe}`, change),
      iconButton("delete", `Delete the ${name} hook on frame ${keyframe}`, () => this.act(edit)),
    ];
  }

  /**
   * Opens the dialog for a new hook, on the keyframe at the cursor if that is this animation's.
   * @param {AnimationFacts | undefined} [facts] by default those of the animation at the cursor
   */
  add(facts) {
    const { key, recording } = this.player;
    facts ??= recording?.data.animations.find(({ id }) => id === key?.animation);
    const [animation, version] = [facts?.id, this.versions[facts?.id ?? ""]];
    if (!facts || !animation || !version) return;
    this.player.setPlaying(false);
    this.form.open(
      facts,
      key?.animation === animation ? key.keyframe : 0,
      undefined,
      (to, fields) => this.send({ action: "edit", animation, version, to, fields }),
    );
  }
}
