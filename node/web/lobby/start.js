// Starting a match: against a bot, or as the host.

import { request } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { attempt, button, checkbox, field, select } from "../shell/forms.js";
import { about, prefer } from "../shell/node.js";
import { go } from "../shell/router.js";
import { BOT_LEVELS, deckTitle, duration, matchLength } from "../shell/words.js";
import { chosenDeck, isLegal } from "./decks.js";
import { chooseInternet, settleInternet } from "./internet.js";
import { chosenOptions, renderOptions } from "./options.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { CardSet, Deck } from "../shell/node.js" */

const USUAL_BOT = "search-easy";
/**
 * The bot's pause at each decision, in milliseconds.
 * @type {[number, string][]}
 */
const PACES = [
  [1000, "Slow"],
  [450, "Steady"],
  [0, "Instant"],
];
const CLOCKS = [60, 120, 300, 600, 1800, null];

/**
 * Asks the node to open a match, and goes to it.
 * @param {string} way
 * @param {object} details
 */
export async function sitDown(way, details) {
  go("match", await request("POST", way, { ...details, reach: about.reach }));
}

/**
 * @param {string} title
 * @param {string} blurb
 * @param {...Child} content
 */
export function renderWay(title, blurb, ...content) {
  return h(
    "section",
    { class: "panel way", "aria-label": title },
    h("header", {}, h("h2", {}, title), h("p", { class: "muted" }, blurb)),
    ...content,
  );
}

/** @param {"best_of" | "practice_best_of"} preference */
function renderLength(preference) {
  /** @type {[number, string][]} */
  const lengths = [1, 3].map((games) => [games, matchLength(games)]);
  const chosen = about.preferences[preference] ?? 1;
  return field(
    "Match",
    select(lengths, chosen, (games) => prefer({ [preference]: games })),
  );
}

/**
 * @param {CardSet} set
 * @param {Deck[]} decks
 */
export function renderPractice(set, decks) {
  const { preferences } = about;
  const legal = decks.filter(isLegal);
  const bot = () => about.bots.find((name) => name === preferences.bot) ?? USUAL_BOT;
  const pace = () => preferences.pace_ms ?? PACES[1][0];
  const takeBacks = () => preferences.practice_take_backs ?? true;
  const botDeck = () => legal.find(({ name }) => name === preferences.bot_deck)?.name ?? "";
  /** @type {[string, string][]} */
  const levels = about.bots.map((name) => [name, BOT_LEVELS.get(name)?.join(": ") ?? name]);
  /** @type {[string, string][]} */
  const botDecks = legal.map((deck) => [deck.name, deckTitle(deck)]);

  function practise() {
    const deck = chosenDeck(set, decks);
    return sitDown("practise", {
      set: set.id,
      deck,
      best_of: preferences.practice_best_of ?? 1,
      bot: bot(),
      pace_ms: pace(),
      take_backs: takeBacks(),
      bot_deck: botDeck() || legal[Math.floor(Math.random() * legal.length)].name,
    });
  }

  return renderWay(
    "Practise",
    "Play a bot on this device.",
    field(
      "Bot",
      select(levels, bot(), (bot) => prefer({ bot })),
    ),
    field(
      "Its deck",
      select([["", "Surprise me"], ...botDecks], botDeck(), (bot_deck) => prefer({ bot_deck })),
    ),
    h(
      "div",
      { class: "way-pair" },
      renderLength("practice_best_of"),
      field(
        "Its pace",
        select(PACES, pace(), (pace_ms) => prefer({ pace_ms })),
      ),
    ),
    checkbox("Allow take-backs", takeBacks(), (checked) =>
      prefer({ practice_take_backs: checked }),
    ),
    button("Play the bot", practise, "primary large"),
  );
}

/**
 * @param {CardSet} set
 * @param {Deck[]} decks
 */
export function renderHost(set, decks) {
  const { preferences, reach } = about;
  const clock = () =>
    preferences.clock_seconds === undefined ? about.clock_seconds : preferences.clock_seconds;
  /** @type {[number | null, string][]} */
  const clocks = CLOCKS.map((seconds) => [seconds, seconds ? duration(seconds) : "No clock"]);

  const internet = checkbox(
    "Over the internet",
    reach.internet,
    (checked) => attempt(() => chooseInternet(checked)),
    "Uses your router and public relays.",
  );

  async function host() {
    if (!(await settleInternet())) return;
    /** @type {HTMLInputElement} */ (internet.control).checked = reach.internet;
    await sitDown("host", {
      set: set.id,
      deck: chosenDeck(set, decks),
      best_of: preferences.best_of ?? 1,
      clock_seconds: clock(),
      spectators: preferences.spectators ?? false,
      ...chosenOptions(),
    });
  }

  return renderWay(
    "Host",
    `Get ${about.in_browser ? "a link" : "an invite"} to send to a friend.`,
    h(
      "div",
      { class: "way-pair" },
      renderLength("best_of"),
      field(
        "Clock, per move",
        select(clocks, clock(), (clock_seconds) => prefer({ clock_seconds })),
      ),
    ),
    renderOptions(),
    !about.in_browser && internet,
    !about.in_browser &&
      checkbox(
        "List on the local network",
        reach.lan,
        (checked) => (reach.lan = checked),
        "You approve who sits down.",
      ),
    checkbox("Allow spectators", preferences.spectators ?? false, (spectators) =>
      prefer({ spectators }),
    ),
    button("Host a match", host, "large"),
  );
}
