// The search, its tabs, and the boxes for the table, the item, the clothing and the script.

/** @import { Actions, Shelf } from "./rows.js" */
import { storage } from "../player/address.js";
import { byId, onClick, setText, typedById } from "../player/dom.js";
import { bindKey } from "../player/keys.js";
import { List } from "./list.js";
import { Search } from "./rows.js";
import { ScriptBox } from "./script-box.js";
import { Wardrobe } from "./wardrobe.js";

const TABS = /** @type {const} */ (["motions", "objects", "tables", "animations"]);
/** The id that stands for no table, or an empty hand. */
const NONE = "0";
const SEARCH_KEY = "acanim-search";

export class Sidebar {
  list = new List();
  searchBox = typedById("search", HTMLInputElement);
  tableList = typedById("table", HTMLSelectElement);
  holdBox = typedById("hold", HTMLInputElement);
  /** @type {(typeof TABS)[number]} */
  tab = "motions";
  /** @type {Shelf} */
  shelf = {
    records: { objects: [], tables: [], animations: [], names: {}, replay: "", edited: [] },
    hooks: {},
    stances: [],
    fits: [],
    clothes: [],
    dyes: [],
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
    this.wardrobe = new Wardrobe(actions.dress);
    this.script = new ScriptBox(actions.playScript);
    bindKey("/", "search", () => {
      this.searchBox.focus();
      this.searchBox.select();
    });
    bindKey("E", "edit the script", () => this.script.box.focus());
  }

  bindSearch() {
    const { searchBox, list } = this;
    searchBox.value = storage()?.getItem(SEARCH_KEY) ?? "";
    searchBox.addEventListener("input", () => {
      storage()?.setItem(SEARCH_KEY, searchBox.value);
      this.showMatches();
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
  }

  /** A search that finds nothing here goes to the first tab where it does. */
  showMatches() {
    const { listings } = this;
    if (!listings[this.tab].count) this.tab = TABS.find((tab) => listings[tab].count) ?? this.tab;
    this.showList(listings);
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
    this.wardrobe.show(this.shelf, this.shelf.subject?.clothing);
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
    const { subject, fits, records, choice } = this.shelf;
    const table = subject?.table ?? NONE;
    /** @param {string} id */
    const label = (id) => (id === NONE ? "none" : `${id} ${records.names[id] ?? ""}`);
    this.tableList.replaceChildren(
      ...[...new Set([...fits, table, NONE])].map((id) => new Option(label(id), id)),
    );
    this.tableList.value = table;
    this.tableList.disabled = Boolean(subject?.replay);
    this.holdBox.disabled = !subject?.has_hand;
    this.holdBox.placeholder = subject?.has_hand ? "an object's id" : "it has no hand";
    const asked = choice.hold === NONE ? undefined : choice.hold;
    if (document.activeElement !== this.holdBox) this.holdBox.value = subject?.item ?? asked ?? "";
  }
}
