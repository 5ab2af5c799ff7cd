// On a page with motion, a thing in flight is not where it will be, and may lie under another.

/** Waits until nothing moves, but for what never stops, such as a spinner. */
export function untilStill(page) {
  return page.evaluate(async () => {
    const willEnd = ({ effect, playState }) =>
      playState === "running" && effect.getTiming().iterations !== Infinity;
    for (let moving; (moving = document.getAnimations().filter(willEnd)).length > 0;)
      await Promise.allSettled(moving.map(({ finished }) => finished));
  });
}
