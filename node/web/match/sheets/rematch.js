// The end screen's way to another match: offering, answering, and what is left if nobody can.
import { fill, h } from "../../shell/dom.js";
import { button } from "../../shell/forms.js";
import { causeOf } from "../../shell/overlay.js";
import { opponentOf, sentences } from "../names.js";

/** @import { Ask, Snapshot } from "../types.js" */
/** @import { Exits } from "./ending.js" */

/** @param {string} text */
const said = (text) => h("p", {}, sentences(text));

/** @param {Snapshot} snapshot */
function whyUnasked(snapshot) {
  const [them, { peer, rematch }] = [opponentOf(snapshot), snapshot.talk];
  if (peer === "bot") return `${them} is a bot, and has left.`;
  if (peer === "first-release") return `${them} has an older facedown, which cannot be asked here.`;
  if (rematch === "they-declined") return `${them} declined a rematch, and has left.`;
  return `${them} is no longer at the table.`;
}

/**
 * @param {Ask} ask
 * @param {Exits} exits
 */
export function createRematch(ask, { onRematch, onAgreed }) {
  const element = h("div", { class: "rematch", role: "group", "aria-live": "polite" });
  /** @type {Snapshot} */
  let latest;
  /** @type {Promise<unknown> | undefined} */
  let starting;
  let [failure, shown] = ["", ""];
  // What a click does may put another button under the second half of a double click.
  element.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);

  const answer = (/** @type {boolean} */ wanted) => () => ask({ type: "rematch", wanted });
  const again = () => onRematch?.();
  /** @param {string} why */
  const byInvite = (why) => [
    said(`${why} A rematch takes a new invite.`),
    button("Host a rematch", again, "primary"),
  ];

  function render() {
    const [them, { peer, rematch, is_open }] = [opponentOf(latest), latest.talk];
    if (peer === "practice") return button("Rematch", again, "primary");
    if (failure) return byInvite(`${failure}.`);
    if (rematch === "agreed") return said("Agreed. The rematch is starting…");
    if (!is_open || peer !== "person") return byInvite(whyUnasked(latest));
    const offer = button("Offer a rematch", answer(true), rematch === "unasked" ? "primary" : "");
    return {
      unasked: offer,
      "you-offered": said(`You have offered a rematch. Waiting for ${them}…`),
      "they-offered": [
        said(`${them} offers a rematch, with the same terms and your same deck.`),
        button("Decline", answer(false)),
        button("Accept the rematch", answer(true), "primary"),
      ],
      "you-declined": [said("You declined the rematch."), offer],
      "they-declined": said(`${them} declined the rematch.`),
    }[rematch];
  }

  function show() {
    const { stage, you, talk } = latest;
    const state = JSON.stringify([stage, talk.peer, talk.rematch, talk.is_open, failure]);
    if (state !== shown) fill(element, stage === "over" && you !== null && onRematch && render());
    shown = state;
  }

  return {
    element,
    /** @param {Snapshot} snapshot */
    update(snapshot) {
      latest = snapshot;
      if (snapshot.talk.rematch === "agreed")
        starting ??= onAgreed?.().catch((error) => {
          failure = causeOf(error);
          show();
        });
      show();
    },
  };
}
