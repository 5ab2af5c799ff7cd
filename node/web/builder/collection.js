// Every card that a deck may hold, as a grid that is one stop for the Tab key.

import { renderCard } from "../card/card.js";
import { withZoom } from "../card/zoom.js";
import { openPictures } from "../pictures/dialog.js";
import { fill, h } from "../shell/dom.js";
import { attempt, button } from "../shell/forms.js";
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
  const top = (/** @type {HTMLElement} */ card) => card.parentElement?.offsetTop;
  const columns = showing.filter((card) => top(card) === top(showing[0])).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key];
  if (step) return showing[showing.indexOf(from) + step] ?? from;
  return { Home: showing[0], End: showing.at(-1) }[key];
}

/**
 * Takes a copy from the sideboard if the deck has none.
 * @param {Draft} draft
 * @param {CardInfo} info
 * @param {Part} part
 */
function removeCopy(draft, { face }, part) {
  return attempt(() => draft.move(face, draft.count("main", face) ? part : "side", null));
}

/**
 * A card's buttons, for a finger. The keyboard has its keys, so they are no stops for Tab.
 * @param {CardSet} set
 * @param {Draft} draft
 * @param {CardInfo} info
 */
function renderStepper(set, draft, info) {
  /** @type {(sign: string, label: string, work: () => unknown) => HTMLElement} */
  const step = (sign, label, work) => button(sign, work, "", { "aria-label": label, tabindex: -1 });
  const { name, face } = info;
  return h(
    "div",
    { class: "stepper" },
    step("−", `Remove one ${name}`, () => removeCopy(draft, info, "main")),
    step("+", `Add one ${name}`, () => draft.move(face, null, "main")),
    set.sideboard > 0 &&
      step("+ Side", `+ Side: one ${name}`, () => draft.move(face, null, "side")),
  );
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
    // A finger has the buttons to add with, so its tap on the card enlarges that.
    const element = withZoom(renderEntry(info, held), set, info, { acts: () => false });
    const cell = h("div", { class: "collection-cell" }, element, renderStepper(set, draft, info));
    return { info, held, element, cell };
  });
  const showing = () => entries.filter(({ cell }) => !cell.hidden).map(({ element }) => element);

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
    const add = (event) => attempt(() => draft.move(info.face, null, part(event)));
    /** @param {MouseEvent | KeyboardEvent} event */
    function remove(event) {
      event.preventDefault();
      removeCopy(draft, info, part(event));
    }
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      if (["Delete", "Backspace", "-"].includes(event.key)) return remove(event);
      if (event.key === "Enter") add(event);
      else neighbour(showing(), element, event.key)?.focus();
      if (/^(Enter|Arrow|Home|End)/.test(event.key)) event.preventDefault();
    }
    /** @type {HTMLElement} */
    const element = h(
      "button",
      {
        class: "collected",
        onclick: add,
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
    for (const { info, cell } of entries) cell.hidden = !filters.passes(info);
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
  draft.follow(showCounts, leaving);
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
  /** @type {HTMLElement} */
  const toggle = button(
    "Filters",
    () => (toggle.ariaExpanded = String(toggle.ariaExpanded === "false")),
    "filters-toggle",
    { "aria-expanded": "false" },
  );
  return h(
    "section",
    { class: "collection", "aria-label": "Cards" },
    h(
      "div",
      { class: "filters" },
      filters.search,
      toggle,
      h(
        "div",
        { class: "filter-chips" },
        filters.types,
        filters.families,
        h(
          "div",
          { class: "chips" },
          h("span", { class: "muted", "aria-hidden": true }, "Cost"),
          filters.costs,
        ),
      ),
    ),
    h(
      "div",
      { class: "collection-grid" },
      entries.map(({ cell }) => cell),
      none,
    ),
    h(
      "footer",
      {},
      h("span", { class: "muted mouse-hint" }, hint),
      h("span", { class: "muted touch-hint" }, "Tap a card to enlarge it."),
      found,
      button("Card pictures…", () => openPictures(), "quiet small"),
    ),
  );
}
