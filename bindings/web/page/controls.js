// The sliders, switches and number fields. Each is named after the setting that it controls.
/** @import { Settings, State } from "./state.js" */
/** @import { Store } from "./store.js" */
import { find, inputs, instantiate } from "./dom.js";
import { areaOf, clamp, defaults, endsOf, withEnd, withRect, withSettings } from "./state.js";

/** A slider goes as far as `reach`; a greater value, or one between its stops, can be typed. */
const sliders = {
  step: { label: "Step", reach: 16, whole: true, help: "Pixels a side for one cell" },
  despeckle: {
    label: "Despeckle",
    reach: 400,
    whole: true,
    help: "Opens wall blobs of at most this many cells, such as text",
  },
  min_wall: {
    label: "Min wall",
    reach: 20,
    whole: false,
    help: "Opens walls that are thinner than this",
  },
  close_gaps: { label: "Close gaps", reach: 20, whole: false, help: "Closes gaps up to this wide" },
  clearance: {
    label: "Clearance",
    reach: 30,
    whole: false,
    help: "The room that the route must keep from walls",
  },
  keep_away: {
    label: "Keep away",
    reach: 40,
    whole: false,
    help: "The room that the route prefers; it still passes every door",
  },
  snap: {
    label: "Snap",
    reach: 50,
    whole: false,
    help: "How far an end on a wall may move to an open cell",
  },
};
const mostTyped = 65535;

for (const [name, { label, reach, whole, help }] of Object.entries(sliders)) {
  const row = instantiate("#slider");
  const [slider, field] = inputs("input", row);
  const shared = { name, ariaLabel: label, min: defaults[/** @type {keyof sliders} */ (name)] };
  Object.assign(slider, shared, { max: reach });
  Object.assign(field, shared, { max: mostTyped, step: whole ? 1 : "any" });
  row.title = help;
  find("span", HTMLElement, row).textContent = label;
  find(`[data-slider=${name}]`, HTMLElement).replaceWith(row);
}

const settingInputs = inputs("aside input[name]");
const showInputs = inputs("[data-show]");
const endFields = inputs("#end-fields input");
const rectFields = inputs("#rect-fields input");
const undo = find("#undo", HTMLButtonElement);
const unpaint = find("#unpaint", HTMLButtonElement);
const uncrop = find("#uncrop", HTMLButtonElement);

/** @param {Store} store */
export function watchControls(store) {
  for (const input of settingInputs) {
    const changed = () => withSettings(store.state, { [input.name]: valueOf(input) });
    if (input.type === "range") input.addEventListener("input", () => store.preview(changed()));
    input.addEventListener("change", () => store.commit(changed()));
  }
  for (const input of showInputs) {
    input.addEventListener("change", () => {
      const show = { ...store.state.show, [input.dataset.show ?? ""]: input.checked };
      store.commit({ ...store.state, show });
    });
  }

  /** @type {(fields: HTMLInputElement[], change: (first: State["from"], second: State["to"]) => State) => void} */
  const watchPairs = (fields, change) => {
    for (const field of fields) {
      field.addEventListener("change", () => {
        const [x1, y1, x2, y2] = fields.map(({ valueAsNumber }) => valueAsNumber || 0);
        store.commit(change([x1, y1], [x2, y2]));
      });
    }
  };
  watchPairs(endFields, (from, to) => withEnd(withEnd(store.state, "from", from), "to", to));
  watchPairs(rectFields, (corner, opposite) => withRect(store.state, corner, opposite));

  undo.addEventListener("click", () => store.undo());
  /** @type {(button: HTMLElement, changes: Partial<Settings>) => void} */
  const watchReset = (button, changes) =>
    button.addEventListener("click", () => {
      store.commit(withSettings(store.state, changes));
      undo.focus(); // since the button has gone
    });
  watchReset(unpaint, { open: [], block: [] });
  watchReset(uncrop, { rect: null });

  const brush = find("#brush", HTMLInputElement);
  brush.addEventListener("input", () => showSlider(brush, brush.valueAsNumber));
  showSlider(brush, brush.valueAsNumber);
}

/** @param {Settings} settings */
export function showSettings(settings) {
  for (const input of settingInputs) {
    const value = settings[/** @type {keyof Settings} */ (input.name)];
    if (input.type === "checkbox") input.checked = value === true;
    else if (input.type === "radio") input.checked = input.value === value;
    else if (input.type === "range") showSlider(input, Number(value));
    else input.value = String(value);
  }
  unpaint.hidden = settings.open.length + settings.block.length === 0;
  uncrop.hidden = settings.rect === null;
}

/**
 * Brings up to date what a drag leaves behind until it ends.
 * @param {State} state
 * @param {boolean} canUndo
 */
export function showSettled(state, canUndo) {
  showSettings(state.settings);
  for (const input of showInputs)
    input.checked = state.show[/** @type {keyof State["show"]} */ (input.dataset.show)];
  const { from, to } = endsOf(state);
  [...from, ...to].forEach((value, i) => (endFields[i].valueAsNumber = value));
  areaOf(state).forEach((value, i) => (rectFields[i].valueAsNumber = value));
  find("#from", HTMLElement).ariaLabel = `Start at ${from.join(", ")}`;
  find("#to", HTMLElement).ariaLabel = `Goal at ${to.join(", ")}`;
  undo.disabled = !canUndo;
}

/**
 * @param {HTMLInputElement} slider
 * @param {number} value
 */
export function showSlider(slider, value) {
  slider.valueAsNumber = value;
  const least = Number(slider.min);
  slider.style.setProperty(
    "--share",
    String((slider.valueAsNumber - least) / (Number(slider.max) - least)),
  );
}

/**
 * A typed number is brought within what its option allows.
 * @param {HTMLInputElement} input
 */
function valueOf(input) {
  if (input.type === "checkbox") return input.checked;
  if (input.type === "radio") return input.value;
  const number = clamp(input.valueAsNumber || 0, Number(input.min), Number(input.max));
  return input.step === "any" ? Math.round(number * 1000) / 1000 : Math.round(number);
}
