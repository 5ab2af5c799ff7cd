// Following an invite, or finding a table on the local network.

import { request } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { button, field } from "../shell/forms.js";
import { about } from "../shell/node.js";
import { causeOf, openDialog } from "../shell/overlay.js";
import { go } from "../shell/router.js";
import { attend } from "../tournament/following.js";
import { renderWay, sitDown } from "./start.js";
import { renderProgress } from "./waiting.js";

/** It outlasts the screen, which is built afresh when a name is saved, until it is used. */
let pasted = "";

/** @param {{ label: string, invite: string }} table */
function renderTable({ label, invite }) {
  const ask = button("Ask to sit down", () => sitDown("join", { invite }), "primary");
  return h("li", { class: "spread" }, h("bdi", {}, label), ask);
}

/** Each search takes the node a few seconds, and the next starts while the dialog is open. */
async function searchNearby() {
  const list = h("ul", { class: "plain-list column nearby", "aria-live": "polite" });
  const status = h("div", {}, renderProgress("Looking for hosts who list their table…"));
  const dialog = openDialog("Tables on the local network", list, status);
  try {
    for (let listed = ""; dialog.open;) {
      const tables = await request("POST", "nearby");
      if (listed !== JSON.stringify(tables)) fill(list, tables.map(renderTable));
      listed = JSON.stringify(tables);
    }
  } catch (error) {
    fill(status, h("p", { class: "notice bad", role: "alert" }, causeOf(error)));
  }
}

export function renderJoin() {
  const problem = h("p", { class: "notice bad", role: "alert", hidden: true });
  const invite = h("textarea", {
    class: "input code",
    spellcheck: "false",
    placeholder: "Paste it here",
    oninput() {
      pasted = invite.value;
      problem.hidden = true;
    },
    onkeydown(event) {
      if (event.key !== "Enter") return;
      event.preventDefault();
      connect.click();
    },
  });
  invite.value = pasted;
  async function join() {
    try {
      const tournament = await attend(invite.value);
      if (tournament) go("tournament", tournament);
      else await sitDown("join", { invite: invite.value });
      pasted = "";
    } catch (error) {
      problem.textContent = causeOf(error);
      problem.hidden = false;
      problem.scrollIntoView({ block: "nearest" });
    }
  }
  const connect = button("Connect", join, "large");
  return renderWay(
    "Join or watch",
    "You see the terms first.",
    field("Invite", invite),
    problem,
    !about.in_browser && button("Find tables nearby", searchNearby, "quiet small"),
    connect,
  );
}
