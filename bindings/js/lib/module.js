// Loading the WebAssembly module.

import init, { slateAddress, takeText } from "./generated/acanim.js";
import { platform } from "./platform.js";
import { attach } from "./slate.js";

/** @type {Promise<void> | undefined} */
let loading;

/** Loads it once. After a failure, the next call tries again. */
export function loadModule() {
  loading ??= load().catch((cause) => {
    loading = undefined;
    throw new Error(`acanim's WebAssembly module can't be loaded: ${cause.message}`, { cause });
  });
  return loading;
}

async function load() {
  // Bundlers recognise this form, and copy the file.
  const url = new URL("./generated/acanim_bg.wasm", import.meta.url);
  const { memory } = await init({ module_or_path: await platform.readModule(url) });
  attach(memory, slateAddress());
}

/**
 * Throws the module's message if a call has returned false.
 * @param {boolean} succeeded
 */
export function orThrow(succeeded) {
  if (!succeeded) throw new Error(takeText());
}
