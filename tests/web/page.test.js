// The playground in Chromium. The tests share one page, since each new one costs a second.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, afterEach, test } from "node:test";
import { launch, site } from "./chromium.js";
import { command, makeFolder, root, runCopied } from "./native.js";
import { delicatePngs, png, rooms, words } from "./pictures.js";
import { Playground, desktop, phone } from "./playground.js";

const folder = makeFolder();
const browser = await launch();
const user = await Playground.open(browser);
const { page } = user;
const roomsPng = png(rooms());

after(() => browser.close());
afterEach(() => assert.deepEqual(user.errors.splice(0), []));

async function open(name, buffer) {
  writeFileSync(`${folder}/${name}`, buffer);
  await user.pick({ name, buffer, mimeType: "application/octet-stream" });
}

async function openRooms(name = "rooms.png") {
  await open(name, roomsPng);
  await user.click([8, 8]);
}

function cornersOf(points) {
  return points.filter(([x, y], i) => {
    const [before, next] = [points[i - 1], points[i + 1]];
    return !before || !next || (x - before[0]) * (next[1] - y) !== (y - before[1]) * (next[0] - x);
  });
}

/** Runs the copied code, which must print the route on screen, and the same in each language. */
async function assertCopies(status, languages = ["command", "lua", "python", "c"]) {
  const shown = await user.route();
  assert.equal(shown.status, status);
  let first;
  for (const language of languages) {
    const code = await user.copy(language);
    const { cost, points, printed, ...route } = runCopied(folder, language, code);
    const trace = `${code}\n${printed}`;
    assert.equal(route.status, status, trace);
    if (status === "none") assert.match(printed, /is on a wall|cut off/, trace);
    else assert.ok(Math.abs(cost - shown.cost) < 0.011, `${shown.cost}\n${trace}`);
    assert.equal(points.length, shown.count, trace);
    assert.deepEqual(cornersOf(points), shown.corners, trace);
    assert.deepEqual(points, (first ??= points), trace);
  }
  await user.choose("language", "command");
}

async function shownCommand() {
  return (await user.text("#code")).replace(/ \\\n +/g, " ").trim();
}

async function save() {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  await download.saveAs(`${folder}/${download.suggestedFilename()}`);
}

/** Pixels as the browser encodes them. */
async function encoded(type, { width, height, data } = rooms(), colorSpace = "srgb") {
  const url = await page.evaluate(
    ([type, width, height, bytes, colorSpace]) => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const data = Uint8ClampedArray.from(JSON.parse(bytes));
      const image = new ImageData(data, width, height, { colorSpace });
      canvas.getContext("2d", { colorSpace }).putImageData(image, 0, 0);
      return canvas.toDataURL(type, 0.95);
    },
    [type, width, height, `[${data}]`, colorSpace],
  );
  return Buffer.from(url.split(",")[1], "base64");
}

function deliver(kind, name) {
  const send = ([kind, name, bytes]) => {
    const data = new DataTransfer();
    data.items.add(new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name));
    const event =
      kind === "drop"
        ? new DragEvent(kind, { dataTransfer: data })
        : new ClipboardEvent(kind, { clipboardData: data });
    document.dispatchEvent(event);
  };
  return user.receive(() => page.evaluate(send, [kind, name, roomsPng.toString("base64")]));
}

test("it opens on the sample's route, and the sample can be saved", async () => {
  assert.equal(
    await shownCommand(),
    "waygrid path minimap.png --floor d8c49a-202020 --despeckle 40 --clearance 3 --points smooth --from 22,40 --to 297,168",
  );
  await save();
  assert.deepEqual(
    readFileSync(`${folder}/minimap.png`),
    readFileSync(`${root}examples/minimap.png`),
  );
  await assertCopies("found", ["command"]);
});

test("a picture, a colour and a dragged end give the same route in every language", async () => {
  await openRooms();
  assert.match(await shownCommand(), /^waygrid path rooms.png --floor c[0-9a-f]b[0-9a-f]{3}-/);
  assert.equal((await user.route()).status, "found");
  await page.evaluate(() => getSelection().selectAllChildren(document.body));
  await user.dragEnd("from", [8, 9]);
  await user.hold((await user.ends()).to, [70, 70]);
  assert.deepEqual((await user.route()).corners.at(-1), [70, 70], "redrawn while dragging");
  await page.mouse.move(...(await user.placeOf([150, 110])));
  await page.mouse.up();
  assert.deepEqual(await user.ends(), { from: [8, 9], to: [150, 110] });
  assert.match(await user.text("#time"), /^[\d.]+ [µm]s$/);
  await assertCopies("found");
});

