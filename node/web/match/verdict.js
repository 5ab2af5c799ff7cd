// A verdict: all that `verify` prints, and what that means for a player.
import { capitalised } from "../card/card.js";
import { h } from "../shell/dom.js";
import { button } from "../shell/forms.js";
import { openDialog } from "../shell/overlay.js";
import { keyStart } from "../shell/words.js";
import { isVouched, manner, statedWinner } from "./result.js";
import { witnessOf } from "./witness.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { Seat } from "../shell/types.js" */
/** @import { Verdict } from "./types.js" */

/**
 * What the table knows of a match beside its verdict.
 * @typedef {object} AtTable
 * @property {string[]} names As the page has called the players.
 * @property {Seat | null} winner Even if the verdict waits for their signature.
 * @property {boolean} isDrawAgreed
 */

/** @typedef {[label: string, text: Child]} Row */

/** @type {Record<string, [tone: string, sign: string]>} */
const LOOKS = {
  verified: ["good", "✓"],
  vouched: ["", "✓"],
  cheated: ["bad", "✕"],
  damaged: ["bad", "✕"],
};

/** @type {Record<string, string>} */
const MEANINGS = {
  cheated: "Their own signature proves it to anyone who has this log.",
  unsigned:
    "The moves are sound. But without that signature, only the other player’s log can show " +
    "that no second version of the match was signed.",
  unaudited: "A result counts only once the deck is opened, so that it can be checked.",
  vouched:
    "The deck was opened to the witness alone, which found it sound. Nobody else can check that " +
    "until the audit is published.",
  unfinished: "The log ends before the match does.",
  incompatible: "That is no proof of cheating: the match may need another version of facedown.",
  damaged: "The file was changed or spoilt, so it proves no result. Try the other player’s copy.",
};

/**
 * Beside a game's history, "a draw" reads as drawing a card.
 * @type {[string, string][]}
 */
const TIES = [
  ["a draw was accepted when none could be", "they agreed to end in a tie, with no tie on offer"],
  ["a draw was offered when none could be", "they offered to end in a tie when they could not"],
  ["the match was drawn", "the match ended in a tie"],
];

/** @type {Record<string, string>} */
const LABELS = {
  games: "Games won",
  digest: "Game checksum",
  match: "Match id",
  head: "Log checksum",
  cards: "Custom cards",
};

/**
 * @param {Verdict} report
 * @param {Child} [plainly] Said in place of `verify`'s headline.
 */
function renderHeadline(report, plainly) {
  const { headline, terms, match, witness } = report;
  const verdict = isVouched(report) ? "vouched" : report.verdict;
  const isCustom = Boolean(terms?.custom_cards);
  const look = isCustom && verdict === "verified" ? null : LOOKS[verdict];
  const [tone, sign] = look ?? ["warn", "!"];
  const title = `${sign} ${capitalised(verdict)}${isCustom ? ", with custom cards" : ""}`;
  const words = TIES.reduce((text, [old, plain]) => text.replaceAll(old, plain), headline);
  const meaning =
    match !== null &&
    MEANINGS[verdict]?.replace(
      "witness alone, which",
      terms?.tournament ? "organiser alone, who" : "$&",
    );
  // `verify`'s headline says this itself.
  const word = plainly && report.rests_on_witness && witness;
  return h(
    "p",
    { class: ["notice", tone] },
    h("b", {}, title),
    plainly || capitalised(words),
    word && `, on the word of the ${witnessOf(report)} ${keyStart({ key: word })}`,
    meaning && h("small", {}, `\n${meaning}`),
  );
}

/**
 * @param {Verdict} verdict
 * @param {string} name
 * @param {Row[]} rows Those in a run may share a label.
 * @param {Child} [plainly]
 */
function render(verdict, name, rows, plainly) {
  return h(
    "div",
    { class: "verdict", tabindex: 0, "data-verdict": verdict.verdict },
    renderHeadline(verdict, plainly),
    rows.length > 0 &&
      h(
        "dl",
        { "aria-label": name },
        rows.map(([label, text], place) => [
          label !== rows[place - 1]?.[0] && h("dt", {}, label),
          h("dd", {}, text),
        ]),
      ),
  );
}

/**
 * `verify` has no row for a winner unless there is one.
 * @param {Verdict} report
 * @returns {Row[]}
 */
function nobodyWon(report) {
  const { verdict, match, winner, ending } = report;
  if (match === null || winner !== null || isVouched(report)) return [];
  if (ending === "offence") return [["Winner", "nobody: it stopped at the offence"]];
  return [["Winner", ["unfinished", "unaudited"].includes(verdict) ? "nobody so far" : "nobody"]];
}

/** @param {Verdict} verdict */
export function renderVerdict(verdict) {
  const { facts, checked, decks } = verdict;
  /** @type {Row[]} */
  const rows = facts.map(({ label, text }) => [LABELS[label] ?? capitalised(label), text]);
  rows.splice(verdict.names.length, 0, ...nobodyWon(verdict));
  if (decks.some(Boolean)) {
    const text = "A deck is shown by its fingerprint, which only the same cards can have.";
    rows.splice(verdict.names.length, 0, ["Decks", text]);
  }
  for (const text of checked) rows.push(["Checked", text]);
  return render(verdict, "The verdict in full", rows);
}

/**
 * @param {Verdict} verdict
 * @param {string} [look]
 */
export function renderFullVerdictButton(verdict, look) {
  return button("Full verdict", () => openDialog("Verdict", renderVerdict(verdict)), look);
}

/**
 * Players who have just met need no keys to tell who won a match with nothing amiss.
 * @param {Verdict} report
 * @param {AtTable} table
 * @returns {Child}
 */
function plainResult(report, { names, isDrawAgreed }) {
  const { verdict, terms, is_witness_false } = report;
  if (!["verified", "unaudited"].includes(verdict) || terms?.custom_cards || is_witness_false)
    return null;
  const winner = statedWinner(report);
  if (winner === null) return isDrawAgreed && "Both players agreed to a draw";
  return [h("bdi", {}, names[winner]), ` won${manner(report)}`];
}

/**
 * For a narrow place: who won, by how many games, and with which decks.
 * @param {Verdict} verdict
 * @param {AtTable} [table]
 */
export function renderBriefVerdict(verdict, table) {
  const { winner, wins, decks } = verdict;
  const { names } = table ?? verdict;
  const awaited = isVouched(verdict) ? statedWinner(verdict) : (table ?? verdict).winner;
  const condition = isVouched(verdict)
    ? `, as the ${witnessOf(verdict)} vouches`
    : ", once they sign the result";
  const named = (/** @type {number} */ seat) => h("bdi", {}, names[seat]);
  const rows = awaited === null ? nobodyWon(verdict) : [];
  if (winner !== null)
    rows.push(["Winner", [named(winner), !table && (winner ? " (guest)" : " (host)")]]);
  else if (awaited !== null) rows.push(["Winner", [named(awaited), condition]]);
  const isCutShort = manner(verdict) && verdict.verdict !== "cheated";
  // With no game finished, 0 – 0 would read as a tie.
  if (!isCutShort || wins[0] + wins[1] > 0)
    rows.push([
      isCutShort ? "Games before that" : "Games",
      [named(0), ` ${wins[0]} – ${wins[1]} `, named(1)],
    ]);
  decks.forEach((deck, seat) => {
    if (deck)
      rows.push(["Decks", [named(seat), " ", h("code", { title: deck }, `${deck.slice(0, 8)}…`)]]);
  });
  return render(verdict, "The result", rows, table && plainResult(verdict, table));
}
