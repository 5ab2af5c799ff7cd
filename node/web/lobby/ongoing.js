// The matches to go on with, at the top of a lobby whose list of matches is below the fold.

import { get } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { button } from "../shell/forms.js";
import { go } from "../shell/router.js";
import { when } from "../shell/words.js";
import { openTitle, storedTitle } from "./match-row.js";
import { sitDown } from "./start.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { Open, Stored } from "./match-row.js" */

/** Where small.css puts the list at the end of one column. */
const ONE_COLUMN = "(width < 1150px), (height < 500px)";
/** How many of the newest unfinished matches are searched for one that has begun. */
const SEARCHED = 30;

/**
 * @param {Child} title
 * @param {string} state
 * @param {() => unknown} goOn
 */
function renderEntry(title, state, goOn) {
  const words = h("p", {}, h("strong", {}, title), h("span", { class: "muted" }, state));
  return h("li", { class: "panel" }, words, button("Go on", goOn, "primary small"));
}

/** @param {AbortSignal} leaving */
export function createOngoing(leaving) {
  const element = h("ul", { class: "plain-list ongoing", "aria-label": "Under way" });
  const oneColumn = matchMedia(ONE_COLUMN);
  /** @type {Open[]} */
  let open = [];
  let [shown, newestAsked] = ["", 0];

  async function newestResumable() {
    /** @type {{ matches: Stored[] }} */
    const { matches } = await get(`listing?resumable=true&limit=${SEARCHED}`, leaving);
    return matches.find(
      ({ name, running, opponent, dead_invite }) =>
        opponent && !running && !dead_invite && !open.some((match) => match.name === name),
    );
  }

  async function show() {
    const asked = ++newestAsked;
    // The list says why, if the node cannot answer.
    const stored = oneColumn.matches && (await newestResumable().catch(() => undefined));
    const listed = oneColumn.matches ? open : [];
    const now = JSON.stringify([listed, stored]);
    if (asked !== newestAsked || now === shown) return;
    shown = now;
    fill(
      element,
      listed.map((match) =>
        renderEntry(
          openTitle(match),
          match.state + (match.is_timed ? " · the clock runs" : ""),
          () => go("match", match.id),
        ),
      ),
      stored &&
        renderEntry(storedTitle(stored), `unfinished · ${when(stored.updated_ms)}`, () =>
          sitDown("resume", { name: stored.name }),
        ),
    );
  }

  oneColumn.addEventListener("change", show, { signal: leaving });
  return {
    element,
    /** @param {Open[]} latest */
    update(latest) {
      open = latest;
      show();
    },
  };
}
