// A whole match of Legions of Will between two nodes, played by clicking in two browsers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkScreen } from "./support/pages.js";
import { inHand, listOf, READY, seatPlayers, TARGET } from "./support/player.js";

const BASES = listOf(1, ["Cinder Keep", "Ashborn Warcamp", "Fogbound Warren"]);
const RAIDERS = listOf(4, [
  ...["Cinder Whelp", "Ashborn Raider", "Flarerunner", "Hired Blade", "Slag Brute"],
  ...["Blade Dancer", "Moor Hound", "Dire Boar", "Tundra Warden", "Hoarfrost Knight"],
]);
// Every trap answers an attack, and every unit can block.
const GUARDS = listOf(4, [
  ...["Blast Mine", "Rime Snare", "Sinkhole", "Spore Cloud", "Flarerunner"],
  ...["Moor Hound", "Winter Mason", "Bog Adder", "Peddler", "Mire Trapper"],
]);
const DEAREST_TRAP = 2;
const [UNIT, TRAP] = ["unit", "trap"].map(inHand);
const OWN = ".realm.near .berth .piece";
const [OWN_UNIT, OWN_TRAP] = [`${OWN}:has(> [aria-label*=", unit,"])`, `${OWN}.veiled`];
const BASE = `.base > ${TARGET}`;
const DORMANT = `.realm.near .dormant${READY}`;

/** The turn's number, if it is the opponent's. */
async function opposingTurn({ page }) {
  return (await page.locator(".phases.far h3").allTextContents())[0];
}

async function putBackOneCard(player) {
  await player.click(".sheet-card");
  await checkScreen(player.page, "legions-mulligan");
  await player.say("mulligan");
  assert.equal(await player.question(), "mulligan");
  await player.say("keep");
}

test("a match with dice, a block and a trap, where a quiet turn costs one click", async (t) => {
  const [north, south] = await seatPlayers(t, "legions", [BASES + RAIDERS, BASES + GUARDS]);
  await south.page.getByLabel("Standing orders").selectOption("Ask me every time");
  const done = { dice: false, block: false, trap: false };
  const clicks = new Map();
  const attackedOn = new Set();
  let southIsReady = false;

  async function northAnswers(kind) {
    if (kind === "mulligan") return putBackOneCard(north);
    if (kind === "respond")
      return north.say((await north.has('[data-verb="pass-turn"]')) ? "pass-turn" : "pass");
    if (kind === "attack") {
      if (!(await north.has(OWN + READY))) return north.say("done");
      return north.drag(OWN + READY, ".realm.far .standing > .piece");
    }
    if (kind !== "main") return north.answerAnyhow();
    if (await north.has(UNIT + READY)) return north.click(UNIT + READY, BASE);
    if (await north.has(DORMANT)) {
      await north.click(DORMANT);
      return north.say("activate");
    }
    const mayAttack = southIsReady && (await north.has('[data-verb="battle"]'));
    return north.say(mayAttack ? "battle" : "end-turn");
  }

  // South plays whatever it draws until it has both a unit and a trap out, and then only defends.
  async function southMain() {
    const isManned = (await south.has(OWN_UNIT)) && (await south.has(OWN_TRAP));
    const reserve = Number(await south.page.locator(".rail.near .gauge b").textContent());
    southIsReady ||= isManned && reserve >= DEAREST_TRAP;
    if (southIsReady || isManned) return south.say("end-turn");
    const kinds = (await south.has(OWN_TRAP)) ? [UNIT, TRAP] : [TRAP, UNIT];
    for (const kind of kinds)
      if (await south.has(kind + READY)) return south.click(kind + READY, BASE);
    if (!(await south.has(DORMANT))) return south.say("end-turn");
    await south.click(DORMANT);
    return south.say("activate");
  }

  async function southResponds() {
    const turn = await opposingTurn(south);
    if (await south.has('[data-verb="pass-turn"]')) {
      if (turn) clicks.set(turn, (clicks.get(turn) ?? 0) + 1);
      return south.say("pass-turn");
    }
    attackedOn.add(turn);
    done.dice ||= await south.has('.die.passed[aria-label*="meets its will"]');
    if (done.trap || !(await south.has(OWN_TRAP + READY))) return south.say("pass");
    done.trap = true;
    await checkScreen(south.page, "legions-attack");
    await south.click(OWN_TRAP + READY);
    return south.say("spring");
  }

  async function southAnswers(kind) {
    if (kind === "mulligan") return south.say("keep");
    if (kind === "main") return southMain();
    if (kind === "respond") return southResponds();
    if (kind !== "block") return south.answerAnyhow();
    if (!(await south.has(OWN + READY))) return south.say("done");
    done.block = true;
    return south.click(OWN + READY, `.realm.far .piece${TARGET}`);
  }

  await Promise.all([north.playOut(northAnswers), south.playOut(southAnswers)]);
  assert.deepEqual([await north.verified(), await south.verified()], ["Victory", "Defeat"]);
  assert.deepEqual(done, { dice: true, block: true, trap: true });
  assert.match(await north.page.getByRole("log", { name: "History" }).textContent(), /blocks/);
  assert.equal(Math.max(...clicks.values()), 1, "clicks in an opposing turn, attacks aside");
  assert.ok(
    [...attackedOn].some((turn) => clicks.has(turn)),
    "an attack stops a player who is passing",
  );
});
