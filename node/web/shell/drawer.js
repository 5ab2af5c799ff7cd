// On a phone or a tablet a screen's side column folds into a strip, and opens over the screen.
import { fill, h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * Makes `side` a drawer. Its handle shows the latest news, and how much of it is unread.
 * @param {HTMLElement} side
 * @param {string} name What the drawer holds.
 */
export function makeDrawer(side, name) {
  const news = h("span", { class: "drawer-news" });
  const unread = h("b", { class: "drawer-unread", hidden: true });
  const handle = h(
    "button",
    { class: "drawer-handle", "aria-expanded": "false", onclick: () => setOpen(!isOpen()) },
    h("span", { class: "drawer-name" }, name),
    news,
    unread,
  );
  let unreadCount = 0;
  const isOpen = () => side.classList.contains("open");
  // It takes the tap that closes the drawer, which must not reach the board.
  const veil = h("div", { class: "drawer-veil", onclick: () => setOpen(false) });

  /** @param {boolean} open */
  function setOpen(open) {
    side.classList.toggle("open", open);
    handle.ariaExpanded = String(open);
    showUnread(0);
  }

  /** @param {number} count */
  function showUnread(count) {
    unread.hidden = count === 0;
    fill(unread, count, h("span", { class: "visually-hidden" }, " unread"));
    unreadCount = count;
  }

  side.classList.add("drawer");
  side.prepend(handle);
  side.after(veil);
  side.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));

  return {
    /**
     * @param {Child} latest
     * @param {number} [toRead] How many more things wait inside.
     */
    tell(latest, toRead = 0) {
      fill(news, latest);
      if (toRead && !isOpen()) showUnread(unreadCount + toRead);
    },
  };
}
