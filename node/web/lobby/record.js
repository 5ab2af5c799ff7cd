// The player's totals by deck and by opponent.

import { get } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { attempt, button, checkbox } from "../shell/forms.js";
import { about } from "../shell/node.js";
import { openDialog } from "../shell/overlay.js";
import { deckTitle, KEY_DIGITS, keyStart } from "../shell/words.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { GameId } from "../shell/types.js" */

/** @typedef {"won" | "lost" | "drawn" | "undecided"} Result */
/** @typedef {Record<Result, number>} Tally */
/** @typedef {{ key: string, name: string }} Opponent */
/** @typedef {{ fingerprint: string, name: string | null, built_in: boolean }} PlayedDeck */

/**
 * @typedef {object} Totals
 * @property {Tally} all
 * @property {(Tally & { game: GameId | null, deck: PlayedDeck | null })[]} decks
 * @property {(Tally & { opponent: Opponent, practice: boolean })[]} opponents
 */

/**
 * Keeps the list to the matches that have this value in this field.
 * @typedef {(field: string, value: string, label: string) => void} Narrow
 */

/** @type {Result[]} */
export const RESULTS = ["won", "lost", "drawn", "undecided"];

/** @param {PlayedDeck} deck */
export function playedDeckTitle({ name, built_in, fingerprint }) {
  return name === null ? `deck ${fingerprint.slice(0, KEY_DIGITS)}` : deckTitle({ name, built_in });
}

/**
 * The start of the key comes first, since anyone can take any name.
 * @param {Opponent} opponent
 */
function opponentTitle({ key, name }) {
  const start = h("code", { class: "key-start" }, keyStart({ key }));
  return h("span", { title: `${name}\n${key}`.trim() }, start, " ", h("bdi", {}, name));
}

/**
 * @param {string} subject
 * @param {[title: Child, tally: Tally][]} rows
 */
function renderTable(subject, rows) {
  const headings = [subject, ...RESULTS].map((text) => h("th", { scope: "col" }, text));
  const body = rows.map(([title, tally]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, title),
      RESULTS.map((result) => h("td", { class: !tally[result] && "muted" }, tally[result])),
    ),
  );
  const table = h(
    "table",
    { "aria-label": `By ${subject}` },
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, body),
  );
  return h("div", { class: "record-table" }, table);
}

/**
 * @param {Totals} totals
 * @param {Narrow} narrow
 */
function renderTotals({ all, decks, opponents }, narrow) {
  if (opponents.length === 0) return h("p", { class: "muted" }, "No match counts yet.");

  /** @type {[Child, Tally][]} */
  const byDeck = decks.map(({ deck, game, ...tally }) => {
    const title = deck ? playedDeckTitle(deck) : "Unknown deck";
    const label = [h("bdi", {}, title), h("small", { class: "muted" }, gameTitle(game))];
    const choose = () => deck && narrow("deck", deck.fingerprint, title);
    return [button(label, choose, "quiet small", { disabled: !deck }), tally];
  });
  /** @type {[Child, Tally][]} */
  const byOpponent = opponents.map(({ opponent, practice, ...tally }) => {
    const { key, name } = opponent;
    const label = practice ? "The practice bot" : `${keyStart(opponent)} ${name}`;
    const choose = () => narrow("opponent", key, label);
    return [button(practice ? label : opponentTitle(opponent), choose, "quiet small"), tally];
  });
  return [
    h("p", {}, `In all: ${RESULTS.map((result) => `${all[result]} ${result}`).join(", ")}.`),
    h(
      "div",
      { class: "record-tables" },
      renderTable("deck", byDeck),
      renderTable("opponent", byOpponent),
    ),
  ];
}

/** @param {GameId | null} game */
function gameTitle(game) {
  return about.sets.find((set) => set.game === game)?.title;
}

/** @param {Narrow} narrow */
export async function openRecord(narrow) {
  const content = h("div", { class: "column record" });
  let withPractice = true;

  /** @type {Narrow} */
  function choose(...choice) {
    dialog.close();
    narrow(...choice);
  }

  async function show(wanted = true) {
    withPractice = wanted;
    const totals = await get(wanted ? "totals" : "totals?practice=false");
    if (wanted === withPractice) fill(content, renderTotals(totals, choose));
  }

  await show();
  const dialog = openDialog(
    "Your record",
    checkbox("Count practice", true, (wanted) => attempt(() => show(wanted))),
    content,
    h(
      "p",
      { class: "muted" },
      "A result counts only if the match's verdict supports it. Choose a row to list its matches.",
    ),
  );
}
