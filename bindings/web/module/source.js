// Pixels or values, copied into the engine's memory.
/** @import * as api from "./waygrid.js" */
/** @import { Core } from "./core.js" */
/** @import { Options } from "./options.js" */
import { Handle } from "./core.js";
import { Scope } from "./options.js";

/** The `wg_format` of each, and its bytes a pixel. */
const pixelFormats = new Map([
  ["grey", [1, 1]],
  ["grey-alpha", [2, 2]],
  ["rgb", [3, 3]],
  ["bgr", [4, 3]],
  ["rgba", [5, 4]],
  ["bgra", [6, 4]],
  ["rgbx", [7, 4]],
  ["bgrx", [8, 4]],
]);
const doubleFormat = 41;
const mostBytes = 2 ** 30;

/** @implements {api.Source} */
export class Source {
  #options;

  /**
   * @param {Core} core
   * @param {Options} options
   * @param {api.Pixels | api.Rows} from
   */
  constructor(core, options, from) {
    const { format, width, height, bytes } = Array.isArray(from)
      ? packRows(from)
      : packPixels(/** @type {api.Pixels} */ (from));
    if (bytes.length > mostBytes) throw new RangeError("a source may hold at most 1 GiB");
    const address = core.present(core.call.source_create(format, width, height, bytes.length));
    core.bytes(core.call.source_data(address)).set(bytes);
    this.core = core;
    this.handle = new Handle("source", address, core.call.release);
    this.#options = options;
  }

  /** @type {api.Source["colors"]} */
  colors(options = {}) {
    this.#options.use(Scope.grid, options);
    const length = this.core.checked(this.core.call.colors_find(this.handle.address));
    return Array.from({ length }, (_, position) => this.#color(position));
  }

  /** @type {api.Source["colorAt"]} */
  colorAt(point, options = {}) {
    const { core } = this;
    this.#options.use(Scope.grid, options);
    core.checked(core.call.colors_fit(this.handle.address, core.putPoints({ point: [point] })));
    return this.#color(0);
  }

  free() {
    this.handle.free();
  }

  /** @param {number} position */
  #color(position) {
    const [rgb, share, rule] = this.core.doubles(this.core.call.color_at(position), 3);
    return { rgb, share, rule: this.core.text(rule) };
  }
}

/** @param {api.Pixels} pixels */
function packPixels(pixels) {
  if (!ArrayBuffer.isView(pixels?.data) || pixels.data.BYTES_PER_ELEMENT !== 1)
    throw new TypeError("a source is rows of numbers, or {data, width, height} with bytes as data");
  const { data, width, height, format: name = "rgba" } = pixels;
  const [format, size] = pixelFormats.get(name) ?? [];
  if (!format) throw new TypeError(`format must be one of ${[...pixelFormats.keys()].join(", ")}`);
  if (![width, height].every((side) => Number.isInteger(side) && side > 0))
    throw new RangeError("width and height must be whole numbers above 0");
  if (data.length !== width * height * size) {
    const wanted = `${width}x${height} ${name} pixels are ${width * height * size} bytes`;
    throw new RangeError(`${wanted}, but data has ${data.length}`);
  }
  return { format, width, height, bytes: data };
}

/** @param {api.Rows} rows */
function packRows(rows) {
  const width = rows[0]?.length ?? 0;
  const values = new Float64Array(width * rows.length);
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y];
    if (typeof row?.length !== "number") throw new TypeError(`row ${y} is not a list`);
    if (row.length !== width)
      throw new RangeError(`row ${y} has ${row.length} cells, but row 0 has ${width}`);
    for (let x = 0; x < width; x++) {
      if (typeof row[x] !== "number") throw new TypeError(`cell ${x},${y} is not a number`);
      values[y * width + x] = row[x];
    }
  }
  return { format: doubleFormat, width, height: rows.length, bytes: new Uint8Array(values.buffer) };
}
