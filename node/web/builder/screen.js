// The deck builder: the collection on the left and the draft on the right, or one at a time.

import { drawnFrom } from "../lobby/decks.js";
import { setTitle } from "../lobby/sets.js";
import { picturesOr } from "../pictures/dropped.js";
import { fill, h } from "../shell/dom.js";
import { acceptDrops } from "../shell/files.js";
import { attempt, button, segmented, select } from "../shell/forms.js";
import { renderTopBar } from "../shell/frame.js";
import { about, cardSet, prefer, preferredSet } from "../shell/node.js";
import { go } from "../shell/router.js";
import { counted } from "../shell/words.js";
import { renderCollection } from "./collection.js";
import { draftFor } from "./keeping.js";
import { renderLegality } from "./legality.js";
import { renderCurve, showList } from "./list.js";
import { renderMending } from "./mending.js";
import { openDecks } from "./saved-decks.js";
import { save } from "./saving.js";
import { importList, openExport, openImport, replace } from "./transfer.js";

/** @import { CardSet } from "../shell/node.js" */
/** @import { KeptDraft } from "./keeping.js" */

/** @param {CardSet} set */
function renderSetChoice(set) {
  /** @type {[string, string][]} */
  const sets = about.sets.map((other) => [other.id, setTitle(other)]);
  if (!sets.some(([id]) => id === set.id)) sets.push([set.id, `${set.title} (other cards)`]);
  const game = select(sets, set.id, (id) => {
    prefer({ set: id });
    go("decks", id);
  });
  game.ariaLabel = "Game";
  return game;
}

/**
 * @param {KeptDraft} draft
 * @param {AbortSignal} leaving
 */
function renderKeepingFailure(draft, leaving) {
  const notice = h("p", { class: "notice bad", role: "alert" });
  function update() {
    notice.hidden = !draft.failure || !draft.isAtRisk;
    notice.textContent = `Closing this tab would lose your changes. ${draft.failure}`;
  }
  draft.addEventListener("kept", update, { signal: leaving });
  update();
  return notice;
}

/**
 * @param {CardSet} set
 * @param {KeptDraft} draft
 * @param {AbortSignal} leaving
 */
function renderDraft(set, draft, leaving) {
  /** @type {HTMLInputElement} */
  const name = h("input", {
    class: "input",
    placeholder: "Name your deck",
    "aria-label": "Deck name",
    oninput: () => draft.change({ name: name.value }),
  });
  const totals = h("p", { class: "deck-totals" });
  const [curve, list] = [h("div"), h("div")];

  draft.follow(() => {
    const { cards, unsaved } = draft.state;
    if (name.value !== draft.state.name) name.value = draft.state.name;
    const drawn = drawnFrom(set, cards);
    fill(
      totals,
      h("b", {}, counted(drawn.length, "card")),
      set.sideboard > 0 && h("span", {}, `Sideboard ${cards.side.length} of ${set.sideboard}`),
      unsaved && h("span", { class: "badge" }, "Not saved"),
    );
    fill(curve, renderCurve(drawn));
    showList(list, set, draft);
  }, leaving);

  return h(
    "aside",
    { class: "panel draft", "aria-label": "Your deck" },
    h("h2", { class: "visually-hidden" }, "Your deck"),
    renderSetChoice(set),
    h(
      "div",
      { class: "draft-actions" },
      button("New", () => replace(draft, {}), "small"),
      button("Open", () => openDecks(set, draft), "small"),
      button("Import", () => openImport(set, draft), "small"),
      button("Export", () => openExport(set, draft), "small"),
    ),
    h(
      "div",
      { class: "side-by-side" },
      name,
      button("Save", () => save(set, draft), "primary"),
    ),
    renderKeepingFailure(draft, leaving),
    totals,
    h("div", { class: "deck-list" }, renderMending(set, draft, leaving), curve, list),
    renderLegality(set, draft, leaving),
  );
}

/**
 * The tabs of a screen that has room for only one half.
 * @param {CardSet} set
 * @param {KeptDraft} draft
 * @param {AbortSignal} leaving
 */
function renderHalves(set, draft, leaving) {
  const size = h("span");
  draft.follow(() => {
    const { cards, unread } = draft.state;
    const side = cards.side.length > 0 ? ` + ${cards.side.length}` : "";
    size.textContent = `Deck: ${drawnFrom(set, cards).length}${side}${unread[0] ? " ⚠" : ""}`;
  }, leaving);
  /** @type {[string, Node | string][]} */
  const halves = [
    ["collection", "Add cards"],
    ["draft", size],
  ];
  // The style sheet shows the half whose tab is checked.
  return h(
    "div",
    { class: "builder-halves" },
    segmented("Show", halves, "draft", () => {}),
  );
}

/** @type {import("../shell/router.js").Screen} */
export async function showBuilder(root, leaving, id = preferredSet().id) {
  const set = await cardSet(id);
  const draft = await draftFor(id);
  const take = picturesOr((file) => importList(set, draft, file));
  acceptDrops("Drop a deck list to open it, or card pictures to add them", take, leaving);
  addEventListener(
    "paste",
    (event) => {
      const text = event.clipboardData?.getData("text");
      if (!text || document.activeElement?.matches("textarea, .input")) return;
      attempt(() => importList(set, draft, text));
    },
    { signal: leaving },
  );
  const main = h(
    "main",
    { class: "builder" },
    renderCollection(set, draft, leaving),
    renderDraft(set, draft, leaving),
    renderHalves(set, draft, leaving),
  );
  fill(root, h("div", { class: "framed" }, renderTopBar("decks"), main));
}
