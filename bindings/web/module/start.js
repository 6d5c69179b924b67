// Turns the bytes of waygrid.wasm into an engine.
/** @import { Waygrid } from "./waygrid.js" */
import { Core } from "./core.js";
import { Grid } from "./grid.js";
import { Options } from "./options.js";
import { Source } from "./source.js";

/**
 * @param {BufferSource} wasm
 * @returns {Promise<Waygrid>}
 */
export async function start(wasm) {
  const core = new Core((await WebAssembly.instantiate(wasm)).instance);
  const options = new Options(core);
  return {
    version: core.text(core.call.version()),
    source: (from) => new Source(core, options, from),
    grid: (from, given = {}) => new Grid(core, options, from, given),
  };
}
