// A tournament's rules, its organiser, and all that rests on the organiser's word.

import { h } from "../shell/dom.js";
import { about } from "../shell/node.js";
import { bankLength, clockLength, counted, duration, matchLength } from "../shell/words.js";
import { renderPanel, sentence } from "./parts.js";

/** @import { View } from "./types.js" */

export const STRUCTURES = {
  swiss: "Swiss",
  elimination: "Single elimination",
  "round-robin": "Round robin",
};

const TRUST =
  "They decide who enters and who was late, keep the clocks, and can nudge the seeding by " +
  "ignoring a check-in. Every pairing and every match can be checked without their word.";
const TRUST_WITH_LISTS = " They learn a closed list when its player’s first match ends.";

/** @param {View} view */
export function renderRules(view) {
  const { terms, structure, planned_rounds: rounds, top, banned, round_seconds, on_word } = view;
  const facts = [
    about.sets.find(({ game }) => game === terms.game)?.title,
    STRUCTURES[structure] + (rounds ? `, ${counted(rounds, "round")}` : ""),
    top && `Top ${top}`,
    `Up to ${view.max_players} players`,
    matchLength(terms.best_of),
    terms.clock_seconds && clockLength(terms.clock_seconds),
    terms.bank_seconds && bankLength(terms.bank_seconds, terms.increment_seconds),
    round_seconds && `${duration(round_seconds)} a round`,
    `${duration(view.show_up_seconds)} to show up`,
    view.has_closed_lists ? "Closed lists" : "Open lists",
  ];
  const words = on_word.map((text) => h("li", {}, sentence(text)));
  return [
    renderPanel(
      "Rules",
      h(
        "ul",
        { class: "plain-list terms" },
        facts.filter(Boolean).map((fact) => h("li", { class: "badge" }, fact)),
        terms.custom_cards && h("li", { class: "badge warn" }, "⚠ Custom cards"),
      ),
      banned.length > 0 && h("p", {}, h("b", {}, "Banned: "), banned.join("; ")),
    ),
    renderPanel(
      "The organiser",
      h(
        "p",
        {},
        view.organiser === about.key ? "It is you, with the key" : "Their key is",
        h("code", { class: "key" }, view.organiser),
      ),
      h("p", { class: "muted" }, TRUST, view.has_closed_lists && TRUST_WITH_LISTS),
    ),
    renderPanel(
      "On the organiser’s word",
      words.length > 0
        ? h("ul", { class: "on-word", tabindex: 0 }, words)
        : h("p", { class: "muted" }, "No result rests on it."),
    ),
  ];
}
