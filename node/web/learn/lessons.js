// Starting a guided game, and the ways out of one.
import { sheet } from "../match/sheets/sheet.js";
import { renderAlertChoices } from "../shell/alerts.js";
import { request } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { button } from "../shell/forms.js";
import { about, prefer } from "../shell/node.js";
import { openDialog } from "../shell/overlay.js";
import { go } from "../shell/router.js";
import { openRules } from "./rules.js";

/** @import { Snapshot } from "../match/types.js" */
/** @import { Catalog, GameId } from "../shell/types.js" */

/** The pause before each of the rival's moves, unless the player has made bots instant. */
const PACE_MS = 1200;

/** @param {GameId} game */
export async function startLesson(game) {
  const pace = about.preferences.pace_ms === 0 ? 0 : PACE_MS;
  go("match", await request("POST", "lessons", { game, pace_ms: pace }));
}

/** @param {GameId} game */
function hasLearned(game) {
  return about.preferences.learned?.[game] === true;
}

/** @param {GameId} game */
export function noteLearned(game) {
  if (hasLearned(game)) return;
  prefer({ learned: { ...about.preferences.learned, [game]: true }, set: game });
}

/** @param {GameId} game */
export function openLessonMenu(game) {
  openDialog(
    "Guided game",
    h(
      "div",
      { class: "match-menu" },
      h("p", { class: "muted" }, "It waits for you in the lobby, and is no part of your record."),
      button("Start again", () => startLesson(game)),
      button("Back to the lobby", () => go()),
      renderAlertChoices(),
    ),
  );
}

/**
 * @param {Catalog} catalog
 * @param {Snapshot} snapshot
 */
export function lessonEnding({ game, title }, { stage, error }) {
  if (stage === "stopped") {
    return sheet(
      "ending",
      "The guided game has stopped",
      error && h("p", { class: "notice bad" }, error),
      h(
        "div",
        { class: "actions" },
        button("Back to the lobby", () => go()),
        button("Start again", () => startLesson(game), "primary"),
      ),
    );
  }
  const unlearned = about.sets.find(
    (set) => !set.custom && set.game !== game && !hasLearned(set.game),
  );
  return sheet(
    "ending",
    "Victory",
    h(
      "p",
      { class: "lesson-outro" },
      `That is the heart of ${title}. Next, play the bot from the lobby: every move is then `,
      "yours to choose, and Hint suggests one whenever you are unsure.",
    ),
    h(
      "div",
      { class: "actions" },
      button("Read the rules", () => openRules(game, title)),
      unlearned && button(`Learn ${unlearned.title}`, () => startLesson(unlearned.game)),
      button("Back to the lobby", () => go(), "primary"),
    ),
  );
}
