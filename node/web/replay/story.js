// What has happened so far in the turn being shown.

import { withCards } from "../match/panels/journal.js";
import { fill, h } from "../shell/dom.js";
import { deedOf, isEventful, standingAt, turnStarts } from "./timeline.js";

/** @import { Verdict } from "../match/types.js" */
/** @import { Catalog } from "../shell/types.js" */
/** @import { Step } from "./timeline.js" */

/** How many turns are told, the present one included. */
const TURNS = 2;

/**
 * @param {Catalog} catalog
 * @param {Step[]} steps
 * @param {Verdict} verdict
 */
export function mountStory(catalog, steps, { names, offence }) {
  const turns = turnStarts(steps);
  const standing = new Set(standingAt(steps, steps.length).map(({ seq }) => seq));
  const list = h("ol", { class: "plain-list" });
  const element = h("section", { class: "story", tabindex: 0, "aria-label": "History" }, list);

  /**
   * @param {number} event
   * @param {boolean} isCurrent
   */
  function renderStep(event, isCurrent) {
    const step = steps[event];
    const undone = !standing.has(event) && step.undoes === undefined && "undone";
    const lines = step.told.map((line) =>
      h("p", { class: [`story-${line.kind}`, undone] }, withCards(catalog, line)),
    );
    return h(
      "li",
      { "aria-current": isCurrent && "step", class: event === offence && "story-offence" },
      event === offence && h("b", {}, `✕ Event ${event} is the offence`),
      lines.length ? lines : h("p", { class: ["muted", undone] }, deedOf(step, names)),
    );
  }

  return {
    element,

    /**
     * The last thing that an event did, in words.
     * @param {number} at
     */
    latest: (at) => steps[at].told.at(-1)?.text ?? deedOf(steps[at], names),

    /** @param {number} at */
    update(at) {
      const [first] = turns.filter((start) => start <= at).slice(-TURNS);
      const events = Array.from({ length: at - first + 1 }, (_, offset) => first + offset);
      const told = events.filter(
        (event) => [at, offence].includes(event) || isEventful(steps[event]),
      );
      fill(
        list,
        told.map((event) => renderStep(event, event === at)),
      );
      element.scrollTop = 0;
    },
  };
}
