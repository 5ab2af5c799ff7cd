// A player's part of the screen: entering with a deck, where they stand, and dropping.

import { chosenDeck, renderDeckShelf } from "../lobby/decks.js";
import { renderProgress } from "../lobby/waiting.js";
import { request } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { attempt, button, field } from "../shell/forms.js";
import { about, cardSet, decksOf, saveName } from "../shell/node.js";
import { causeOf, confirmed } from "../shell/overlay.js";
import { link } from "../shell/router.js";
import { sendOrder } from "./orders.js";
import { action, notice, renderPanel, renew, sentence } from "./parts.js";
import { tableDue } from "./summons.js";
import { visits } from "./visits.js";

/** @import { Arrived } from "./types.js" */

/** @param {Arrived} state */
async function renderChoice({ number, set: id, view }) {
  const [set, decks] = await Promise.all([cardSet(id ?? ""), decksOf(id ?? "")]);
  const name = h("input", { class: "input", autocomplete: "nickname" });
  const problem = h("p", { class: "notice bad", role: "alert", hidden: true });
  const shelf = renderDeckShelf(set, decks);
  shelf.addEventListener("change", () => (problem.hidden = true));
  async function enter() {
    try {
      if (name.value.trim()) await saveName(name.value.trim());
      await request("POST", `tournaments/${number}/enter`, { deck: chosenDeck(set, decks) });
    } catch (error) {
      problem.textContent = causeOf(error);
      problem.hidden = false;
      problem.scrollIntoView({ block: "nearest" });
    }
  }
  const shown = view.has_closed_lists ? "at the end" : "once entries have closed";
  return [
    shelf,
    problem,
    !about.settings.name && field("Your name, if you like", name),
    h(
      "div",
      { class: "spread" },
      h("p", { class: "muted" }, `You play this deck in every round. Everyone sees it ${shown}.`),
      button("Enter with this deck", enter, "primary large"),
    ),
  ];
}

/** @param {Arrived} state */
async function drop(state) {
  const text =
    state.view.stage === "entries"
      ? "You can enter again until entries close."
      : "You play no further round, and cannot come back. Finish or resign a match that is on.";
  if (await confirmed("Drop from the tournament?", text, "Drop"))
    await sendOrder(state, { type: "drop" });
}

/** @param {Arrived} state */
function renderMatchDue(state) {
  const table = tableDue(state);
  if (!table) return null;
  const [round, seat] = [state.view.rounds.length, visits.get(state.view.id)?.seat];
  const place = `Round ${round}: you play at table ${table.table}.`;
  if (seat?.round !== round) return renderProgress(`${place} Waiting for the match to open…`);
  return h(
    "div",
    { class: "notice warn spread", role: "status" },
    h("p", {}, `${place} The clock runs while you are here.`),
    h("a", { class: "button primary large", href: link("match", seat.match) }, "Go to your match"),
  );
}

/**
 * @param {Arrived} state
 * @param {number} you
 */
function whatYouAwait({ view: { stage, rounds, entrants } }, you) {
  const stay = `Keep ${about.in_browser ? "this tab" : "this page"} open: it takes you to each match.`;
  const { byes = [], tables = [], slots = null } = rounds.at(-1) ?? {};
  if (!rounds.length) return `You have ${stage === "entries" ? "entered" : "a place"}. ${stay}`;
  if (!entrants[you].has_checked_in) return "You missed the check-in, and can only watch.";
  if (byes.includes(you)) return `You have a bye in this round. ${stay}`;
  const table = tables.find(({ players }) => players.includes(you));
  const hasLost = table?.points?.[table.players.indexOf(you)] === 0;
  if (slots && (!table || hasLost)) return "You are out of the bracket, and can watch the rest.";
  return `Waiting for the next round. ${stay}`;
}

/** @param {Arrived} state */
function renderStanding(state) {
  const { you, name, wants_out, refusal, is_waiting, can_enter } = state.status;
  const dropped = you === null ? null : state.view.entrants[you].dropped;
  const due = renderMatchDue(state);
  if (refusal) return notice("bad", sentence(refusal));
  if (dropped !== null) return [due, notice("warn", sentence(`You are out: ${dropped}`))];
  if (can_enter) return null;
  if (wants_out) return [due, notice("", "You have asked to drop.")];
  if (!name) return h("p", {}, "You are following this tournament, and can watch any table.");
  const asked = is_waiting ? "Waiting for the organiser to approve you…" : "Sending your entry…";
  const words = you === null ? renderProgress(asked) : notice("good", whatYouAwait(state, you));
  const leave = action("Drop…", () => drop(state), "quiet");
  return h("div", { class: "spread" }, due ?? words, leave);
}

export function createEntry() {
  const [standing, choice] = [h("div", { class: "column" }), h("div", { class: "column" })];
  let hasChoice = false;
  return {
    element: renderPanel("Your place", standing, choice),
    side: null,
    /** @param {Arrived} state */
    update(state) {
      renew(standing, renderStanding(state));
      choice.hidden = !state.status.can_enter;
      if (choice.hidden || hasChoice) return;
      hasChoice = true;
      attempt(async () => fill(choice, await renderChoice(state)));
    },
  };
}
