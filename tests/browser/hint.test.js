// The Hint button.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFits, TOUCH } from "./support/fit.js";
import { followRing, RING } from "./support/learner.js";
import { choose, press } from "./support/lobby.js";
import { startTable } from "./support/nodes.js";
import { Novice } from "./support/novice.js";
import { openPage } from "./support/pages.js";
import { Player, seatAgainstBot, SURE } from "./support/player.js";

const HINTS = 8;
const MAX_CLICKS_FOR_A_HINT = 12;

/** Asks the node directly, about the match that the page shows. */
function askNode(page, method, suffix) {
  const { origin, pathname, hash } = new URL(page.url());
  const url = `${origin}${pathname}api/sittings/${hash.split("/").at(-1)}${suffix}`;
  return fetch(url, { method, headers: { origin } });
}

for (const [game, options] of [
  ["Echoes of Astra", {}],
  ["Legions of Will", TOUCH],
]) {
  test(`${game}: a hint signs nothing, and its ring leads to its move`, async (t) => {
    const page = await openPage(t, (await startTable(t)).url, options);
    const player = new Player({ page, byTouch: options.hasTouch });
    await choose(page, game);
    await page.getByRole("combobox", { name: "Its pace" }).selectOption("Instant");
    await page.getByRole("combobox", { name: "Bot" }).selectOption({ index: 0 });
    await press(page, "Play the bot");
    const answers = player.recordAnswers();
    const signed = async () => (await (await askNode(page, "GET", "")).json()).snapshot.events;

    for (let hints = 0; hints < HINTS && (await player.question()) !== "over"; hints++) {
      const [asked, answered, events] = [await player.prompt(), answers.length, await signed()];
      if (!(await player.has(RING))) {
        const [reply] = await Promise.all([page.waitForResponse("**/hint"), press(page, "Hint")]);
        const { prompt, choice } = await reply.json();
        await page
          .getByRole("status")
          .getByText(/^Hint: \w.+\.$/)
          .waitFor();
        if (options.hasTouch && hints === 0) await assertFits(page);
        assert.deepEqual([answers.length, await signed()], [answered, events]);
        await followHint(player, asked);
        assert.deepEqual(answers[answered], { type: "answer", prompt, choice });
      } else await followHint(player, asked);
    }
  });
}

async function followHint(player, asked) {
  for (let clicks = 0; (await player.prompt()) === asked; clicks++) {
    assert.ok(clicks < MAX_CLICKS_FOR_A_HINT, "the ring leads nowhere");
    await followRing(player);
    // A turn that ends with something left to do is asked about, hint or no hint.
    if (await player.has(SURE)) await player.click(SURE);
    await player.page.locator("dialog").waitFor({ state: "detached" });
  }
}

test("a hint to put back the whole hand leads to that", async (t) => {
  const player = new Player({ page: await openPage(t, (await startTable(t)).url) });
  const { page } = player;
  await choose(page, "Legions of Will");
  await page.getByRole("combobox", { name: "Its pace" }).selectOption("Instant");
  await press(page, "Play the bot");
  while ((await player.question()) !== "mulligan") await new Novice(player).answer();
  const { id, choices } = (await (await askNode(page, "GET", "")).json()).snapshot.prompt;
  const held = await player.count(".sheet [data-card]");
  const advice = { prompt: id, choice: choices.findIndex(({ number }) => number === held) };
  await page.route("**/hint", (route) => route.fulfill({ json: { ...advice, then: [] } }));
  const answers = player.recordAnswers();
  await press(page, "Hint");
  await followHint(player, await player.prompt());
  assert.deepEqual(answers[0], { type: "answer", ...advice });
});

test("against another node there is no Hint button, and the node refuses one", async (t) => {
  const player = await seatAgainstBot(t, "legions", ["--bot", "random", "--pace", "0"]);
  await player.question();
  assert.equal(await player.page.getByRole("button", { name: "Hint" }).count(), 0);
  const reply = await askNode(player.page, "POST", "/hint");
  assert.equal(reply.status, 400);
  assert.match(await reply.text(), /only in practice/);
});
