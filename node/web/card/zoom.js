// The enlarged card that hovering, focusing or a long press shows, with its keywords explained.
import { fill, h } from "../shell/dom.js";
import { capitalised, renderCard } from "./card.js";
import { lookOf } from "./looks.js";
import { listenToPresses } from "./press.js";

/** @import { CardInfo, Catalog } from "../shell/types.js" */
/** @import { CardOptions } from "./card.js" */

/**
 * @typedef {CardOptions & {
 *   notes?: string[], warning?: () => string | undefined, acts?: () => boolean,
 * }} ZoomOptions
 * `notes` are facts about this copy; `warning` says why it cannot be used now. `acts` says whether
 * a tap has a job other than enlarging it; by default it has in a button, a link or a label.
 */

const GAP_PX = 12;
/** For a card below this share of the window, what lies beside it there is left uncovered. */
const CLEAR_BELOW = 0.68;
const HOVER_DELAY_MS = 220;
const ANCHOR_CHECK_MS = 200;

/** @type {WeakMap<Element, { render: () => HTMLElement[], acts: () => boolean }>} */
const contents = new WeakMap();
// A popover, so that it also shows above modal dialogs.
const zoom = h("div", { class: "zoom", popover: "manual", "aria-hidden": "true" });
/** @type {Element | null} */
let anchor = null;
/** A card that was pressed stays small until the pointer leaves it. @type {Element | null} */
let pressed = null;
let timer = 0;

/**
 * @param {Catalog} catalog
 * @param {string} text
 */
function explain(catalog, text) {
  const wordsOf = (/** @type {string} */ words) => ` ${words.toLowerCase().replace(/\W+/g, " ")} `;
  return catalog.glossary
    .filter(([term]) => wordsOf(text).includes(wordsOf(term.replace(/ [XN]$/, ""))))
    .map(([term, meaning]) => h("p", {}, h("b", {}, term), " ", meaning));
}

/**
 * @param {Catalog} catalog
 * @param {CardInfo} info
 * @param {ZoomOptions} options
 */
function enlarged(catalog, info, { now, lost, notes = [], warning }) {
  const numbers = ["cost", ...lookOf(catalog.game, info).stats].flatMap((stat) => {
    const value = now?.[stat] ?? info[stat];
    const facts = [
      value !== info[stat] && `printed ${info[stat]}`,
      lost?.[stat] && `${lost[stat]} damage taken`,
    ].filter(Boolean);
    return facts.length ? [`${capitalised(stat)} ${value} (${facts.join(", ")})`] : [];
  });
  const why = warning?.();
  return [
    renderCard(catalog.game, info, { now, lost }),
    h(
      "div",
      { class: "zoom-notes" },
      why && h("p", { class: "zoom-warning" }, why),
      [...numbers, ...notes].map((note) => h("p", { class: "zoom-fact" }, note)),
      explain(
        catalog,
        [info.text, ...info.subtypes, info.renowned ? "renowned" : "", ...notes].join(" "),
      ),
    ),
  ];
}

/** Puts the enlarged card away. */
function hideZoom() {
  clearTimeout(timer);
  anchor = null;
  zoom.remove();
}

function watchAnchor() {
  if (anchor?.isConnected) timer = setTimeout(watchAnchor, ANCHOR_CHECK_MS);
  else hideZoom();
}

/** @param {Element} element */
function show(element) {
  if (!element.isConnected) return hideZoom();
  fill(zoom, contents.get(element)?.render());
  document.body.append(zoom);
  zoom.showPopover();
  const beside = element.getBoundingClientRect();
  const { width, height } = zoom.getBoundingClientRect();
  const fitsRight = beside.right + width + 2 * GAP_PX < innerWidth;
  const left = fitsRight ? beside.right + GAP_PX : beside.left - GAP_PX - width;
  const floor = innerHeight * CLEAR_BELOW;
  const top = beside.top > floor ? floor - height : beside.top + (beside.height - height) / 2;
  zoom.classList.toggle("leftward", !fitsRight);
  zoom.style.left = `${Math.max(GAP_PX, left)}px`;
  zoom.style.top = `${Math.max(GAP_PX, Math.min(top, innerHeight - height - GAP_PX))}px`;
  watchAnchor();
}

/**
 * A finger hides what it touches, so its card stays up until the next tap, which does nothing else.
 * @param {Element} element
 */
function pin(element) {
  hideZoom();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      class: "zoom-pinned",
      "aria-label": "Enlarged card",
      onclick: () => dialog.close(),
      onclose: () => dialog.remove(),
    },
    h("button", { class: "button", "aria-label": "Close" }, "✕"),
    contents.get(element)?.render(),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {EventTarget | null} target */
function cardAt(target) {
  let element = target instanceof Element ? target : null;
  while (element && !contents.has(element)) element = element.parentElement;
  return element;
}

/** @param {EventTarget | null} target */
function follow(target) {
  const element = cardAt(target);
  if (element !== pressed) pressed = null;
  if (element === anchor || pressed) return;
  const delay = zoom.isConnected ? 0 : HOVER_DELAY_MS;
  hideZoom();
  anchor = element;
  if (element) timer = setTimeout(show, delay, element);
}

listenToPresses({
  cardAt,
  held: pin,
  tapped(card) {
    const isIdle = !contents.get(card)?.acts();
    if (isIdle) pin(card);
    return isIdle;
  },
});
addEventListener("pointermove", ({ buttons, pointerType, target }) =>
  follow(buttons || pointerType === "touch" ? null : target),
);
addEventListener("pointerdown", ({ target }) => {
  hideZoom();
  pressed = cardAt(target);
});
addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target.matches(":focus-visible")) follow(target);
});
addEventListener("focusout", hideZoom);
addEventListener("keydown", (event) => event.key === "Escape" && hideZoom());
document.documentElement.addEventListener("pointerleave", hideZoom);

/**
 * Makes `element` show the card enlarged while it is hovered or has the keyboard's focus, and
 * after a long press.
 * @template {Element} E
 * @param {E} element
 * @param {Catalog} catalog
 * @param {CardInfo} info
 * @param {ZoomOptions} [options]
 */
export function withZoom(element, catalog, info, options = {}) {
  const { acts = () => element.closest("button, a, label, [role=button]") !== null } = options;
  contents.set(element, { render: () => enlarged(catalog, info, options), acts });
  return element;
}
