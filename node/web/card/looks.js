// What differs between the games' card frames.

/** @import { CardInfo, GameId } from "../shell/types.js" */

/**
 * @typedef {object} Look
 * @property {string} family Names the frame's colour.
 * @property {string} symbol
 * @property {string} rank A word that goes before the type, or nothing.
 * @property {string[]} stats The fields shown along the bottom, where the card has them.
 * @property {boolean} modifies Whether those numbers are added to another card's.
 */

const LEGIONS = ["Ashborn", "Rimeguard", "Mirefolk"];

/** @type {Record<GameId, (info: CardInfo) => Look>} */
const LOOKS = {
  astra: (info) => ({
    family: info.affinity.toLowerCase(),
    symbol: info.affinity.toLowerCase(),
    rank: info.renowned ? "Renowned" : "",
    stats: ["attack", "influence", "health"],
    modifies: info.type === "item",
  }),
  legions: (info) => ({
    family: LEGIONS.find((legion) => info.subtypes.includes(legion))?.toLowerCase() ?? info.type,
    symbol: info.type,
    rank: info.rarity === "legendary" ? "Legendary" : "",
    stats: ["will", "power", "defense", "capacity", "production"],
    modifies: info.type === "upgrade",
  }),
};

/**
 * @param {GameId} game
 * @param {CardInfo} info
 * @returns {Look}
 */
export function lookOf(game, info) {
  const look = LOOKS[game](info);
  return { ...look, stats: look.stats.filter((stat) => info[stat] != null) };
}
