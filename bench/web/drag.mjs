// usage: node bench/web/drag.mjs FOLDER
// The picture is the sample at six times its size. The goal is dragged along the whole of a long
// route, so that short and long queries count alike.
/** @import { Point } from "../../bindings/web/module/waygrid.js" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { launch, site } from "../../tests/web/chromium.js";

const folder = process.argv[2];
const [picture, queries] = [`${folder}/screen.png`, `${folder}/drag.csv`];
const options = { floor: "d8c49a-202020", despeckle: "1440", clearance: "12" };
const [from, to] = [
  [132, 240],
  [1782, 1008],
];
const moveCount = 400;
const rounds = 7;

/** @type {(program: string, ...words: string[]) => string} */
const outputOf = (program, ...words) => execFileSync(program, words).toString();

/** Runs in the page, while it shows the sample. */
function enlargeSample() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1920, height: 1080 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingEnabled = false;
  pen.drawImage(
    /** @type {HTMLCanvasElement} */ (document.querySelector("#picture")),
    0,
    0,
    1920,
    1200,
  );
  return canvas.toDataURL().split(",")[1];
}

/**
 * Runs in the page, while the mouse holds the goal. Reads what the page shows after each move,
 * and then times the same moves: the query, the drawing commands, and the browser's style and
 * layout. Turning the commands into pixels is left out.
 * @param {{goals: Point[], held: number[]}} drag `held` is where the mouse is
 */
function moveGoal({ goals, held }) {
  const [stage, picture, cost, count] = ["stage", "picture", "cost", "count"].map(
    (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
  );
  const scale = picture.getBoundingClientRect().width / 1920;
  const last = goals[goals.length - 1];
  const moves = goals.map(([x, y]) => {
    const [clientX, clientY] = [held[0] + (x - last[0]) * scale, held[1] + (y - last[1]) * scale];
    return new PointerEvent("pointermove", { pointerId: 1, clientX, clientY });
  });
  const answers = moves.map((move) => {
    stage.dispatchEvent(move);
    return `${cost.textContent} ${count.textContent}`;
  });
  const began = performance.now();
  for (const move of moves) {
    stage.dispatchEvent(move);
    stage.getBoundingClientRect();
  }
  return { answers, microseconds: ((performance.now() - began) * 1000) / moves.length };
}

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
await page.goto(site);
await page.waitForSelector("#readout[data-status]");
writeFileSync(picture, await page.evaluate(enlargeSample), "base64");

const flags = Object.entries({ ...options, points: "cells", from, to }).flatMap(([name, value]) => [
  `--${name}`,
  String(value),
]);
/** @type {Point[]} */
const cells = JSON.parse(outputOf("build/waygrid", "path", picture, ...flags, "--json")).path;
const goals = Array.from(
  { length: moveCount },
  (_, i) => cells[Math.round(((i + 1) / moveCount) * (cells.length - 1))],
);
writeFileSync(queries, goals.map((goal) => `${from},${goal}\n`).join(""));

/** @type {(selector: string, value: string | number) => Promise<void>} */
const enter = (selector, value) =>
  page.fill(selector, String(value)).then(() => page.keyboard.press("Enter"));
await page.setInputFiles("#picker", picture);
await page.waitForSelector("#no-rules");
await page.click("#swatches button");
await enter(".rule [type=text]", options.floor);
await enter("[type=number][name=despeckle]", options.despeckle);
await enter("[type=number][name=clearance]", options.clearance);
for (const [i, value] of [...from, ...to].entries())
  await enter(`#end-fields input >> nth=${i}`, value);
const handle = await page.locator("#to").boundingBox();
assert.ok(handle);
const held = [Math.round(handle.x + handle.width / 2), Math.round(handle.y + handle.height / 2)];
await page.mouse.move(held[0], held[1]);
await page.mouse.down();

// Smooth legs are what the page opens with. Turns show its fixed cost beside a very quick query.
for (const points of ["smooth", "turns"]) {
  await page.dispatchEvent(`[name=points][value=${points}]`, "click");
  const words = Object.entries({ ...options, points }).flat();
  let [ours, theirs] = [Infinity, Infinity];
  for (let round = 0; round < rounds; round++) {
    const [time, ...expected] = outputOf(`${folder}/native`, picture, queries, ...words)
      .trim()
      .split("\n");
    const { answers, microseconds } = await page.evaluate(moveGoal, { goals, held });
    assert.deepEqual(answers, expected, "the page's routes are not the library's");
    [ours, theirs] = [Math.min(ours, microseconds), Math.min(theirs, Number(time))];
  }
  const work = `dragging an end on 1920x1080 in Chromium, ${points}`;
  console.log([work, "the native query", ours, theirs, "slower<=3"].join("\t"));
}
await browser.close();
