// Dragging a card: a copy follows the pointer until it is dropped or Escape is pressed.
import { h } from "../../shell/dom.js";
import { isScrolling } from "../board/overflow.js";

const START_DISTANCE_PX = 12;

/**
 * Follows a press on a card. Until the pointer has moved a little, it may still be a click.
 * @param {PointerEvent} press
 * @param {Element} card
 * @param {{ lift: () => void, drop: (onto: Element | null) => void }} handlers
 */
export function followDrag(press, card, { lift, drop }) {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const copy = h("div", { class: "dragged" }, card.querySelector(".card")?.cloneNode(true));

  /** @param {Element | null} onto */
  function finish(onto) {
    listening.abort();
    if (!copy.isConnected) return;
    copy.remove();
    // The browser may send a click for the same release.
    const swallow = (/** @type {Event} */ click) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    drop(onto);
  }

  /** @param {PointerEvent} event */
  function follow({ clientX: x, clientY: y }) {
    if (!copy.isConnected) {
      const [dx, dy] = [x - press.clientX, y - press.clientY];
      if (Math.hypot(dx, dy) < START_DISTANCE_PX) return;
      if (press.pointerType !== "mouse" && isScrolling(card, dx, dy)) return finish(null);
      document.body.append(copy);
      lift();
    }
    copy.style.translate = `${x}px ${y}px`;
  }

  addEventListener("pointermove", follow, options);
  addEventListener(
    "pointerup",
    (up) => finish(document.elementFromPoint(up.clientX, up.clientY)),
    options,
  );
  addEventListener("pointercancel", () => finish(null), options);
  addEventListener("keydown", (event) => event.key === "Escape" && finish(null), options);
}
