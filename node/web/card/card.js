// Card faces and backs. A card is as wide as the CSS variable --card-width.
import { h } from "../shell/dom.js";
import { renderArt } from "./art/art.js";
import { icon } from "./icons.js";
import { lookOf } from "./looks.js";

/** @import { CardInfo, GameId } from "../shell/types.js" */

/**
 * @typedef {object} CardOptions
 * @property {boolean} [tile] The battlefield's shape: art, name and large numbers, with no text.
 * @property {Record<string, number | null | undefined>} [now] Stats and cost as they are now.
 * @property {Record<string, number>} [lost] Damage, by the stat that it counts against.
 */

const LOWER_IS_BETTER = ["cost", "will"];

/** @param {string} word */
export function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/**
 * A number in its stat's outline. An arrow marks one that differs from what is printed.
 * @param {string} stat
 * @param {number | string} value
 * @param {"better" | "worse" | "hurt"} [change]
 */
export function renderStat(stat, value, change) {
  const long = String(value).length > 1 && "long";
  return h(
    "span",
    { class: ["stat", `stat-${stat}`, change, long] },
    icon(stat),
    h("b", {}, value),
  );
}

/**
 * One of a card's numbers as it is now, less any damage.
 * @param {string} stat
 * @param {CardInfo} info
 * @param {CardOptions} options
 * @param {boolean} [signed]
 */
export function currentStat(stat, info, { now, lost }, signed) {
  const printed = info[stat];
  const value = now?.[stat] ?? printed;
  if (lost?.[stat]) return renderStat(stat, value - lost[stat], "hurt");
  const shown = signed && value >= 0 ? `+${value}` : value;
  if (value === printed || typeof printed !== "number") return renderStat(stat, shown);
  const isBetter = value < printed === LOWER_IS_BETTER.includes(stat);
  return renderStat(stat, shown, isBetter ? "better" : "worse");
}

/**
 * The card's name, type and numbers in words.
 * @param {GameId} game
 * @param {CardInfo} info
 * @param {CardOptions} [options]
 */
export function describeCard(game, info, { now } = {}) {
  const numbers = ["cost", ...lookOf(game, info).stats]
    .filter((stat) => info[stat] != null)
    .map((stat) => `${stat} ${now?.[stat] ?? info[stat]}`);
  return [info.name, info.type, ...numbers].join(", ");
}

/** @param {string} line */
function renderAbility(line) {
  const lead = /^[A-Z][\w -]{0,18}(:|\.?$)/.exec(line)?.[0] ?? "";
  return h("p", {}, lead && h("b", {}, lead), line.slice(lead.length));
}

/**
 * A card's face, or its back if `info` is missing.
 * @param {GameId} game
 * @param {CardInfo | null | undefined} info
 * @param {CardOptions} [options]
 * @returns {HTMLElement}
 */
export function renderCard(game, info, options = {}) {
  const shape = options.tile ? "tile" : "full";
  if (!info) {
    const emblem = h("div", { class: "card-frame" }, icon(game === "astra" ? "note" : "base"));
    const props = { role: "img", "aria-label": "Face-down card" };
    return h("div", { class: ["card", "back", shape, `back-${game}`], ...props }, emblem);
  }
  const { family, symbol, rank, stats, modifies } = lookOf(game, info);
  const kind = [rank, capitalised(info.type)].join(" ").trim();
  const lines = info.text.split("\n").filter(Boolean);
  const name = options.tile ? info.name.split(",")[0] : info.name;
  const longestWord = Math.max(...name.split(/[ -]/).map((word) => word.length));
  const textLength = info.text.length + 16 * lines.length;
  return h(
    "div",
    {
      class: ["card", shape, `family-${family}`, rank && "ranked", stats.length > 0 && "has-stats"],
      role: "img",
      "aria-label": `${describeCard(game, info, options)}. ${info.text}`,
      style: {
        "--name-length": name.length,
        "--longest-word": longestWord,
        "--text-root": Math.sqrt(textLength + 1),
      },
    },
    h(
      "div",
      { class: "card-frame" },
      renderArt(game, info),
      h("div", { class: "card-name" }, h("span", {}, name)),
      !options.tile && [
        info.cost != null && currentStat("cost", info, options),
        h(
          "div",
          { class: "card-type" },
          h("span", {}, [kind, info.subtypes.join(" ")].filter(Boolean).join(" · ")),
          icon(symbol),
        ),
        h("div", { class: "card-text" }, lines.length ? lines.map(renderAbility) : icon(symbol)),
      ],
      h(
        "div",
        { class: "card-stats" },
        stats.map((stat) => currentStat(stat, info, options, modifies)),
      ),
    ),
  );
}
