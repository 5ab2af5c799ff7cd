// The player's own pictures, in place of a card's drawn art.
//
// Each is a rule in one style sheet, so it reaches every copy of its card whenever it arrives, and
// nothing that draws a card has to wait or to draw again.

import { fetchFile, get } from "../../shell/api.js";

/** @import { GameId } from "../../shell/types.js" */

/** A browser has few connections, and a move must not wait behind a whole collection. */
const FETCHES_AT_ONCE = 2;

const sheet = new CSSStyleSheet();
document.adoptedStyleSheets.push(sheet);

/**
 * Each card that has a picture, and the key that the node keeps that under.
 * @type {Map<string, string>}
 */
const keys = new Map();
/** The cards that have been drawn. Only their pictures are fetched. */
const drawn = new Set();
/**
 * Each card's picture that has been asked for, with its address once it has come.
 * @type {Map<string, { url?: string }>}
 */
const asked = new Map();
const lanes = Array.from({ length: FETCHES_AT_ONCE }, () => Promise.resolve());

/**
 * An address for the picture; nothing if the browser cannot show it.
 * @param {string} key
 */
export async function loadPicture(key) {
  const image = new Image();
  image.src = URL.createObjectURL(await fetchFile("GET", `pictures/${key}`));
  await new Promise((settle) => (image.onload = image.onerror = settle));
  if (image.naturalWidth > 0) return image.src;
  URL.revokeObjectURL(image.src);
}

/**
 * A picture of a whole card is cut near its top, where the art is.
 * @param {string} card
 * @param {string} url
 */
function addRule(card, url) {
  const art = `.art[data-picture="${CSS.escape(card)}"]`;
  sheet.insertRule(`${art} { background: url("${url}") center 24% / cover var(--well); }`);
  sheet.insertRule(`${art} > * { display: none; }`);
}

/** @param {string} card */
function fetchIfDue(card) {
  const key = keys.get(card);
  if (!key || !drawn.has(card) || asked.has(card)) return;
  /** @type {{ url?: string }} */
  const picture = {};
  asked.set(card, picture);
  const lane = asked.size % lanes.length;
  lanes[lane] = lanes[lane].then(async () => {
    // The drawn art stays if the picture cannot be had.
    picture.url = await loadPicture(key).catch(() => undefined);
    if (picture.url && asked.get(card) === picture) addRule(card, picture.url);
  });
}

/**
 * Lets `art` show the card's picture, whenever it has one.
 * @template {HTMLElement | SVGElement} E
 * @param {E} art
 * @param {GameId} game
 * @param {string} name
 */
export function withPicture(art, game, name) {
  const card = `${game} ${name}`;
  art.dataset.picture = card;
  drawn.add(card);
  fetchIfDue(card);
  return art;
}

/**
 * Asks the node which of a set's cards have pictures, and gives their keys by the cards' names.
 * @param {{ id: string, game: GameId }} set
 */
export async function findPictures({ id, game }) {
  /** @type {Record<string, string>} */
  const found = await get(`sets/${id}/pictures`);
  for (const [name, key] of Object.entries(found)) {
    keys.set(`${game} ${name}`, key);
    fetchIfDue(`${game} ${name}`);
  }
  return found;
}

/**
 * Stops showing pictures that were removed or replaced.
 * @param {string[]} gone Their keys.
 */
export function forgetPictures(gone) {
  for (const [card, key] of keys) {
    if (!gone.includes(key)) continue;
    URL.revokeObjectURL(asked.get(card)?.url ?? "");
    keys.delete(card);
    asked.delete(card);
  }
  sheet.replaceSync("");
  for (const [card, { url }] of asked) if (url) addRule(card, url);
}
