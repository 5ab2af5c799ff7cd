// The row of decks to choose from.

import { renderCard } from "../card/card.js";
import { h } from "../shell/dom.js";
import { about, prefer } from "../shell/node.js";
import { link } from "../shell/router.js";
import { counted, deckTitle } from "../shell/words.js";

/** @import { Cards, CardSet, Deck } from "../shell/node.js" */

/** @param {Deck} deck */
export function isLegal(deck) {
  return deck.problems.length === 0;
}

/**
 * The cards that are shuffled: not the sideboard, nor those that start aside, such as bases.
 * @param {CardSet} set
 * @param {Cards} cards
 */
export function drawnFrom(set, { main }) {
  return main.filter((face) => !set.aside.includes(face)).map((face) => set.cards[face]);
}

/**
 * The legal deck that the player last chose for this game, or else the first.
 * @param {CardSet} set
 * @param {Deck[]} decks
 */
function preferredDeck(set, decks) {
  const legal = decks.filter(isLegal);
  return legal.find(({ name }) => name === about.preferences.decks?.[set.game]) ?? legal[0];
}

/**
 * The name of the deck to play with.
 * @param {CardSet} set
 * @param {Deck[]} decks
 */
export function chosenDeck(set, decks) {
  const deck = preferredDeck(set, decks);
  if (!deck) throw new Error("None of your decks is legal with these cards. Build one first.");
  return deck.name;
}

/**
 * @param {CardSet} set
 * @param {string} name
 */
export function chooseDeck(set, name) {
  prefer({ decks: { ...about.preferences.decks, [set.game]: name } });
}

/**
 * Its three dearest units, fanned out, with backs in place of any that it lacks.
 * @param {CardSet} set
 * @param {Deck} deck
 */
function renderFan(set, deck) {
  const [first, second, third] = [...new Set(deck.main)]
    .map((face) => set.cards[face])
    .sort((a, b) => Number(b.type === "unit") - Number(a.type === "unit") || b.cost - a.cost);
  const cards = [second, third, first].map((info) => renderCard(set.game, info));
  return h("span", { class: "deck-fan", "aria-hidden": true }, cards);
}

/**
 * @param {CardSet} set
 * @param {Deck} deck
 */
function describe(set, deck) {
  if (!isLegal(deck)) return `⚠ Not legal: ${counted(deck.problems.length, "problem")}`;
  const affinities = new Set(deck.main.map((face) => set.cards[face].affinity));
  affinities.delete("Neutral");
  const facts = [
    [...affinities].sort().join(" & "),
    counted(drawnFrom(set, deck).length, "card"),
    deck.notes.length > 0 && `⚠ ${counted(deck.notes.length, "note")}`,
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * @param {CardSet} set
 * @param {Deck[]} decks
 */
export function renderDeckShelf(set, decks) {
  const chosen = preferredDeck(set, decks);
  const boxes = decks.map((deck) => {
    const radio = h("input", {
      type: "radio",
      name: "deck",
      checked: deck === chosen,
      disabled: !isLegal(deck),
      onchange: () => chooseDeck(set, deck.name),
    });
    return h(
      "label",
      { class: "deck-box", title: [...deck.problems, ...deck.notes].join("\n") },
      radio,
      renderFan(set, deck),
      h("strong", {}, deckTitle(deck)),
      h("small", {}, describe(set, deck)),
    );
  });
  const build = h(
    "a",
    { class: "deck-new", href: link("decks", set.id) },
    h("span", { "aria-hidden": true }, "+"),
    "Build a deck",
  );
  const shelf = h(
    "div",
    { class: "deck-shelf", role: "radiogroup", "aria-label": `Your deck for ${set.title}` },
    boxes,
    build,
  );
  requestAnimationFrame(() => {
    // Only sideways, since what is above the shelf must stay in sight.
    const chosen = shelf.querySelector(".deck-box:has(:checked)")?.getBoundingClientRect();
    if (chosen) shelf.scrollLeft += Math.max(0, chosen.right - shelf.getBoundingClientRect().right);
  });
  return shelf;
}
