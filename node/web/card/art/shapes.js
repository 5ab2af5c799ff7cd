// The drawing kit. Everything is drawn as a right half and mirrored, lit on one side.
import { svg } from "../../shell/dom.js";

/** @typedef {"cloth" | "metal" | "skin" | "pale" | "trim" | "dark" | "glow"} Tone */
/** @typedef {[Tone, string][]} Shape Right halves as path data, back to front; x = 0 is the axis. */

/**
 * @typedef {object} Dice Numbers that depend on a text alone.
 * @property {(low: number, high: number) => number} between
 * @property {<T>(options: readonly T[]) => T} pick
 */

/**
 * @param {string} seed
 * @returns {Dice}
 */
export function diceFor(seed) {
  let state = [...seed].reduce(
    (hash, c) => Math.imul(hash ^ c.charCodeAt(0), 16777619),
    2166136261,
  );
  /** @type {Dice["between"]} */
  const between = (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0;
    return low + (high - low) * (mixed / 2 ** 32);
  };
  return { between, pick: (options) => options[Math.floor(between(0, options.length))] };
}

/**
 * @param {string} tone
 * @param {string} d
 */
export function path(tone, d) {
  return svg("path", { class: `tone-${tone}`, d });
}

/**
 * @param {Shape} shape
 * @param {string} [transform]
 */
export function mirrored(shape, transform = "") {
  const half = () => shape.map(([tone, d]) => path(tone, d));
  return svg(
    "g",
    { transform },
    svg("g", { class: "shaded" }, ...half()),
    svg("g", { transform: "translate(.15) scale(-1 1)" }, ...half()),
  );
}

/**
 * Path data for a circle.
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
export function disc(x, y, r) {
  return `M${x} ${y - r}a${r} ${r} 0 0 1 0 ${2 * r}a${r} ${r} 0 0 1 0 ${-2 * r}Z`;
}

/**
 * Path data for the right half of a circle on the axis.
 * @param {number} y
 * @param {number} r
 */
export function halfDisc(y, r) {
  return `M0 ${y - r}a${r} ${r} 0 0 1 0 ${2 * r}Z`;
}

/**
 * The first entry whose pattern is in `words`.
 * @template T
 * @param {[RegExp, T][]} table
 * @param {string} words
 */
export function lookUp(table, words) {
  return table.find(([pattern]) => pattern.test(words))?.[1];
}
