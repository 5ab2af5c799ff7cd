// Someone who knows nothing of the game, and clicks wherever the coach's ring, or a hint's, is.
import assert from "node:assert/strict";

export const RING = ".pointer-ring.to-click:not([hidden])";

/** Runs in the page: the middle of what is to be clicked, once there is something. */
function findPointedAt(ringSelector) {
  if (document.querySelector(".sheet.ending")) return { isOver: true };
  const ring = document.querySelector(`.coach .button:not([hidden]), ${ringSelector}`);
  if (!ring) return null;
  const { x, y, width, height } = ring.getBoundingClientRect();
  const point = [x + width / 2, y + height / 2];
  const words = document.querySelector(".coach-words, .hint-note");
  const { top, bottom } = words.getBoundingClientRect();
  const strip = words.closest(".coach")?.getBoundingClientRect() ?? { top, bottom };
  return {
    point,
    says: words.textContent,
    isInSight: document.elementFromPoint(...point) !== null,
    isCovered: !ring.closest(".coach") && y < strip.bottom && y + height > strip.top,
    isCutOff: top < strip.top || bottom > strip.bottom,
  };
}

/** Clicks or taps what is pointed at, and gives the words beside it; nothing at the end screen. */
export async function followRing(player) {
  const { page } = player;
  // The ring follows its card at the next frame.
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const found = await page.waitForFunction(findPointedAt, RING);
  const { isOver, point, says, isInSight, isCovered, isCutOff } = await found.jsonValue();
  if (isOver) return undefined;
  assert.ok(isInSight && !isCovered, `what this points at cannot be seen: ${says}`);
  assert.ok(!isCutOff, `these words do not fit: ${says}`);
  await player.clickAt(point);
  return says;
}

/** Follows the coach until it says `until`, or else to the end, and gives all that it said. */
export async function followCoach(player, until) {
  const heard = [];
  for (let says; (says = await followRing(player));) {
    heard.push(says);
    assert.ok(heard.filter((earlier) => earlier === says).length < 6, `stuck at: ${says}`);
    if (until?.test(says)) break;
  }
  return heard.join("\n");
}
