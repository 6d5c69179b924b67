// usage: node tests/web/screenshot.js OUT.png
// Takes the README's picture of the playground.
import { launch } from "./chromium.js";
import { Playground, desktop } from "./playground.js";

const browser = await launch();
const { page } = await Playground.open(browser, { ...desktop, deviceScaleFactor: 1.5 });
await page.screenshot({ path: process.argv[2] });
await browser.close();
