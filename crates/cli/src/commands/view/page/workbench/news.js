// Finds the motion that an edit of the files has just given a new animation, as an import does.

/** @import { Stance } from "../player/types.js" */

/**
 * @param {Stance[]} before
 * @param {Stance[]} after
 * @param {string[]} edited the overlay's records
 * @returns {{ stance: string, motion: string }[]} those that play one of these, and didn't before
 */
export function newMotions(before, after, edited) {
  return after.flatMap(({ name: stance, motions }) => {
    const earlier = before.find(({ name }) => name === stance)?.motions;
    const found = motions.filter(({ name, animations }) => {
      const played = earlier?.find((motion) => motion.name === name)?.animations;
      return animations.some((id) => edited.includes(id) && !played?.includes(id));
    });
    return found.map(({ name }) => ({ stance, motion: name }));
  });
}
