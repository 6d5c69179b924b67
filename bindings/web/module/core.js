// Moves numbers and text into and out of the WebAssembly instance. An array that looks into its
// memory is good only until the next call, which may grow the memory.

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Core {
  #memory;
  /** @type {Map<number, string>} */
  #words = new Map();
  #scratch = 0;
  #scratchSize = 0;

  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    /** The functions of glue.c. */
    this.call = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
  }

  /**
   * Passes a status or a count on, and throws the library's message for an error.
   * @param {number} status
   */
  checked(status) {
    if (status < 0) throw new Error(this.text(this.call.last_error()));
    return status;
  }

  /**
   * The same for an address.
   * @param {number} address
   */
  present(address) {
    return this.checked(address || -1);
  }

  /**
   * @param {number} address
   * @param {number} [count]
   */
  bytes(address, count) {
    return new Uint8Array(this.#memory.buffer, address, count);
  }

  /**
   * @param {number} address
   * @param {number} count
   */
  doubles(address, count) {
    return new Float64Array(this.#memory.buffer, address, count);
  }

  /** @param {number} address */
  text(address) {
    const bytes = this.bytes(address);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /**
   * Text that never changes, such as the name of a status.
   * @param {number} address
   */
  word(address) {
    const word = this.#words.get(address) ?? this.text(address);
    this.#words.set(address, word);
    return word;
  }

  /**
   * The address of room for one argument. Each use takes it from the one before.
   * @param {number} size
   */
  scratch(size) {
    if (size > this.#scratchSize) {
      const larger = this.present(this.call.allocate(size));
      this.call.release(this.#scratch);
      this.#scratch = larger;
      this.#scratchSize = size;
    }
    return this.#scratch;
  }

  /** @param {readonly number[]} numbers */
  putNumbers(numbers) {
    const address = this.scratch(numbers.length * 8);
    this.doubles(address, numbers.length).set(numbers);
    return address;
  }

  /** @param {string} text */
  putText(text) {
    if (text.includes("\0")) throw new TypeError(`${JSON.stringify(text)} holds a NUL character`);
    const room = text.length * 3 + 1;
    const address = this.scratch(room);
    encoder.encodeInto(`${text}\0`, this.bytes(address, room));
    return address;
  }

  /** @param {Record<string, readonly unknown[]>} lists points, under their names for messages */
  putPoints(lists) {
    const numbers = [];
    for (const name in lists) {
      for (const point of lists[name]) {
        if (!isNumbers(point) || point.length !== 2) throw new TypeError(`${name} must be [x, y]`);
        numbers.push(point[0], point[1]);
      }
    }
    return this.putNumbers(numbers);
  }
}

/**
 * @param {unknown} value
 * @returns {value is number[]}
 */
export function isNumbers(value) {
  return Array.isArray(value) && value.every((item) => typeof item === "number");
}

/** @type {FinalizationRegistry<() => void>} */
const collector = new FinalizationRegistry((destroy) => destroy());

/** An object in the instance's memory, destroyed once: by `free` or by the garbage collector. */
export class Handle {
  #address;
  #destroy;
  #kind;

  /**
   * @param {string} kind for messages
   * @param {number} address
   * @param {(address: number) => void} destroy
   */
  constructor(kind, address, destroy) {
    this.#kind = kind;
    this.#address = address;
    this.#destroy = destroy.bind(null, address);
    collector.register(this, this.#destroy, this);
  }

  get alive() {
    return this.#address !== 0;
  }

  get address() {
    if (!this.alive) throw new Error(`this ${this.#kind} has been freed`);
    return this.#address;
  }

  free() {
    if (!this.alive) return;
    collector.unregister(this);
    this.#destroy();
    this.#address = 0;
  }
}
