// A whole match of Echoes of Astra between two nodes, played by clicking in two browsers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { press } from "./support/lobby.js";
import { run } from "./support/nodes.js";
import { checkScreen } from "./support/pages.js";
import { inHand, listOf, READY, seatPlayers, TARGET } from "./support/player.js";

// Cheap cards that ask little. A player sees two cards a turn, so each kind comes up in any deal.
const DECK = listOf(3, [
  ...["Kobold Runt", "Ashfang Scout", "Lightfoot Outrider", "Aegis Defender", "Sentinel Trooper"],
  ...["Fearless Whelp", "Emberfang Assassin", "Vainglory Reaver", "Ragetusk", "Vanguard Mech"],
  ...["Ashfang Raider", "Enrage", "Muster for Battle", "Emergency Extraction"],
  ...["Ashfang Rally Point", "Fortuna Bank", "Fortified Pillbox"],
]);
const [UNIT, COUNTER, TERRITORY] = ["unit", "tactic", "territory"].map(inHand);
const STAGED = ".staging.near .piece";
const OPEN_ZONE = `.zone${TARGET}`;

/** The kind of card that the hand holds most of, so that the last of a kind is kept. */
async function spareCard(player) {
  const kinds = [TERRITORY, COUNTER, UNIT];
  const counts = await Promise.all(kinds.map((kind) => player.count(kind)));
  return kinds[counts.indexOf(Math.max(...counts))];
}

async function extendSupply(player) {
  const [card, supply] = [await spareCard(player), await player.count(".near .supply-cards i")];
  await player.drag(card, '[data-key="supply"]');
  await player.question();
  assert.equal(await player.count(".near .supply-cards i"), supply + 1);
}

/** Plays what both players do alike, and leaves the rest of a main phase to `main`. */
function routine(player, main, respond) {
  let extendedOn;
  return async (kind) => {
    if (kind === "mulligan") {
      await checkScreen(player.page, "astra-mulligan");
      return player.say("keep");
    }
    if (kind === "supply" || kind === "discard") return player.click(await spareCard(player));
    if (kind === "respond") return respond();
    if (kind !== "main") return player.answerAnyhow();
    const turn = await player.page.locator(".phases h3").textContent();
    if (extendedOn === turn) return main();
    extendedOn = turn;
    return extendSupply(player);
  };
}

async function setTerritory(north, south) {
  const name = (
    await north.page.locator(`${TERRITORY} > .card`).first().getAttribute("aria-label")
  ).split(",")[0];
  await north.click(TERRITORY, OPEN_ZONE);
  if (await north.has('[data-verb="set-territory"]')) await north.say("set-territory");
  await north.page.locator(`.territory.near .veiled > [aria-label^="${name}"]`).waitFor();
  await south.page.locator('.territory.far .piece > [aria-label^="Face-down card"]').waitFor();
}

/** Escape takes back a counter that still needs its target, and the opponent never hears of it. */
async function playCounter(south, north) {
  const held = await south.count(".hand.near .piece");
  await south.click(COUNTER + READY);
  await south.say("play");
  assert.equal(await south.question(), "target");
  assert.equal(await north.count(".stack .piece"), 0);
  await south.page.keyboard.press("Escape");
  await south.page.locator('.match[data-question="respond"]').waitFor();
  assert.equal(await south.count(".hand.near .piece"), held);
  await south.drag(COUNTER + READY, STAGED);
}

async function reloadInMidStack(north) {
  const stack = () => north.page.getByRole("region", { name: "Stack" }).textContent();
  const before = await stack();
  await north.page.reload();
  assert.equal(await north.question(), "respond");
  assert.equal(await stack(), before);
  assert.equal(await north.count(".arrow-target"), 1);
  await checkScreen(north.page, "astra-stack");
}

test("a match with a face-down territory, a counter and a reload in mid-stack", async (t) => {
  const [north, south] = await seatPlayers(t, "astra", [DECK, DECK]);
  const done = { territory: false, counter: false, reload: false };
  let southIsArmed = false;

  // North holds back until South can counter, and keeps its supply so that it is asked in turn.
  async function northMain() {
    if (!done.territory && (await north.has(TERRITORY))) {
      done.territory = true;
      return setTerritory(north, south);
    }
    const hasSupply = !(await north.has(".near .supply-cards .spent"));
    const mayAttack = done.counter || (done.territory && southIsArmed && hasSupply);
    if (mayAttack && (await north.has(STAGED + READY)) && (await north.has(".zone:not(.near)"))) {
      return north.drag(STAGED + READY, ".zone:not(.near)");
    }
    const units = await north.count(".astra-unit.near");
    if (units < 3 && (await north.has(UNIT + READY)))
      return north.drag(UNIT + READY, ".staging.near");
    return north.say("end-turn");
  }
  async function northResponds() {
    if (!done.reload && (await north.has(".stack .piece"))) {
      await reloadInMidStack(north);
      done.reload = true;
    }
    return north.say("pass");
  }
  async function southMain() {
    const hasUnit = await south.has(STAGED);
    if (!hasUnit && (await south.has(UNIT + READY))) {
      await south.click(UNIT + READY);
      return south.say("play");
    }
    southIsArmed = hasUnit && (await south.has(COUNTER + READY));
    return south.say("end-turn");
  }
  async function southResponds() {
    if (done.counter) return south.say("pass");
    done.counter = true;
    return playCounter(south, north);
  }

  await Promise.all([
    north.playOut(routine(north, northMain, northResponds)),
    south.playOut(routine(south, southMain, southResponds)),
  ]);
  assert.deepEqual(done, { territory: true, counter: true, reload: true });
  assert.deepEqual([await north.verified(), await south.verified()], ["Victory", "Defeat"]);
  await checkScreen(north.page, "astra-end");

  const [download] = await Promise.all([
    south.page.waitForEvent("download"),
    south.page.getByRole("button", { name: "Save the log" }).click(),
  ]);
  const { verdict, winner } = await run(t, ["verify", await download.path()]).next("verdict");
  assert.deepEqual({ verdict, winner }, { verdict: "verified", winner: 0 });

  await press(north.page, "Watch the replay");
  await north.page.getByRole("slider").first().press("End");
  const points = north.page.getByRole("group", { name: "North", exact: true }).locator(".gauge b");
  await points.filter({ hasText: /^2\d$/ }).waitFor();
});
