// The system's Firefox and WebKitGTK, behind the few calls of a Playwright page that a player makes.
// Playwright itself drives only its own builds of them.
import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const PATIENCE_MS = 60_000;
const POLL_MS = 20;
const SAME_PLACE_PX = 8;
const DOUBLE_CLICK_MS = 550;

export const ENGINES = {
  firefox: { program: "geckodriver", browserName: "firefox" },
  webkit: { program: "WebKitWebDriver", browserName: "MiniBrowser" },
};

export async function openEngine(t, { program, browserName }, size) {
  const port = await findFreePort("127.0.0.1");
  const server = `http://127.0.0.1:${port}`;
  const child = spawn(program, [`--port=${port}`], { stdio: "ignore" });
  const starting = waitForServer(server, PATIENCE_MS).then(() =>
    new Builder()
      .usingServer(server)
      .withCapabilities({ browserName, acceptInsecureCerts: true })
      .build(),
  );
  t.after(() => starting.then((driver) => driver.quit()).finally(() => child.kill()));
  const driver = await starting;
  await driver.manage().window().setRect(size);

  let last = { x: 0, y: 0 };
  const evaluate = (script, argument) => driver.executeScript(script, argument);
  return {
    evaluate,
    goto: (url) => driver.get(url),
    reload: () => driver.navigate().refresh(),
    screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
    async waitForFunction(script, argument) {
      const found = () => evaluate(script, argument);
      const value = await driver.wait(found, PATIENCE_MS, String(script), POLL_MS);
      return { jsonValue: () => value };
    },
    mouse: {
      async click(x, y) {
        // These browsers would count a double click, whose second half the page ignores.
        if (Math.hypot(x - last.x, y - last.y) < SAME_PLACE_PX) await sleep(DOUBLE_CLICK_MS);
        last = { x: Math.round(x), y: Math.round(y) };
        const moved = driver.actions({ async: true }).move({ ...last, duration: 0 });
        await moved.press().release().perform();
      },
    },
  };
}

/** Runs in the page: marks the button with this text, once there is one. */
export function markButton(text) {
  document.querySelector("[data-next]")?.removeAttribute("data-next");
  const button = [...document.querySelectorAll("button")].find((b) => b.textContent === text);
  return button?.toggleAttribute("data-next", true);
}

export async function pressButton(player, text) {
  await player.page.waitForFunction(markButton, text);
  await player.click("[data-next]");
}
