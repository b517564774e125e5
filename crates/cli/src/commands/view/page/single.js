// Starts the page that `view -o` writes.

/** @import { RecordingData } from "./player/types.js" */
import { Address } from "./player/address.js";
import { byId, pageData } from "./player/dom.js";
import { bindKeys } from "./player/keys.js";
import { Player } from "./player/player.js";

function startSinglePage() {
  const { source, recording } = /** @type {{ source: string, recording: RecordingData }} */ (
    pageData()
  );
  byId("source").textContent = source;
  const player = new Player();
  const address = new Address(player);
  bindKeys(player);
  player.load(recording);
  player.goTo(address.opening());
  addEventListener("hashchange", () => player.goTo(address.read()));
}

startSinglePage();
