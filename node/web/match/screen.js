// The whole screen of a running match, for a player or a spectator.
import { mountCoach, onlyAdvised } from "../learn/coach.js";
import { mountHint } from "../learn/hint.js";
import { lessonEnding, openLessonMenu } from "../learn/lessons.js";
import { fill, h } from "../shell/dom.js";
import { causeOf, toast } from "../shell/overlay.js";
import { ignoreSecondTap } from "../shell/repeat.js";
import { guardClosing } from "../shell/witness.js";
import { alarmOf, createAlarm } from "./alarm.js";
import { mountBoard } from "./board.js";
import { createHeldText } from "./board/held-text.js";
import { infoOf } from "./board/piece.js";
import { LAYOUTS } from "./layouts.js";
import { withPageNames } from "./names.js";
import { createChat } from "./panels/chat.js";
import { createHistory } from "./panels/journal.js";
import { openHelp, openMenu } from "./panels/menu.js";
import { createNews } from "./panels/news.js";
import { createOrders } from "./panels/orders.js";
import { createStatus } from "./panels/status.js";
import { createTakeBack } from "./panels/take-back.js";
import { renderBar } from "./play/bar.js";
import { Draft } from "./play/draft.js";
import { endTurnButton } from "./play/end-turn.js";
import { listenToBoard, markBoard } from "./play/input.js";
import { listenToKeys } from "./play/keys.js";
import { movesOf } from "./play/moves.js";
import { announceGameResult, endingSheet } from "./sheets/ending.js";
import { questionSheet } from "./sheets/questions.js";
import { sideboardSheet } from "./sheets/sideboard.js";
import { withoutUndone } from "./undone.js";
import { canLoseOnTime, isWitnessLost } from "./witness.js";
import { createYourMove } from "./your-move.js";

/** @import { Advice } from "../learn/advice.js" */
/** @import { Catalog } from "../shell/types.js" */
/** @import { Exits } from "./sheets/ending.js" */
/** @import { Ask, Command, Snapshot } from "./types.js" */

const ENDED = ["auditing", "over", "stopped"];
/** An answer's result usually comes within this. Repainting the marks meanwhile would delay it. */
const RESULT_MS = 100;

/**
 * @param {HTMLElement} root
 * @param {Exits & {
 *   catalog: Catalog, send: (command: Command) => Promise<unknown>, hint: () => Promise<Advice>,
 * }} options
 */
