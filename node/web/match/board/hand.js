// Hands, kept in the order in which their cards came.
import { piece, row, sideOf } from "./piece.js";

/** @import { Seat } from "../../shell/types.js" */
/** @import { LooseCard, Viewer } from "./types.js" */

/** @typedef {LooseCard & { track: string }} HeldCard */

/**
 * @typedef {object} Change
 * @property {string} [used] The track of the card that the player last used.
 * @property {number} drawn How many cards have left the deck.
 */

let nextTrack = 0;

/**
 * `before` without the card that the player used, once such a card has left. Among equal copies
 * the node may give up any, but it is the clicked one that must be seen to leave.
 * @param {HeldCard[]} before
 * @param {LooseCard[]} cards
 * @param {Change} change
 */
function withoutUsed(before, cards, { used, drawn }) {
  const card = before.find(({ track }) => track === used);
  const copies = (/** @type {LooseCard[]} */ hand) =>
    hand.filter(({ face }) => face === card?.face).length;
  // A copy that is drawn at once leaves the number of copies as it was.
  const isReplaced = drawn > 0 && cards.length < before.length + drawn;
  const hasLeft = copies(cards) < copies(before) || isReplaced;
  return hasLeft ? before.filter((old) => old !== card) : before;
}

/**
 * Puts `cards` in the order that they had before. A re-sleeving shuffles a hand's keys, so a
 * card that is not found under its key is found by its face.
 * @param {HeldCard[]} held
 * @param {LooseCard[]} cards
 * @param {Change} change
 * @returns {HeldCard[]}
 */
export function keepOrder(held, cards, change) {
  const before = withoutUsed(held, cards, change);
  const left = [...cards];
  const take = (/** @type {(card: LooseCard) => boolean} */ fits) => {
    const index = left.findIndex(fits);
    return index < 0 ? undefined : left.splice(index, 1)[0];
  };
  const same = before.map((old) => take((card) => card.key === old.key && card.face === old.face));
  const kept = before.flatMap((old, index) => {
    const card = same[index] ?? take(({ face }) => face === old.face);
    return card ? { ...card, track: old.track } : [];
  });
  const all = [...kept, ...left.map((card) => ({ ...card, track: `held${nextTrack++}` }))];
  return all.sort((a, b) => Number(!!a.origin) - Number(!!b.origin));
}

/**
 * @param {Viewer} viewer
 * @param {Seat} seat
 * @param {HeldCard[]} cards
 */
export function renderHand(viewer, seat, cards) {
  const side = sideOf(viewer, seat);
  const pieces = cards.map(({ key, face, shown, cost, notes, origin, track }) => {
    const seen = shown && { icon: "hidden", says: "Both players have seen this card." };
    const tags = [origin ? { text: origin, says: `Not in hand: ${origin.toLowerCase()}` } : seen];
    return piece(viewer, { key, face, track, notes, tags, tile: side === "far", now: { cost } });
  });
  return row(`hand ${side}`, `${viewer.names[seat]}: hand of ${cards.length}`, pieces);
}
