// The board of Echoes of Astra.
import { pickPlace, secretly } from "../match/play/moves.js";
import { renderField } from "./field.js";
import { renderRail } from "./rail.js";

/** @import { Layout, Viewer } from "../match/board/types.js" */
/** @import { Player, View } from "./types.js" */

const ZONES = ["z0", "z1", "z2"];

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

  gestures({ verb, subject, target }, hand) {
    const type = hand.find(({ key }) => key === subject?.key)?.info.type;
    switch (verb) {
      case "extend-supply": {
        const place = { to: "supply", label: "Put into supply" };
        return subject ? [place] : secretly(hand, "supply", place);
      }
      case "set-territory": {
        const territories = hand.filter(({ info }) => info.type === "territory");
        const way = { label: "Set face down", hint: "It can go face down in any zone." };
        return target
          ? [way]
          : secretly(territories, "set-territory", { ...way, to: subject?.key });
      }
      case "play": {
        if (type !== "territory") return [{ aims: type !== "unit" }];
        const place = { label: "Play face up", hint: "Choose a zone for it." };
        return ZONES.map((to) => ({ ...place, to, next: [pickPlace([to])] }));
      }
      case "attack":
        return [{ hint: "Choose a zone to attack." }];
      case "retreat":
        return [{ to: "staging" }];
      default:
        return undefined;
    }
  },
};
