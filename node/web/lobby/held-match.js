// How a tab comes to a match: by a link, and on the site as the only tab that shows it.

import { request } from "../shell/api.js";
import { holdMatch } from "../shell/carrier.js";
import { fill, h } from "../shell/dom.js";
import { button } from "../shell/forms.js";
import { go, link } from "../shell/router.js";
import { attend } from "../tournament/following.js";
import { showOpenMatch } from "./open-match.js";
import { renderPane } from "./waiting.js";

/** @import { Screen } from "../shell/router.js" */

/**
 * The invite leaves the address and the tab's history, since it holds a secret.
 * @type {Screen}
 */
export async function followLink(_root, leaving, invite) {
  try {
    const tournament = await attend(invite);
    const id = tournament ?? (await request("POST", "follow", { invite }));
    if (!leaving.aborted) location.replace(link(tournament ? "tournament" : "match", id));
  } catch (error) {
    if (!leaving.aborted) history.replaceState(null, "", link());
    throw error;
  }
}

/** @param {HTMLElement} root */
function askToTakeOver(root) {
  return new Promise((resolve) => {
    const text = "It goes on there. You can play it in only one tab at a time.";
    const actions = [
      button("Back to the lobby", () => go()),
      button("Play it here", () => resolve(true), "primary"),
    ];
    const content = [h("p", { role: "status" }, text), h("div", { class: "actions" }, actions)];
    fill(root, renderPane("This match is open in another tab", ...content));
  });
}

/** @type {Screen} */
export async function showHeldMatch(root, leaving, id) {
  /** @param {AbortSignal} taken */
  async function show(taken) {
    const stopping = new AbortController();
    for (const signal of [leaving, taken]) signal.addEventListener("abort", () => stopping.abort());
    if (!leaving.aborted) await showOpenMatch(root, stopping.signal, id);
  }
  for (let takeOver = false; !(await holdMatch(id, takeOver, show)); takeOver = true)
    await askToTakeOver(root);
}
