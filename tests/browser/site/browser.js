// Chromium with a profile on disk, which can be killed and opened again.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { press } from "../support/lobby.js";
import { freshFolder, run } from "../support/nodes.js";
import { findChromium, watchForFaults } from "../support/pages.js";
import { Player } from "../support/player.js";

/** `options` are those of Playwright's `launchPersistentContext`. */
export async function openBrowser(t, options = {}, profile = freshFolder()) {
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    args: ["--disable-gpu", "--ignore-certificate-errors"],
    viewport: { width: 1280, height: 720 },
    reducedMotion: "reduce",
    ...options,
  });
  const faults = [];
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });

  async function visit(url) {
    const page = await context.newPage();
    watchForFaults(page, faults);
    await page.goto(url);
    return new Player({ page, byTouch: options.hasTouch });
  }

  /** Kills each of its processes, and gives the browser that is opened next. */
  async function crash() {
    const session = await context.browser().newBrowserCDPSession();
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    const closing = context.waitForEvent("close");
    for (const { id } of processInfo.toReversed()) process.kill(id, "SIGKILL");
    await closing;
    return openBrowser(t, options, profile);
  }
  return { context, visit, crash };
}

/** Hosts with what the lobby has chosen, and gives the link. */
export async function hostLink({ page }) {
  await press(page, "Host a match");
  return page
    .getByRole("textbox", { name: "Send this" })
    .and(page.locator(":visible"))
    .inputValue();
}

/** Presses a button that saves a file, and gives the file. */
export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const file = `${freshFolder()}/${download.suggestedFilename()}`;
  await download.saveAs(file);
  return file;
}

/** The program's verdict on the log that a tab's end screen saves. */
export async function verdictOfLog(t, player) {
  await player.verified();
  return run(t, ["verify", await saved(player.page, "Save the log")]).next("verdict");
}

/** Waits until this question is open again. */
export function awaitPrompt({ page }, prompt) {
  return page.locator(`.match[data-prompt="${prompt}"]`).waitFor();
}
