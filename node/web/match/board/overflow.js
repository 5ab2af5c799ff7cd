// On a small screen, a place with more cards than fit scrolls.

const PLACES = ".card-row, .berths, .stack-entries, .zone-units, .board-field";
/** A ring or a tilted card sticks out by less than this. */
const SLACK_PX = 6;

/**
 * Lists in each place's `data-more` the sides on which it hides cards.
 * @param {Element} board
 */
export function markOverflow(board) {
  const places = [.../** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll(PLACES))];
  const sides = places.map(hiddenSides);
  places.forEach((place, index) => {
    if (sides[index]) place.dataset.more = sides[index];
    else delete place.dataset.more;
  });
}

/** @param {HTMLElement} place */
function hiddenSides(place) {
  const { overflowX, overflowY } = getComputedStyle(place);
  const { scrollLeft: left, scrollTop: top } = place;
  const hidden = {
    ...(overflowX === "auto" && { left, right: place.scrollWidth - place.clientWidth - left }),
    ...(overflowY === "auto" && { top, bottom: place.scrollHeight - place.clientHeight - top }),
  };
  return Object.entries(hidden)
    .flatMap(([side, pixels]) => (pixels > SLACK_PX ? side : []))
    .join(" ");
}

/**
 * Whether a finger that has moved this far from `card` is scrolling the place where it lies.
 * @param {Element} card
 * @param {number} dx
 * @param {number} dy
 */
export function isScrolling(card, dx, dy) {
  const [before, after] = Math.abs(dx) > Math.abs(dy) ? ["left", "right"] : ["top", "bottom"];
  return card.closest(`[data-more~="${before}"], [data-more~="${after}"]`) !== null;
}
