// Starts the live page: it asks the program for what the user chooses, and again when a file changes.

/** @import { Place } from "../player/player.js" */
/** @import { Choice, Showing } from "./server.js" */
import { Address } from "../player/address.js";
import { byId, pageData, setText } from "../player/dom.js";
import { bindKeys } from "../player/keys.js";
import { Player } from "../player/player.js";
import { saveButton } from "./saver.js";
import { server } from "./server.js";
import { Sidebar } from "./sidebar.js";

const POLL_MILLISECONDS = 200;
/** The fields of a choice that last from one object to the next, from one motion to the next, and not at all. */
const OF_THE_SESSION = ["reading", "fps"];
const OF_THE_OBJECT = [...OF_THE_SESSION, "setup", "table", "hold"];
const CHOICE_FIELDS = [...OF_THE_OBJECT, "animation", "stance", "motion", "script"];

/**
 * Something to show.
 * @typedef {object} Wish
 * @property {(signal: AbortSignal) => Choice | Promise<Choice>} choice
 * @property {Place | "start" | "same"} place the address's, or from the start, or where the user is
 * @property {boolean} isStep whether the browser's Back button undoes it
 * @property {(message: string) => void} [onError] for one that has a place of its own for the message
 */

/**
 * @param {Record<string, string | null | undefined>} source
 * @param {string[]} fields
 * @returns {Choice} those of the fields that have a value
 */
function pickFields(source, fields) {
  return Object.fromEntries(
    fields.flatMap((field) => (typeof source[field] === "string" ? [[field, source[field]]] : [])),
  );
}

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

class Workbench {
  player = new Player();
  address = new Address(this.player);
  sidebar = new Sidebar({
    playMotion: (stance, motion) => this.play({ stance, motion }),
    playScript: (script) =>
      this.play({ script }, (message) => this.sidebar.showScriptError(message)),
    useTable: (table) => this.play({ table }),
    showObject: (setup) =>
      this.wish({ choice: () => this.on(setup), place: "start", isStep: true }),
    showTable: (table) => this.showOnFittingObject(table, { table }),
    showAnimation: (animation) => this.showOnFittingObject(animation, { animation }),
    hold: (hold) =>
      this.wish({ choice: () => ({ ...this.choice, hold }), place: "same", isStep: true }),
  });
  /** @type {Wish | null} What has been asked for and isn't shown yet. */
  waiting = null;
  request = new AbortController();
  /** @type {number | null} That of the records that were last asked for. */
  revision = null;
  errors = { server: "", overlay: "", showing: "" };
  reloadTime = "";

  /** @param {{ overlay: string | null, start: Record<string, string | null> }} data */
  constructor({ overlay, start }) {
    this.overlay = overlay;
    this.start = pickFields(start, CHOICE_FIELDS);
    this.waiting = this.addressWish(this.address.opening());
    // Until something is shown, the address stays as it came.
    this.address.selection = pickFields(Object.fromEntries(this.address.fields), CHOICE_FIELDS);
    this.player.inspector.makeSaver = (id) => saveButton(id, (error) => this.showError(error));
    bindKeys(this.player);
    addEventListener("hashchange", () => this.wish(this.addressWish(this.address.read())));
  }

  /** What is shown. */
  get choice() {
    return this.sidebar.shelf.choice;
  }

  /**
   * @param {Place} place
   * @returns {Wish}
   */
  addressWish(place) {
    const choice = pickFields(Object.fromEntries(this.address.fields), CHOICE_FIELDS);
    return {
      choice: () => (Object.keys(choice).length ? choice : this.start),
      place,
      isStep: false,
    };
  }

  /**
   * An object with nothing chosen for it, but for the table and item of the one that is shown.
   * @param {string | null | undefined} setup
   */
  on(setup) {
    if (!setup || setup === this.choice.setup) return pickFields(this.choice, OF_THE_OBJECT);
    return { ...pickFields(this.choice, OF_THE_SESSION), setup };
  }

  /**
   * Plays something else on the same object.
   * @param {Record<string, string | undefined>} fields
   * @param {Wish["onError"]} [onError]
   */
  play(fields, onError) {
    const choice = () => pickFields({ ...this.on(null), ...fields }, CHOICE_FIELDS);
    this.wish({ choice, place: "start", isStep: true, onError });
  }

