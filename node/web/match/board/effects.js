// Passing effects for what just happened: numbers that float up, blows, and a banner for each turn.
import { h } from "../../shell/dom.js";
import { centreOf, find } from "./arrows.js";

/** @import { Told } from "../../shell/types.js" */
/** @import { Placed } from "./motion.js" */

const STAGGER_MS = 140;
/** After a reconnection or a jump in a replay, only the last few are worth showing. */
const MOST_EFFECTS = 12;

const signed = (/** @type {number} */ amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** What floats up from the card or player concerned. @type {Record<string, (amount: number) => string>} */
const FLOATS = {
  damage: (amount) => signed(-amount),
  score: signed,
  points: (amount) => `${signed(amount)} VP`,
  resource: signed,
  poison: (amount) => `${signed(amount)} poison`,
  ice: (amount) => `${signed(amount)} ice`,
  will: (amount) => `${signed(amount)} will counter`,
  roll: (amount) => `Rolls ${amount}`,
  prevent: () => "Prevented",
  fizzle: () => "Fizzles",
  negate: () => "Negated",
  falter: () => "Falters",
  "base-destroyed": () => "Destroyed",
};
const ABOUT_A_PLAYER = ["points", "resource"];
const BANNERS = ["turn", "take-back"];
const FLASHES = ["trigger", "activate", "ability", "flip", "modify", "boost", "attack", "control"];

/**
 * @param {Element} layer
 * @param {HTMLElement} element
 * @param {Keyframe[]} frames
 * @param {number} delay
 */
function showBriefly(layer, element, frames, delay) {
  layer.append(element);
  element.animate(frames, { duration: 1400, delay, fill: "both" }).onfinish = () =>
    element.remove();
}

/**
 * @param {Told[]} lines
 * @param {Placed[]} before Where cards were, for those that have since left.
 * @param {Element} board
 * @param {Element} layer
 * @param {(line: Told) => string} announce Words the start of a turn.
 */
export function playEffects(lines, before, board, layer, announce) {
  const origin = layer.getBoundingClientRect();
  const shown = lines.filter(
    ({ kind }) => BANNERS.includes(kind) || kind in FLOATS || FLASHES.includes(kind),
  );
  shown.slice(-MOST_EFFECTS).forEach((line, index) => {
    const delay = index * STAGGER_MS;
    const key = ABOUT_A_PLAYER.includes(line.kind) ? `p${line.seat}` : line.subject?.key;
    const element = find(board, key);
    const box = element?.getBoundingClientRect() ?? before.find((old) => old.key === key)?.box;
    if (BANNERS.includes(line.kind)) {
      layer.querySelector(".turn-banner")?.remove();
      const frames = [0, 1, 1, 1, 1, 0].map((opacity) => ({ opacity }));
      const text = line.kind === "turn" ? announce(line) : "Taken back";
      showBriefly(layer, h("div", { class: "turn-banner" }, text), frames, delay);
    } else if (FLASHES.includes(line.kind)) {
      element?.animate({ filter: ["none", "brightness(1.8)", "none"] }, { duration: 500, delay });
    } else if (box && line.amount !== 0) {
      const { x, y } = centreOf(box);
      const style = { left: `${x - origin.left}px`, top: `${y - origin.top}px` };
      const text = FLOATS[line.kind](line.amount ?? 0);
      const frames = [
        { opacity: 0, transform: "scale(.4)" },
        { opacity: 1, transform: "scale(1.2)", offset: 0.12 },
        { opacity: 1, transform: "translateY(-40%)", offset: 0.75 },
        { opacity: 0, transform: "translateY(-90%)" },
      ];
      showBriefly(
        layer,
        h("b", { class: ["float", `float-${line.kind}`], style }, text),
        frames,
        delay,
      );
      if (line.kind === "damage") {
        element?.animate({ translate: ["0", "-6%", "6%", "-3%", "0"] }, { duration: 300, delay });
      }
    }
  });
}
