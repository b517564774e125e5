// Hooks: the side effects of animations and scripts.

/** By their numbers in a file. */
export const HOOKS = /** @type {const} */ ([
  "NoOp",
  "Sound",
  "SoundTable",
  "Attack",
  "AnimationDone",
  "ReplaceObject",
  "Ethereal",
  "TransparentPart",
  "Luminous",
  "LuminousPart",
  "Diffuse",
  "DiffusePart",
  "Scale",
  "CreateParticle",
  "DestroyParticle",
  "StopParticle",
  "NoDraw",
  "DefaultScript",
  "DefaultScriptPart",
  "CallPes",
  "Transparent",
  "SoundTweaked",
  "SetOmega",
  "TextureVelocity",
  "TextureVelocityPart",
  "SetLight",
  "CreateBlockingParticle",
]);

/** @typedef {typeof HOOKS[number]} HookName */

/**
 * A hook's own fields, such as an Attack's `radius` or a ReplaceObject's `partId`. They are those of the
 * hook in a record's JSON, in camel case, and with ids as numbers.
 * @typedef {Record<string, number | number[]>} HookFields
 */

/**
 * @param {Record<string, string | number | number[]>} stored
 * @returns {HookFields}
 */
export function fieldsOf(stored) {
  const fields = Object.entries(stored).filter(([key]) => key !== "name");
  return Object.fromEntries(
    fields.map(([key, value]) => [
      key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
      typeof value === "string" ? Number(value) : value,
    ]),
  );
}