test("so do paint, a rectangle, a step, clean-up and an awkward name", async () => {
  const name = `-a "b" 'c' <img src=x> $(touch ran) \`d\` \\ ??! %s 地图é\u202e\t.png`;
  await openRooms(name);
  assert.equal(await user.text("#file-name"), name);
  await user.choose("tool", "wall");
  await user.click([100, 60]);
  await user.choose("tool", "rect");
  await user.drag([156, 116], [5, 4]);
  await user.dragEnd("from", [8, 9]);
  await user.dragEnd("to", [150, 110]);
  const settings = {
    Step: 2,
    Despeckle: 2,
    "Min wall": 2,
    "Close gaps": 2,
    Clearance: 1.5,
    "Keep away": 4,
    Snap: 3,
  };
  for (const [label, value] of Object.entries(settings)) await user.type(label, value);
  await user.choose("diagonal", "cut");
  await user.choose("points", "turns");
  const costs = [(await user.route()).cost];
  await user.choose("tool", "block");
  await user.drag([41, 30], [41, 6], [30, -3]);
  await user.drag([60, 30], [60, 48]);
  costs.push((await user.route()).cost);
  await user.choose("tool", "open");
  await user.drag([70, 72], [90, 90], [112, 98], [130, 104]);
  costs.push((await user.route()).cost);
  assert.ok(costs[1] > costs[0] && costs[2] < costs[1], String(costs));
  assert.match(
    await shownCommand(),
    / --floor .* --wall 3070b0.* --rect 5,4,156,116 --step 2 --despeckle 2 --min-wall 2 --close-gaps 2 --open .* --block .* --diagonal cut --clearance 1.5 --keep-away 4 --points turns --snap 3 /,
  );
  await assertCopies("found");
  assert.ok(!existsSync(`${folder}/ran`));
});

test("a file that is named as standard input is read as a file", async () => {
  await openRooms("-");
  await user.choose("points", "cells");
  await assertCopies("found", ["command", "lua"]);
});

