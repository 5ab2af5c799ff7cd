// How each of Astra's choices is made on the board, and which of them need care.
import { infoOf } from "../match/board/piece.js";
import { pickPlace, secretly } from "../match/play/moves.js";

/** @import { Layout, Seated } from "../match/board/types.js" */
/** @import { Move } from "../match/play/moves.js" */
/** @import { View } from "./types.js" */

/**
 * A territory's way into a zone, which costs the player the one that they have there.
 * @param {Seated} seated
 * @param {string | undefined} to
 * @returns {Partial<Move>}
 */
function intoZone({ catalog, view, seat }, to) {
  const old = /** @type {View} */ (view).zones.find(({ key }) => key === to)?.territories[seat];
  if (!old) return { to };
  const name = infoOf(catalog, old.face)?.name ?? "territory";
  return { to, confirm: "always", loses: `This replaces your ${name}.` };
}

/**
 * The rules ask for no host where there is only one, so the page has the player name it first.
 * @param {Seated} seated
 * @returns {Partial<Move>[]}
 */
function ontoHosts({ catalog, view, seat }) {
  return /** @type {View} */ (view).players[seat].staging.map(({ key, face }) => ({
    to: key,
    label: `Equip ${infoOf(catalog, face)?.name}`,
    hint: "Only a unit in your staging area can be equipped.",
    next: [pickPlace([key])],
  }));
}

/**
 * @param {Seated} seated
 * @param {number | null | undefined} face
 * @returns {Partial<Move>[]}
 */
function waysToPlay(seated, face) {
  const type = infoOf(seated.catalog, face)?.type;
  if (type === "item") return ontoHosts(seated);
  if (type !== "territory") return [{ aims: type !== "unit" }];
  return /** @type {View} */ (seated.view).zones.map(({ key }) => ({
    ...intoZone(seated, key),
    label: "Play face up",
    hint: "Choose a zone for it.",
    next: [pickPlace([key])],
  }));
}

/** @type {Layout["gestures"]} */
export function gestures({ verb, subject, target }, seated) {
  switch (verb) {
    case "extend-supply": {
      /** @type {Partial<Move>} */
      const way = { to: "supply", label: "Put into supply", confirm: "unless-dragged" };
      return subject ? [way] : secretly(seated.hand, "supply", way);
    }
    case "set-territory": {
      /** @type {Partial<Move>} */
      const way = {
        ...intoZone(seated, (target ?? subject)?.key),
        label: "Set face down",
        hint: "It can go face down in any zone.",
        // Whoever puts a territory on a zone may have meant to play it face up.
        confirm: "always",
      };
      const territories = seated.hand.filter(({ info }) => info.type === "territory");
      return target ? [way] : secretly(territories, "set-territory", way);
    }
    case "play":
      return waysToPlay(seated, subject?.face);
    case "attack":
      return [{ hint: "Choose a zone to attack." }];
    case "retreat":
      return [{ to: "staging", confirm: "unless-dragged" }];
    default:
      return undefined;
  }
}

/** @type {Layout["leftUndone"]} */
export function leftUndone(choices) {
  const attacks = choices.filter(({ verb }) => verb === "attack");
  const attackers = new Map(attacks.map(({ subject }) => [subject?.key, subject?.name]));
  const names = new Intl.ListFormat("en-GB").format([...attackers.values()].map(String));
  return [
    choices.some(({ verb }) => verb === "extend-supply") &&
      "You have not put a card into your supply.",
    attackers.size > 0 && `${names} can still attack.`,
  ].filter((sentence) => sentence !== false);
}
