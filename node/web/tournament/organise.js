// The form that begins a tournament.

import { chooseInternet, settleInternet } from "../lobby/internet.js";
import { setTitle } from "../lobby/sets.js";
import { renderPane } from "../lobby/waiting.js";
import { request } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { attempt, checkbox, field, select } from "../shell/forms.js";
import { about, preferredSet } from "../shell/node.js";
import { causeOf } from "../shell/overlay.js";
import { link } from "../shell/router.js";
import { duration, matchLength } from "../shell/words.js";
import { STRUCTURES } from "./rules.js";

const CLOCKS = [30, 60, 120, 300, 600, 1800];
const BANK_HINT =
  "A match that is still on when the round’s time is up is a draw, unless one player has left " +
  "or has taken over 60% of the time. With a round time and no " +
  "bank, each player gets 40% of the round.";

/**
 * @param {string} label
 * @param {[least: number, most: number]} range
 * @param {number | string} usual Its first value, or what leaving it empty means.
 */
function numberField(label, [min, max], usual) {
  const start =
    typeof usual === "number" ? { value: usual, required: true } : { placeholder: usual };
  const input = h("input", { class: "input", type: "number", min, max, ...start });
  const element = field(label, input);
  return {
    element,
    read: (unit = 1) => (input.value && !input.disabled ? unit * input.valueAsNumber : null),
    /** @param {boolean} applies */
    show: (applies) => (element.hidden = input.disabled = !applies),
  };
}

/** @type {import("../shell/router.js").Screen} */
export async function showOrganise(root, leaving) {
  const chosen = {
    set: preferredSet().id,
    structure: "swiss",
    best_of: 1,
    clock_seconds: /** @type {number | null} */ (120),
    has_closed_lists: false,
  };
  const procedure = { approves: false, is_manual: false };
  const title = h("input", { class: "input", required: true, maxlength: 64 });
  const banned = h("textarea", { class: "input", rows: 2, spellcheck: "false" });
  const players = numberField("Most players", [2, 1024], 8);
  const rounds = numberField("Swiss rounds", [1, 16], "As needed");
  const top = numberField("Top cut", [2, 1024], "None");
  const bank = numberField("Time bank, minutes each", [1, 1440], "None");
  const roundTime = numberField("Round time, minutes", [1, 1440], "No limit");
  const pause = numberField("Pause between rounds, seconds", [0, 86400], 60);
  const problem = h("p", { class: "notice bad", role: "alert", hidden: true });
  const submit = h("button", { class: "button primary large" }, "Open the entries");

  /**
   * @template {keyof chosen} K
   * @param {string} label
   * @param {K} name
   * @param {[(typeof chosen)[K], string][]} options
   */
  function choice(label, name, options) {
    const list = select(options, chosen[name], (value) => {
      chosen[name] = value;
      for (const each of [rounds, top]) each.show(chosen.structure === "swiss");
    });
    return field(label, list);
  }

  async function organise() {
    if (!(await settleInternet())) return;
    /** @type {HTMLInputElement} */ (internet.control).checked = about.reach.internet;
    const number = await request("POST", "tournaments", {
      ...chosen,
      title: title.value,
      max_players: players.read(),
      rounds: rounds.read(),
      top: top.read(),
      bank_seconds: bank.read(60),
      round_seconds: roundTime.read(60),
      banned: banned.value.split("\n").flatMap((line) => line.trim() || []),
      procedure: { ...procedure, pause_seconds: pause.read() ?? 0 },
      reach: about.reach,
    });
    if (!leaving.aborted) location.replace(link("tournament", number));
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (submit.ariaBusy) return;
    [submit.ariaBusy, problem.hidden] = ["true", true];
    await organise().catch((error) => {
      [problem.textContent, problem.hidden] = [causeOf(error), false];
      problem.scrollIntoView({ block: "nearest" });
    });
    submit.ariaBusy = null;
  }

  const internet = checkbox(
    "Over the internet",
    about.reach.internet,
    (checked) => attempt(() => chooseInternet(checked)),
    "Uses your router and public relays.",
  );
  /** @type {[number, string][]} */
  const clocks = CLOCKS.map((seconds) => [seconds, duration(seconds)]);
  const terms = [
    field("Title", title),
    choice(
      "Game and cards",
      "set",
      about.sets.map((set) => [set.id, setTitle(set)]),
    ),
    choice("Structure", "structure", Object.entries(STRUCTURES)),
    [players, rounds, top].map(({ element }) => element),
    choice(
      "Match",
      "best_of",
      [1, 3].map((games) => [games, matchLength(games)]),
    ),
    choice("Clock, per move", "clock_seconds", [...clocks, [null, "No clock"]]),
    [bank, roundTime, pause].map(({ element }) => element),
  ];
  const switches = [
    checkbox(
      "Closed lists",
      false,
      (checked) => (chosen.has_closed_lists = checked),
      "Decks stay secret until the end.",
    ),
    checkbox(
      "Approve each entry",
      false,
      (checked) => (procedure.approves = checked),
      "Otherwise anyone with the invite can enter.",
    ),
    checkbox(
      "Start each round by hand",
      false,
      (checked) => pause.show(!(procedure.is_manual = checked)),
      "Otherwise it starts once it is full.",
    ),
    !about.in_browser && internet,
  ];
  const form = h(
    "form",
    { class: "column organise", onsubmit },
    h("div", { class: "fields" }, terms),
    h("small", { class: "muted" }, BANK_HINT),
    field("Banned cards, one name a line", banned),
    h("div", { class: "fields" }, switches),
    problem,
    h(
      "div",
      { class: "actions" },
      h("a", { class: "button large", href: link() }, "Cancel"),
      submit,
    ),
  );
  fill(root, renderPane("Organise a tournament", form));
}
