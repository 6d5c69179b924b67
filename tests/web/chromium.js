// The browser that the tests and the benchmark drive: CHROMIUM, or else `chromium` on the PATH.
import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

export const site = new URL("../../build/web/index.html", import.meta.url).href;

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
