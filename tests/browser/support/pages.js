// Chromium, and pages that fail their test on any script error or breach of the security policy.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { checkAccess } from "./access.js";
import { resize, SIDEWAYS, TABLET, UPRIGHT } from "./fit.js";
import { startTable } from "./nodes.js";

const SMALL = { width: 1280, height: 720 };
const LARGE = { width: 1920, height: 1080 };
const PATIENCE_MS = 60_000;

export function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(found, "install chromium, or set CHROMIUM to a browser's path");
  return found;
}

/** Adds the page's script errors and breaches of policy to `faults`. */
export function watchForFaults(page, faults) {
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (/Content.Security.Policy|Trusted/i.test(message.text())) faults.push(message.text());
  });
}

let launching;
after(async () => (await launching)?.close());

/** Opens `url` in a browser profile of its own. `options` are those of Playwright's `newPage`. */
export async function openPage(t, url, options = {}) {
  launching ??= chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
  const usual = { viewport: SMALL, reducedMotion: "reduce" };
  const page = await (await launching).newPage({ ...usual, ...options });
  const faults = [];
  watchForFaults(page, faults);
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** A new node, and its table in a browser. */
export async function openTable(t, args = [], home = undefined) {
  const node = await startTable(t, args, home);
  return { node, page: await openPage(t, node.url) };
}

/** Checks the screen with axe-core, and saves it at every size if SCREENSHOTS names a folder. */
export async function checkScreen(page, name) {
  await checkAccess(page, name);
  if (!process.env.SCREENSHOTS) return;
  const before = page.viewportSize();
  for (const size of [LARGE, SMALL, TABLET, SIDEWAYS, UPRIGHT]) {
    await resize(page, size);
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${size.width}.png`) });
  }
  await resize(page, before);
}

/** Drops a file on the page, as from a file manager. */
export async function dropFile(page, name, buffer) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      transfer.items.add(new File([bytes], name));
      return transfer;
    },
    [name, buffer.toString("base64")],
  );
  for (const type of ["dragover", "drop"]) await page.dispatchEvent("#app", type, { dataTransfer });
}
