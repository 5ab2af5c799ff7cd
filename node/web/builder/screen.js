// The deck builder: the collection on the left and the draft on the right.

import { drawnFrom } from "../lobby/decks.js";
import { setTitle } from "../lobby/sets.js";
import { fill, h } from "../shell/dom.js";
import { acceptDrops } from "../shell/files.js";
import { attempt, button, select } from "../shell/forms.js";
import { renderTopBar } from "../shell/frame.js";
import { about, cardSet, prefer, preferredSet } from "../shell/node.js";
import { go } from "../shell/router.js";
import { counted } from "../shell/words.js";
import { renderCollection } from "./collection.js";
import { Draft } from "./draft.js";
import { renderCurve, showList } from "./list.js";
import { check, importList, openDecks, openExport, openImport, replace, save } from "./transfer.js";

/** @import { CardSet } from "../shell/node.js" */

/** @param {string[]} lines */
function renderLines(lines) {
  return h(
    "ul",
    {},
    lines.map((line) => h("li", {}, line)),
  );
}

/**
 * The node's word on whether the draft is legal, kept up to date.
 * @param {CardSet} set
 * @param {Draft} draft
 */
function renderLegality(set, draft) {
  const element = h("div", { class: "legality", role: "status", "aria-label": "Legality" });
  async function update() {
    const { cards } = draft;
    const { problems } = await check(set, draft);
    if (cards !== draft.cards) return;
    const dismiss = button("Dismiss", () => draft.change({ remarks: [] }), "small");
    fill(
      element,
      problems.length === 0
        ? h("p", { class: "notice good" }, h("b", {}, "✓ Legal to play"))
        : h("div", { class: "notice warn" }, h("b", {}, "⚠ Not legal yet"), renderLines(problems)),
      draft.remarks.length > 0 &&
        h(
          "div",
          { class: "notice bad" },
          h("div", { class: "spread" }, h("b", {}, "Left out of the list"), dismiss),
          renderLines(draft.remarks),
        ),
    );
  }
  draft.addEventListener("change", () => attempt(update));
  attempt(update);
  return element;
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 */
function renderDraft(set, draft) {
  /** @type {HTMLInputElement} */
  const name = h("input", {
    class: "input",
    placeholder: "Name your deck",
    "aria-label": "Deck name",
    oninput: () => draft.change({ name: name.value }),
  });
  const totals = h("p", { class: "deck-totals" });
  const curve = h("div");
  const list = h("div", { class: "deck-list" });

  function update() {
    if (name.value !== draft.name) name.value = draft.name;
    const drawn = drawnFrom(set, draft.cards);
    fill(
      totals,
      h("b", {}, counted(drawn.length, "card")),
      set.sideboard > 0 &&
        h("span", {}, `Sideboard ${draft.cards.side.length} of ${set.sideboard}`),
      draft.unsaved && h("span", { class: "badge" }, "Not saved"),
    );
    fill(curve, renderCurve(drawn));
    showList(list, set, draft);
  }
  draft.addEventListener("change", update);
  update();

  /** @type {[string, string][]} */
  const sets = about.sets.map((other) => [other.id, setTitle(other)]);
  const game = select(sets, set.id, (id) => {
    prefer({ set: id });
    go("decks", id);
  });
  game.ariaLabel = "Game";
  return h(
    "aside",
    { class: "panel draft", "aria-label": "Your deck" },
    game,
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
      { class: "spread" },
      name,
      button("Save", () => save(set, draft), "primary"),
    ),
    totals,
    curve,
    list,
    renderLegality(set, draft),
  );
}

/** @type {import("../shell/router.js").Screen} */
export async function showBuilder(root, leaving, id = preferredSet().id) {
  const set = await cardSet(id);
  const draft = new Draft(id);
  acceptDrops("Drop a deck list to open it", (file) => importList(set, draft, file), leaving);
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
    renderDraft(set, draft),
  );
  fill(root, h("div", { class: "framed" }, renderTopBar("decks"), main));
}
