// The message that floats over the page when something could not be done.
import { find, textOf } from "./dom.js";

const notice = find("#notice", HTMLElement);
const setText = textOf("#notice p");

find("button", HTMLElement, notice).addEventListener("click", () => notify(""));

/** @param {string} message empty to take the last one away */
export function notify(message) {
  notice.hidden = !message;
  setText(message);
}

/** @param {unknown} error */
export function describe(error) {
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
}
