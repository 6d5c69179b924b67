// The mark that shows where the keyboard points and how large the brush is.
/** @import { Point } from "../module/waygrid.js" */
/** @import { Tools } from "./tools.js" */
/** @import { Viewport } from "./viewport.js" */
import { find } from "./dom.js";
import { mark } from "./marks.js";

export class Cursor {
  /** @type {Point | null} */
  pixel = null;
  #element = find("#cursor", HTMLElement);
  #place = mark("#cursor");
  #viewport;
  #tools;

  /**
   * @param {Viewport} viewport
   * @param {Tools} tools
   */
  constructor(viewport, tools) {
    this.#viewport = viewport;
    this.#tools = tools;
  }

  /** @param {Point | null} pixel null hides it */
  show(pixel) {
    if (!pixel && !this.pixel) return;
    this.pixel = pixel;
    this.#element.hidden = !pixel;
    if (!pixel) return;
    const { placement } = this.#viewport;
    const across = this.#tools.paints ? 2 * this.#tools.radius * placement.scale : 18;
    this.#element.style.setProperty("--size", `${across}px`);
    this.#place(placement, pixel);
  }
}
