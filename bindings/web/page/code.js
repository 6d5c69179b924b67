// The "Copy as" panel.
/** @import { Picture } from "./picture.js" */
/** @import { Store } from "./store.js" */
import { element, find, inputs, textOf } from "./dom.js";
import { memo } from "./memo.js";
import { notify } from "./notice.js";
import { snippets } from "./snippets.js";
import { endsOf, optionsOf } from "./state.js";

const caveats = {
  png: "",
  other: "This is not a PNG, so the code may read slightly different pixel values.",
  converted: "Pixel values may differ in this format, so the code reads a PNG copy.",
};

// Only for the eye: the text is the same whatever these match.
const tokens =
  /(?<comment>^\/\/.*)|(?<text>"(?:\\.|[^"\\])*"|'[^']*')|(?<word>(?<=\s)--[a-z-]+|^#include|\b(?:local|require|if|not|then|else|end|for|in|do|import|raise|static|const|return|sizeof)\b)/gm;

export class CodePanel {
  #store;
  #code = find("#code", HTMLElement);
  #setCaveat = textOf("#caveat-text");
  #setCopied = textOf("#copy span");
  #timer = 0;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    for (const choice of inputs("[name=language]"))
      choice.addEventListener("change", () => this.show());
    find("#copy", HTMLElement).addEventListener("click", () => this.#copy());
  }

  show() {
    const { state } = this.#store;
    const language = find("[name=language]:checked", HTMLInputElement).value;
    const options = optionsOf(state.settings);
    this.#showText(snippets[language]({ name: state.picture.name, options, ...endsOf(state) }));
    this.#showCaveat(state.picture);
  }

  #showText = memo((/** @type {string} */ text) => {
    const pieces = [];
    let shown = 0;
    for (const { 0: token, index, groups = {} } of text.matchAll(tokens)) {
      const className = Object.keys(groups).find((kind) => groups[kind]);
      pieces.push(text.slice(shown, index), element("span", token, className));
      shown = index + token.length;
    }
    this.#code.replaceChildren(...pieces, text.slice(shown));
    this.#setCopied("Copy");
  });

  #showCaveat = memo((/** @type {Picture} */ { kind, saved, file, name }) => {
    const caveat = caveats[kind] || (saved ? "" : "The code reads a file.");
    this.#setCaveat(caveat);
    const link = find("#save", HTMLAnchorElement);
    URL.revokeObjectURL(link.href);
    Object.assign(link, { hidden: saved, download: name, href: URL.createObjectURL(file) });
  });

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#code.textContent ?? "");
      this.#setCopied("Copied");
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.#setCopied("Copy"), 2000);
    } catch {
      getSelection()?.selectAllChildren(this.#code);
      notify(
        "The browser keeps the clipboard from this page. The code is selected: copy it yourself.",
      );
    }
  }
}
