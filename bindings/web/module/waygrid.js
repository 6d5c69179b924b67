// The module's entry. waygrid.d.ts describes all that it offers.
import { start } from "./start.js";

export { Cell } from "./grid.js";

/** @type {typeof import("./waygrid.js").load} */
export async function load(wasm) {
  return start(new Uint8Array(wasm ?? (await read(new URL("waygrid.wasm", import.meta.url)))));
}

/** @param {URL} url */
async function read(url) {
  if (url.protocol === "file:") return (await import("node:fs/promises")).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return response.arrayBuffer();
}
