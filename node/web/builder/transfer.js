// Lists coming into the builder and going out of it.

import { request } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { copy, download, fileButton } from "../shell/files.js";
import { button, field, segmented } from "../shell/forms.js";
import { confirmed, openDialog } from "../shell/overlay.js";
import { counted } from "../shell/words.js";
import { listOf } from "./draft.js";
import { readList } from "./mending.js";

/** @import { CardSet } from "../shell/node.js" */
/** @import { Draft, DraftState } from "./draft.js" */

/** @typedef {{ problems: string[], text: string, text_without_side: string, json: string }} Checked */

/** @typedef {{ label: string, list: string, extension: string, caveat?: string }} Format */

/** Where the Import dialog keeps its text, in case it is closed by a slip or a reload. */
const TYPED_LIST = "typed-list";

/**
 * @param {CardSet} set
 * @param {Draft} draft
 * @returns {Promise<Checked>}
 */
export function check(set, draft) {
  return request("POST", `sets/${set.id}/check`, draft.state.cards);
}

/**
 * Puts another deck in the draft's place, unless the player would rather keep their changes. It
 * gives whether it did.
 * @param {Draft} draft
 * @param {Partial<DraftState>} deck
 */
export async function replace(draft, deck) {
  const warning = "The deck in the builder has changes that are not saved.";
  if (draft.isAtRisk && !(await confirmed("Discard your changes?", warning, "Discard")))
    return false;
  draft.become(deck);
  return true;
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 * @param {File | string} list
 */
export async function importList(set, draft, list) {
  const reading = await readList(set, list);
  const { main, side, title, remarks, unread } = reading;
  if (main.length + side.length === 0 && !unread.some(({ suggestion }) => suggestion)) {
    throw new Error(`No card of ${set.title} was found in that. ${remarks[0] ?? ""}`);
  }
  const name = title ?? (list instanceof File ? list.name.replace(/\.\w+$/, "") : "");
  return replace(draft, { ...listOf(reading), name, unsaved: true });
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 */
export function openImport(set, draft) {
  /** @type {HTMLTextAreaElement} */
  const text = h("textarea", {
    class: "input code list-text",
    autofocus: true,
    oninput: () => sessionStorage.setItem(TYPED_LIST, text.value),
  });
  text.value = sessionStorage.getItem(TYPED_LIST) ?? "";
  /** @param {File | string} list */
  async function take(list) {
    if (!(await importList(set, draft, list))) return;
    if (list === text.value) sessionStorage.removeItem(TYPED_LIST);
    dialog.close();
  }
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
 * What AstraBuilder would make of the deck, where that is not all of it.
 * @param {CardSet} set
 * @param {Draft} draft
 */
function astraBuilderCaveat(set, draft) {
  const MOST_COPIES = 3;
  const { main, side } = draft.state.cards;
  const caveats = [
    side.length > 0 &&
      `AstraBuilder has no sideboard, so this leaves out ${counted(side.length, "card")}.`,
    main.some((face) => draft.count("main", face) > MOST_COPIES) &&
      `AstraBuilder takes only ${MOST_COPIES} copies of a card.`,
    set.id !== set.game && "AstraBuilder refuses a list with a card that the published game lacks.",
  ];
  return caveats.filter(Boolean).join(" ");
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 * @returns {Promise<Format[]>}
 */
async function formatsOf(set, draft) {
  const { text: typed, unread } = draft.state;
  if (typed !== null && unread.length > 0) {
    const caveat = "Some of your list cannot be read, so this is its text as it stands.";
    return [{ label: "As typed", list: typed, extension: "txt", caveat }];
  }
  const { text, text_without_side, json } = await check(set, draft);
  const forAstraBuilder = {
    label: "AstraBuilder",
    list: text_without_side,
    extension: "txt",
    caveat: astraBuilderCaveat(set, draft),
  };
  return [
    { label: "Plain text", list: text, extension: "txt" },
    { label: "JSON", list: json, extension: "json" },
    ...(set.game === "astra" ? [forAstraBuilder] : []),
  ];
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 */
export async function openExport(set, draft) {
  const formats = await formatsOf(set, draft);
  const list = h("textarea", {
    class: "input code list-text",
    readonly: true,
    "aria-label": "List",
  });
  const caveat = h("p", { class: "notice warn list-caveat", role: "status" });
  let [chosen] = formats;
  /** @param {Format} format */
  function choose(format) {
    chosen = format;
    list.value = format.list;
    caveat.textContent = format.caveat ?? "";
    caveat.hidden = !format.caveat;
  }
  choose(chosen);
  const fileName = () => `${draft.state.name || "deck"}.${chosen.extension}`;
  /** @type {[Format, string][]} */
  const tabs = formats.map((format) => [format, format.label]);
  openDialog(
    "Export this deck",
    formats.length > 1 && segmented("Format", tabs, chosen, choose),
    list,
    caveat,
    h(
      "div",
      { class: "actions" },
      button("Copy", () => copy("List", list.value)),
      button("Download", () => download(fileName(), list.value), "primary"),
    ),
  );
}
