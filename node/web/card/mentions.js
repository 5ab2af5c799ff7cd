// Running text in which the name of a card enlarges it.
import { h } from "../shell/dom.js";
import { withZoom } from "./zoom.js";

/** @import { Catalog, Named } from "../shell/types.js" */

/**
 * @param {Catalog} catalog
 * @param {string} text
 * @param {(Named | null | undefined)[]} cards Those that it may name.
 */
export function withMentions(catalog, text, cards) {
  const infos = cards.flatMap((card) => (card?.face == null ? [] : catalog.cards[card.face]));
  /** @type {(string | HTMLElement)[]} */
  const parts = [];
  let rest = text;
  for (;;) {
    const [first] = infos
      .map((info) => ({ info, at: rest.indexOf(info.name) }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => a.at - b.at || b.info.name.length - a.info.name.length);
    if (!first) return [...parts, rest];
    const { info, at } = first;
    parts.push(rest.slice(0, at), withZoom(h("b", {}, info.name), catalog, info));
    rest = rest.slice(at + info.name.length);
  }
}
