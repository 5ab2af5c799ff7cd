// The dialog that opens, renames and deletes decks.

import { chooseDeck, drawnFrom } from "../lobby/decks.js";
import { ownerTitle } from "../lobby/sets.js";
import { request } from "../shell/api.js";
import { askName } from "../shell/ask.js";
import { fill, h } from "../shell/dom.js";
import { button } from "../shell/forms.js";
import { renderListed, renderListing } from "../shell/listing.js";
import { about, belongsTo, gameDecks } from "../shell/node.js";
import { confirmed, openDialog } from "../shell/overlay.js";
import { counted, deckTitle } from "../shell/words.js";
import { listOf } from "./draft.js";
import { deleteDeck } from "./saving.js";
import { replace } from "./transfer.js";

/** @import { CardSet, Deck, Reading } from "../shell/node.js" */
/** @import { KeptDraft, Unsaved } from "./keeping.js" */

/**
 * @param {CardSet} set
 * @param {Reading} list
 */
function factsOf(set, list) {
  const fault = list.unread.length > 0 ? `${list.unread.length} to mend` : "not legal";
  return [counted(drawnFrom(set, list).length, "card"), list.problems.length > 0 && fault];
}

/**
 * @param {CardSet} set
 * @param {KeptDraft} draft
 */
export async function openDecks(set, draft) {
  const lists = h("div", { class: "listings" });

  async function refresh() {
    const [decks, unsaved] = await Promise.all([gameDecks(set.id), draft.others()]);
    const isHere = (/** @type {Deck} */ deck) => deck.built_in || belongsTo(set, deck);
    fill(
      lists,
      renderListing("Not saved", unsaved.map(renderUnsaved)),
      renderListing("For these cards", decks.filter(isHere).map(renderDeck)),
      renderListing("For other card sets", decks.filter((deck) => !isHere(deck)).map(renderDeck)),
    );
  }

  /** @param {Unsaved} other */
  function renderUnsaved(other) {
    const title = other.name || "A deck with no name";
    async function discard() {
      if (!(await confirmed(`Discard “${title}”?`, "It was never saved as it is.", "Discard")))
        return;
      await request("DELETE", `drafts/${other.id}`);
      await refresh();
    }
    const resume = () => draft.resume(other).then(() => dialog.close());
    return renderListed(title, factsOf(set, other), [
      button("Discard", discard, "quiet small", { "aria-label": `Discard ${title}` }),
      button("Go on", resume, "small", { "aria-label": `Go on with ${title}` }),
    ]);
  }

  /** @param {Deck} deck */
  function renderDeck(deck) {
    const { name, revision, built_in } = deck;
    const title = deckTitle(deck);
    const isForeign = !built_in && !belongsTo(set, deck);
    const isBroken = deck.unread.length > 0 && deck.text === null;

    function open() {
      dialog.close();
      const origin = built_in || isForeign ? null : { name, revision };
      return replace(draft, { ...listOf(deck), name: built_in ? `My ${title}` : name, origin });
    }
    /** @param {string} to */
    async function renameTo(to) {
      await request("POST", `sets/${set.id}/rename-deck`, { from: name, to });
      const { origin, unsaved } = draft.state;
      if (origin?.name === name)
        draft.change({ name: to, origin: { ...origin, name: to }, unsaved });
      if (about.preferences.decks?.[set.game] === name) chooseDeck(set, to);
      await refresh();
    }
    async function remove() {
      if (!(await confirmed(`Delete “${name}”?`, "This cannot be undone.", "Delete"))) return;
      await deleteDeck(set, name);
      if (draft.state.origin?.name === name) draft.change({ origin: null });
      await refresh();
    }

    /** @type {(verb: string, work: () => unknown, look: string) => HTMLElement} */
    const action = (verb, work, look) =>
      button(verb, work, look, { "aria-label": `${verb} ${title}` });
    const facts = isForeign
      ? [ownerTitle(set, deck)]
      : [built_in && "built in", ...factsOf(set, deck)];
    return renderListed(title, isBroken ? deck.problems : facts, [
      !built_in && action("Delete", remove, "quiet small"),
      !built_in && action("Rename", () => askName(name, renameTo), "quiet small"),
      !isBroken && action(isForeign ? "Copy" : "Open", open, "small"),
    ]);
  }

  await refresh();
  const dialog = openDialog("Open a deck", lists);
}
