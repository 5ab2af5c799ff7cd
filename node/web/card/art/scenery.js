// Skies, ground and buildings.
import { svg } from "../../shell/dom.js";
import { disc, mirrored, path } from "./shapes.js";

/** @typedef {import("./shapes.js").Dice} Dice */
/** @typedef {import("./shapes.js").Shape} Shape */

/**
 * @param {Dice} dice
 * @param {number} level
 * @param {number} height
 */
function ridge(dice, level, height) {
  let d = "M-90 100";
  for (let x = -90; x < 105; x += dice.between(6, 15)) {
    d += `L${x.toFixed(1)} ${(level - dice.between(0, height)).toFixed(1)}`;
  }
  return `${d}V100Z`;
}

/**
 * Stars, a sun and two ranges of hills.
 * @param {Dice} dice
 */
export function landscape(dice) {
  const stars = Array.from({ length: 16 }, () =>
    disc(dice.between(-70, 70), dice.between(2, 55), dice.between(0.2, 0.7)),
  );
  const [x, y, r] = [dice.between(-26, 26), dice.between(30, 46), dice.between(15, 27)];
  return [
    path("star", stars.join("")),
    path("haze", disc(x, y, r + 9)),
    path("sun", disc(x, y, r)),
    path("far", ridge(dice, 74, dice.between(12, 30))),
    path("near", ridge(dice, 90, dice.between(8, 18))),
  ];
}

/**
 * A burst of rays and rings, behind an object or a spell.
 * @param {Dice} dice
 */
export function radiance(dice) {
  const count = dice.pick([8, 10, 12, 16, 20]);
  const width = dice.between(40, 150) / count;
  const rays = Array.from({ length: count }, (_, index) =>
    svg("path", {
      d: `M0 0L${-width} -110H${width}Z`,
      transform: `rotate(${(360 * index) / count})`,
    }),
  );
  const dashes = `${dice.between(1, 14)} ${dice.between(2, 6)}`;
  return [
    svg(
      "g",
      { class: "tone-haze", transform: `translate(0 50) rotate(${dice.between(0, 45)})` },
      ...rays,
    ),
    path("haze", disc(0, 50, dice.between(28, 34))),
    svg("circle", {
      class: "tone-ring",
      cy: 50,
      r: dice.between(37, 43),
      "stroke-dasharray": dashes,
    }),
  ];
}

/** Each stands on y = 0 and is about 50 tall. @satisfies {Record<string, Shape>} */
export const BUILDINGS = {
  spire: [
    ["metal", "M0-40 7-40 9 0 0 0Z"],
    ["cloth", "M0-62 10-39 0-39Z"],
    ["glow", "M0-34 2-31 2-25 0-25ZM0-14 3-10 3 0 0 0Z"],
  ],
  keep: [
    ["metal", "M0-48h3v4h4v-4h5v10l-3 3 2 35H0Z"],
    ["cloth", "M0-36h4v16l-4-3Z"],
    ["glow", "M0-13 4-9 4 0 0 0Z"],
  ],
  dome: [
    ["metal", "M0-24h14V0H0Z"],
    ["trim", "M0-56 1-42Q15-39 15-23H0Z"],
    ["glow", "M0-18h2V-4H0ZM6-18h3V-4H6Z"],
  ],
  mast: [
    ["metal", "M0-50 2-50 5-14 12 0 0 0Z"],
    ["trim", "M0-40Q10-40 13-52 14-34 0-35ZM0-24h8v3H0Z"],
    ["glow", disc(0, -53, 3)],
  ],
  ruin: [
    ["metal", "M7 0V-34H5v-5l8-5 2 10h-2V0ZM0-42 6-45 5-38 0-37Z"],
    ["glow", "M0-28 3-20 0-12Z"],
  ],
  tree: [
    ["dark", "M0-30 3-30 3-6 8 0 0 0Z"],
    ["cloth", "M0-60 9-44 5-44 14-30 8-30 18-15 0-18Z"],
    ["glow", disc(5, -26, 1.2) + disc(2, -42, 1)],
  ],
  peak: [
    ["metal", "M0-58 8-40 12-42 30 0 0 0Z"],
    ["pale", "M0-58 8-40 4-42 0-35Z"],
    ["glow", "M0-22 2-14 1-8 5 0 0 0Z"],
  ],
};

/**
 * One large building among smaller ones.
 * @param {Dice} dice
 * @param {Shape} building
 */
export function settlement(dice, building) {
  const outliers = [-46, 46, -25, 25].map((x) => {
    const scale = dice.between(0.5, 0.95);
    const shape = dice.pick([building, building, BUILDINGS.spire, BUILDINGS.tree]);
    return mirrored(shape, `translate(${x + dice.between(-5, 5)} 86) scale(${scale})`);
  });
  return [
    ...outliers,
    mirrored(building, `translate(${dice.between(-6, 6)} 88) scale(1.2)`),
    path("dark", ridge(dice, 92, 7)),
  ];
}
