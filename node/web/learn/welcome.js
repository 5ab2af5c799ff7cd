// The lobby's way to the guided games: a welcome for a newcomer, and two buttons for anyone else.
import { get } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { button } from "../shell/forms.js";
import { about, prefer, preferredSet } from "../shell/node.js";
import { go, reshow } from "../shell/router.js";
import { startLesson } from "./lessons.js";
import { openRules } from "./rules.js";

/** @import { GameId } from "../shell/types.js" */

/** @type {Record<GameId, string>} */
const PITCHES = {
  astra: "Fight over three zones, and race to 20 points.",
  legions: "Raise bases, set traps, and roll to attack.",
};

async function isNewcomer() {
  if (about.preferences.welcomed || about.preferences.learned) return false;
  const { count } = await get("listing?limit=0").catch(() => ({ count: 0 }));
  if (count > 0) prefer({ welcomed: true });
  return count === 0;
}

/** `welcome` goes first in the lobby, and `buttons` beside the choice of game. */
export async function createWelcome() {
  /** @type {[boolean, { id: number, game: GameId }[]]} */
  const [isNew, open] = await Promise.all([isNewcomer(), get("lessons")]);

  /**
   * @param {GameId} game
   * @param {string} label
   * @param {string} look
   */
  function lessonButton(game, label, look) {
    const begun = open.find((lesson) => lesson.game === game);
    if (begun) return button("Continue the guided game", () => go("match", begun.id), look);
    return button(label, () => startLesson(game), look);
  }

  function dismiss() {
    prefer({ welcomed: true });
    reshow();
  }

  /** @param {{ game: GameId, title: string }} set */
  const renderGame = ({ game, title }) =>
    h(
      "div",
      { class: "welcome-game", role: "group", "aria-label": title },
      h("p", { class: "muted" }, PITCHES[game]),
      lessonButton(game, `Learn ${title}`, "primary"),
      button("Rules", () => openRules(game, title)),
    );
  const welcome =
    isNew &&
    h(
      "section",
      { class: "panel welcome", "aria-label": "New here?" },
      h(
        "header",
        {},
        h("h2", {}, "New here?"),
        h(
          "p",
          {},
          "Learn by playing: a coach takes you through a first game in about five minutes.",
        ),
        button("No thanks", dismiss, "quiet small"),
      ),
      about.sets.filter(({ custom }) => !custom).map(renderGame),
    );
  const buttons = h("div", { class: "learn-buttons", hidden: isNew });

  return {
    welcome,
    buttons,
    showGame() {
      const { game, title } = preferredSet();
      fill(
        buttons,
        lessonButton(game, "Guided game", "quiet small"),
        button("Rules", () => openRules(game, title), "quiet small"),
      );
    },
  };
}
