// The table of either game, drawn from a view. It takes no input; the match screen adds that.
import { fill, h, svg } from "../shell/dom.js";
import { drawArrows } from "./board/arrows.js";
import { renderLastPlayed, renderPhases, renderStack, targetArrows } from "./board/aside.js";
import { playEffects } from "./board/effects.js";
import { keepOrder, renderHand } from "./board/hand.js";
import { glide, prefersStillness, survey } from "./board/motion.js";
import { markOverflow } from "./board/overflow.js";
import { patch } from "./board/patch.js";
import { sideOf } from "./board/piece.js";
import { pile } from "./board/rail.js";
import { LAYOUTS } from "./layouts.js";
import { moveFocusByArrows } from "./play/focus.js";
import { whyNotIn } from "./play/moves.js";

/** @import { Catalog, GameId, Seat, Told } from "../shell/types.js" */
/** @import { HeldCard } from "./board/hand.js" */
/** @import { Arrow, Viewer } from "./board/types.js" */
/** @import { Prompt } from "./types.js" */

/**
 * @typedef {object} Showing
 * @property {any} view
 * @property {Seat | null} you The seat at the bottom; for `null`, the host.
 * @property {string[]} names
 * @property {Told[]} [told] What happened since the last update, to animate.
 * @property {Told[]} [history] Where to find the last card played, if not in `told`.
 * @property {Prompt | null} [prompt]
 */

/**
 * Fills `root`, which must have a height of its own.
 * @param {HTMLElement} root
 * @param {{ game: GameId, catalog: Catalog, bar?: HTMLElement }} options `bar` goes above the hand.
 */
export function mountBoard(root, { game, catalog, bar }) {
  const layout = LAYOUTS[game];
  const table = h("div", { class: "board-table" });
  const arrowLayer = svg("svg", { class: "board-layer", "aria-hidden": "true" });
  const effectLayer = h("div", { class: "board-layer", inert: true });
  const grid = h("div", { class: ["board", `board-${game}`] }, table, bar, arrowLayer, effectLayer);
  const frame = h("div", { class: "board-frame", onkeydown: moveFocusByArrows }, grid);
  fill(root, frame);

  /** @type {HeldCard[][]} */
  const hands = [[], []];
  const deckSizes = [0, 0];
  /** @type {Arrow[]} */
  let arrows = [];
  /** @type {Prompt | null | undefined} */
  let asked;
  let drawn = "";
  /** @type {string | undefined} */
  let usedTrack;
  const resizing = new ResizeObserver(() => {
    if (bar) grid.style.setProperty("--bar-height", `${bar.offsetHeight}px`);
    followLayout();
  });
  resizing.observe(frame);
  // The field gives way to a long question.
  if (bar) resizing.observe(bar);
  frame.addEventListener("scroll", followLayout, { capture: true, passive: true });

  function followLayout() {
    drawArrows(arrowLayer, table, arrows);
    markOverflow(table);
  }

  /**
   * @param {Viewer} viewer
   * @param {any} view
   * @param {Told[]} history
   */
  function draw(viewer, view, history) {
    const scene = layout.scene(view, viewer);
    /** @type {Seat[]} */
    const seats = viewer.near === 0 ? [1, 0] : [0, 1];
    for (const seat of seats) {
      const { deck } = view.players[seat];
      const change = { used: usedTrack, drawn: deckSizes[seat] - deck };
      hands[seat] = keepOrder(hands[seat], scene.hand(seat), change);
      deckSizes[seat] = deck;
    }
    const [farHand, nearHand] = seats.map((seat) => renderHand(viewer, seat, hands[seat]));
    const rails = seats.map((seat) =>
      h(
        "div",
        { class: ["rail", sideOf(viewer, seat), view.active === seat && "active"] },
        scene.rail(seat),
        // A phone has no room to spread out the opponent's hand.
        seat !== viewer.near &&
          h("div", { class: "hand-pile" }, pile(viewer, seat, "Hand", scene.hand(seat))),
      ),
    );
    const pending = scene.stack.length
      ? renderStack(viewer, layout.stackName, scene.stack)
      : renderLastPlayed(viewer, history);
    const aside = h("div", { class: "board-aside" }, renderPhases(viewer, layout, view), pending);
    const field = h("div", { class: "board-field" }, scene.field);
    patch(
      table,
      h("div", {}, nearHand, field, aside, farHand, h("div", { class: "rails" }, rails)),
    );
    arrows = [...scene.arrows, ...targetArrows(scene.stack)];
  }

  return {
    /** Holds everything that has a key. */
    table,

    /**
     * A seat's cards in the order on screen.
     * @param {Seat} seat
     */
    hand: (seat) => hands[seat],

    /** @param {string | null | undefined} key What the player's last answer was made with. */
    noteUsed(key) {
      usedTrack = hands.flat().find((card) => card.key === key)?.track;
    },

    /** Marks can move cards on a small screen, where items that are marked lie beside their unit. */
    noteMarked: () => void requestAnimationFrame(followLayout),

    /** @param {Showing} showing */
    update({ view, you, names, told = [], history = told, prompt }) {
      asked = prompt;
      const offered = (prompt?.choices ?? []).flatMap((choice) =>
        prompt?.reason === "choice" ? [] : (choice.subject?.key ?? []),
      );
      const state = JSON.stringify([view, you, names, offered, history.at(-1)]);
      if (!view || state === drawn) return;
      const before = drawn && !prefersStillness() && !document.hidden ? survey(table) : null;
      drawn = state;
      const whyNot = (/** @type {string} */ key) => whyNotIn(asked, key);
      draw({ catalog, near: you ?? 0, names, offered: new Set(offered), whyNot }, view, history);
      drawArrows(arrowLayer, table, arrows);
      requestAnimationFrame(() => markOverflow(table));
      if (!before) return;
      playEffects(told, before, table, effectLayer, ({ seat, text }) =>
        seat === null ? text : bar && seat === you ? "Your turn" : `${names[seat]}’s turn`,
      );
      glide(before, table, effectLayer);
      // A card on its way into a row sticks out of it.
      const flights = table.getAnimations({ subtree: true }).map(({ finished }) => finished);
      Promise.allSettled(flights).then(() => markOverflow(table));
    },

    destroy() {
      resizing.disconnect();
      frame.remove();
    },
  };
}
