// What a finger does besides tapping. Playwright has no such gestures, so Chromium is asked directly.

const SWIPE_STEPS = 8;

/** Puts a finger down at `point`. */
export async function touch(page, point) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y]) => ({ x, y })),
    });
  await send("touchStart", point);
  return {
    async slideTo([x, y]) {
      for (let step = 1; step <= SWIPE_STEPS; step++) {
        const share = step / SWIPE_STEPS;
        await send("touchMove", [
          point[0] + (x - point[0]) * share,
          point[1] + (y - point[1]) * share,
        ]);
      }
    },
    async lift() {
      await send("touchEnd");
      await session.detach();
    },
  };
}

export const enlarged = (page) => page.getByRole("dialog", { name: "Enlarged card" });

/** Gives the label of the enlarged card, and puts it away with a tap at `point`. */
export async function readEnlarged(page, point = [195, 400]) {
  const label = await enlarged(page).locator(".card").getAttribute("aria-label");
  await page.touchscreen.tap(...point);
  await enlarged(page).waitFor({ state: "detached" });
  return label;
}

/** Holds a finger at `point` until a card is enlarged, and then lifts it. */
export async function longPress(page, point) {
  const finger = await touch(page, point);
  await enlarged(page).waitFor();
  await finger.lift();
}
