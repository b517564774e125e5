// The search, its tabs, and the boxes for the table, the item and the script.

/** @import { Actions, Shelf } from "./rows.js" */
import { byId, onClick, setText, typedById } from "../player/dom.js";
import { isTyping } from "../player/keys.js";
import { List } from "./list.js";
import { Search } from "./rows.js";

const TABS = /** @type {const} */ (["motions", "objects", "tables", "animations"]);
/** The id that stands for no table, or an empty hand. */
const NONE = "0";

export class Sidebar {
  list = new List();
  searchBox = typedById("search", HTMLInputElement);
  tableList = typedById("table", HTMLSelectElement);
  holdBox = typedById("hold", HTMLInputElement);
  scriptBox = typedById("script", HTMLTextAreaElement);
  /** @type {(typeof TABS)[number]} */
  tab = "motions";
  /** @type {Shelf} */
  shelf = {
    records: { objects: [], tables: [], animations: [], names: {}, edited: [] },
    stances: [],
    fits: [],
    choice: {},
    subject: undefined,
    folds: new Map(),
  };

  /** @param {Omit<Actions, "fold">} actions */
  constructor(actions) {
    /** @type {Actions} */
    this.actions = {
      ...actions,
      fold: (stance, isUnfolded) =>
        this.update({ folds: this.shelf.folds.set(stance, isUnfolded) }),
    };
    for (const tab of TABS) onClick(`tab-${tab}`, () => this.open(tab));
    this.bindSearch();
    this.tableList.addEventListener("change", () => actions.useTable(this.tableList.value));
    this.holdBox.addEventListener("change", () =>
      actions.hold(this.idOf(this.holdBox.value.trim()) || NONE),
    );
    const form = typedById("script-form", HTMLFormElement);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      actions.playScript(this.scriptBox.value);
    });
    this.scriptBox.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    });
  }

  bindSearch() {
    const { searchBox, list } = this;
    searchBox.addEventListener("input", () => {
      const { listings } = this;
      // A search that finds nothing here goes to the first tab where it does.
      if (!listings[this.tab].count) this.tab = TABS.find((tab) => listings[tab].count) ?? this.tab;
      this.showList(listings);
      list.scrollTo(0);
    });
    searchBox.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      // The first motion that is found is under its stance.
      const first = this.tab === "motions" && searchBox.value.trim() ? 1 : 0;
      list.scrollTo(0);
      list.focus(first);
      if (event.key === "Enter") list.buttonOf(first)?.click();
    });
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || isTyping(event)) return;
      event.preventDefault();
      searchBox.focus();
      searchBox.select();
    });
  }

  /** @param {string} text an object's id, or its name */
  idOf(text) {
    const { objects, names } = this.shelf.records;
    return objects.find((id) => names[id]?.toLowerCase() === text.toLowerCase()) ?? text;
  }

  get listings() {
    const search = new Search(this.searchBox.value, this.shelf, this.actions);
    return {
      motions: search.motions(),
      objects: search.objects(),
      tables: search.tables(),
      animations: search.animations(),
    };
  }

  /** @param {(typeof TABS)[number]} tab */
  open(tab) {
    const { listings } = this;
    this.tab = tab;
    this.showList(listings);
    this.list.scrollTo(listings[tab].current);
  }

  /** @param {Partial<Shelf>} news */
  update(news) {
    Object.assign(this.shelf, news);
    this.showList(this.listings);
    this.showOutfit();
  }

  /** @param {Sidebar["listings"]} listings */
  showList(listings) {
    for (const tab of TABS) {
      byId(`tab-${tab}`).ariaSelected = String(tab === this.tab);
      setText(`count-${tab}`, listings[tab].count.toLocaleString("en"));
    }
    const { rows } = listings[this.tab];
    this.list.show(
      rows.length || !this.searchBox.value ? rows : [{ label: "Nothing here matches." }],
    );
  }

  showOutfit() {
    const { subject, fits, records } = this.shelf;
    const table = subject?.table ?? NONE;
    /** @param {string} id */
    const label = (id) => (id === NONE ? "none" : `${id} ${records.names[id] ?? ""}`);
    this.tableList.replaceChildren(
      ...[...new Set([...fits, table, NONE])].map((id) => new Option(label(id), id)),
    );
    this.tableList.value = table;
    this.holdBox.disabled = !subject?.has_hand;
    this.holdBox.placeholder = subject?.has_hand ? "an object's id" : "it has no hand";
    if (document.activeElement !== this.holdBox) this.holdBox.value = subject?.item ?? "";
  }

  /**
   * @param {string} script
   * @param {boolean} keepsEdits whether what the user has typed and not yet played is to stay
   */
  showScript(script, keepsEdits) {
    const { scriptBox } = this;
    const isEdited = scriptBox.value !== scriptBox.defaultValue;
    if (keepsEdits && isEdited) return;
    scriptBox.defaultValue = script;
    if (scriptBox.value !== script) scriptBox.value = script;
    this.showScriptError("");
  }

  /** @param {string} message */
  showScriptError(message) {
    setText("script-error", message);
    byId("script-error").hidden = !message;
  }
}
