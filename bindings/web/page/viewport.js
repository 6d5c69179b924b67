// Zoom and pan: where the picture lies on the stage.
/** @import { Point, Rect } from "../module/waygrid.js" */
import { clamp } from "./state.js";

/**
 * @typedef {object} Placement
 * @property {number} left of the picture, on the stage
 * @property {number} top
 * @property {number} scale the stage's pixels for one of the picture's
 * @property {number} width of the stage
 * @property {number} height
 * @property {number} density the screen's pixels for one of the stage's
 */

const mostScale = 64;

export class Viewport {
  /** @type {Placement} */
  placement = { left: 0, top: 0, scale: 1, width: 1, height: 1, density: 1 };
  #stage;
  #changed;
  #size = { width: 1, height: 1 };
  /** @type {Rect | null} What is kept fitted to the stage, until the user zooms or pans. */
  #fitted = null;

  /**
   * @param {HTMLElement} stage
   * @param {() => void} changed
   */
  constructor(stage, changed) {
    this.#stage = stage;
    this.#changed = changed;
    new ResizeObserver(() => (this.#fitted ? this.fit(this.#fitted) : this.pan(0, 0))).observe(
      stage,
    );
  }

  /** @param {{width: number, height: number}} size of a new picture */
  reset({ width, height }) {
    this.#size = { width, height };
    this.fit([0, 0, width - 1, height - 1]);
  }

  /** @param {Rect} area */
  fit(area) {
    const [left, top, right, bottom] = area;
    const { clientWidth, clientHeight } = this.#stage;
    const border = Math.min(clientWidth, clientHeight) * 0.06;
    const across = (clientWidth - border) / (right + 1 - left);
    const scale = clamp(
      Math.min(across, (clientHeight - border) / (bottom + 1 - top)),
      1e-3,
      mostScale,
    );
    this.#fitted = area;
    this.#place(
      (clientWidth - (left + right + 1) * scale) / 2,
      (clientHeight - (top + bottom + 1) * scale) / 2,
      scale,
    );
  }

  /**
   * @param {number} factor
   * @param {Point} [about] the place on the stage that stays still
   */
  zoom(factor, [x, y] = this.centre) {
    const { left, top, scale } = this.placement;
    const { clientWidth, clientHeight } = this.#stage;
    const whole = Math.min(clientWidth / this.#size.width, clientHeight / this.#size.height, 1);
    const growth = clamp(scale * factor, whole / 2, mostScale) / scale;
    this.#fitted = null;
    this.#place(x - (x - left) * growth, y - (y - top) * growth, scale * growth);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { left, top, scale } = this.placement;
    this.#fitted = null;
    this.#place(left + dx, top + dy, scale);
  }

  /**
   * Pans as little as will bring a pixel into view.
   * @param {Point} pixel
   */
  reveal(pixel) {
    const [x, y] = toStage(this.placement, pixel);
    const { clientWidth, clientHeight } = this.#stage;
    const [dx, dy] = [clamp(x, 8, clientWidth - 8) - x, clamp(y, 8, clientHeight - 8) - y];
    if (dx || dy) this.pan(dx, dy);
  }

  /** @returns {Point} */
  get centre() {
    return [this.#stage.clientWidth / 2, this.#stage.clientHeight / 2];
  }

  /**
   * The pixel at a place on the stage.
   * @param {Point} place
   * @returns {Point}
   */
  pixelAt([x, y]) {
    const { left, top, scale } = this.placement;
    return [Math.floor((x - left) / scale), Math.floor((y - top) / scale)];
  }

  /**
   * Some of the picture always stays on the stage.
   * @param {number} left
   * @param {number} top
   * @param {number} scale
   */
  #place(left, top, scale) {
    const kept = 40;
    const { clientWidth: width, clientHeight: height } = this.#stage;
    this.placement = {
      left: clamp(left, kept - this.#size.width * scale, width - kept),
      top: clamp(top, kept - this.#size.height * scale, height - kept),
      scale,
      width,
      height,
      density: devicePixelRatio,
    };
    this.#changed();
  }
}

/**
 * Where a pixel's centre is on the stage.
 * @param {Placement} placement
 * @param {Point} pixel
 * @returns {Point}
 */
export function toStage({ left, top, scale }, [x, y]) {
  return [left + (x + 0.5) * scale, top + (y + 0.5) * scale];
}
