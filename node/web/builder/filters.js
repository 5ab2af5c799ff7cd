// Searching and filtering a card set.

import { capitalised } from "../card/card.js";
import { icon } from "../card/icons.js";
import { lookOf } from "../card/looks.js";
import { h } from "../shell/dom.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { CardInfo, GameId } from "../shell/types.js" */

/** Costs from here up share a filter, and a bar of the curve. */
export const TOP_COST = 7;

/** @param {number} cost */
export function costBand(cost) {
  return cost < TOP_COST ? String(cost) : `${TOP_COST}+`;
}

/** @param {string} text */
function fold(text) {
  return text
    .normalize("NFD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase();
}

/** @param {CardInfo} info */
function searchText({ name, id, type, subtypes, text, affinity, rarity }) {
  return fold([name, id, type, ...subtypes, text, affinity, rarity].join(" "));
}

/**
 * @param {GameId} game
 * @param {CardInfo[]} cards
 * @param {() => void} changed
 */
export function mountFilters(game, cards, changed) {
  /** @type {((info: CardInfo) => boolean)[]} */
  const tests = [];

  /**
   * Toggles for each value that `valueOf` gives. With none on, every card passes.
   * @param {string} name
   * @param {(info: CardInfo) => string | undefined} valueOf
   * @param {(value: string) => Child} label
   */
  function chips(name, valueOf, label) {
    const on = new Set();
    tests.push((info) => on.size === 0 || on.has(valueOf(info)));
    const values = [...new Set(cards.flatMap((info) => valueOf(info) ?? []))].sort();
    return h(
      "div",
      { class: "chips", role: "group", "aria-label": name },
      values.map((value) => {
        const onchange = () => (on.delete(value) || on.add(value)) && changed();
        return h(
          "label",
          { class: "chip" },
          h("input", { type: "checkbox", onchange }),
          label(value),
        );
      }),
    );
  }

  /** @param {CardInfo} info */
  function familyOf(info) {
    const { family } = lookOf(game, info);
    return family === info.type ? undefined : family;
  }

  /** @param {string} family */
  function familyLabel(family) {
    const example = cards.find((info) => familyOf(info) === family);
    const symbol = example && icon(lookOf(game, example).symbol);
    return [h("span", { class: `tinted family-${family}` }, symbol), capitalised(family)];
  }

  const search = h("input", {
    class: "input",
    type: "search",
    placeholder: "Search names and rules text",
    "aria-label": "Search",
    oninput: changed,
  });
  const texts = new Map(cards.map((info) => [info, searchText(info)]));
  tests.push((info) =>
    fold(search.value)
      .split(/\s+/)
      .every((word) => texts.get(info)?.includes(word)),
  );

  return {
    search,
    families: chips("Family", familyOf, familyLabel),
    types: chips("Type", (info) => info.type, capitalised),
    costs: chips(
      "Cost",
      (info) => costBand(info.cost),
      (band) => band,
    ),
    /** @param {CardInfo} info */
    passes: (info) => tests.every((test) => test(info)),
  };
}
