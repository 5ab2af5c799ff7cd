// Updates the page in place, so that what did not change keeps its focus, hover and layout.

/** @type {WeakMap<Element, () => void>} */
const finishers = new WeakMap();

/**
 * Puts off the costly part of an element with a `data-state`, as most are dropped for an equal one.
 * @param {Element} element
 * @param {() => void} finish
 */
export function finishOnceShown(element, finish) {
  finishers.set(element, finish);
}

/** @param {Node} node */
function finished(node) {
  if (node instanceof Element) {
    for (const part of [node, ...node.querySelectorAll("[data-state]")]) finishers.get(part)?.();
  }
  return node;
}

/**
 * An element with a `data-state` is kept whole while that is unchanged. Any other is reused
 * for one of the same tag, so it must carry no listeners. One with a `data-track` may change keys.
 * @param {Node} old
 * @param {Node} wanted
 */
function standsFor(old, wanted) {
  if (!(old instanceof HTMLElement && wanted instanceof HTMLElement))
    return old.isEqualNode(wanted);
  const { state, key, track } = wanted.dataset;
  const isSameThing = track ? old.dataset.track === track : old.dataset.key === key;
  return old.tagName === wanted.tagName && old.dataset.state === state && isSameThing;
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} wanted
 */
function copyAttributes(old, wanted) {
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
}

/**
 * Makes `parent` hold what `model` holds.
 * @param {Element} parent
 * @param {Element} model
 */
export function patch(parent, model) {
  const spare = [...parent.childNodes];
  const children = [...model.childNodes].map((wanted) => {
    const index = spare.findIndex((old) => standsFor(old, wanted));
    if (index < 0) return finished(wanted);
    const [old] = spare.splice(index, 1);
    if (!(old instanceof HTMLElement && wanted instanceof HTMLElement)) return old;
    if (old.dataset.track) old.dataset.key = wanted.dataset.key;
    if (!old.dataset.state) {
      copyAttributes(old, wanted);
      patch(old, wanted);
    }
    return old;
  });
  spare.forEach((old) => old.remove());
  children.forEach((child, index) => {
    const present = parent.childNodes[index] ?? null;
    if (present !== child) parent.insertBefore(child, present);
  });
}
