// Saving the draft, over nothing that the player has not seen.

import { chooseDeck, drawnFrom, isLegal } from "../lobby/decks.js";
import { ownerTitle } from "../lobby/sets.js";
import { request } from "../shell/api.js";
import { askWhich } from "../shell/ask.js";
import { belongsTo, gameDecks } from "../shell/node.js";
import { toast } from "../shell/overlay.js";
import { counted } from "../shell/words.js";

/** @import { CardSet, Deck } from "../shell/node.js" */
/** @import { Draft } from "./draft.js" */

/**
 * As the node compares them.
 * @param {string} one
 * @param {string} other
 */
function isSameName(one, other) {
  return one.trim().toUpperCase().normalize() === other.trim().toUpperCase().normalize();
}

/**
 * @param {CardSet} set
 * @param {string} name
 */
export function deleteDeck(set, name) {
  return request("DELETE", `sets/${set.id}/decks?${new URLSearchParams({ name })}`);
}

/**
 * @param {CardSet} set
 * @param {string} name
 */
async function freeName(set, name) {
  const decks = await gameDecks(set.id);
  for (let number = 2; ; number++) {
    const numbered = `${name.replace(/ \(\d+\)$/, "")} (${number})`;
    if (!decks.some((deck) => isSameName(deck.name, numbered))) return numbered;
  }
}

/**
 * @param {CardSet} set
 * @param {Deck} deck The one in the way.
 * @param {boolean} isOrigin Whether the draft came from an earlier state of it.
 */
function askToReplace(set, deck, isOrigin) {
  const size = counted(drawnFrom(set, deck).length, "card");
  const which = belongsTo(set, deck) ? `with ${size}` : `for ${ownerTitle(set, deck)}`;
  const [title, text] = isOrigin
    ? [
        "This deck has changed",
        `Since you opened “${deck.name}” here, it was saved in another tab or program, ${which}.`,
      ]
    : ["That name is taken", `You already have a deck called “${deck.name}”, ${which}.`];
  return askWhich(title, text, [
    ["Replace it", "danger"],
    ["Keep both", "primary"],
  ]);
}

/**
 * @param {string} from
 * @param {string} to
 */
function askToRename(from, to) {
  return askWhich("Rename this deck?", `It is saved as “${from}”, and you have typed “${to}”.`, [
    ["Save as a copy", ""],
    ["Rename", "primary"],
  ]);
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 */
export async function save(set, draft) {
  const { origin } = draft.state;
  let name = draft.state.name.trim();
  if (!name) throw new Error("Give the deck a name first.");
  const isOrigin = origin !== null && isSameName(origin.name, name);
  const renaming = origin && !isOrigin ? await askToRename(origin.name, name) : null;
  if (renaming === "") return;

  let over = isOrigin ? origin.revision : null;
  for (;;) {
    const { state, content } = draft;
    /** @type {{ revision: string, in_the_way?: Deck }} */
    const { revision, in_the_way } = await request("POST", `sets/${set.id}/save`, {
      name,
      content,
      over,
    });
    if (!in_the_way) {
      const unsaved = draft.state.cards !== state.cards || draft.state.text !== state.text;
      draft.change({ origin: { name, revision }, unsaved });
      break;
    }
    const answer = await askToReplace(set, in_the_way, isOrigin);
    if (!answer) return;
    over = answer === "Replace it" ? in_the_way.revision : null;
    if (!over) draft.change({ name: (name = await freeName(set, name)) });
  }

  const decks = await gameDecks(set.id);
  // If another tab has changed the deck under its old name, that is no longer this one.
  /** @param {Deck} deck */
  const isUntouched = (deck) => deck.name === origin?.name && deck.revision === origin.revision;
  const old = renaming === "Rename" && decks.find(isUntouched);
  if (old) await deleteDeck(set, old.name);
  if (decks.some((deck) => isSameName(deck.name, name) && isLegal(deck))) chooseDeck(set, name);
  toast(`Saved “${name}”.`, "good");
}
