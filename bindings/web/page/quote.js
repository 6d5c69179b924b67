// Any text as a literal of each language. Characters that a terminal or an editor would act on, or
// not show, become escapes.

const hidden = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/**
 * @param {string} text
 * @param {8 | 10} base of the three digits for each of its bytes
 */
function byteEscapes(text, base) {
  const bytes = [...new TextEncoder().encode(text)];
  return bytes.map((byte) => `\\${byte.toString(base).padStart(3, "0")}`).join("");
}

/**
 * For any POSIX shell. A newline stays as it is, since `$(...)` would drop it.
 * @param {string} text
 */
export function shellWord(text) {
  if (/^[\w.,/+-]+$/.test(text)) return text;
  const inner = text
    .replaceAll("'", "'\\''")
    .replace(hidden, (found) =>
      found === "\n" ? found : `'"$(printf '${byteEscapes(found, 8)}')"'`,
    );
  return `'${inner}'`;
}

/** @param {string} text */
export function luaString(text) {
  return `"${text.replace(/["\\]/g, "\\$&").replace(hidden, (found) => byteEscapes(found, 10))}"`;
}

/** @param {string} text */
export function pythonString(text) {
  /** @param {string} found */
  const escape = (found) => `\\U${found.codePointAt(0)?.toString(16).padStart(8, "0")}`;
  return `"${text.replace(/["\\]/g, "\\$&").replace(hidden, escape)}"`;
}

/**
 * Question marks are escaped because two of them begin a trigraph.
 * @param {string} text
 */
export function cString(text) {
  return `"${text.replace(/["\\?]/g, "\\$&").replace(hidden, (found) => byteEscapes(found, 8))}"`;
}
