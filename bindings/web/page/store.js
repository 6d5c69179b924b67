// Holds the state, tells the page when it changes, and remembers the way back.
/** @import { State } from "./state.js" */

const mostUndos = 200;

export class Store {
  #render;
  #complain;
  #settled;
  /** @type {State[]} */
  #history = [];

  /**
   * @param {State} state
   * @param {(state: State, settled: boolean) => void} render
   * @param {(error: unknown) => void} complain
   */
  constructor(state, render, complain) {
    this.state = this.#settled = state;
    this.#render = render;
    this.#complain = complain;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /**
   * Shows a state in the middle of a drag.
   * @param {State} state
   */
  preview(state) {
    if (state !== this.state) this.#show(state, false);
  }

  /**
   * Settles on a state, as one step to undo.
   * @param {State} [state]
   */
  commit(state = this.state) {
    const [history, before] = [this.#history, this.#settled];
    if (state.picture !== before.picture) this.#history = [];
    else if (state !== before) this.#history = [...history, before].slice(-mostUndos);
    if (this.#show(state, true)) this.#settled = state;
    else this.#history = history;
  }

  /** Drops what has been previewed. */
  cancel() {
    this.#show(this.#settled, true);
  }

  undo() {
    this.#settled = this.#history.pop() ?? this.#settled;
    this.cancel();
  }

  /**
   * A state that the engine refuses, for want of memory say, leaves the one before it in place.
   * @param {State} state
   * @param {boolean} settled
   */
  #show(state, settled) {
    const before = this.state;
    try {
      this.#render((this.state = state), settled);
      return true;
    } catch (error) {
      this.#complain(error);
      this.#render((this.state = before), settled);
      return false;
    }
  }
}
