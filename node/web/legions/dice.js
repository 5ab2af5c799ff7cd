// The twelve-sided die on an attacking unit, with the will that it had to reach.
import { h, svg } from "../shell/dom.js";

/** @import { Attack } from "./types.js" */

const OUTLINE = "M12 0l7 2.3 4.4 6v7.4l-4.4 6-7 2.3-7-2.3-4.4-6V8.3l4.4-6Z";
const FACETS =
  "M12 3.5l8.1 5.9-3.1 9.5H7L3.9 9.4ZM12 0v3.5m11.4 4.8-3.3 1.1M19 21.7l-2-2.8M5 21.7l2-2.8M.6 8.3l3.3 1.1";

/** @param {Attack} attack */
export function renderDie({ die, will, status }) {
  if (die === null && status !== "declared") return null;
  const failed = status === "faltered";
  const [sign, words] = failed ? ["<", "falls short of"] : ["≥", "meets"];
  return h(
    "div",
    {
      class: ["die", die === null ? "unrolled" : failed ? "failed" : "passed"],
      role: "img",
      "aria-label":
        die === null
          ? `Must roll ${will} or more`
          : `Its roll of ${die} ${words} its will of ${will}`,
      "data-state": `${die} ${will} ${failed}`,
    },
    svg(
      "svg",
      { viewBox: "0 0 24 24" },
      svg("path", { d: OUTLINE }),
      svg("path", { class: "facets", d: FACETS }),
    ),
    h("b", {}, die ?? "?"),
    h("small", {}, `${sign} ${will}`),
  );
}
