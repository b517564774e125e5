// Starts the live page: it asks the program for what the user chooses, and again when a file changes.

/** @import { Place } from "../player/player.js" */
/** @import { Note, PageData, Showing } from "../player/types.js" */
/** @import { Choice } from "./server.js" */
import { Address } from "../player/address.js";
import { messageOf, pageData, setText } from "../player/dom.js";
import { bindKeys } from "../player/keys.js";
import { Player } from "../player/player.js";
import { HookEditor } from "./hook-editor.js";
import { newMotions } from "./news.js";
import { saveButton } from "./saver.js";
import { server } from "./server.js";
import { Sidebar } from "./sidebar.js";
import { StatusLine } from "./status.js";

const POLL_MILLISECONDS = 200;
/** The fields of a choice that last from one object to the next, from one motion to the next, and not at all. */
const OF_THE_SESSION = ["reading", "fps"];
const OF_THE_OBJECT = [...OF_THE_SESSION, "setup", "table", "hold", "wear", "dye", "shade"];
const CHOICE_FIELDS = [...OF_THE_OBJECT, "animation", "stance", "motion", "script", "replay"];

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

class Workbench {
  player = new Player();
  address = new Address(this.player);
  sidebar = new Sidebar({
    playMotion: (stance, motion) => this.play({ stance, motion }),
    playScript: (script) =>
      this.play({ script, animation: this.choice.animation }, (message) =>
        this.sidebar.script.showError(message),
      ),
    useTable: (table) => this.play({ table }),
    showObject: (setup) =>
      this.wish({ choice: () => this.on(setup), place: "start", isStep: true }),
    showTable: (table) => this.showOnFittingObject(table, { table }),
    showAnimation: (animation) => this.showOnFittingObject(animation, { animation }),
    hold: (hold) => this.adjust({ hold }),
    showReplay: () => this.wish({ choice: () => ({ replay: "0" }), place: "start", isStep: true }),
    dress: (fields) => this.adjust(fields),
  });
  /** @type {Wish | null} What has been asked for and isn't shown yet. */
  waiting = null;
  request = new AbortController();
  /** @type {number | null} That of the records that were last asked for. */
  revision = null;
  /** @type {number | null} That of the records in the picture. */
  shownRevision = null;
  /** Whether the program is still reading files that have changed. */
  isReading = false;
  status = new StatusLine();

