// The lobby's list of tournaments: those that are stored, and those that this tab follows.

import { get } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { fileButton } from "../shell/files.js";
import { button } from "../shell/forms.js";
import { renderListed } from "../shell/listing.js";
import { causeOf, confirmed } from "../shell/overlay.js";
import { go, link } from "../shell/router.js";
import { when } from "../shell/words.js";
import { close, resume } from "./following.js";
import { openResults, openTournamentFile } from "./results.js";
import { awaitRounds } from "./summons.js";
import { noteVisit, visits } from "./visits.js";

/**
 * @typedef {object} Stored
 * @property {string} name
 * @property {string} id
 * @property {string} title
 * @property {boolean} is_organiser
 * @property {boolean} has_ended
 * @property {number} updated_ms
 * @property {number | null} open Its number, if it is running here.
 */

/**
 * @param {Stored} stored
 * @param {() => unknown} refresh
 */
function renderStored({ name, id, title, is_organiser, has_ended, updated_ms, open }, refresh) {
  const goOn = async () => go("tournament", await resume(name));
  const see = () => openResults(`stored/${encodeURIComponent(name)}/check`, id);
  async function putAside() {
    const cost = is_organiser ? "Every match waits" : "You can lose on time, or miss a round,";
    if (!(await confirmed("Close the tournament?", `${cost} until you resume it.`, "Close")))
      return;
    await close(id, open ?? 0);
    refresh();
  }
  const state = has_ended ? "ended" : open ? "running" : "⚠ not running here";
  return renderListed(
    title || "A tournament",
    [is_organiser ? "you organise" : "you play", state, when(updated_ms)],
    has_ended
      ? [button("Results", see, "small")]
      : [
          open !== null && button("Close", putAside, "quiet small"),
          button(open ? "Return" : "Resume", goOn, "primary small"),
        ],
  );
}

/**
 * @param {string} id
 * @param {() => unknown} refresh
 */
function renderFollowed(id, refresh) {
  const { title, number = 0 } = visits.get(id) ?? {};
  async function forget() {
    // The node may have forgotten it already.
    await close(id, number).catch(() => noteVisit(id, null));
    refresh();
  }
  return renderListed(
    title || "A tournament",
    ["you follow"],
    [button("Close", forget, "quiet small"), button("Return", () => go("tournament", id), "small")],
  );
}

/** @param {AbortSignal} leaving */
export function renderTournaments(leaving) {
  const list = h("ul", { class: "plain-list" });
  let shown = "";
  async function refresh() {
    try {
      /** @type {Stored[]} */
      const stored = await get("tournaments", leaving);
      const followed = [...visits.keys()].filter(
        (id) => visits.get(id)?.title !== undefined && stored.every((each) => each.id !== id),
      );
      for (const { id, open, is_organiser, has_ended } of stored)
        if (open && !is_organiser && !has_ended) awaitRounds(id);
      if (shown === (shown = JSON.stringify([stored, followed]))) return;
      stored.sort((a, b) => +a.has_ended - +b.has_ended || b.updated_ms - a.updated_ms);
      fill(
        list,
        followed.map((id) => renderFollowed(id, refresh)),
        stored.map((each) => renderStored(each, refresh)),
      );
    } catch (error) {
      shown = "";
      fill(list, h("li", { class: "notice bad" }, causeOf(error)));
    }
  }
  refresh();
  addEventListener("focus", refresh, { signal: leaving });
  return h(
    "section",
    { class: "panel listing lobby-tournaments", "aria-label": "Tournaments" },
    h("h2", {}, "Tournaments"),
    list,
    h(
      "div",
      { class: "match-row-actions" },
      h("a", { class: "button small", href: link("organise") }, "Organise a tournament"),
      fileButton("Check a file…", openTournamentFile, "quiet small"),
    ),
  );
}
