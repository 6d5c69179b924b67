// Hands an object of options to the library's table, which knows their names and checks them.
/** @import { Core } from "./core.js" */
import { isNumbers } from "./core.js";

/** As `wg_scope` and `wg_option_kind` number them. */
export const Scope = { grid: 1, view: 2, route: 4, field: 8 };
const Kind = { flag: 0, terrain: 5 };

/** @typedef {{name: string, address: number, kind: number, scopes: number, repeats: boolean}} Option */

export class Options {
  #core;
  /** @type {Map<string, Option>} */
  #known = new Map();

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
  }

  /**
   * Makes these the options of the next call. One that is undefined or null is left out.
   * @param {number} scopes
   * @param {...object} layers of which the later ones win
   */
  use(scopes, ...layers) {
    this.#core.present(this.#core.call.options_reset());
    for (const given of layers) {
      if (typeof given !== "object" || given === null || Array.isArray(given))
        throw new TypeError("options must be an object");
      for (const [name, value] of Object.entries(given)) {
        const option = this.#find(name, scopes);
        if (value !== undefined && value !== null) this.#set(option, value);
      }
    }
  }

  /**
   * A copy of those among options already used that belong to `scope`.
   * @param {number} scope
   * @param {object} given
   */
  pick(scope, given) {
    const picked = Object.entries(given).filter(([name]) => this.#find(name, ~0).scopes & scope);
    return structuredClone(Object.fromEntries(picked));
  }

  /**
   * @param {string} name
   * @param {number} scopes
   */
  #find(name, scopes) {
    const known = this.#known.get(name);
    if (known && known.scopes & scopes) return known;
    const core = this.#core;
    const answer = core.present(core.call.option_find(core.putText(name), scopes));
    const [address, kind, itsScopes, repeats] = core.doubles(answer, 4);
    const option = { name, address, kind, scopes: itsScopes, repeats: repeats !== 0 };
    this.#known.set(name, option);
    return option;
  }

  /**
   * @param {Option} option
   * @param {unknown} value
   */
  #set(option, value) {
    const core = this.#core;
    const list = Array.isArray(value) ? value : null;
    if (typeof value === "string") {
      core.checked(core.call.option_set_text(option.address, core.putText(value)));
    } else if (
      typeof value === "number" ||
      (typeof value === "boolean" && option.kind === Kind.flag)
    ) {
      this.#set(option, [Number(value)]);
    } else if (isNumbers(list) && (list.length > 0 || !option.repeats)) {
      core.checked(
        core.call.option_set_numbers(option.address, core.putNumbers(list), list.length),
      );
    } else if (option.kind === Kind.terrain && list?.length === 2 && typeof list[1] === "number") {
      this.#set(option, `${list[0]}=${list[1]}`);
    } else if (list && option.repeats) {
      for (const item of list) this.#set(option, item);
    } else {
      throw new TypeError(
        `${option.name} cannot be ${list ? "this list" : `of type ${typeof value}`}`,
      );
    }
  }
}
