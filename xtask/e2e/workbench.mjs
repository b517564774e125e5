// What the tests of the live page do again and again.

import { printed } from "./server.mjs";

export const SLASH = "#stance=SwordCombat&motion=SlashHigh&t=1.3";

/** The slash's file, with its Attack hook moved from frame 15. */
export function attackingOn(frame, text = printed("show", "0300002D")) {
  const slash = JSON.parse(text);
  [slash.frames[frame].hooks, slash.frames[15].hooks] = [slash.frames[15].hooks, []];
  return JSON.stringify(slash);
}

export async function pick(page, search) {
  await page.fill("#search", search);
  await page.keyboard.press("Enter");
}

export async function playScript(page, script) {
  await page.fill("#script", script);
  await page.keyboard.press("Control+Enter");
}

/** A record's file, with one text in place of another. */
export const edited = (id, from, to) => String(printed("show", id)).replace(from, to);
