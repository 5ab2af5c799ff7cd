// The organiser's part of the screen: the next step, the entries that wait, and the invites.

import { mountInvite } from "../lobby/invite.js";
import { renderProgress } from "../lobby/waiting.js";
import { h } from "../shell/dom.js";
import { about } from "../shell/node.js";
import { confirmed } from "../shell/overlay.js";
import { counted, duration } from "../shell/words.js";
import { remove, sendOrder, stopEarly } from "./orders.js";
import { action, nameOf, notice, renderPanel, renderPerson, renew } from "./parts.js";

/** @import { Arrived } from "./types.js" */

const MOST_APPLICANTS_SHOWN = 8;

/** Each step's button, and what is asked first if the step shuts someone out. */
const STEPS = {
  "close-entries": ["Close the entries", "Nobody can enter after that."],
  "end-check-in": ["End the check-in", "Whoever has not checked in does not play."],
  "pair-round": ["Start the next round"],
  end: ["End the tournament"],
};

/** @param {Arrived} state */
function whatComes({ view: { stage, max_players }, status: { procedure } }) {
  if (stage === "check-in") return "Round 1 starts when everyone has checked in, or time is up.";
  if (!procedure || procedure.is_manual) return "You close the entries, and start each round.";
  if (stage === "entries") return `It starts by itself when ${max_players} players have entered.`;
  return `Each round starts by itself, ${duration(procedure.pause_seconds)} after the last result.`;
}

/** @param {Arrived} state */
function renderNextStep(state) {
  const { next_step, step } = state.status;
  if (!next_step) return null;
  const [label, warning] = STEPS[next_step];
  async function proceed() {
    if (warning && !(await confirmed(`${label}?`, warning, label))) return;
    await sendOrder(state, { type: "proceed", step });
  }
  const element = action(label, proceed, "primary");
  element.dataset.state += String(step);
  return element;
}

/** @param {Arrived} state */
function renderApplicants(state) {
  const { applicants } = state.status;
  const rows = applicants.slice(0, MOST_APPLICANTS_SHOWN).map((person) => {
    const approve = () => sendOrder(state, { type: "approve", key: person.key });
    return h(
      "li",
      { class: "notice spread", "data-key": person.key },
      h("p", {}, renderPerson(person), " asks to enter."),
      action("Turn down…", () => remove(state, person, "Turn down"), "small", nameOf(person)),
      action("Approve", approve, "primary small", nameOf(person)),
    );
  });
  const more = applicants.length - rows.length;
  return h(
    "ul",
    { class: "plain-list column", "aria-label": "Entries that wait", "aria-live": "polite" },
    rows,
    more > 0 && h("li", { class: "muted" }, `${counted(more, "more waits", "more wait")}.`),
  );
}

export function createDesk() {
  const [orders, progress] = [h("div", { class: "column" }), h("div")];
  const players = mountInvite("The players’ invite", true);
  const followers = mountInvite("The invite to watch", true);
  const watching = h("details", {}, h("summary", {}, "For spectators"), followers.element);
  const keepRunning =
    `Keep ${about.in_browser ? "this tab open and in view" : "facedown running"}: every match ` +
    "goes through it. If it stops, play waits until you resume the tournament from the lobby.";
  return {
    element: renderPanel("You organise", notice("warn", keepRunning), orders),
    side: renderPanel("Invites", progress, players.element, watching),
    /** @param {Arrived} state */
    update(state) {
      const { invite, watch_invite, progress: news } = state.status;
      players.update(invite);
      followers.update(watch_invite);
      renew(progress, !invite && renderProgress(news ?? "Making an invite…"));
      renew(
        orders,
        h(
          "div",
          { class: "spread" },
          h("p", {}, whatComes(state)),
          action("Stop early…", () => stopEarly(state), "quiet"),
          renderNextStep(state),
        ),
        renderApplicants(state),
      );
    },
  };
}
