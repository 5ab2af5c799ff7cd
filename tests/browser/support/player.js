// A player who has only the screen: reads what is highlighted, and clicks or drags it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { freshFolder, run } from "./nodes.js";
import { openTable } from "./pages.js";

export const READY = '[data-mark="ready"]';
export const TARGET = '[data-mark="target"]';

/** Selects the cards in hand of a type, as their labels give it. */
export const inHand = (type) => `.hand.near .piece[aria-label*=", ${type},"]`;

export class Player {
  constructor({ page, node }) {
    this.page = page;
    this.node = node;
  }

  count(selector) {
    return this.page.locator(selector).count();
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

  /** Answers every question with `answer(kind)` until the match ends. */
  async playOut(answer) {
    for (let kind; (kind = await this.question()) !== "over";) await answer(kind);
  }

  /** The middle of the first match, where nothing may lie over it. */
  async #pointAt(selector) {
    return this.page.evaluate((selector) => {
      const element = document.querySelector(selector);
      if (!element) throw new Error(`nothing on screen is ${selector}`);
      const { left, top, width, height } = element.getBoundingClientRect();
      const point = [left + width * 0.4, top + height / 2];
      if (!element.contains(document.elementFromPoint(...point)))
        throw new Error(`${selector} is covered`);
      return point;
    }, selector);
  }

  /** Clicks the first match of each selector in turn. */
  async click(...selectors) {
    for (const selector of selectors)
      await this.page.mouse.click(...(await this.#pointAt(selector)));
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.#pointAt(from)));
    await mouse.down();
    await mouse.move(...(await this.#pointAt(to)), { steps: 2 });
    await mouse.up();
  }

  /** Presses the button for a verb, and waits until the question has been answered. */
  async say(verb) {
    const prompt = await this.page.locator(".match").getAttribute("data-prompt");
    await this.click(`.match [data-verb="${verb}"]`);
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
    return this.clickFirstOf([".sheet button", TARGET, ".bar .button.primary", ".bar .button"]);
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
