// Whether a screen fits a phone or a tablet. Open the page with `TOUCH`, then call `assertFits`.
import assert from "node:assert/strict";
import { untilStill } from "./stillness.js";

export const UPRIGHT = { width: 390, height: 844 };
export const SIDEWAYS = { width: 844, height: 390 };
export const TABLET = { width: 1024, height: 768 };
/** Options for `openPage`. */
export const TOUCH = { hasTouch: true, isMobile: true, viewport: UPRIGHT };

/** Runs in the page: what a finger or an eye would find wrong with it. */
function findMisfits(essentials) {
  const [TARGET_PX, TEXT_PX, SLACK_PX] = [44, 11, 0.6];
  const CONTROLS = "a[href], button, input, select, textarea, summary, [role=button]";
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = new Set();
  const report = (element, fault) => {
    const words = (element.ariaLabel ?? element.textContent).trim().slice(0, 30);
    faults.add(`${[element.localName, ...element.classList].join(".")} "${words}" ${fault}`);
  };
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest("[inert], .ghost") &&
    lineage(element).every((part) => getComputedStyle(part).clipPath !== "inset(50%)");
  const scrolls = (element, axis) => /auto|scroll/.test(getComputedStyle(element)[axis]);

  /** Whether it lies outside the window on an axis along which nothing around it scrolls. */
  function isOutOfReach(element, mayScroll = true) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const around = mayScroll ? lineage(element.parentElement) : [];
    const isOut = (axis, start, end, limit) =>
      (start < -1 || end > limit + 1) && !around.some((part) => scrolls(part, axis));
    return (
      isOut("overflowX", left, right, innerWidth) || isOut("overflowY", top, bottom, innerHeight)
    );
  }

  // A row of cards may scroll sideways, but not a page, nor anything else that scrolls down.
  for (const element of [document.documentElement, root, ...root.querySelectorAll("*")]) {
    const isPage = element === document.documentElement || scrolls(element, "overflowY");
    if (isPage && element.scrollWidth > element.clientWidth + 1 && !element.matches("textarea"))
      if (isShown(element)) report(element, "scrolls sideways");
  }

  for (const control of [...root.querySelectorAll(CONTROLS)].filter(isShown)) {
    if (isOutOfReach(control)) report(control, "is off the screen");
    // A link in a sentence is as large as its words. An item is reached through its bearer.
    if (getComputedStyle(control).display === "inline" || control.disabled) continue;
    if (control.matches(".equipment > :not([data-mark]), .hand.far > :not([data-mark])")) continue;
    const { offsetWidth: width, offsetHeight: height } = control.closest("label") ?? control;
    if (Math.min(width, height) < TARGET_PX - SLACK_PX) report(control, `is ${width}×${height}`);
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !isShown(element)) continue;
    const { fontSize, color } = getComputedStyle(element);
    if (color === "rgba(0, 0, 0, 0)") continue;
    if (parseFloat(fontSize) < TEXT_PX - 0.05) report(element, `has ${fontSize} text`);
    if (isOutOfReach(element)) report(element, "is off the screen");
  }

  for (const selector of essentials) {
    const found = [...document.querySelectorAll(selector)].filter(isShown);
    if (!found.length) faults.add(`${selector} is not shown`);
    for (const element of found) {
      const { x, y, width, height } = element.getBoundingClientRect();
      const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
      if (isOutOfReach(element, false)) report(element, "needs scrolling to");
      else if (!element.contains(onTop) && !onTop?.contains(element)) report(element, "is covered");
    }
  }
  return [...faults];
}

/** Resizes the window, and waits until the page has been drawn at that size. */
export async function resize(page, size) {
  await page.setViewportSize(size);
  await page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
  );
}

/** The faults of the screen, or of its topmost dialog, at each of the three sizes. */
export async function misfits(page, essentials = []) {
  const before = page.viewportSize();
  const faults = [];
  for (const size of [UPRIGHT, SIDEWAYS, TABLET]) {
    await resize(page, size);
    await untilStill(page);
    const found = await page.evaluate(findMisfits, essentials);
    faults.push(...found.map((fault) => `${size.width}×${size.height}: ${fault}`));
  }
  await resize(page, before);
  return faults;
}

/**
 * Fails on sideways scrolling, a control under 44 px, text under 11 px, or either out of reach.
 * What the selectors in `essentials` find must also be in sight without any scrolling.
 */
export async function assertFits(page, essentials = []) {
  assert.deepEqual(await misfits(page, essentials), []);
}
