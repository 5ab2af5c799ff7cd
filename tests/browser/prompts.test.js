// Every kind of question shows the cards that it is about, and says what its answers do.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkAccess } from "./support/access.js";
import { misfits, resize, SIDEWAYS, TOUCH, UPRIGHT } from "./support/fit.js";
import { REPOSITORY } from "./support/nodes.js";
import { seatAgainstBot } from "./support/player.js";
import { scenarioPrompts, stage } from "./support/staging.js";

const GAMES = ["astra", "legions"];
const PROMPTS = Object.fromEntries(GAMES.map((game) => [game, scenarioPrompts(game)]));
const DESKTOP = { width: 1280, height: 720 };
const DECLINES = /^(Decline|Do not |No target|Enter staging)|nothing$/;

/** The kinds of question that the manual lists for a game. */
function documentedKinds(game) {
  const manual = readFileSync(join(REPOSITORY, "docs/scenarios.md"), "utf8");
  const row = manual.match(/^\| questions \|.*/gm)[GAMES.indexOf(game)];
  return [...row.matchAll(/`([\w-]+)`/g)].map(([, kind]) => kind).sort();
}

/** One decision for each way in which a question can differ on the screen. The fullest is kept. */
function samplesOf(game) {
  const samples = new Map();
  const size = ({ prompt }) => prompt.choices.length + prompt.about.length;
  for (const decision of PROMPTS[game].toSorted((a, b) => size(a) - size(b))) {
    const { question, about, picks, choices } = decision.prompt;
    const verbs = choices.map(({ verb }) => verb).filter((verb) => /done|pick-supply/.test(verb));
    const traits = [question.kind, ...about.map(({ role }) => role), picks && "picks", ...verbs];
    samples.set([...new Set(traits.filter(Boolean))].join(" "), decision);
  }
  return [...samples].sort(([a], [b]) => a.localeCompare(b));
}

/** The cards that a decision concerns, by the prompt's own word and by what the view holds. */
function cardsOf({ prompt: { question, about, choices }, view, you }) {
  const isLooking = ["may", "option", "choose-card", "bottom"].includes(question.kind);
  const lookedAt = isLooking ? (view.players[you].deck_top ?? []) : [];
  const combats = (view.zones ?? []).filter((zone) => zone.in_combat);
  const fighters = combats.slice(-1).flatMap(({ attacker, occupant }) => [attacker, occupant]);
  const named = choices.flatMap(({ subject, target }) => [subject, target]);
  const cards = [question.source, ...about, ...lookedAt, ...named];
  return [...cards, ...(combats.length > 1 ? [] : fighters)].filter((card) => card?.face != null);
}

/** Runs in the page: the keys of those cards that it does not show. A sheet hides the board. */
function findHidden(cards) {
  const sheet = document.querySelector(".sheet");
  const labels = (selector) =>
    [...document.querySelectorAll(selector)]
      .filter((element) => element.checkVisibility())
      .map(
        (element) =>
          (element.querySelector(":scope > .piece-face") ?? element).ariaLabel ??
          element.textContent,
      );
  const isShown = ({ key, name }) => {
    const isNamed = (selector) => labels(selector).some((label) => label.startsWith(name ?? key));
    if (sheet) return !!sheet.querySelector(`[data-card="${key}"]`) || isNamed(".sheet .card");
    return labels(`.board [data-key="${key}"]`).length > 0 || isNamed(".stack .piece, .bar-text b");
  };
  return cards.filter((card) => !isShown(card)).map(({ key, name }) => name ?? key);
}

