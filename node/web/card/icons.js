// Symbols on a 24 by 24 grid. Each affinity and each stat has its own outline as well as a colour.
import { svg } from "../shell/dom.js";

const ROUND = "M12 1a11 11 0 1 0 0 22 11 11 0 0 0 0-22Z";
const HEXAGON = "M12 .5 22 6v12l-10 5.5L2 18V6Z";
const SHIELD = "M12 .5Q17 3 22 3q1 15-10 20.5Q1 18 2 3q5 0 10-2.5Z";
const BURST = "M12 0l3.5 3.5h5v5L24 12l-3.5 3.5v5h-5L12 24l-3.5-3.5h-5v-5L0 12l3.5-3.5v-5h5Z";
const DROP = "M12 0q10.5 9 10 15a10 8.8 0 0 1-20 0Q1.5 9 12 0Z";
const FLAME = "M12 1q1 5 5 8l1-3q6 9 0 15-6 4-12 0-5-5 0-12l2 3q0-7 4-11Zm0 12q-6 7 0 8 6-1 0-8Z";
const SNOWFLAKE =
  "M11 1h2v9.3l8-4.7 1 1.8-8 4.6 8 4.6-1 1.8-8-4.7V23h-2v-9.3l-8 4.7-1-1.8 8-4.6-8-4.6 1-1.8 8 4.7Z";
const LEAF = "M22 2q1 19-14 17l8-10L5 19l-2 4-1.5-1L4 17Q2 3 22 2Z";

/** @type {Record<string, string>} */
const PATHS = {
  lux: "M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10Zm0-7 2 5.5h-4Zm0 24-2-5.5h4ZM0 12l5.5-2v4Zm24 0-5.5 2v-4ZM3.5 3.5 9 6 6 9Zm17 0L18 9l-3-3Zm0 17L15 18l3-3Zm-17 0L6 15l3 3Z",
  nox: "M14 1a11 11 0 1 0 9 15A9.5 9.5 0 0 1 14 1Zm4 4 1 3 3 1-3 1-1 3-1-3-3-1 3-1Z",
  solara: FLAME,
  caelum:
    "M6 15a5 5 0 0 1 0-10 6.5 6.5 0 0 1 12 1 4.5 4.5 0 0 1 1 9h-4l1-5-8 5Zm7-1-1 4h4l-7 6 1-4H7Z",
  terra: LEAF,
  neutral: `${HEXAGON}M12 7l-5 5 5 5 5-5Z`,
  unit: "M22 1l1 5-11 11 2 2-2 2-3-3-5 5-3-3 5-5-3-3 2-2 2 2L18 1Z",
  action: "M15 0 3 14h7l-2 10L21 9h-8Z",
  upgrade: "M12 1l10 9v5L12 7 2 15v-5Zm0 9 10 8v5l-10-7-10 7v-5Z",
  trap: "M1 3h22l-3 8-4-5-4 5-4-5-4 5Zm0 18 3-6 4 3 4-4 4 4 4-3 3 6Z",
  base: "M3 2h4v3h3V2h4v3h3V2h4v7l-2 2v11h-5v-6h-4v6H5V11L3 9Z",
  cost: ROUND,
  attack: BURST,
  health: "M12 4Q15 0 19.5 1.5 25 4 23 11.5 21 18 12 23.5 3 18 1 11.5-1 4 4.5 1.5 9 0 12 4Z",
  influence: "M12 0l4.5 5.5L23.5 9l-3.5 6.5-.5 7.5L12 21.5 4.5 23 4 15.5.5 9l7-3.5Z",
  power: BURST,
  will: "M12 0l12 9-4.5 14.5h-15L0 9Z",
  defense: SHIELD,
  capacity: "M4 1.5h16L22.5 4v16L20 22.5H4L1.5 20V4Z",
  production: DROP,
  poison: `${DROP}M8 12a2 2 0 1 0 0 4 2 2 0 0 0 0-4Zm8 0a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z`,
  ice: SNOWFLAKE,
  resting: "M3 8h12v3l-7 8h7v3H3v-3l7-8H3Zm13-6h7v2l-4 4h4v2h-7V8l4-4h-4Z",
  hidden: "M12 5q7 0 12 7-5 7-12 7T0 12q5-7 12-7Zm0 3a4 4 0 1 0 0 8 4 4 0 0 0 0-8Z",
  shield: SHIELD,
  note: "M12 0l3 9 9 3-9 3-3 9-3-9-9-3 9-3Z",
};

/** @param {string} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] ?? PATHS.note, "fill-rule": "evenodd" }),
  );
}
