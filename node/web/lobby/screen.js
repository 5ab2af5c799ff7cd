// The first screen: choose a game and a deck, then practise, host or join.

import { createWelcome } from "../learn/welcome.js";
import { fill, h } from "../shell/dom.js";
import { EXPORT_EXTENSION, importKey } from "../shell/export.js";
import { picturesOr } from "../pictures/dropped.js";
import { acceptDrops } from "../shell/files.js";
import { renderTopBar } from "../shell/frame.js";
import { about, cardSet, decksOf, preferredSet } from "../shell/node.js";
import { attempt } from "../shell/forms.js";
import { toast } from "../shell/overlay.js";
import { guardClosing } from "../shell/witness.js";
import { openLog } from "../replay/open.js";
import { renderTournaments } from "../tournament/listing.js";
import { renderDeckShelf } from "./decks.js";
import { renderJoin } from "./join.js";
import { renderKeeping } from "./keeping.js";
import { renderMatches } from "./matches.js";
import { createOngoing } from "./ongoing.js";
import { loadSet, renderSetTabs } from "./sets.js";
import { renderHost, renderPractice } from "./start.js";

const SET_FILE = /\.ron$/i;
const LIST_FILE = /\.(txt|csv|tsv|json|md|dck|dec|dek|cod)$/i;

/** @param {File} file */
function openFile(file) {
  if (file.name.toLowerCase().endsWith(EXPORT_EXTENSION)) return importKey(file);
  if (SET_FILE.test(file.name)) return loadSet(file);
  // It is tried as a log all the same, since mail and chat programs rename files.
  if (LIST_FILE.test(file.name)) toast("To import a deck list, drop it on the deck builder.");
  return openLog(file);
}

function renderWarnings() {
  const notices = about.warnings.map((text) => h("p", { class: "notice warn" }, text));
  return notices.length > 0 && h("div", { class: "home-warnings", role: "status" }, notices);
}

/** @type {import("../shell/router.js").Screen} */
export async function showLobby(root, leaving) {
  const shelf = h("div", { class: "lobby-shelf" });
  const credit = h("p", { class: "set-credit" });
  const starts = h("div", { class: "lobby-starts" });
  const learning = await createWelcome();

  async function showSet() {
    const { id } = preferredSet();
    const [set, decks] = await Promise.all([cardSet(id), decksOf(id)]);
    if (id !== preferredSet().id) return;
    learning.showGame();
    fill(shelf, renderDeckShelf(set, decks));
    fill(credit, set.id === set.game && new Map(set.glossary).get("Built-in cards"));
    fill(starts, renderPractice(set, decks), renderHost(set, decks));
  }

  await showSet();
  acceptDrops("Drop a match's log, a card set or an export", picturesOr(openFile), leaving);
  const tabs = renderSetTabs(() => attempt(showSet));
  tabs.firstElementChild?.after(learning.buttons);
  const ongoing = createOngoing(leaving);
  let isTimed = false;
  // On the site, the node stops with its last tab.
  guardClosing(() => about.in_browser && isTimed, leaving);
  const matches = renderMatches(leaving, (open) => {
    isTimed = open.some((match) => match.is_timed);
    ongoing.update(open);
  });
  const main = h(
    "main",
    { class: "lobby" },
    ongoing.element,
    learning.welcome,
    h(
      "div",
      { class: "lobby-play" },
      tabs,
      shelf,
      h("div", { class: "lobby-ways" }, starts, renderJoin()),
      about.in_browser && renderKeeping(),
      credit,
    ),
    h("div", { class: "lobby-side" }, renderTournaments(leaving), matches),
  );
  fill(root, h("div", { class: "framed" }, h("div", {}, renderTopBar(""), renderWarnings()), main));
}
