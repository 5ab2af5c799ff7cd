// A player who has only the screen: reads what is highlighted, and clicks or drags it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freshFolder, LOOPBACK, run, startTable } from "./nodes.js";
import { openPage, openTable } from "./pages.js";
import { untilStill } from "./stillness.js";

export const READY = '[data-mark="ready"]';
export const TARGET = '[data-mark="target"]';
const FOR_HELD = '.board:has([data-mark="held"]) .bar [data-verb="pick"]';
const [SAME_PLACE_PX, DOUBLE_TAP_MS] = [21, 600];
export const SURE = 'dialog[open] button[value="yes"]';

/** Selects the cards in hand of a type, as their labels give it. */
export const inHand = (type) => `.hand.near .piece:has(> [aria-label*=", ${type},"])`;

export class Player {
  constructor({ page, node, byTouch = false }) {
    this.byTouch = byTouch;
    this.page = page;
    this.node = node;
  }

  count(selector) {
    return this.page.evaluate((selector) => document.querySelectorAll(selector).length, selector);
  }

  async has(selector) {
    return (await this.count(selector)) > 0;
  }

  /** Waits for a question and gives its kind, or `over` once the end screen shows. */
  async question() {
    const found = await this.page.waitForFunction(() => {
      const asked = document.querySelector(".match")?.dataset;
      return document.querySelector(".sheet.ending") ? "over" : asked?.prompt && asked.question;
    });
    return found.jsonValue();
  }

  /** The id of the open question, or nothing while there is none. */
  prompt() {
    return this.page.evaluate(() => document.querySelector(".match")?.dataset.prompt);
  }

  /** Every answer that the page sends from now on. */
  recordAnswers() {
    const answers = [];
    this.page.on("request", (request) => {
      if (request.postData()?.includes('"type":"answer"')) answers.push(request.postDataJSON());
    });
    return answers;
  }

  /** Answers every question with `answer(kind)` until the match ends. */
  async playOut(answer) {
    for (let kind; (kind = await this.question()) !== "over";) await answer(kind);
  }

  /** A point of the first match, near its middle, that nothing lies over. */
  async pointAt(selector) {
    await untilStill(this.page);
    return this.page.evaluate((selector) => {
      const element = document.querySelector(selector);
      if (!element) throw new Error(`nothing on screen is ${selector}`);
      element.scrollIntoView({ block: "nearest", inline: "nearest" });
      const { left, top, width, height } = element.getBoundingClientRect();
      const shares = [0.4, 0.15, 0.85, 0.05, 0.95];
      const points = [0.5, ...shares].flatMap((down) =>
        shares.map((across) => [left + width * across, top + height * down]),
      );
      const hits = (point) => document.elementFromPoint(...point);
      const inside = points.filter((point) => element.contains(hits(point)));
      if (!inside.length) throw new Error(`${selector} is covered`);
      // A place is clicked beside its cards and buttons, if there is room.
      const isBare = (point) => hits(point).closest(".piece, button")?.contains(element) ?? true;
      return inside.find(isBare) ?? inside[0];
    }, selector);
  }

  /** Clicks, or on a touch screen taps, the first match of each selector in turn. */
  async click(...selectors) {
    for (const selector of selectors) await this.clickAt(await this.pointAt(selector));
  }

  /** A sheet ignores a press that only repeats the last, so a player who means it waits. */
  async clickAt([x, y]) {
    const [lastX, lastY] = this.lastPress ?? [x, y];
    const mayRepeat = Math.hypot(x - lastX, y - lastY) < SAME_PLACE_PX;
    if (mayRepeat && (await this.has(".sheet"))) await sleep(DOUBLE_TAP_MS);
    this.lastPress = [x, y];
    await (this.byTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  async drag(from, to) {
    const { mouse } = this.page;
    this.lastPress = await this.pointAt(from);
    await mouse.move(...this.lastPress);
    await mouse.down();
    await mouse.move(...(await this.pointAt(to)), { steps: 2 });
    await mouse.up();
  }

  /** Presses the button for a verb, and waits until the question has been answered. */
  async say(verb) {
    const prompt = await this.prompt();
    await this.click(`.match [data-verb="${verb}"]`);
    if (await this.has(SURE)) await this.click(SURE);
    await this.page.waitForFunction(
      (old) => document.querySelector(".match").dataset.prompt !== old,
      prompt,
    );
  }

  /** Clicks the first of `selectors` that is on screen. */
  async clickFirstOf(selectors) {
    for (const selector of selectors) {
      if (await this.has(selector)) return this.click(selector);
    }
    assert.fail("the screen offers no answer");
  }

  answerAnyhow() {
    const onSheet = [".sheet .primary", '.sheet button:not([aria-pressed="true"])'];
    return this.clickFirstOf([
      SURE,
      ...onSheet,
      FOR_HELD,
      TARGET,
      ".bar .button.primary",
      ".bar .button",
    ]);
  }

  /** Waits for the end screen's final verdict, and gives its headline. */
  async verified() {
    await this.page.locator('.sheet.ending [data-verdict="verified"]').waitFor();
    await this.page.getByRole("button", { name: "Rematch" }).waitFor();
    return this.page.locator(".sheet.ending h2").textContent();
  }
}

/** A deck list with `copies` of each name. */
export function listOf(copies, names) {
  return names.map((name) => `${copies} ${name}\n`).join("");
}

/** Runs `facedown host` and `facedown join` with these lists, each in a browser of its own. */
export async function seatPlayers(t, game, lists, hostArgs = []) {
  async function sit(name, list, args) {
    const home = freshFolder();
    const deck = join(home, "list.txt");
    writeFileSync(deck, list);
    await run(t, ["id", "--name", name], home).next("id");
    return new Player(await openTable(t, [...args, "--deck", deck], home));
  }
  const north = await sit("North", lists[0], ["host", "--game", game, ...hostArgs]);
  const invite = await north.page.getByRole("textbox", { name: "Send this invite" }).inputValue();
  return [north, await sit("South", lists[1], ["join", invite])];
}

const STARTERS = { astra: "unity", legions: "frost-bastion" };

/** Seats a player with a starter deck against a bot's node. `options` are those of `openPage`. */
export async function seatAgainstBot(t, game, botArgs, options = {}) {
  const deck = ["--deck", STARTERS[game]];
  const node = await startTable(t, ["host", "--game", game, ...deck]);
  const page = await openPage(t, node.url, options);
  const invite = await page.getByRole("textbox", { name: "Send this invite" }).inputValue();
  run(t, ["join", invite, ...deck, ...botArgs, ...LOOPBACK]);
  return new Player({ page, node, byTouch: options.hasTouch });
}
