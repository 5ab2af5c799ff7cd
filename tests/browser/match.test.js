// What surrounds the play: the keyboard, chat, sideboarding, clocks, and the ways a match ends.
import assert from "node:assert/strict";
import { test } from "node:test";
import { press } from "./support/lobby.js";
import { openTable, checkScreen } from "./support/pages.js";
import { fromMenu, seatPeople, setUpByKeyboard } from "./support/people.js";
import { Player, SURE } from "./support/player.js";

const namesInHand = ({ page }) => page.locator(".hand.near .card-name").allTextContents();

test("keyboard play, chat, conceding, sideboarding and a draw", async (t) => {
  const players = await seatPeople(t, ["--best-of", "3"]);
  const [first, second] = await setUpByKeyboard(players);
  const { page } = first;

  await t.test(
    "a card says why it cannot be played, and goes to the supply by keyboard",
    async () => {
      await first.question();
      const before = await namesInHand(first);
      const buried = await page.locator(".hand.near .piece").nth(1).getAttribute("data-track");
      await page.locator(".hand.near .piece").first().focus();
      await page.keyboard.press("ArrowRight");
      await page.locator(".zoom").getByText(before[1]).first().waitFor();
      await page.keyboard.press("Enter");
      assert.match(await page.locator(".bar-text").textContent(), /costs \d supply and you have 1/);
      await checkScreen(page, "astra-held");
      await page.locator('[data-verb="extend-supply"]').press("Enter");
      await page.getByRole("button", { name: /supply, 2 of 2 ready/ }).waitFor();
      await first.question();
      const after = await namesInHand(first);
      assert.deepEqual(after.slice(0, -1), before.toSpliced(1, 1), "the hand keeps its order");
      assert.equal(await first.count(`.hand.near [data-track="${buried}"]`), 0);
    },
  );

  await t.test("of two equal cards, the one that was used leaves the hand", async () => {
    const tracks = await page.evaluate(async () => {
      const { keepOrder } = await import("./match/board/hand.js");
      const cards = (faces) => faces.map((face, index) => ({ key: `h${index}`, face }));
      const before = cards([7, 8, 7]).map((card, index) => ({ ...card, track: `was${index}` }));
      const order = (faces, drawn) =>
        keepOrder(before, cards(faces), { used: "was0", drawn }).map(({ track }) =>
          track.startsWith("was") ? track : "new",
        );
      return [order([7, 8, 7], 0), order([7, 8], 0), order([7, 8, 7], 1)];
    });
    assert.deepEqual(tracks, [
      ["was0", "was1", "was2"],
      ["was1", "was2"],
      ["was1", "was2", "new"],
    ]);
  });

  await t.test("only its owner can look through a supply", async () => {
    await page.getByRole("button", { name: /Look through it/ }).click();
    assert.equal(await page.getByRole("dialog").locator(".card:not(.back)").count(), 2);
    await checkScreen(page, "astra-pile");
    await page.keyboard.press("Escape");
    assert.equal(await second.count(".far .supply button"), 0);
  });

  await t.test("chat stays text, and its letters are no shortcuts", async () => {
    const text = "<b>e</b> & <img src=x>";
    await page.getByLabel("Chat message").pressSequentially(`${text}\n`);
    await second.page.getByRole("log", { name: "Chat" }).getByText(text).waitFor();
    assert.equal(await page.locator(".phases h3").textContent(), "Turn 1");
    assert.match(await page.title(), /Your move/);
    assert.doesNotMatch(await second.page.title(), /Your move/);
  });

  await t.test("a conceded game leads to sideboarding", async () => {
    await fromMenu(first, "Concede this game");
    await page.getByRole("region", { name: "Sideboard" }).getByText("Excavator").click();
    await page.getByRole("region", { name: "Deck" }).getByText("Grove Shaman").click();
    assert.deepEqual(
      await page.locator('[aria-label="Sideboard"] button > span:not(.stat)').allTextContents(),
      ["Fortuna Bank", "Grove Shaman"],
    );
    await checkScreen(page, "astra-sideboard");
    await Promise.all(players.map((player) => press(player.page, "Start the next game")));
    await page.getByText("Game 2 of 3 · 0–1").waitFor();
    // Until a page drops game one's board, its "Turn 1" would pass for game two's.
    for (const player of players)
      await player.page.locator(".phases h3", { hasText: "Turn 1" }).waitFor({ state: "detached" });
  });

  await t.test("an accepted offer draws the match", async () => {
    const [offering, accepting] = await setUpByKeyboard(players);
    await fromMenu(offering, "Offer a draw");
    await offering.question();
    await offering.say("end-turn");
    await accepting.page.getByRole("button", { name: "Accept the draw" }).waitFor();
    await checkScreen(accepting.page, "astra-offer");
    await press(accepting.page, "Accept the draw");
    await accepting.page.getByText("The whole match ends as a draw").waitFor();
    await accepting.click(SURE);
    assert.equal(await offering.verified(), "A draw");
    await offering.page.getByText("Both players agreed to a draw").waitFor();
  });
});

test("a spectator, a timeout claim and a resignation", async (t) => {
  const players = await seatPeople(t, ["--clock", "5", "--spectators"]);
  const [slow, waiting] = await setUpByKeyboard(players);
  await press(players[0].page, "Menu");
  const invite = await players[0].page.getByLabel("An invite for spectators").inputValue();
  await checkScreen(players[0].page, "astra-menu");
  await players[0].page.keyboard.press("Escape");

  const spectator = new Player(await openTable(t, ["watch", invite]));
  await spectator.page.getByRole("heading", { name: "Turn 1" }).waitFor();
  assert.equal(await spectator.count(".hand .card.back"), 12);
  assert.equal(await spectator.count(".hand .card:not(.back), [data-mark]"), 0);
  await checkScreen(spectator.page, "astra-spectator");

  await press(waiting.page, "Claim the timeout");
  await slow.page.getByText(/claims that your time ran out/).waitFor();
  await checkScreen(waiting.page, "astra-claim");
  await fromMenu(slow, "Resign the match");
  assert.deepEqual([await waiting.verified(), await slow.verified()], ["Victory", "Defeat"]);
  await spectator.page.getByRole("heading", { name: /^(North|South) wins$/ }).waitFor();
});
