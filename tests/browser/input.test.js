// Nothing that cannot be taken back follows from a click or a key that could mean something else.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { press } from "./support/lobby.js";
import { freshFolder } from "./support/nodes.js";
import { checkScreen } from "./support/pages.js";
import { inHand, listOf, READY, seatPlayers } from "./support/player.js";

// Free units that never score, free items, and territories that nobody can pay for.
const KINDS = [
  ["Recruit", 7, "cost: 0, kind: Unit(1, 2, 0)"],
  ["Helm", 5, 'cost: 0, kind: Item(0, 1, 0), subtypes: ["Equipment"]'],
  ["Fortress", 5, "cost: 30, kind: Territory"],
];
const CARDS = KINDS.flatMap(([name, count, facts]) =>
  [..."ABCDEFG".slice(0, count)].map((letter) => ({ name: `${name} ${letter}`, facts })),
);
const [UNIT, ITEM, TERRITORY] = ["unit", "item", "territory"].map(inHand);
const STAGED = ".staging.near .astra-unit > .piece";
const IN_ZONE = ".zone .astra-unit.near > .piece";
const HELD = '[data-mark="held"]';
const zone = (index) => `.zone[data-key="z${index}"]`;

// In no deck. A player is asked to respond only if the set has a counter that they could pay for.
const COUNTER = {
  name: "Parry",
  facts: 'cost: 0, kind: Tactic, subtypes: ["Counter"], abilities: [Does([Draw(You, N(1))])]',
};

function writeCardSet() {
  const cards = [...CARDS, COUNTER].map(
    ({ name, facts }, index) =>
      `Card(id: "T${index}", name: "${name}", affinity: Lux, rarity: Common, ${facts}),\n`,
  );
  const file = join(freshFolder(), "cards.ron");
  writeFileSync(file, `CardSet(format: 1, cards: [\n${cards.join("")}])\n`);
  return file;
}

async function mostPlentiful(player) {
  const kinds = [UNIT, ITEM, TERRITORY];
  const counts = await Promise.all(kinds.map((kind) => player.count(kind)));
  return kinds[counts.indexOf(Math.max(...counts))];
}

/** Answers until a main phase or a chance to respond, and says which. */
async function reachPlay(player) {
  for (;;) {
    const kind = await player.question();
    if (["main", "respond", "over"].includes(kind)) return kind;
    if (kind === "supply" || kind === "discard") await player.click(await mostPlentiful(player));
    else await player.answerAnyhow();
  }
}

