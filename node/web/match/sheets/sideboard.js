// Between games: move cards between the deck and the sideboard.
import { renderStat } from "../../card/card.js";
import { lookOf } from "../../card/looks.js";
import { withZoom } from "../../card/zoom.js";
import { fill, h } from "../../shell/dom.js";
import { forPointer } from "../../shell/words.js";
import { createKeeper } from "../keeper.js";
import { focusFirst } from "../play/focus.js";
import { sheet } from "./sheet.js";

/** @import { Catalog } from "../../shell/types.js" */
/** @import { Ask, Send, Sideboarding, Snapshot } from "../types.js" */

/**
 * @param {Catalog} catalog
 * @param {Snapshot} snapshot
 * @param {Sideboarding} cards
 * @param {{ ask: Ask, send: Send }} node
 */
export function sideboardSheet(catalog, { names, wins }, cards, { ask, send }) {
  const [main, side] = [[...cards.main], [...cards.side]];
  const keeper = createKeeper(send, () => ({ type: "swap", side }));
  const columns = h("div", { class: "sideboard-columns" });

  /**
   * @param {string} title
   * @param {number[]} here
   * @param {number[]} there
   */
  function column(title, here, there) {
    const infos = [...new Set(here)].map((face) => catalog.cards[face]);
    infos.sort((a, b) => a.cost - b.cost || a.name.localeCompare(b.name));
    const lines = infos.map((info) => {
      const id = `${title}-${info.face}`;
      const onclick = () => {
        there.push(...here.splice(here.indexOf(info.face), 1));
        keeper.noteChange();
        show();
        focusFirst(columns, `[data-line="${id}"]`, `[data-line$="-${info.face}"]`);
      };
      const line = h(
        "button",
        {
          class: ["sideboard-line", `family-${lookOf(catalog.game, info).family}`],
          "data-line": id,
          onclick,
        },
        renderStat("cost", info.cost),
        h("span", {}, info.name),
        h("b", {}, `×${here.filter((face) => face === info.face).length}`),
      );
      return withZoom(line, catalog, info);
    });
    return h(
      "section",
      { "aria-label": title },
      h("h3", {}, `${title} (${here.length})`),
      h("div", {}, lines),
    );
  }

  function show() {
    fill(columns, column("Deck", main, side), column("Sideboard", side, main));
  }
  show();

  /**
   * Takes up the swaps from before a reload, or from another tab.
   * @param {Snapshot} snapshot
   */
  function update({ sideboarding }) {
    const swapped = sideboarding?.swapped_side;
    if (!swapped || !keeper.isStored() || String(swapped) === String(side)) return;
    main.push(...side.splice(0));
    for (const face of swapped) side.push(...main.splice(main.indexOf(face), 1));
    show();
  }

  const start = () => ask({ type: "sideboard", side });
  const element = sheet(
    "sideboard",
    "Before the next game",
    h(
      "p",
      {},

      h("b", {}, `${names[0]} ${wins[0]} – ${wins[1]} ${names[1]}`),
    ),
    h(
      "p",
      { class: "muted" },
      forPointer(
        "Click a card to move one copy across. Your opponent does not see what you change.",
      ),
    ),
    columns,
    h(
      "div",
      { class: "actions" },
      h(
        "button",
        { class: "button primary", "data-verb": "sideboard", onclick: start },
        "Start the next game",
      ),
    ),
  );
  return { element, update };
}
