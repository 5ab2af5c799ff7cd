// A match of Astra that is crowded within one turn: its cards are free, and each draws three more.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { freshFolder, LOOPBACK, run, startTable } from "./nodes.js";
import { openPage } from "./pages.js";
import { inHand, listOf, Player, TARGET } from "./player.js";

export const [UNIT, ITEM] = ["unit", "item"].map(inHand);
export const STAGED = ".staging.near .astra-unit > .piece";
export const LONG_NAME = "Wolfeschlegelsteinhausenber";

const DRAWS = "abilities: [On(Enter, [Draw(You, N(3))])]";
const named = (name, count) => [..."ABCDEFGHIJKLMNOPQ".slice(0, count)].map((x) => `${name} ${x}`);
const [UNITS, ITEMS, IDLERS] = [named("Recruit", 10), named("Helm", 7), named("Idler", 17)];

/** `unitFacts` replaces what the units do. */
function writeCardSet(folder, unitFacts) {
  const cards = [
    ...UNITS.map((name) => [name, `cost: 0, kind: Unit(1, 2, 0), ${unitFacts}`]),
    ...ITEMS.map((name) => [name, 'cost: 0, kind: Item(0, 1, 0), subtypes: ["Equipment"]']),
    ...IDLERS.map((name) => [name, "cost: 30, kind: Unit(1, 1, 0)"]),
  ].map(
    ([name, facts], index) =>
      `Card(id: "T${index}", name: "${name}", affinity: Lux, rarity: Common, ${facts}),\n`,
  );
  const file = join(folder, "cards.ron");
  writeFileSync(file, `CardSet(format: 1, cards: [\n${cards.join("")}])\n`);
  return file;
}

/** Answers until the player's main phase. */
export async function reachMain(player) {
  for (let kind; (kind = await player.question()) !== "main";) {
    const isFree = kind === "supply" && !(await player.has('[data-mark="held"]'));
    if (isFree && (await player.has(ITEM))) await player.click(ITEM);
    else await player.answerAnyhow();
  }
}

/** Seats a player, in their first main phase, against a long-named bot that can play nothing. */
export async function seatForCrowd(t, options = {}, unitFacts = DRAWS) {
  const [home, botHome] = [freshFolder(), freshFolder()];
  const [deck, botDeck] = [join(home, "list.txt"), join(botHome, "list.txt")];
  writeFileSync(deck, listOf(3, [...UNITS, ...ITEMS]));
  writeFileSync(botDeck, listOf(3, IDLERS));
  const cards = writeCardSet(home, unitFacts);
  const node = await startTable(t, ["host", "--game", "astra", "--cards", cards, "--deck", deck]);
  const page = await openPage(t, node.url, options);
  const invite = await page.getByRole("textbox", { name: "Send this invite" }).inputValue();
  await run(t, ["id", "--name", LONG_NAME], botHome).next("id");
  const bot = run(t, ["join", invite, "--deck", botDeck, "--bot", "random", ...LOOPBACK], botHome);
  const player = new Player({ page, node, byTouch: options.hasTouch });
  await reachMain(player);
  return { player, bot };
}

/** Picks up a card in hand, after as many turns as it takes to draw one. */
export async function pickUp(player, selector) {
  while (!(await player.has(selector))) {
    await player.say("end-turn");
    await reachMain(player);
  }
  // A tap soon after another in the same place is half of a double click, and does nothing.
  while (!(await player.has('[data-mark="held"]'))) await player.click(selector);
}

export async function playUnit(player) {
  await pickUp(player, UNIT);
  await player.say("play");
}

/** Plays `units` units, and puts three items on the first. */
export async function crowd(player, units) {
  while ((await player.count(STAGED)) < units) {
    await playUnit(player);
    await reachMain(player);
  }
  for (let items = 1; items <= 3; items++) {
    await pickUp(player, ITEM);
    await player.click(STAGED + TARGET);
    await player.say("play");
    await player.page
      .locator(".equipment > .piece")
      .nth(items - 1)
      .waitFor();
    await reachMain(player);
  }
}
