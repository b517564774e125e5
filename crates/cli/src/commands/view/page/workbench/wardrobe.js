// The choice of what the object wears: a clothing table, one of its dyes, and a shade.

/** @import { Dye } from "../player/types.js" */
/** @import { Shelf } from "./rows.js" */
import { byId, make, typedById } from "../player/dom.js";

const NOTHING_WORN = "0";

export class Wardrobe {
  list = typedById("wear", HTMLSelectElement);
  slider = typedById("shade", HTMLInputElement);
  /** What the list and the swatches were last made from. They stay while that does, and so does the focus. */
  madeFrom = { list: "", dyes: "" };

  /** @param {(fields: Record<string, string | undefined>) => void} dress */
  constructor(dress) {
    this.list.addEventListener("change", () => dress({ wear: this.list.value, dye: undefined }));
    this.slider.addEventListener("change", () => dress({ shade: this.slider.value }));
    byId("dyes").addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) dress({ dye: target.value });
    });
  }

  /**
   * @param {Shelf} shelf
   * @param {string | null | undefined} worn
   */
  show({ clothes, dyes, choice, records }, worn) {
    const ids = [...new Set([NOTHING_WORN, ...clothes, worn ?? NOTHING_WORN])];
    const labels = ids.map((id) =>
      id === NOTHING_WORN ? "nothing more" : `${records.names[id] ?? ""} ${id}`,
    );
    if (this.madeFrom.list !== labels.join())
      this.list.replaceChildren(...ids.map((id, index) => new Option(labels[index], id)));
    this.list.value = worn ?? NOTHING_WORN;
    this.list.disabled = ids.length === 1;

    const templates = dyes.map((dye) => dye.template).join();
    if (this.madeFrom.dyes !== templates) byId("dyes").replaceChildren(...dyes.map(makeSwatch));
    this.madeFrom = { list: labels.join(), dyes: templates };
    // As in the game, a dye that the table lacks is its first.
    const chosen = dyes.find((dye) => dye.template === Number(choice.dye ?? 0)) ?? dyes[0];
    byId("dyes")
      .querySelectorAll("input")
      .forEach((swatch, index) => {
        swatch.checked = dyes[index] === chosen;
        swatch.style.background = `rgb(${dyes[index].color})`;
      });
    if (!this.slider.matches(":active")) this.slider.value = choice.shade ?? "0";
    byId("dyeing").hidden = !dyes.length;
  }
}

/** @param {Dye} dye */
function makeSwatch({ template }) {
  const label = `Dye ${template}`;
  const fields = { type: "radio", name: "dye", value: template, title: label, ariaLabel: label };
  return Object.assign(make("input", "swatch"), fields);
}
