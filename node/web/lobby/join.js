// Following an invite, or finding a table on the local network.

import { request } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { button, field } from "../shell/forms.js";
import { causeOf, openDialog } from "../shell/overlay.js";
import { renderWay, sitDown } from "./start.js";
import { renderProgress } from "./waiting.js";

/** @param {{ label: string, invite: string }} table */
function renderTable({ label, invite }) {
  const ask = button("Ask to sit down", () => sitDown("join", { invite }), "primary");
  return h("li", { class: "spread" }, h("bdi", {}, label), ask);
}

function openNearby() {
  const found = h("div", { class: "nearby", "aria-live": "polite" });
  async function search() {
    fill(found, renderProgress("Looking for tables…"));
    try {
      const tables = await request("POST", "nearby");
      const none = "None found. The host must tick “List on the local network”.";
      fill(
        found,
        tables.length
          ? h("ul", { class: "plain-list column" }, tables.map(renderTable))
          : h("p", { class: "muted" }, none),
      );
    } catch (error) {
      fill(found, h("p", { class: "notice bad" }, causeOf(error)));
    }
  }
  const again = h("div", { class: "actions" }, button("Look again", search));
  openDialog("Tables on the local network", found, again);
  search();
}

export function renderJoin() {
  const problem = h("p", { class: "notice bad", role: "alert", hidden: true });
  const invite = h("textarea", {
    class: "input code",
    spellcheck: "false",
    placeholder: "Paste it here",
    oninput: () => (problem.hidden = true),
    onkeydown(event) {
      if (event.key !== "Enter") return;
      event.preventDefault();
      connect.click();
    },
  });
  async function join() {
    try {
      await sitDown("join", { invite: invite.value });
    } catch (error) {
      problem.textContent = causeOf(error);
      problem.hidden = false;
    }
  }
  const connect = button("Connect", join, "large");
  return renderWay(
    "Join or watch",
    "You see the terms first.",
    field("Invite", invite),
    problem,
    button("Find tables nearby", openNearby, "quiet small"),
    connect,
  );
}