test("a slip of the hand signs nothing", async (t) => {
  const names = CARDS.map(({ name }) => name);
  const deck = listOf(3, names);
  const [north, south] = await seatPlayers(t, "astra", [deck, deck], ["--cards", writeCardSet()]);
  const { page } = north;
  const answers = north.recordAnswers();

  let southAttacks = false;
  async function southPlays() {
    for (let kind; (kind = await reachPlay(south)) !== "over";) {
      if (kind === "respond") await south.say("pass");
      else if (!(await south.has(".astra-unit.near")) && (await south.has(UNIT)))
        await south.drag(UNIT, ".staging.near");
      else if (southAttacks && (await south.has(STAGED + READY))) await south.drag(STAGED, zone(0));
      else await south.say("end-turn");
    }
  }
  // It plays for as long as its page is open.
  southPlays().catch((error) => assert.ok(south.page.isClosed(), error));

  async function nextTurn() {
    await north.say("end-turn");
    await reachPlay(north);
  }
  async function drawUntil(selector) {
    while (!(await north.has(selector))) await nextTurn();
  }
  async function signsNothing(act) {
    const [sent, prompt] = [answers.length, await north.prompt()];
    await act();
    assert.equal(await north.prompt(), prompt);
    assert.equal(answers.length, sent);
  }
  const barText = () => page.locator(".bar-text").textContent();
  const putDown = () => page.keyboard.press("Escape");
  await reachPlay(north);

  await t.test("Enter, twice, plays a card, and buries none that cannot be played", async () => {
    await drawUntil(UNIT);
    await page.locator(UNIT).first().focus();
    for (const key of ["Enter", "Enter"]) await page.keyboard.press(key);
    await page.locator(STAGED).waitFor();
    await north.question();
    await drawUntil(TERRITORY);
    await page.locator(TERRITORY).first().focus();
    await signsNothing(async () => {
      for (let presses = 0; presses < 4; presses++) await page.keyboard.press("Enter");
    });
    assert.equal(await north.count(".near .supply-cards i"), 1);
    await putDown();
  });

  await t.test("ending a turn with plays left asks first, by button or by key", async () => {
    await drawUntil(STAGED + READY);
    for (const act of [() => press(page, "End turn"), () => page.keyboard.press("e")]) {
      await signsNothing(async () => {
        await act();
        const asked = await page.getByRole("dialog", { name: "End your turn?" }).textContent();
        assert.match(asked, /not put a card into your supply\. Recruit . can still attack/);
        await checkScreen(page, "astra-end-turn");
        await page.keyboard.press("Enter");
        await page.getByRole("dialog").waitFor({ state: "detached" });
      });
    }
  });

  await t.test("a double click on a zone attacks it and picks nothing up", async () => {
    await north.click(STAGED);
    const sent = answers.length;
    await page.mouse.click(...(await north.pointAt(zone(1))), { clickCount: 2 });
    await page.locator(IN_ZONE).waitFor();
    await north.question();
    assert.equal(answers.length, sent + 1);
    assert.equal(await north.count(HELD), 0);
  });

  await t.test("a click on another card selects it, and retreats nothing", async () => {
    await drawUntil(UNIT);
    await north.drag(UNIT, ".staging.near");
    await north.question();
    await nextTurn();
    await signsNothing(() => north.click(IN_ZONE, STAGED));
    assert.equal(await north.count(STAGED + HELD), 1);
    await signsNothing(() => north.click(IN_ZONE, ".staging.near"));
    assert.equal(await north.count('.bar [data-verb="retreat"]'), 1);
    await putDown();
  });

  await t.test("a click on the supply only proposes to bury the held card", async () => {
    await signsNothing(() => north.click(".hand.near .piece", '[data-key="supply"]'));
    await north.say("extend-supply");
    await north.question();
    assert.equal(await north.count(".near .supply-cards i"), 2);
  });

  await t.test("an item dropped on a unit in a zone is refused, with the reason", async () => {
    await drawUntil(ITEM);
    await signsNothing(() => north.drag(ITEM, IN_ZONE));
    assert.match(await barText(), /cannot go there.*Only a unit in your staging area/);
    await north.drag(ITEM, STAGED);
    await page.locator(".staging.near .equipment").waitFor();
    await north.question();
  });

  await t.test("a territory is set, or replaced, only by its own button", async () => {
    await drawUntil(TERRITORY);
    await signsNothing(() => north.drag(TERRITORY, zone(1)));
    await north.say("set-territory");
    await north.question();
    await drawUntil(TERRITORY);
    await signsNothing(() => north.click(TERRITORY, IN_ZONE));
    assert.equal(await north.count(IN_ZONE + HELD), 1);
    await signsNothing(() => north.drag(TERRITORY, zone(1)));
    assert.match(await barText(), /This replaces your Fortress/);
    await checkScreen(page, "astra-replace");
    await putDown();
  });

  await t.test(
    "P passes from the standing orders, and End turn is never where Pass was",
    async () => {
      southAttacks = true;
      const endTurn = await page.locator(".bar .end-turn").boundingBox();
      do await north.say("end-turn");
      while ((await reachPlay(north)) !== "respond");
      const pass = await page.locator('.bar [data-verb="pass"]').boundingBox();
      assert.ok(pass.x + pass.width < endTurn.x || pass.y + pass.height < endTurn.y);
      const orders = page.getByLabel("Standing orders");
      const before = await orders.inputValue();
      await orders.press("p");
      await page.locator(".zone .astra-unit.far").waitFor();
      await page.locator('.match[data-question="main"], .match[data-question="discard"]').waitFor();
      assert.equal(await orders.inputValue(), before);
    },
  );
});
