// A verdict, what was checked to reach it, and whose keys signed.
import { capitalised } from "../card/card.js";
import { h } from "../shell/dom.js";

/** @import { Verdict } from "./types.js" */

/** @type {Record<string, [tone: string, sign: string]>} */
const LOOKS = { verified: ["good", "✓"], cheated: ["bad", "✕"], damaged: ["bad", "✕"] };

/** @param {Verdict} verdict */
export function renderVerdict({ verdict, reason, checked, names, keys }) {
  const [tone, sign] = LOOKS[verdict] ?? ["warn", "!"];
  return h(
    "div",
    { class: "verdict", "data-verdict": verdict },
    h("p", { class: ["notice", tone] }, h("b", {}, `${sign} ${verdict}`), capitalised(reason)),
    checked.length > 0 &&
      h(
        "ul",
        { "aria-label": "What was checked" },
        checked.map((check) => h("li", {}, check)),
      ),
    h(
      "dl",
      { "aria-label": "The players’ keys" },
      keys.map((key, seat) => [h("dt", {}, names[seat]), h("dd", {}, h("code", {}, key))]),
    ),
  );
}
