// A running tournament, for its organiser, a player or a follower.

import { renderConnecting, renderProgress } from "../lobby/waiting.js";
import { fill, h } from "../shell/dom.js";
import { about } from "../shell/node.js";
import { go, link, renderFailure, reshow } from "../shell/router.js";
import { guardClosing } from "../shell/witness.js";
import { counted } from "../shell/words.js";
import { roundTitle } from "./bracket.js";
import { createDesk } from "./desk.js";
import { createEntry } from "./entry.js";
import { close, follow } from "./following.js";
import { watchTable } from "./match.js";
import { override, remove } from "./orders.js";
import { action, nameOf, notice, renderFrame, renew, sentence } from "./parts.js";
import { openResults } from "./results.js";
import { renderRules } from "./rules.js";
import { createSheets } from "./sheets.js";
import { awaitRounds, summon } from "./summons.js";
import { noteVisit } from "./visits.js";

/** @import { Shown } from "./rows.js" */
/** @import { Arrived, View } from "./types.js" */

const LINKS = {
  direct: ["good", "● Connected to the organiser"],
  relayed: ["good", "◐ Connected through a relay"],
  down: ["bad", "○ Reconnecting to the organiser"],
};

/** @param {Arrived} state */
const isLive = ({ view, status }) => view.stage !== "ended" && !status.has_stopped;

/** @param {View} view */
function stageOf({ stage, rounds, entrants, max_players }) {
  const entered = entrants.filter(({ dropped }) => dropped === null);
  const round = rounds.at(-1);
  if (stage === "ended") return "Ended";
  if (stage === "entries") return `Entries are open: ${entered.length} of ${max_players}`;
  const present = entered.filter((entrant) => entrant.has_checked_in);
  if (!round) return `Check-in: ${present.length} of ${entered.length}`;
  const left = round.tables.filter(({ points }) => !points).length;
  return `${roundTitle(round)}: ${left ? `${counted(left, "table")} playing` : "over"}`;
}

/** @param {Arrived} state */
function renderHeading(state) {
  const { view, status } = state;
  const [tone, words] = status.is_organiser
    ? ["", `${counted(status.present.length, "player")} connected`]
    : LINKS[status.link];
  return [
    h("h2", {}, h("bdi", {}, view.title || "A tournament")),
    h("span", { class: "badge warn", role: "status" }, stageOf(view)),
    isLive(state) && h("span", { class: ["badge", tone] }, words),
  ];
}

/** @param {Arrived} state */
function renderNews({ number, view, status }) {
  const { has_stopped, has_file, error, warning } = status;
  function tryAgain() {
    noteVisit(view.id, { number: undefined });
    reshow();
  }
  const see = () => openResults(`${number}/check`, view.id);
  const ended = h(
    "div",
    { class: "notice good spread" },
    h("p", { role: "status" }, "The tournament has ended."),
    action("Check the results", see, "primary large"),
  );
  if (view.stage === "ended")
    return [
      has_file || has_stopped ? ended : renderProgress("Fetching every match’s log…"),
      error && notice("bad", sentence(error)),
    ];
  if (!has_stopped) return warning && notice("warn", `⚠ ${sentence(warning)}`);
  return h(
    "div",
    { class: "notice bad spread", role: "alert" },
    h("p", {}, sentence(error ?? "the tournament is no longer running here")),
    action("Check its records", see),
    action("Resume", tryAgain, "primary"),
  );
}

/**
 * @param {Arrived} state
 * @returns {Shown}
 */
function withActions(state) {
  const { view, status } = state;
  const mayRule = status.is_organiser && isLive(state);
  return {
    view,
    you: status.you,
    atTable(round, table) {
      const place = `round ${round}, table ${table.table}`;
      const isOn = isLive(state) && !table.points;
      const isOwn = table.players.some((player) => player === status.you);
      const isBuiltOn = view.rounds.slice(round).some(({ slots }) => slots);
      const watch = () => watchTable(state, round, table.table);
      return [
        isOn && !isOwn && action("Watch", watch, "small", place),
        mayRule &&
          !isBuiltOn &&
          action("Override…", () => override(state, round, table), "quiet small", place),
      ];
    },
    withPlayer(player) {
      const entrant = view.entrants[player];
      if (!mayRule || entrant.dropped !== null) return null;
      return [
        !status.present.includes(player) && h("span", { class: "badge warn" }, "away"),
        action("Remove…", () => remove(state, entrant, "Remove"), "quiet small", nameOf(entrant)),
      ];
    },
  };
}

/**
 * @param {HTMLElement} root
 * @param {Arrived} first
 */
function mount(root, { number, status }) {
  const [heading, news] = [h("header"), h("div", { class: "column" })];
  const rules = h("div", { class: "column" });
  const [part, sheets] = [status.is_organiser ? createDesk() : createEntry(), createSheets()];
  fill(root, renderFrame(heading, [news, part.element, sheets.element], [part.side, rules]));
  return {
    number,
    /** @param {Arrived} state */
    update(state) {
      root.classList.toggle("takes-entries", state.view.stage === "entries");
      renew(heading, renderHeading(state));
      renew(news, renderNews(state));
      renew(rules, renderRules(state.view));
      for (const each of [part.element, part.side]) if (each) each.hidden = !isLive(state);
      part.update(state);
      sheets.update(withActions(state));
    },
  };
}

/** @type {import("../shell/router.js").Screen} */
export async function showTournament(root, leaving, key) {
  const outage = h("p", { class: "notice bad outage", role: "alert" });
  leaving.addEventListener("abort", () => outage.remove());
  /** @param {string} text */
  function report(text) {
    renew(outage, text);
    if (!text) outage.remove();
    else if (!outage.isConnected) root.append(outage);
  }
  /** @type {ReturnType<typeof mount> | undefined} */
  let mounted;
  let isNeeded = false;
  // On the site, the node stops with its last tab.
  guardClosing(() => about.in_browser && isNeeded, leaving);

  for await (const latest of follow(key, leaving, report)) {
    const { number, view, status } = latest;
    if (!view) {
      const cancel = () => (go(), close(key, number));
      const why = sentence(status.error ?? "the tournament is no longer running here");
      const pane = status.has_stopped
        ? renderFailure("Could not reach the tournament", why)
        : renderConnecting(status.progress ?? "Looking for the organiser…", cancel);
      // The next try must not find this one.
      if (status.has_stopped) noteVisit(key, { number: undefined });
      if (pane.textContent !== root.textContent) fill(root, pane);
      mounted = undefined;
      continue;
    }
    const state = { ...latest, view };
    // A number lasts only as long as this run of the node.
    if (key !== view.id) history.replaceState(null, "", link("tournament", (key = view.id)));
    document.title = `${view.title} · facedown`;
    isNeeded = isLive(state) && status.name !== null && !status.wants_out;
    summon(state);
    if (isNeeded && !status.is_organiser) awaitRounds(view.id);
    if (mounted?.number !== number) mounted = mount(root, state);
    mounted.update(state);
  }
}
