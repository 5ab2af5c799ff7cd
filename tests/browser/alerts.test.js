// The sound and the notification that say that it is your move.
import assert from "node:assert/strict";
import { test } from "node:test";
import { followCoach } from "./support/learner.js";
import { press } from "./support/lobby.js";
import { startTable } from "./support/nodes.js";
import { openPage } from "./support/pages.js";
import { Player } from "./support/player.js";

const SOUND = { name: /^Play a sound/ };
const NOTIFY = { name: /^Notify me/ };

/** Runs in the page: counts real tones, and stands in for the window's focus and the system. */
function spy(notifications) {
  const seen = (window.seen = { tones: 0, shown: [], asked: [], isAway: false });
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    seen.tones += 1;
    start.call(this, when);
  };
  document.hasFocus = () => !seen.isAway;
  window.Notification = class {
    static permission = notifications === "illegal" ? "granted" : "default";
    static async requestPermission() {
      seen.asked.push(window.event?.isTrusted);
      this.permission = "granted";
    }
    constructor(title) {
      if (notifications === "illegal") throw new TypeError("Illegal constructor");
      seen.shown.push(title);
    }
    close() {}
  };
  if (notifications === "missing") delete window.Notification;
}

async function open(t, node, notifications = "working") {
  const page = await openPage(t, "about:blank");
  await page.addInitScript(spy, notifications);
  await page.goto(node.url);
  await page.getByRole("combobox", { name: "Its pace" }).selectOption("Instant");
  return new Player({ page });
}

/** Plays the guided game's next turn, and gives the alerts from its end to the next turn's start. */
async function alertsAtNextTurn(player, isAway) {
  const { page } = player;
  const end = page.locator(".coach-words", { hasText: "“End turn”" });
  while (!(await end.count())) {
    await followCoach(player, /./);
    await player.question();
  }
  await page.evaluate(
    (isAway) => Object.assign(window.seen, { tones: 0, shown: [], isAway }),
    isAway,
  );
  await player.say("end-turn");
  await player.question();
  const { tones, shown } = await page.evaluate(() => window.seen);
  await page.evaluate(() => (window.seen.isAway = false));
  return { chimed: tones > 0, shown };
}

test("your move chimes, notifies only when you are away, and stays off once turned off", async (t) => {
  const node = await startTable(t);
  const player = await open(t, node);
  const { page } = player;
  const asked = () => page.evaluate(() => window.seen.asked);
  await press(page, "Learn Echoes of Astra");
  assert.deepEqual(await alertsAtNextTurn(player, true), { chimed: true, shown: [] });
  assert.deepEqual(await asked(), []);

  await press(page, "Menu");
  await page.getByRole("checkbox", NOTIFY).check();
  assert.deepEqual(await asked(), [true]);
  await press(page, "Close");
  assert.deepEqual(await alertsAtNextTurn(player, false), { chimed: true, shown: [] });
  assert.deepEqual(await alertsAtNextTurn(player, true), { chimed: true, shown: ["Your move"] });

  await press(page, "Menu");
  const isSaved = (reply) => /"notify":false/.test(reply.request().postData());
  await page.getByRole("checkbox", SOUND).uncheck();
  await Promise.all([page.waitForResponse(isSaved), page.getByRole("checkbox", NOTIFY).uncheck()]);
  await node.kill();

  const later = await open(t, await startTable(t, [], node.home));
  await later.page.evaluate(() => (Notification.permission = "granted"));
  await later.page.getByRole("button", { name: /^Settings/ }).click();
  for (const box of [SOUND, NOTIFY])
    assert.equal(await later.page.getByRole("checkbox", box).isChecked(), false);
  await press(later.page, "Close");
  await press(later.page, "Learn Echoes of Astra");
  assert.deepEqual(await alertsAtNextTurn(later, true), { chimed: false, shown: [] });
});

for (const notifications of ["missing", "illegal"]) {
  test(`where notifications are ${notifications}, the sound still comes`, async (t) => {
    const player = await open(t, await startTable(t), notifications);
    await press(player.page, "Learn Echoes of Astra");
    assert.deepEqual(await alertsAtNextTurn(player, true), { chimed: true, shown: [] });
    await press(player.page, "Menu");
    const switches = await player.page.getByRole("dialog").getByRole("checkbox").count();
    assert.equal(switches, notifications === "missing" ? 1 : 2);
  });
}
