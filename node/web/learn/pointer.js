// The ring with which the coach and a hint point at something. It takes no clicks.
import { h } from "../shell/dom.js";

/**
 * @param {HTMLElement} parent
 * @param {(box: DOMRect) => void} [moved] Is told each new place of what is pointed at.
 */
export function createPointer(parent, moved) {
  const ring = h("div", { class: "pointer-ring", hidden: true });
  parent.append(ring);
  /** @type {Element | null} */
  let target = null;
  let frame = 0;
  let drawn = "";

  // Cards glide and rows scroll, and no one event tells of all that.
  function follow() {
    ring.hidden = !target?.isConnected;
    if (!target?.isConnected) return;
    const box = target.getBoundingClientRect();
    const place = `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
    if (place !== drawn) {
      ring.style.cssText = drawn = place;
      moved?.(box);
    }
    frame = requestAnimationFrame(follow);
  }

  return {
    /**
     * @param {Element | null} element
     * @param {boolean} [isToClick] Otherwise it is only to be looked at.
     */
    pointAt(element, isToClick = true) {
      ring.classList.toggle("to-click", isToClick);
      if (element === target) return;
      [target, drawn] = [element, ""];
      cancelAnimationFrame(frame);
      target?.scrollIntoView({ block: "nearest", inline: "nearest" });
      follow();
    },
  };
}
