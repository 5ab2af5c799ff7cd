// Long presses of a finger. One is never also a click, a drag or a call for the context menu.

const LONG_PRESS_MS = 450;
/** A finger that strays this far is scrolling or dragging. */
const STRAY_PX = 10;
/** What a slow tap still presses, unless it shows a card. */
const CONTROLS = "button, a, label, summary, input, select, textarea";

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * @param {object} handlers
 * @param {(target: EventTarget | null) => Element | null} handlers.cardAt
 * @param {(card: Element) => void} handlers.held
 * @param {(card: Element) => boolean} handlers.tapped Says whether it has dealt with the tap.
 */
export function listenToPresses({ cardAt, held, tapped }) {
  /** @type {{ down: PointerEvent, card: Element | null, isLong: boolean } | null} */
  let press = null;
  let timer = 0;

  function forget() {
    clearTimeout(timer);
    press = null;
  }

  function lengthen() {
    clearTimeout(timer);
    if (!press || press.isLong) return;
    press.isLong = true;
    // Whatever was waiting to see a drag in this press gives up.
    dispatchEvent(new PointerEvent("pointercancel", { pointerId: press.down.pointerId }));
    if (press.card) held(press.card);
  }

  /** @param {PointerEvent} down */
  function begin(down) {
    forget();
    if (down.pointerType === "mouse" || !(down.target instanceof Element)) return;
    const card = cardAt(down.target);
    if (!card && down.target.closest(CONTROLS)) return;
    press = { down, card, isLong: false };
    timer = setTimeout(lengthen, LONG_PRESS_MS);
  }

  /** @param {PointerEvent} event */
  function move({ clientX: x, clientY: y }) {
    if (!press || press.isLong) return;
    if (Math.hypot(x - press.down.clientX, y - press.down.clientY) > STRAY_PX) forget();
  }

  /** @param {PointerEvent} up */
  function end(up) {
    clearTimeout(timer);
    // A busy page may see the release before its own timer.
    if (press && up.timeStamp - press.down.timeStamp >= LONG_PRESS_MS) lengthen();
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const { isLong, card } = press ?? {};
    forget();
    if (isLong || (card && tapped(card))) swallow(event);
  }

  /** Android has its own, shorter idea of a long press. @param {MouseEvent} event */
  function contextMenu(event) {
    if (!press?.card) return;
    swallow(event);
    lengthen();
  }

  addEventListener("pointerdown", begin, true);
  addEventListener("pointermove", move, true);
  addEventListener("pointerup", end, true);
  addEventListener("pointercancel", () => press?.isLong || forget(), true);
  addEventListener("keydown", forget, true);
  addEventListener("click", click, true);
  addEventListener("contextmenu", contextMenu, true);
}
