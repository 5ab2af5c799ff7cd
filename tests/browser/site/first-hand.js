// Measures the time from opening a link in a fresh profile to seeing the first hand, over a slow line.
// It asserts nothing about speed. Run it with: ../sealed node first-hand.js
import { spawn } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { TOUCH } from "../support/fit.js";
import { freshFolder, run } from "../support/nodes.js";
import { findChromium } from "../support/pages.js";
import { openBrowser } from "./browser.js";
import { behindNat, ip, newPlace, runIn, startServer } from "./internet.js";

const RUNS = 7;
const ONE_WAY_MS = 50;
const LIMIT = ["root", "tbf", "rate", "10mbit", "burst", "16k", "latency", "200ms"];

/** A place whose every packet is delayed and limited, handshakes included. */
async function behindSlowLine(t) {
  const [place, hub] = [await newPlace(t), join(freshFolder(), "hub")];
  ip([], ["tuntap add near mode tap", "tuntap add far mode tap", "link set near up master wan"]);
  const daemon = (program, args) => {
    const child = spawn(program, args, { stdio: ["pipe", "ignore", "ignore"] });
    t.after(() => child.kill());
  };
  daemon("vde_switch", ["--hub", "--tap", "near", "--sock", hub]);
  while (!existsSync(join(hub, "ctl"))) await sleep(20);
  daemon("wirefilter", ["-v", `${hub}:tap://far`, "-d", String(ONE_WAY_MS)]);
  await sleep(500);
  ip([], [`link set far netns ${place.pid}`]);
  ip(place, ["addr add 11.0.0.2/24 dev far", "link set far up", "route add default via 11.0.0.1"]);
  runIn([], ["tc", "qdisc", "add", "dev", "near", ...LIMIT]);
  runIn(place, ["tc", "qdisc", "add", "dev", "far", ...LIMIT]);
  return place;
}

/** Runs in the page: accepts and answers at once, and notes when each screen came. */
function hurry() {
  window.times = {};
  new MutationObserver(() => {
    const buttons = [...document.querySelectorAll("button")];
    const accept = buttons.find(({ textContent }) => textContent === "Accept and play");
    if (accept && !window.times.offer) [window.times.offer] = [performance.now(), accept.click()];
    if (document.querySelector(".hand.near .card")) window.times.hand ??= performance.now();
    const first = document.querySelector('[data-question="first-player"] [data-verb]');
    if (first && !window.times.chose) [window.times.chose] = [performance.now(), first.click()];
  }).observe(document, { childList: true, subtree: true, attributes: true });
}

test("from the link to the first hand", async (t) => {
  const [{ url, relay }, line, home] = [
    await startServer(t),
    await behindSlowLine(t),
    await behindNat(t),
  ];
  const executablePath = join(freshFolder(), "chromium");
  writeFileSync(executablePath, `#!/bin/sh\nexec ${line.join(" ")} ${findChromium()} "$@"\n`, {
    mode: 0o755,
  });
  const runs = [];
  while (runs.length < RUNS) {
    const args = ["host", "--deck", "unity", "--bot", "greedy", "--relay", relay, "--site", url];
    const host = run(t, args, freshFolder(), home);
    const { link } = await host.next("invite");
    const browser = await openBrowser(t, { ...TOUCH, executablePath });
    await browser.context.addInitScript(hurry);
    // The browser's own start is not timed.
    await sleep(3000);
    const { page } = await browser.visit(link);
    await page.waitForFunction(() => window.times.hand, null, { polling: 500 });
    runs.push(await page.evaluate(() => window.times));
    await Promise.all([browser.context.close(), host.kill()]);
  }
  for (const step of ["offer", "hand"]) {
    const seconds = runs.map((times) => (times[step] / 1000).toFixed(2)).sort((a, b) => a - b);
    t.diagnostic(
      `${step}: median ${seconds[RUNS >> 1]} s, from ${seconds[0]} to ${seconds.at(-1)}`,
    );
  }
});
