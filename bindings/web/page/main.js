// Starts the engine, opens the sample and wires the parts of the page together.
/** @import { Picture } from "./picture.js" */
/** @import { State } from "./state.js" */
import wasm from "../../../build/web/waygrid.wasm";
import minimap from "../../../examples/minimap.png";
import { start } from "../module/start.js";
import { CodePanel } from "./code.js";
import { ColorPanel } from "./colors.js";
import { showSettings, showSettled, watchControls } from "./controls.js";
import { Cursor } from "./cursor.js";
import { find, textOf } from "./dom.js";
import { watchKeys } from "./keyboard.js";
import { memo } from "./memo.js";
import { describe, notify } from "./notice.js";
import { watchForPictures } from "./opening.js";
import { readPicture } from "./picture.js";
import { withGoodEnds } from "./placement.js";
import { watchPointers } from "./pointer.js";
import { Scene } from "./scene.js";
import { drawStage, placeHandles, placeStage } from "./stage.js";
import { areaOf, defaults } from "./state.js";
import { Store } from "./store.js";
import { watchTheme } from "./theme.js";
import { Tools } from "./tools.js";
import { Viewport } from "./viewport.js";

/** A larger picture opens with a step, so that the page answers at once. */
const mostCellsAtFirst = 2 ** 22;

/** @returns {Promise<State>} what `make demo` draws */
async function sample() {
  return {
    picture: await readPicture(new Blob([minimap], { type: "image/png" }), "minimap.png", false),
    settings: {
      ...defaults,
      rules: [{ role: "floor", text: "d8c49a-202020" }],
      despeckle: 40,
      clearance: 3,
      points: "smooth",
    },
    from: [22, 40],
    to: [297, 168],
    placed: true,
    show: { walls: true, field: false, visited: false },
  };
}

/**
 * @param {Picture} picture
 * @param {State["show"]} show
 * @returns {State}
 */
function freshState(picture, show) {
  /** @type {(share: number) => State["from"]} */
  const along = (share) => [Math.floor(picture.width * share), Math.floor(picture.height / 2)];
  const step = Math.ceil(Math.sqrt((picture.width * picture.height) / mostCellsAtFirst));
  const settings = { ...defaults, step, points: /** @type {const} */ ("smooth") };
  return { picture, settings, from: along(0.25), to: along(0.75), placed: false, show };
}

async function main() {
  watchTheme();
  const stage = find("#stage", HTMLElement);
  const scene = new Scene(await start(wasm));
  const store = new Store(await sample(), render, (error) =>
    notify(`That cannot be done: ${describe(error)}.`),
  );
  const tools = new Tools(store, scene);
  const viewport = new Viewport(stage, () => {
    placeStage(store.state, viewport.placement);
    placeHandles(viewport.placement);
    cursor.show(cursor.pixel);
  });
  const cursor = new Cursor(viewport, tools);
  const colors = new ColorPanel(store, tools);
  const code = new CodePanel(store);

  const setName = textOf("#file-name");
  const setSize = textOf("#file-size");
  const introduce = memo((/** @type {Picture} */ picture) => {
    setName(picture.name);
    setSize(`${picture.width} × ${picture.height}`);
    viewport.reset(picture);
  });
  const frame = memo((/** @type {State["settings"]["rect"]} */ rect) =>
    viewport.fit(rect ?? areaOf(store.state)),
  );
  const followSettings = memo(showSettings);

  /**
   * @param {State} state
   * @param {boolean} settled
   */
  function render(state, settled) {
    drawStage(scene, state, settled);
    introduce(state.picture);
    placeStage(state, viewport.placement);
    colors.showRules(state.settings.rules);
    followSettings(state.settings);
    if (!settled) return;
    frame(state.settings.rect);
    placeHandles(viewport.placement);
    colors.showSwatches(scene.colors(state));
    showSettled(state, store.canUndo);
    code.show();
  }

  store.commit();
  watchControls(store);
  watchPointers(stage, { store, tools, viewport, cursor });
  watchKeys(stage, { store, tools, viewport, cursor });
  watchForPictures((picture) => {
    store.commit(withGoodEnds(scene, freshState(picture, store.state.show)));
    tools.choose("floor");
  });
  find("#zoom-in", HTMLElement).addEventListener("click", () => viewport.zoom(1.5));
  find("#zoom-out", HTMLElement).addEventListener("click", () => viewport.zoom(1 / 1.5));
  find("#fit", HTMLElement).addEventListener("click", () => viewport.fit(areaOf(store.state)));
}

main().catch((error) => notify(`The playground cannot start in this browser: ${describe(error)}.`));
