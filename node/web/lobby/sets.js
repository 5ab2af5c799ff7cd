// Choosing the game, or a custom card set for it.

import { upload } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { fileButton } from "../shell/files.js";
import { segmented } from "../shell/forms.js";
import { about, prefer, preferredSet } from "../shell/node.js";
import { link, reshow } from "../shell/router.js";

/** @param {File} file */
async function loadSet(file) {
  prefer({ set: await upload(`sets?game=${preferredSet().game}`, file, about.limits.set) });
  reshow();
}

/**
 * Leads to the lobby with a set chosen.
 * @type {import("../shell/router.js").Screen}
 */
export async function showSet(_root, _leaving, set) {
  prefer({ set });
  location.replace(link());
}

/** @param {{ id: string, title: string, custom: boolean }} set */
export function setTitle({ id, title, custom }) {
  return custom ? `${title} (custom ${id.slice(-4)})` : title;
}

/** @param {() => unknown} changed */
export function renderSetTabs(changed) {
  /** @param {string} set */
  function choose(set) {
    prefer({ set });
    changed();
  }
  /** @type {[string, string][]} */
  const tabs = about.sets.map((set) => [set.id, setTitle(set)]);
  return h(
    "div",
    { class: "set-tabs" },
    segmented("Game", tabs, preferredSet().id, choose),
    fileButton("Load a custom card set…", loadSet, "quiet small"),
  );
}
