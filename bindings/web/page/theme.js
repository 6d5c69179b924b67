// The switch between light and dark. Until it is used, the page follows the system.
import { find } from "./dom.js";

export function watchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const button = find("#theme", HTMLElement);
  /** @param {boolean} dark */
  const apply = (dark) => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    button.ariaPressed = String(dark);
  };
  system.addEventListener("change", () => apply(system.matches));
  button.addEventListener("click", () => apply(button.ariaPressed !== "true"));
  button.ariaPressed = String(system.matches);
}
