// The draft's cards by type, and its cost curve.

import { capitalised, renderStat } from "../card/card.js";
import { icon } from "../card/icons.js";
import { lookOf } from "../card/looks.js";
import { withZoom } from "../card/zoom.js";
import { fill, h } from "../shell/dom.js";
import { attempt } from "../shell/forms.js";
import { counted } from "../shell/words.js";
import { byCost } from "./collection.js";
import { costBand, TOP_COST } from "./filters.js";

/** @import { CardSet } from "../shell/node.js" */
/** @import { CardInfo } from "../shell/types.js" */
/** @import { Draft, Part } from "./draft.js" */

/** @param {CardInfo[]} cards */
export function renderCurve(cards) {
  const bands = Array.from({ length: TOP_COST + 1 }, (_, cost) => costBand(cost));
  const counts = bands.map((band) => cards.filter(({ cost }) => costBand(cost) === band).length);
  const most = Math.max(1, ...counts);
  const words = bands.map((band, at) => `${counted(counts[at], "card")} at ${band}`).join(", ");
  return h(
    "div",
    { class: "curve", role: "img", "aria-label": `Cost curve: ${words}` },
    bands.map((band, at) =>
      h(
        "div",
        {},
        h("small", {}, counts[at] || ""),
        h("i", { style: { "--share": counts[at] / most } }),
        h("b", {}, band),
      ),
    ),
  );
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 * @param {Part} part
 * @param {CardInfo} info
 */
function renderRow(set, draft, part, info) {
  const { family, symbol } = lookOf(set.game, info);
  /** @type {(sign: string, label: string, from: Part | null, to: Part | null) => HTMLElement} */
  const mover = (sign, label, from, to) =>
    h(
      "button",
      {
        "aria-label": label,
        title: label,
        onclick: () => attempt(() => draft.move(info.face, from, to)),
      },
      sign,
    );
  const place = part === "main" ? "the deck" : "the sideboard";
  const swap =
    part === "main"
      ? mover("Side", `Side: move ${info.name} to the sideboard`, "main", "side")
      : mover("Deck", `Deck: move ${info.name} to the deck`, "side", "main");
  const row = h(
    "li",
    { class: `deck-row family-${family}` },
    renderStat("cost", info.cost),
    h("span", { class: "tinted" }, icon(symbol)),
    withZoom(h("span", { class: "deck-row-name" }, info.name), set, info),
    set.sideboard > 0 && swap,
    mover("−", `Remove ${info.name} from ${place}`, part, null),
    h("b", {}, draft.count(part, info.face)),
    mover("+", `Add ${info.name} to ${place}`, null, part),
  );
  // A tap on the name enlarges the card; one on a button must not.
  return withZoom(row, set, info, { acts: () => true });
}

/**
 * Redraws `list`. The focus stays on the same button, or else on the one now in its place.
 * @param {HTMLElement} list
 * @param {CardSet} set
 * @param {Draft} draft
 */
export function showList(list, set, draft) {
  /** @type {(title: string, part: Part, cards: CardInfo[]) => HTMLElement[]} */
  const section = (title, part, cards) => [
    h("h3", {}, title, h("span", {}, cards.length)),
    h(
      "ul",
      { class: "plain-list", "aria-label": title },
      [...new Set(cards)].sort(byCost).map((info) => renderRow(set, draft, part, info)),
    ),
  ];
  const [main, side] = [draft.state.cards.main, draft.state.cards.side].map((faces) =>
    faces.map((face) => set.cards[face]),
  );
  const types = [...new Set(main.map(({ type }) => type))].sort();
  const sections = types.flatMap((type) => {
    const plural = `${capitalised(type).replace(/y$/, "ie")}s`;
    const cards = main.filter((info) => info.type === type);
    return section(plural, "main", cards);
  });

  const buttons = () => [...list.querySelectorAll("button")];
  const place = buttons().findIndex((button) => button === document.activeElement);
  const label = buttons()[place]?.title;
  fill(
    list,
    sections,
    side.length > 0 && section("Sideboard", "side", side),
    main.length + side.length === 0 &&
      h("p", { class: "muted deck-empty" }, "Add cards from the collection, or import a list."),
  );
  if (place < 0) return;
  (buttons().find(({ title }) => title === label) ?? buttons()[place] ?? buttons().at(-1))?.focus();
}