test("with no route it says why and shades what can be reached", async () => {
  await openRooms();
  await user.dragEnd("from", [8, 9]);
  await user.dragEnd("to", [100, 60]);
  assert.match(await user.text("#detail"), /^The goal 100,60 is on a wall \(.*3070b0.*Snap 1\d/i);
  const floor = await page.inputValue(".rule [type=text]");
  const { rows } = command(folder, "field", "rooms.png", "--floor", floor, "--from", "8,9");
  assert.deepEqual(
    (await user.layer("#reach")).map((opacity) => opacity > 128),
    rows.flat().map((cost) => cost !== null),
  );
  await assertCopies("none");
  await page.check("[name=nearest]");
  await assertCopies("partial");
});

test("the field and plain A*'s cells follow a drag", async () => {
  await openRooms();
  await user.dragEnd("to", [150, 110]);
  for (const layer of ["field", "visited"]) await page.check(`[data-show=${layer}]`);
  const field = () => page.$eval("#field", (canvas) => canvas.toDataURL());
  const before = await field();
  await user.hold((await user.ends()).from, [60, 20]);
  assert.notEqual(await field(), before);
  const count = async (selector) => parseInt((await user.text(selector)).replace(",", ""));
  assert.equal((await user.layer("#visited")).filter(Boolean).length, await count("#astar"));
  assert.ok((await count("#ours")) > 0 && (await count("#astar")) > 5 * (await count("#ours")));
  await page.mouse.up();
  for (const layer of ["field", "visited"]) await page.uncheck(`[data-show=${layer}]`);
  assert.deepEqual([await user.layer("#field"), await user.layer("#visited")], [[], []]);
});

test("a rule can be widened, retyped, turned round, removed and brought back", async () => {
  await openRooms();
  await page.fill(".rule [type=range]", "48");
  assert.match(await shownCommand(), /--floor \w{6}-303030 /);
  const retype = async (text) => {
    await page.fill(".rule [type=text]", text);
    await page.keyboard.press("Enter");
  };
  await retype("#283040");
  await retype("<b>red");
  assert.match(await user.text("#notice p"), /“<b>red” is not a colour rule/);
  await page.check(".rule [value=wall]");
  assert.match(await shownCommand(), /rooms.png --wall 283040-000000 --points/);
  await page.click(".rule button");
  assert.match(await shownCommand(), /rooms.png --points/);
  await page.click("#undo");
  await page.click("#swatches button");
  assert.match(await shownCommand(), /rooms.png --floor c\S+ --wall 283040-000000 --points/);
});

test("a PNG's values are those that the command reads", async () => {
  const { pngs, opaque } = delicatePngs();
  pngs.profile = await encoded("image/png", opaque, "display-p3");
  assert.ok(pngs.profile.includes("iCCP"));
  for (const [name, bytes] of Object.entries(pngs)) {
    await open(`${name}.png`, bytes);
    assert.equal(await user.text("#file-name"), `${name}.png`, await user.text("#notice p"));
    const expected = command(folder, "grid", `${name}.png`).rows.flat();
    assert.deepEqual(new Set(expected), new Set([0, 1]), name);
    const walls = (await user.layer("#cells")).map((opacity) => Number(opacity > 128));
    assert.equal(walls.join(""), expected.join(""), name);
    assert.equal(await user.text("#caveat-text"), "");
  }
});

test("for other formats it warns, and offers a PNG where the command needs one", async () => {
  await open("rooms.jpg", await encoded("image/jpeg"));
  assert.match(await user.text("#caveat-text"), /not a PNG.*different/);
  assert.ok(await page.isHidden("#save"));
  await open("rooms.webp", await encoded("image/webp"));
  assert.match(await user.text("#caveat-text"), /may differ.*PNG copy/);
  await user.click([8, 8]);
  await save();
  await assertCopies("found", ["command"]);
});

test("a picture can be dropped or pasted", async () => {
  await deliver("drop", "dropped.png");
  assert.equal(await user.text("#file-name"), "dropped.png");
  assert.ok(await page.isHidden("#save"));
  await deliver("paste", "image.png");
  await save();
  await assertCopies("found", ["command"]);
});

test("a bad file gets a message and leaves the work in place", async () => {
  await openRooms();
  const before = [await shownCommand(), await user.route()];
  const sized = (...size) =>
    Buffer.concat([roomsPng.subarray(0, 16), words(...size), roomsPng.subarray(24)]);
  const wideSvg = '<svg xmlns="http://www.w3.org/2000/svg" width="20000" height="9"/>';
  for (const [bytes, message, mimeType = "image/png"] of [
    ["", /is empty/],
    ["some notes", /not a picture/],
    [roomsPng.subarray(0, -40), /cut short/],
    [Buffer.from(roomsPng).fill(255, 41, 200), /damaged/],
    [sized(60000, 60000), /too large, at 60000 × 60000/],
    [sized(8000, 8000), /too large/],
    [wideSvg, /too large, at 20000 × 9/, "image/svg+xml"],
  ]) {
    await user.pick({ name: "<i>bad.png", mimeType, buffer: Buffer.from(bytes) });
    assert.ok(await page.isVisible("#notice"), String(message));
    assert.match(await user.text("#notice p"), /^Cannot open “<i>bad.png”/);
    assert.match(await user.text("#notice p"), message);
    assert.deepEqual([await shownCommand(), await user.route()], before);
  }
});

test("the wheel zooms about the pointer, and the map pans and fits again", async () => {
  await openRooms();
  await user.choose("tool", "move");
  const [still, far] = [await user.placeOf([60, 50]), await user.placeOf([159, 119])];
  const zoom = await user.text("#fit");
  await page.mouse.move(...still);
  await page.mouse.wheel(0, -300);
  await page.waitForFunction((zoom) => document.querySelector("#fit").textContent !== zoom, zoom);
  const [x, y] = await user.placeOf([60, 50]);
  assert.ok(Math.hypot(x - still[0], y - still[1]) < 2);
  await user.drag([60, 50], [70, 50]);
  assert.ok((await user.placeOf([60, 50]))[0] > x + 40);
  await page.click("#fit");
  assert.deepEqual(await user.placeOf([159, 119]), far);
});

test("the keyboard alone picks a colour, moves an end, paints, undoes and copies", async () => {
  await open("rooms.png", roomsPng);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (selector, key = "Tab") => {
    for (let i = 0; i < 60; i++) {
      await press(key);
      if (await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)) return;
    }
    assert.fail(`Tab does not reach ${selector}`);
  };
  await page.focus("#open");
  await tabTo("#stage");
  await press("Shift+ArrowLeft", "Enter");
  assert.match(await shownCommand(), /--floor c/);
  const { from } = await user.ends();
  await press("Tab", "Shift+ArrowRight", "ArrowDown");
  assert.deepEqual((await user.ends()).from, [from[0] + 10, from[1] + 1]);
  const unpainted = await shownCommand();
  await tabTo("[name=tool]", "Shift+Tab");
  await press("ArrowRight", "ArrowRight", "ArrowRight");
  await tabTo("#stage");
  await press("Enter", "Shift+ArrowUp", "Escape");
  assert.equal(await shownCommand(), unpainted);
  await press("Enter", "Shift+ArrowDown", "Enter");
  assert.match(await shownCommand(), /(--block \S+ ){3}/);
  await press("Control+z");
  assert.equal(await shownCommand(), unpainted);
  await page.focus("[name=nearest]");
  await tabTo("#copy");
  await press("Enter");
  await page.waitForSelector("#copy :text-is('Copied')");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await user.text("#code"));
});