  /** @param {PageData} data */
  constructor({ start, templates }) {
    this.editor = new HookEditor(this.player, templates, {
      onEdit: () => {
        this.status.editError = "";
        return this.reload();
      },
      onError: (error) => {
        this.status.editError = messageOf(error);
        this.showStatus();
      },
    });
    this.start = pickFields(start, CHOICE_FIELDS);
    this.waiting = this.addressWish(this.address.opening());
    // Until something is shown, the address stays as it came.
    this.address.selection = pickFields(Object.fromEntries(this.address.fields), CHOICE_FIELDS);
    this.player.inspector.makeSaver = (id) => saveButton(id, (error) => this.showError(error));
    this.player.inspector.follow = (note) => this.follow(note);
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
   * Changes what the object has, and goes on from the same place.
   * @param {Record<string, string | undefined>} fields
   */
  adjust(fields) {
    const choice = () => pickFields({ ...this.choice, ...fields }, CHOICE_FIELDS);
    this.wish({ choice, place: "same", isStep: true });
  }

  /**
   * Plays a finding's motion, or else goes to its record.
   * @param {Note} note
   */
  follow({ motion, records }) {
    if (!motion) return this.player.inspector.reveal(records[0]);
    const isShown = motion.table === this.sidebar.shelf.subject?.table;
    this.play({ ...motion, table: isShown ? this.choice.table : motion.table });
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
    const { revision } = this;
    this.waiting = wish;
    document.body.classList.add("busy");
    try {
      const choice = await wish.choice(signal);
      const showing = await server.showing(choice, signal);
      const news = wish.place === "same" && !wish.isStep && this.newMotionIn(showing);
      if (news) {
        // If it can't be played, it mustn't be news again.
        this.sidebar.update({ stances: showing.stances });
        return this.play(news);
      }
      this.present(choice, showing, wish);
      if (this.shownRevision !== revision && this.status.hasPicture)
        this.status.reloadTime = new Date().toLocaleTimeString();
      this.shownRevision = revision;
      this.waiting = null;
      this.listFitting(signal);
      Object.assign(this.status, { showingError: "", hasPicture: true });
    } catch (error) {
      if (signal.aborted) return;
      if (wish.onError) wish.onError(messageOf(error));
      else this.status.showingError = messageOf(error);
      // With nothing to fall back on, it is tried again when a file changes.
      if (this.player.recording) this.waiting = null;
      // It may have taken the place of a reload, which is then still to be done.
      if (wish.isStep && !this.waiting && this.shownRevision !== revision) this.reload();
    }
    document.body.classList.remove("busy");
    this.showStatus();
  }

  /**
   * The one motion that a change of the files has given a new animation. It is played at once,
   * unless the user is watching a script or a replay.
   * @param {Showing} showing
   */
  newMotionIn({ stances, edited }) {
    const { choice, sidebar } = this;
    if (choice.script || choice.replay || !sidebar.shelf.stances.length) return undefined;
    const found = newMotions(sidebar.shelf.stances, stances, edited);
    if (new Set(found.map(({ motion }) => motion)).size !== 1) return undefined;
    return found.find(({ stance }) => stance === choice.stance) ?? found[0];
  }

  /** Asks again for what is shown, or for what is about to be. */
  reload() {
    return this.wish(this.waiting ?? { choice: () => this.choice, place: "same", isStep: false });
  }

  /**
   * @param {Choice} asked
   * @param {Showing} showing
   * @param {Wish} wish
   */
  present(asked, { recording, script, stances, left_out, versions, dyes }, { place, isStep }) {
    const { player, sidebar, address } = this;
    const { subject } = recording;
    const isFirst = !player.recording;
    const choice = pickFields(
      { ...asked, setup: subject.setup, animation: subject.animation },
      CHOICE_FIELDS,
    );
    if (choice.setup !== this.choice.setup) sidebar.update({ fits: [], clothes: [] });
    this.editor.versions = versions;
    if (isStep) this.status.editError = "";
    player.load(recording);
    if (place === "start") player.restart();
    else if (place !== "same") player.goTo(place);
    sidebar.update({ choice, subject, stances, dyes });
    sidebar.script.show(script);
    this.status.leftOut = left_out.join("\n");
    if (isFirst) sidebar.open(subject.animation ? "animations" : "motions");
    address.selection = choice;
    if (isStep) address.push();
  }

  /**
   * Comes after the picture, since it may have to read every motion table and every clothing table.
   * @param {AbortSignal} signal
   */
  async listFitting(signal) {
    const { setup } = this.choice;
    if (!setup?.startsWith("0x02")) return;
    try {
      this.sidebar.update({ fits: (await server.tables(setup, signal)).map((fit) => fit.id) });
      this.sidebar.update({ clothes: await server.clothes(setup, signal) });
    } catch (error) {
      if (!signal.aborted) this.showError(error);
    }
  }

  /** The lists come by themselves, since the watch must not wait on a program that has stalled. */
  async listRecords() {
    const { sidebar, revision } = this;
    try {
      const records = await server.records();
      if (revision !== this.revision) return;
      const isFirst = !sidebar.shelf.records.objects.length;
      sidebar.update({ records });
      if (isFirst) sidebar.open(sidebar.tab);
      const hooks = await server.hooks();
      if (revision !== this.revision) return;
      sidebar.update({ hooks });
      if (sidebar.searchBox.value) sidebar.showMatches();
    } catch (error) {
      if (revision === this.revision) this.showError(error);
    }
  }

  /** @param {unknown} error */
  showError(error) {
    this.status.showingError = messageOf(error);
    this.showStatus();
  }

  async watch() {
    for (;;) {
      try {
        await this.poll();
        this.status.silence = null;
      } catch (error) {
        this.status.noteSilence(error);
        this.revision = null;
      }
      this.showStatus();
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
  }

  async poll() {
    const answer = await server.status();
    this.isReading = !answer;
    if (!answer) return;
    setText("source", answer.source);
    this.editor.showUndoable(answer.undoable);
    Object.assign(this.status, { overlay: answer.overlay, fileError: answer.error ?? "" });
    if (answer.revision === this.revision) return;
    this.revision = answer.revision;
    this.reload();
    this.listRecords();
  }

  showStatus() {
    this.status.isBehind = this.isReading || this.shownRevision !== this.revision;
    this.status.show();
  }
}

new Workbench(/** @type {PageData} */ (pageData())).watch();