async function photograph(page, name) {
  if (!process.env.SCREENSHOTS) return;
  for (const size of [UPRIGHT, SIDEWAYS, DESKTOP]) {
    await resize(page, size);
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${size.width}.png`) });
  }
}

for (const game of GAMES) {
  test(`every kind of question in ${game} shows its cards and names its answers`, async (t) => {
    const samples = samplesOf(game);
    const kinds = [...new Set(samples.map(([, { prompt }]) => prompt.question.kind))];
    assert.deepEqual(kinds.toSorted(), documentedKinds(game), "a scenario asks each kind");

    const { page, show } = await stage(t, game, { ...TOUCH, viewport: DESKTOP });
    const [faults, measured] = [[], new Set()];
    for (const [name, decision] of samples) {
      await show(decision);
      const report = (fault) => faults.push(`${name} (${decision.scenario}): ${fault}`);
      for (const card of await page.evaluate(findHidden, cardsOf(decision)))
        report(`hides ${card}`);
      for (const label of await page.locator(".match [data-verb] > span").allTextContents())
        if (/^(Done|Yes|No|OK)$/.test(label)) report(`has a button called ${label}`);
      for (const label of await page.locator(".match .primary > span").allTextContents())
        if (DECLINES.test(label)) report(`urges "${label}"`);
      const { kind } = decision.prompt.question;
      if (!measured.has(kind)) {
        measured.add(kind);
        await checkAccess(page, name);
        if (await page.locator(".sheet").count()) (await misfits(page)).forEach(report);
      }
      await photograph(page, `${game}-${name.replaceAll(" ", "-").toLowerCase()}`);
    }
    assert.deepEqual(faults, []);
  });
}

/** The decisions of one scenario, from its first question of a kind. */
function decisionsOf(game, scenario, kind) {
  const all = PROMPTS[game].filter((decision) => decision.scenario.startsWith(scenario));
  return all.slice(all.findIndex(({ prompt }) => prompt.question.kind === kind));
}

const textOf = (page, selector) => page.locator(selector).allInnerTexts();

test("Astra's picks, twins, bars and causes", async (t) => {
  const { player, page, show, answers } = await stage(t, "astra");
  const mark = (index) => page.locator("button.sheet-card").nth(index).click();

  await t.test("any number of picks are marked, counted, and sent by one button", async () => {
    await show(...decisionsOf("astra", "Lucille sacrifices two", "choose"));
    assert.deepEqual(await textOf(page, ".sheet .twin"), ["#1", "#2"]);
    assert.deepEqual(await textOf(page, '.sheet [data-verb="done"] > span'), ["Sacrifice nothing"]);
    for (const index of [0, 1, 2, 0]) await mark(index);
    assert.equal(await player.count('.sheet [aria-pressed="true"]'), 2);
    assert.deepEqual(await textOf(page, ".tally"), ["2 of up to 3 marked"]);
    assert.deepEqual(answers, []);
    await photograph(page, "astra-marked");
    await page.getByRole("button", { name: "Sacrifice these 2" }).click();
    await page.locator('.match[data-question="main"]').waitFor();
    assert.deepEqual(answers, ["Kobold Runt #2", "Sylvan Trainee", "Sacrifice the 2 chosen"]);
    const history = await page.getByRole("log", { name: "History" }).innerText();
    assert.match(history, /Your opponent's Kobold Runt is sacrificed for Lucille/);
  });

  await t.test("marking every card does not also decline the next question", async () => {
    await show(...decisionsOf("astra", "Varenthus sacrifices every", "choose"));
    for (const index of [1, 0]) await mark(index);
    await page.getByRole("button", { name: "Sacrifice these 2" }).click();
    await page.getByRole("button", { name: "Destroy nothing" }).waitFor();
    assert.equal(answers.length, 2);
  });

  await t.test("an attack that Provoke bars says so, before and after it is tried", async () => {
    await show(...decisionsOf("astra", "Provoke is given", "main"));
    await player.click(".staging.near .piece");
    assert.match((await textOf(page, ".bar-text"))[0], /Banner Squire has Provoke/);
    await player.click('.zone[data-key="z2"]');
    assert.match((await textOf(page, ".bar-warning"))[0], /Banner Squire has Provoke/);
    await photograph(page, "astra-provoke");
    assert.deepEqual(answers, []);
  });
});

test("Legions' twins and bars", async (t) => {
  const { player, page, show, answers } = await stage(t, "legions");

  await t.test("two blockers of one name differ on the board and in the buttons", async () => {
    const [first, second, ...later] = decisionsOf("legions", "Two blockers of one name", "block");
    await show(first);
    assert.deepEqual(await textOf(page, ".realm.near .tag"), ["#1", "#2"]);
    await show(second);
    assert.equal(await player.count(".piece[data-chosen]"), 1);
    assert.deepEqual(await textOf(page, ".bar .primary > span"), ["Confirm 1 block"]);
    await photograph(page, "legions-one-block");
    await show(later.at(-1));
    assert.deepEqual(await textOf(page, ".sheet .twin"), ["#1", "#2"]);
    await page.getByRole("button", { name: "Deal 2 to Dire Boar #1" }).waitFor();
    await photograph(page, "legions-twins");
  });

  await t.test("a block that Elusive bars says so", async () => {
    await show(...decisionsOf("legions", "An Elusive attacker", "block"));
    await player.click(
      '.piece:has(> [aria-label^="Dire Boar"])',
      '.piece:has(> [aria-label^="Reed Stalker"])',
    );
    assert.match((await textOf(page, ".bar-warning"))[0], /Reed Stalker is Elusive/);
    await photograph(page, "legions-elusive");
    assert.deepEqual(answers, []);
  });
});

test("a player without a name is never called host or guest", async (t) => {
  const player = await seatAgainstBot(t, "astra", ["--bot", "random"]);
  while ((await player.question()) !== "mulligan") await player.say("go-first");
  await player.say("keep");
  const history = player.page.getByRole("log", { name: "History" });
  await history.getByText("You keep your hand").waitFor();
  assert.match(await history.innerText(), /Your opponent plays /);
  assert.doesNotMatch(await player.page.locator(".match").innerText(), /host|guest/i);
});
