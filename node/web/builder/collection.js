// Every card that a deck may hold, as a grid that is one stop for the Tab key.

import { renderCard } from "../card/card.js";
import { withZoom } from "../card/zoom.js";
import { fill, h } from "../shell/dom.js";
import { counted } from "../shell/words.js";
import { mountFilters } from "./filters.js";

/** @import { CardSet } from "../shell/node.js" */
/** @import { CardInfo } from "../shell/types.js" */
/** @import { Draft, Part } from "./draft.js" */

/**
 * @param {CardInfo} a
 * @param {CardInfo} b
 */
export function byCost(a, b) {
  return a.cost - b.cost || a.name.localeCompare(b.name);
}

/**
 * Where an arrow key leads among the cards that are showing.
 * @param {HTMLElement[]} showing
 * @param {HTMLElement} from
 * @param {string} key
 */
function neighbour(showing, from, key) {
  const columns = showing.filter((card) => card.offsetTop === showing[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key];
  if (step) return showing[showing.indexOf(from) + step] ?? from;
  return { Home: showing[0], End: showing.at(-1) }[key];
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 * @param {AbortSignal} leaving
 */
export function renderCollection(set, draft, leaving) {
  const cards = set.cards.filter((info) => info.type !== "token").sort(byCost);
  const filters = mountFilters(set.game, cards, filter);
  const found = h("span", { class: "muted", role: "status" });
  const none = h("p", { class: "muted collection-none" }, "No card matches all of that.");
  const entries = cards.map((info) => {
    const held = h("span", { class: "held" });
    return { info, held, element: withZoom(renderEntry(info, held), set, info) };
  });
  const showing = () => entries.map(({ element }) => element).filter((card) => !card.hidden);

  /** @param {HTMLElement | undefined} stop */
  function tabTo(stop) {
    for (const { element } of entries) element.tabIndex = element === stop ? 0 : -1;
  }

  /**
   * @param {CardInfo} info
   * @param {HTMLElement} held
   */
  function renderEntry(info, held) {
    /** @type {(event: MouseEvent | KeyboardEvent) => Part} */
    const part = (event) => (event.shiftKey && set.sideboard ? "side" : "main");
    /** @param {MouseEvent | KeyboardEvent} event */
    function remove(event) {
      event.preventDefault();
      draft.move(info.face, draft.count("main", info.face) ? part(event) : "side", null);
    }
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      if (["Delete", "Backspace", "-"].includes(event.key)) return remove(event);
      if (event.key === "Enter") draft.move(info.face, null, part(event));
      else neighbour(showing(), element, event.key)?.focus();
      if (/^(Enter|Arrow|Home|End)/.test(event.key)) event.preventDefault();
    }
    /** @type {HTMLElement} */
    const element = h(
      "button",
      {
        class: "collected",
        onclick: (event) => draft.move(info.face, null, part(event)),
        oncontextmenu: remove,
        onfocus: () => tabTo(element),
        onkeydown,
      },
      renderCard(set.game, info),
      held,
    );
    return element;
  }

  function filter() {
    for (const { info, element } of entries) element.hidden = !filters.passes(info);
    tabTo(showing()[0]);
    none.hidden = showing().length > 0;
    found.textContent = counted(showing().length, "card");
  }

  function showCounts() {
    for (const { info, held } of entries) {
      const [main, side] = [draft.count("main", info.face), draft.count("side", info.face)];
      const text = [main && `${main} in deck`, side && `${side} side`].filter(Boolean).join(" · ");
      if (held.textContent !== text) fill(held, text || null);
    }
  }

  filter();
  showCounts();
  draft.addEventListener("change", showCounts);
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "/" || document.activeElement?.matches("textarea, .input")) return;
      event.preventDefault();
      filters.search.focus();
    },
    { signal: leaving },
  );

  const hint = `Click or Enter adds a card; right-click or Delete removes one.${
    set.sideboard ? " Hold Shift for the sideboard." : ""
  }`;
  return h(
    "section",
    { class: "collection", "aria-label": "Cards" },
    h("div", { class: "filters" }, filters.search, filters.types),
    h(
      "div",
      { class: "filters" },
      filters.families,
      h("span", { class: "muted", "aria-hidden": true }, "Cost"),
      filters.costs,
    ),
    h(
      "div",
      { class: "collection-grid" },
      entries.map(({ element }) => element),
      none,
    ),
    h("footer", {}, h("span", { class: "muted" }, hint), found),
  );
}
