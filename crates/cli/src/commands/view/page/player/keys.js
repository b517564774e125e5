// The keyboard. Its keys work wherever the focus is, except in a box of text or a dialog.

/** @import { Player } from "./player.js" */
import { byId, make } from "./dom.js";

/** @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("textarea, input:not(#scrubber), dialog, dialog *");

/**
 * AltGr, which some keyboards need for the brackets, counts as Ctrl and Alt.
 * @param {KeyboardEvent} event
 */
export const isShortcut = (event) =>
  (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");

/**
 * Adds a line to the list of keys.
 * @param {string} key
 * @param {string} meaning
 */
export function listKey(key, meaning) {
  byId("keys").append(make("dt", "", make("kbd", "", key)), make("dd", "", meaning));
}

/**
 * Adds a key, and its line in the list of keys.
 * @param {string} key
 * @param {string} meaning
 * @param {() => void} action
 */
export function bindKey(key, meaning, action) {
  listKey(key, meaning);
  addEventListener("keydown", (event) => {
    if (event.key.toUpperCase() !== key || isTyping(event) || isShortcut(event)) return;
    event.preventDefault();
    action();
  });
}

/** @param {Player} player */
export function bindKeys(player) {
  addEventListener("keydown", (event) => {
    const action = actions(player, event.shiftKey)[event.key.toLowerCase()];
    if (!action || isShortcut(event) || isTyping(event)) return;
    event.preventDefault();
    action();
  });
  // A button is pressed by Enter. The release of the space bar would press it too.
  addEventListener(
    "keyup",
    (event) => event.key === " " && !isTyping(event) && event.preventDefault(),
  );
}

/**
 * @param {Player} player
 * @param {boolean} isShifted
 * @returns {Record<string, (() => void) | undefined>}
 */
function actions(player, isShifted) {
  const { stage } = player;
  const stride = isShifted ? player.framerate : 1;
  /** @type {(right: number, up: number) => () => void} */
  const move = (right, up) => () => {
    if (isShifted) stage.pan(-30 * right, 30 * up);
    else stage.camera.orbit(0.15 * right, 0.1 * up);
    player.cameraMoved();
  };
  /** @param {number} factor */
  const zoom = (factor) => () => {
    stage.zoom(factor);
    player.cameraMoved();
  };
  return {
    " ": () => player.toggle(),
    arrowleft: () => player.seek(player.frame - stride),
    arrowright: () => player.seek(player.frame + stride),
    ",": () => player.seekMark(-1),
    ".": () => player.seekMark(1),
    home: () => player.seek(0),
    end: () => player.seek(Infinity),
    t: () => player.timeBox.focus(),
    "[": () => player.changeSpeed(-1),
    "]": () => player.changeSpeed(1),
    a: move(-1, 0),
    d: move(1, 0),
    w: move(0, 1),
    s: move(0, -1),
    "+": zoom(1.18),
    "=": zoom(1.18),
    "-": zoom(1 / 1.18),
    m: () => player.speaker.toggle(),
    f: () => player.toggleFollow(),
    r: () => player.resetCamera(),
    "?": () => byId("help").togglePopover(),
  };
}
