// The board of Echoes of Astra.
import { renderField } from "./field.js";
import { gestures, leftUndone } from "./gestures.js";
import { renderRail } from "./rail.js";

/** @import { Layout, Viewer } from "../match/board/types.js" */
/** @import { Player, View } from "./types.js" */

/**
 * The hand, and beside it whatever can be played from a pile.
 * @param {Viewer} viewer
 * @param {Player} player
 */
function playable({ offered }, { hand, deck_top: top, graveyard, banish }) {
  const piles = Object.entries({ "Top of deck": top, Graveyard: graveyard, Banished: banish });
  const extra = piles.flatMap(([origin, cards]) =>
    cards.filter(({ key }) => offered.has(key)).map((card) => ({ ...card, origin })),
  );
  return [...hand, ...extra];
}

/** @type {Layout} */
export const astra = {
  stackName: "Stack",
  phases: [
    ["ready", "Ready"],
    ["draw", "Draw"],
    ["main", "Main"],
    ["combat", "Combat"],
    ["end", "End"],
  ],
  help: [
    "Once a turn, put any card from your hand into your supply.",
    "Move a ready unit onto a zone to attack it. Units in zones score their influence at the end of your turn.",
    "Put a territory on a zone, face up or face down. Click a face-down one later to flip it.",
    "A unit shows its attack, influence and health, in that order. A tilted one is exhausted.",
  ],

  /** @param {View} view */
  scene: (view, viewer) => ({
    rail: (seat) => renderRail(viewer, view, seat),
    hand: (seat) => playable(viewer, view.players[seat]),
    field: renderField(viewer, view),
    stack: view.stack.map(({ kind, controller, source, text, targets }) => ({
      seat: controller,
      card: source,
      holdsCard: kind === "card",
      text,
      targets: targets.map(({ key }) => key),
    })),
    arrows: [],
  }),

  gestures,
  leftUndone,
};
