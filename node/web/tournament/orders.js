// The organiser's orders. Each that overrules a player or a log needs a reason for the record.

import { request } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { field, select } from "../shell/forms.js";
import { causeOf, openDialog } from "../shell/overlay.js";
import { nameOf } from "./parts.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { Person } from "./parts.js" */
/** @import { Arrived, State, Table } from "./types.js" */

/**
 * @param {State} state
 * @param {{ type: string, [detail: string]: unknown }} order
 */
export function sendOrder({ number }, order) {
  return request("POST", `tournaments/${number}/orders`, order);
}

/**
 * @param {string} title
 * @param {string} verb
 * @param {Child} content
 * @param {(reason: string) => Promise<unknown>} carryOut
 */
function askReason(title, verb, content, carryOut) {
  const reason = h("input", { class: "input", required: true, autofocus: true });
  const problem = h("p", { class: "notice bad", role: "alert", hidden: true });
  const submit = h("button", { class: "button danger" }, verb);
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    try {
      await carryOut(reason.value);
      dialog.close();
    } catch (error) {
      problem.textContent = causeOf(error);
      problem.hidden = false;
    }
    submit.ariaBusy = null;
  }
  const parts = [field("Reason", reason), problem, h("div", { class: "actions" }, submit)];
  const dialog = openDialog(title, h("form", { class: "column", onsubmit }, content, parts));
}

/**
 * @param {State} state
 * @param {Person} person
 * @param {"Remove" | "Turn down"} verb
 */
export function remove(state, person, verb) {
  const seen = verb === "Remove" ? "Everyone sees the reason." : "They see the reason.";
  const text = h("p", {}, `They cannot enter again. ${seen}`);
  askReason(`${verb} ${nameOf(person)}?`, verb, text, (reason) =>
    sendOrder(state, { type: "remove", key: person.key, reason }),
  );
}

/**
 * @param {Arrived} state
 * @param {number} round
 * @param {Table} table
 */
export function override(state, round, { table, players }) {
  const [host, guest] = players.map((player) => nameOf(state.view.entrants[player]));
  /** @type {[string, string][]} */
  const results = [
    ["", "Choose…"],
    ["host-wins", `${host} wins`],
    ["guest-wins", `${guest} wins`],
    ["draw", "A draw"],
    ["both-lose", "Both lose"],
  ];
  let result = "";
  const choice = select(results, result, (chosen) => (result = chosen));
  const text = h("p", {}, "Everyone sees this as resting on your word, with the reason.");
  const title = `Override round ${round}, table ${table}`;
  askReason(title, "Override", [text, field("Result", choice)], async (reason) => {
    if (!result) throw new Error("Choose the result.");
    await sendOrder(state, { type: "override", round, table, result, reason });
  });
}

/** @param {State} state */
export function stopEarly(state) {
  const text = h("p", {}, "It ends for good with the results so far. Everyone sees the reason.");
  askReason("Stop the tournament?", "Stop the tournament", text, (reason) =>
    sendOrder(state, { type: "stop", reason }),
  );
}