  /**
   * @param {string} id of a table or an animation
   * @param {Choice} fields
   */
  showOnFittingObject(id, fields) {
    /** @param {AbortSignal} signal */
    const choice = async (signal) => ({
      ...this.on(await server.object(id, this.choice.setup, signal)),
      ...fields,
    });
    this.wish({ choice, place: "start", isStep: true });
  }

  /**
   * Gives up on any earlier wish. If this one fails, the last good picture stays.
   * @param {Wish} wish
   */
  async wish(wish) {
    this.request.abort();
    const { signal } = (this.request = new AbortController());
    this.waiting = wish;
    document.body.classList.add("busy");
    try {
      const choice = await wish.choice(signal);
      this.present(choice, await server.showing(choice, signal), wish);
      this.errors.showing = "";
      this.waiting = null;
      this.listTables(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (wish.onError) wish.onError(messageOf(error));
      else this.errors.showing = messageOf(error);
      // With nothing to fall back on, it is tried again when a file changes.
      if (this.player.recording) this.waiting = null;
    }
    document.body.classList.remove("busy");
    this.showStatus();
  }

  /**
   * @param {Choice} asked
   * @param {Showing} showing
   * @param {Wish} wish
   */
  present(asked, { recording, script, stances }, { place, isStep }) {
    const { player, sidebar, address } = this;
    const { subject } = recording;
    const isFirst = !player.recording;
    const choice = pickFields({ ...asked, setup: subject.setup }, CHOICE_FIELDS);
    const fits = choice.setup === this.choice.setup ? sidebar.shelf.fits : [];
    player.load(recording);
    if (place === "start") player.restart();
    else if (place !== "same") player.goTo(place);
    sidebar.update({ choice, subject, stances, fits });
    sidebar.showScript(script, place === "same");
    if (isFirst) sidebar.open(subject.animation ? "animations" : "motions");
    address.selection = choice;
    if (isStep) address.push();
  }

  /**
   * Comes after the picture, since it may have to read every table.
   * @param {AbortSignal} signal
   */
  async listTables(signal) {
    const { setup } = this.choice;
    if (!setup?.startsWith("0x02")) return;
    try {
      this.sidebar.update({ fits: (await server.tables(setup, signal)).map((fit) => fit.id) });
    } catch (error) {
      if (!signal.aborted) this.showError(error);
    }
  }

  /** @param {unknown} error */
  showError(error) {
    this.errors.showing = messageOf(error);
    this.showStatus();
  }

  async watch() {
    for (;;) {
      try {
        await this.poll();
        this.errors.server = "";
      } catch (error) {
        this.errors.server = `${messageOf(error)}. If acanim has stopped, start it again: this page will go on from here.`;
        this.revision = null;
      }
      this.showStatus();
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
  }

  async poll() {
    const { revision, error } = await server.status();
    this.errors.overlay = error ?? "";
    if (revision === this.revision) return;
    if (this.player.recording) this.reloadTime = new Date().toLocaleTimeString();
    this.revision = revision;
    this.wish(this.waiting ?? { choice: () => this.choice, place: "same", isStep: false });
    const isFirst = !this.sidebar.shelf.records.objects.length;
    this.sidebar.update({ records: await server.records() });
    if (isFirst) this.sidebar.open(this.sidebar.tab);
  }

  showStatus() {
    const { errors, overlay, reloadTime } = this;
    const stays = this.player.recording ? " The last good picture stays." : "";
    const [title, text] = [
      ["The program doesn't answer.", errors.server],
      [`The overlay can't be read.${stays}`, errors.overlay],
      [`That can't be shown.${stays}`, errors.showing],
    ].find(([, message]) => message) ?? ["", ""];
    byId("error").hidden = !text;
    setText("error-title", title);
    setText("error-text", text);
    const watching = reloadTime ? `${overlay} reloaded at ${reloadTime}` : `watching ${overlay}`;
    byId("status").hidden = !overlay && !errors.server;
    byId("status").classList.toggle("failed", Boolean(errors.server || errors.overlay));
    setText(
      "status",
      errors.server ? "not connected" : errors.overlay ? `${overlay} has a mistake` : watching,
    );
  }
}

function startWorkbench() {
  const data = /** @type {{ source: string } & ConstructorParameters<typeof Workbench>[0]} */ (
    pageData()
  );
  setText("source", data.source);
  new Workbench(data).watch();
}

startWorkbench();
