// Decks coming into the builder and going out of it.

import { request, upload } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { copy, download, fileButton } from "../shell/files.js";
import { button, field, segmented } from "../shell/forms.js";
import { about, decksOf } from "../shell/node.js";
import { confirmed, openDialog, toast } from "../shell/overlay.js";
import { counted, deckTitle } from "../shell/words.js";
import { chooseDeck, drawnFrom } from "../lobby/decks.js";

/** @import { CardSet, Deck, Reading } from "../shell/node.js" */
/** @import { Draft } from "./draft.js" */

/** @typedef {{ problems: string[], text: string, json: string }} Checked */

/**
 * @param {CardSet} set
 * @param {Draft} draft
 * @returns {Promise<Checked>}
 */
export function check(set, draft) {
  return request("POST", `sets/${set.id}/check`, draft.cards);
}

/**
 * Puts another deck in the draft's place, unless the player would rather keep their changes.
 * @param {Draft} draft
 * @param {Parameters<Draft["change"]>[0]} deck
 */
export async function replace(draft, deck) {
  const isAtRisk = draft.unsaved && draft.cards.main.length + draft.cards.side.length > 0;
  const warning = "The deck in the builder has changes that are not saved.";
  if (isAtRisk && !(await confirmed("Discard your changes?", warning, "Discard"))) return;
  const blank = { name: "", savedAs: "", cards: { main: [], side: [] }, remarks: [] };
  draft.change({ ...blank, unsaved: false, ...deck });
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 * @param {File | string} list
 */
export async function importList(set, draft, list) {
  /** @type {Reading} */
  const reading = await upload(`sets/${set.id}/read`, new Blob([list]), about.limits.list);
  const { main, side, title, remarks } = reading;
  if (main.length + side.length === 0) {
    throw new Error(`No card of ${set.title} was found in that. ${remarks[0] ?? ""}`);
  }
  const name = title ?? (list instanceof File ? list.name.replace(/\.\w+$/, "") : "");
  await replace(draft, { name, cards: { main, side }, remarks, unsaved: true });
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 */
export function openImport(set, draft) {
  const text = h("textarea", { class: "input code list-text", autofocus: true });
  /** @param {File | string} list */
  const take = (list) => importList(set, draft, list).then(() => dialog.close());
  const dialog = openDialog(
    "Import a deck list",
    field("Paste a list, such as “3 Card Name” on each line", text),
    h(
      "div",
      { class: "actions" },
      fileButton("Choose a file…", take),
      button("Import this list", () => take(text.value), "primary"),
    ),
  );
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 */
export async function openExport(set, draft) {
  const { text, json } = await check(set, draft);
  const list = h("textarea", {
    class: "input code list-text",
    readonly: true,
    "aria-label": "List",
  });
  list.value = text;
  const fileName = () => `${draft.name || "deck"}.${list.value === text ? "txt" : "json"}`;
  /** @type {[string, string][]} */
  const formats = [
    [text, "Plain text"],
    [json, "JSON"],
  ];
  openDialog(
    "Export this deck",
    segmented("Format", formats, text, (chosen) => (list.value = chosen)),
    list,
    h(
      "div",
      { class: "actions" },
      button("Copy", () => copy("List", list.value)),
      button("Download", () => download(fileName(), list.value), "primary"),
    ),
  );
}

/**
 * @param {CardSet} set
 * @param {string} name
 */
function pathOf(set, name) {
  return `sets/${set.id}/decks?${new URLSearchParams({ name })}`;
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 */
export async function save(set, draft) {
  const name = draft.name.trim();
  if (!name) throw new Error("Give the deck a name first.");
  // Some file systems take two names that differ only in case for one.
  const isTaken = (await decksOf(set.id)).some(
    (deck) => !deck.built_in && deck.name.toLowerCase() === name.toLowerCase(),
  );
  const warning = `You already have a deck called “${name}”.`;
  if (isTaken && name !== draft.savedAs && !(await confirmed("Replace it?", warning, "Replace"))) {
    return;
  }
  await request("PUT", pathOf(set, name), draft.cards);
  draft.change({ savedAs: name, unsaved: false });
  chooseDeck(set, name);
  toast(`Saved “${name}”.`, "good");
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 */
export async function openDecks(set, draft) {
  const list = h("ul", { class: "plain-list column saved-decks" });
  const refresh = async () => fill(list, (await decksOf(set.id)).map(renderDeck));

  /** @param {Deck} deck */
  function renderDeck(deck) {
    const { name, main, side, remarks, problems, built_in } = deck;
    const title = deckTitle(deck);
    function open() {
      dialog.close();
      const names = built_in ? { name: `My ${title}` } : { name, savedAs: name };
      return replace(draft, { ...names, cards: { main, side }, remarks });
    }
    async function remove() {
      if (!(await confirmed(`Delete “${name}”?`, "This cannot be undone.", "Delete"))) return;
      await request("DELETE", pathOf(set, name));
      if (draft.savedAs === name) draft.change({ savedAs: "" });
      await refresh();
    }
    const facts = [
      built_in && "built in",
      counted(drawnFrom(set, deck).length, "card"),
      problems[0] && "not legal",
    ];
    return h(
      "li",
      { class: "spread" },
      h(
        "p",
        {},
        h("b", {}, title),
        h("small", { class: "muted" }, facts.filter(Boolean).join(" · ")),
      ),
      !built_in && button("Delete", remove, "quiet small", { "aria-label": `Delete ${title}` }),
      button("Open", open, "small", { "aria-label": `Open ${title}` }),
    );
  }

  await refresh();
  const dialog = openDialog("Open a deck", list);
}
