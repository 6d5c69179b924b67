/**
 * Wraps `work` so that it runs only when an argument is not the very one it was the last time.
 * The page's state is never changed in place, so this is how it redoes only what has changed.
 * @template {unknown[]} A
 * @template R
 * @param {(...inputs: A) => R} work
 * @param {(outdated: R) => void} [dispose]
 * @returns {(...inputs: A) => R}
 */
export function memo(work, dispose) {
  /** @type {{inputs: A, result: R} | undefined} */
  let last;
  return (...inputs) => {
    if (!last || last.inputs.some((input, i) => input !== inputs[i])) {
      const result = work(...inputs);
      if (last) dispose?.(last.result);
      last = { inputs, result };
    }
    return last.result;
  };
}