test("on a phone it fits, follows the dark theme, and takes taps, drags and pinches", async () => {
  const owner = await Playground.open(browser, { ...phone, colorScheme: "dark" });
  const session = await owner.page.context().newCDPSession(owner.page);
  const swipe = async (...moments) => {
    for (const [i, places] of [...moments, []].entries()) {
      const type = i === 0 ? "touchStart" : places.length ? "touchMove" : "touchEnd";
      const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  const tapTool = async (tool) => {
    await owner.page.tap(`[name=tool][value=${tool}]`);
    await owner.page.waitForSelector(`[data-tool=${tool}]`);
  };
  const ground = () =>
    owner.page.$eval("body", (body) => parseInt(getComputedStyle(body).backgroundColor.slice(4)));
  assert.ok((await ground()) < 50);
  await owner.page.tap("#theme");
  await owner.page.waitForSelector("[data-theme]");
  assert.ok((await ground()) > 200);

  await swipe([await owner.placeOf([297, 168])], [await owner.placeOf([125, 42])]);
  assert.deepEqual((await owner.ends()).to, [125, 42]);
  await tapTool("floor");
  await swipe([await owner.placeOf([165, 125])]);
  assert.equal(await owner.page.locator(".rule").count(), 2);

  await tapTool("block");
  const zoom = parseInt(await owner.text("#fit"));
  const [x, y] = await owner.placeOf([160, 100]);
  const apart = (half) => [
    [x - half, y],
    [x + half, y],
  ];
  await swipe(apart(40), apart(60), apart(80));
  assert.ok(Math.abs(parseInt(await owner.text("#fit")) / zoom - 2) < 0.1);
  assert.doesNotMatch(await owner.text("#code"), /--block/, "a pinch paints nothing");

  await owner.page.setViewportSize({ width: 320, height: 640 });
  assert.equal(await owner.page.evaluate(() => document.documentElement.scrollWidth), 320);
  assert.deepEqual(owner.errors, []);
});

test("from a web server, the page starts and the module fetches its engine", async (context) => {
  const types = { html: "text/html", css: "text/css", js: "text/javascript", svg: "image/svg+xml" };
  const server = createServer(({ url }, response) => {
    const file = `${root}build/web${url}`;
    response.setHeader("content-type", types[url.split(".").at(-1)] ?? "text/plain");
    response.end(url !== "/" && existsSync(file) ? readFileSync(file) : "a page with no policy");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  context.after(() => server.close().closeAllConnections());
  const visitor = await Playground.open(browser, desktop, `${origin}/index.html`);
  assert.equal((await visitor.route()).status, "found");
  await visitor.page.goto(origin);
  const cost = await visitor.page.evaluate(async () => {
    const waygrid = await (await import("/waygrid.js")).load();
    return waygrid.grid([[0, 0, 0]]).path([0, 0], [2, 0]).cost;
  });
  assert.equal(cost, 2);
  assert.deepEqual(
    [visitor.errors, visitor.requests.filter((url) => !url.startsWith(origin))],
    [[], []],
  );
});

test("through all of that, it loaded only its own files", async () => {
  const fetched = user.requests.filter((url) => !url.startsWith("blob:"));
  const own = ["index.html", "playground.css", "playground.js", "icon.svg"];
  assert.deepEqual(new Set(fetched), new Set(own.map((name) => new URL(name, site).href)));
  const policy = await page.getAttribute("[http-equiv=Content-Security-Policy]", "content");
  assert.match(policy, /^default-src 'none'(; (script|style|img)-src( '[\w-]+'| blob:)+)+$/);
});