export function mountMatch(root, { catalog, send, hint, ...exits }) {
  /** @type {Snapshot} */
  let snapshot;
  /** The index of the first line of history that has not been animated. */
  let nextLine = Infinity;
  let sheetShown = "";
  /** @type {{ element: HTMLElement, update(snapshot: Snapshot): void } | null} */
  let liveSheet = null;
  let barShown = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let redrawing;
  /** The coach or the hints, if the match has either. @type {{ show(snapshot: Snapshot): void } | undefined} */
  let teacher;
  const pageTitle = document.title;
  const layout = LAYOUTS[catalog.game];

  /** @type {Ask} */
  const ask = (command) =>
    send(command).then(
      () => true,
      (error) => (toast(causeOf(error), "bad"), false),
    );
  const draft = new Draft(ask, showDraft, (key) => board.noteUsed(key));
  const status = createStatus(ask, exits);
  const takeBack = createTakeBack(ask);
  const [journal, chat, orders] = [
    createHistory(catalog),
    createChat(ask, send),
    createOrders(ask),
  ];
  const bar = h("div", {
    class: "bar",
    role: "group",
    "aria-label": "Your move",
    "aria-live": "polite",
  });
  const stage = h("div", { class: "match-board" });
  const sheets = h("div", { class: "match-sheets" });
  const header = h(
    "header",
    {},
    h("h1", {}, catalog.title),
    h("button", { class: "button quiet small", onclick: () => openHelp(catalog) }, "Help"),
    h("button", { class: "button small", onclick: showMenu }, "Menu"),
  );
  const side = h("aside", { class: "match-side" }, header, [
    status.element,
    takeBack.notices,
    journal.element,
    takeBack.button,
    chat.element,
    orders.element,
  ]);
  const screen = h("main", { class: "match" }, sheets, stage, side);
  fill(root, screen);
  const news = createNews(side);
  const board = mountBoard(stage, { game: catalog.game, catalog, bar });
  const heldText = createHeldText(board.table);
  bar.before(heldText.element);
  const keys = listenToKeys(screen, draft);
  listenToBoard(board.table, draft);
  const yourMove = createYourMove(screen, catalog.title);
  side.append(yourMove.element);
  const alarm = createAlarm(catalog.title);
  const panels = [status, takeBack, journal, chat, orders, news, yourMove, alarm];
  const showing = new AbortController();
  guardClosing(() => !!snapshot && canLoseOnTime(snapshot), showing.signal);

  function showMenu() {
    if (snapshot.coaching) openLessonMenu(catalog.game);
    else openMenu(snapshot, ask, exits);
  }

  function heldCards() {
    const cards = snapshot.you === null ? [] : board.hand(snapshot.you);
    return cards.flatMap(({ key, face, origin }) => {
      const info = infoOf(catalog, face);
      return info && !origin ? { key, info } : [];
    });
  }

  function renderSheet() {
    const { prompt, sideboarding } = snapshot;
    liveSheet = null;
    if (snapshot.coaching && ENDED.includes(snapshot.stage)) return lessonEnding(catalog, snapshot);
    if (ENDED.includes(snapshot.stage)) liveSheet = endingSheet(snapshot, ask, exits);
    else if (sideboarding)
      liveSheet = sideboardSheet(catalog, snapshot, sideboarding, { ask, send });
    if (liveSheet) return liveSheet.element;
    const { table } = board;
    const sheet = prompt && questionSheet({ catalog, prompt, draft, hand: heldCards(), table });
    if (sheet) ignoreSecondTap(sheet);
    return sheet;
  }

  function showSheet() {
    const { stage, prompt, sideboarding, verdict } = snapshot;
    const state = JSON.stringify([
      stage,
      prompt?.id,
      sideboarding?.side,
      ENDED.includes(stage) && verdict,
    ]);
    if (state !== sheetShown) fill(sheets, renderSheet());
    sheetShown = state;
    draft.isOnSheet = sheets.hasChildNodes();
    liveSheet?.update(snapshot);
  }

  function showDraft() {
    const { prompt, busy } = draft;
    screen.ariaBusy = String(busy);
    screen.dataset.prompt = prompt && !busy ? String(prompt.id) : "";
    screen.dataset.question = prompt?.question.kind ?? "";
    clearTimeout(redrawing);
    if (busy) redrawing = setTimeout(drawDraft, RESULT_MS);
    else drawDraft();
  }

  function drawDraft() {
    const { prompt, held, proposed, missed } = draft;
    const { stage, waiting, link, witness } = snapshot;
    markBoard(board.table, draft);
    board.noteMarked();
    heldText.update();
    bar.classList.toggle("asking", prompt !== null);
    const state = JSON.stringify([
      prompt?.id ?? [stage, waiting?.seat, link, witness],
      held,
      proposed,
      missed,
      snapshot.orders,
    ]);
    if (state !== barShown) {
      const shown = { catalog, table: board.table, onSheet: sheets.hasChildNodes() };
      const answers = renderBar(snapshot, draft, ask, shown);
      fill(bar, answers, snapshot.you !== null && endTurnButton(draft, layout));
    }
    barShown = state;
    teacher?.show(snapshot);
    keys.guideFocus();
  }

  return {
    /**
     * Says whether it drew anything.
     * @param {Snapshot} received
     */
    update(received) {
      const next = withPageNames(received);
      // The step between the two halves of one gesture is not worth a frame.
      if (draft.followUp(next.prompt)) return false;
      if (snapshot) announceGameResult(snapshot, next);
      snapshot = next;
      const { view, you, names, history, prompt } = snapshot;
      const standing = withoutUndone(history);
      const told = standing.filter(({ index }) => index >= nextLine);
      nextLine = (history.at(-1)?.index ?? -1) + 1;
      const thisGame = standing.filter(({ game }) => game === snapshot.game_number);
      board.update({ view, you, names, told, history: thisGame, prompt });
      const seated = { catalog, view, seat: you ?? 0, hand: heldCards() };
      const moves = prompt ? movesOf(prompt, layout, seated) : [];
      const advice = snapshot.coaching?.step?.advice;
      if (prompt && advice) draft.offer(...onlyAdvised(prompt, moves, advice));
      else draft.offer(prompt, moves);
      if (snapshot.coaching) teacher ??= mountCoach(screen, draft);
      else if (snapshot.gives_hints) teacher ??= mountHint(screen, draft, hint);
      showSheet();
      showDraft();
      panels.forEach((panel) => panel.update(snapshot));
      screen.classList.toggle("witness-lost", isWitnessLost(snapshot));
      const call = alarmOf(snapshot) || ((prompt || snapshot.sideboarding) && "● Your move");
      document.title = call ? `${call} · ${pageTitle}` : pageTitle;
      return true;
    },

    destroy() {
      clearTimeout(redrawing);
      document.title = pageTitle;
      showing.abort();
      [keys, status, board, yourMove, alarm].forEach((part) => part.destroy());
      screen.remove();
    },
  };
}
