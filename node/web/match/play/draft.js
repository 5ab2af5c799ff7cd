// What the player has picked up, and the answers that follow from putting it down. A click makes a
// move only if it can mean nothing else; otherwise it selects a card, or proposes the move.
import { barsIn, pickPlace } from "./moves.js";

/** @import { Ask, Prompt } from "../types.js" */
/** @import { FollowUp, Move } from "./moves.js" */
/** @import { Spot } from "./spot.js" */

export class Draft {
  /** The prompt that still wants an answer. @type {Prompt | null} */
  prompt = null;
  /** @type {Move[]} */
  moves = [];
  /** The key of the card that is picked up. @type {string | null} */
  held = null;
  /** What a gesture may have meant, each waiting for its button. @type {Move[] | null} */
  proposed = null;
  /** Why the held card cannot go where it was just sent, if it was. */
  missed = "";
  /** Whether a sheet has the answers, so that the board is only to look at. */
  isOnSheet = false;
  /** The last answer sent. @type {{ prompt: number, choice: number } | null} */
  answer = null;
  /** The id of the prompt whose answer is on its way. @type {number | null} */
  #answered = null;
  /** @type {FollowUp[]} */
  #followUps = [];
  #ask;
  #changed;
  #used;

  /**
   * @param {Ask} ask
   * @param {() => void} changed
   * @param {(key: Move["from"]) => void} used Is told what each move was made with.
   */
  constructor(ask, changed, used) {
    this.#used = used;
    this.#ask = ask;
    this.#changed = changed;
  }

  /** Whether an answer is on its way to the node. */
  get busy() {
    return this.#answered !== null;
  }

  /**
   * Answers `prompt` if the last move already said how, and says whether it did.
   * @param {Prompt | null} prompt
   */
  followUp(prompt) {
    if (prompt && prompt.id === this.#answered) return false;
    const [next, ...later] = this.#followUps;
    const index = prompt && next ? next(prompt) : -1;
    this.#answered = null;
    this.#followUps = [];
    if (prompt && index >= 0) this.#answer(prompt, index, later);
    return index >= 0;
  }

  /**
   * @param {Prompt | null} prompt
   * @param {Move[]} moves
   */
  offer(prompt, moves) {
    if (prompt?.id !== this.prompt?.id) this.#select(null);
    this.prompt = prompt;
    this.moves = moves;
  }

  /** @param {string | null} key */
  movesFrom(key) {
    return this.busy || this.isOnSheet ? [] : this.moves.filter((move) => move.from === key);
  }

  /**
   * @param {Move} move
   * @param {FollowUp[]} [followUps]
   */
  make(move, followUps = move.next ?? []) {
    if (!this.prompt || this.busy) return;
    this.#used(move.from);
    this.#answer(this.prompt, move.index, followUps);
    this.hold(null);
  }

  /** @param {string | null} key */
  hold(key) {
    this.#select(key);
    this.#changed();
  }

  /** @param {Spot} spot */
  click({ keys, card, isUnread }) {
    const [key] = keys;
    if (key === this.held) return this.hold(null);
    // A click on a card inside a place may be meant for either.
    const places = card === "own" ? [key] : keys;
    const fitting = this.#movesTo(places);
    if (fitting) {
      const isPlain = card !== "own" && (!card || fitting[0].to === key);
      return this.#makeOrPropose(fitting, isPlain && !fitting[0].confirm);
    }
    if (barsIn(this.prompt, this.held, places).length) return this.#miss(places);
    const pick = keys
      .flatMap((around) => this.movesFrom(around))
      .find(({ choice }) => choice.verb === "pick");
    if (pick && !isUnread) return this.#makeOrPropose([pick], !card || pick.from === key);
    this.hold(this.movesFrom(key).length > 0 || this.prompt?.why_not[key] ? key : null);
  }

  /**
   * The end of a drag.
   * @param {Spot} spot
   * @param {boolean} onField Whether it ended where a card without a place of its own is played.
   */
  drop({ keys }, onField) {
    // A press that slipped without leaving the card was a click.
    if (keys[0] === this.held) return;
    const fitting = this.#movesTo(keys);
    if (fitting) return this.#makeOrPropose(fitting, fitting[0].confirm !== "always");
    if (!onField) return this.hold(null);
    const play = this.movesFrom(this.held).find(({ choice, to }) => choice.verb === "play" && !to);
    if (play) return this.make(play, play.aims ? [pickPlace(keys)] : []);
    this.#miss(keys);
  }

  /** Puts the held card down, or else takes back the half-built play. */
  cancel() {
    if (this.held || this.proposed) this.hold(null);
    else if (this.prompt?.can_cancel && !this.busy) this.#ask({ type: "cancel" });
  }

  /** @param {string[]} keys */
  #miss(keys) {
    this.missed = barsIn(this.prompt, this.held, keys)[0] ?? "It cannot go there.";
    this.#changed();
  }

  /** @param {string | null} key */
  #select(key) {
    this.held = key;
    this.proposed = null;
    this.missed = "";
  }

  /**
   * The held card's moves to the first of `keys` that it can go to.
   * @param {string[]} keys
   */
  #movesTo(keys) {
    const moves = this.held ? this.movesFrom(this.held) : [];
    return keys.map((key) => moves.filter(({ to }) => to === key)).find((found) => found.length);
  }

  /**
   * @param {Move[]} moves
   * @param {boolean} isCertain
   */
  #makeOrPropose(moves, isCertain) {
    if (isCertain && moves.length === 1) return this.make(moves[0]);
    this.proposed = moves;
    this.#changed();
  }

  /**
   * @param {Prompt} prompt
   * @param {number} choice
   * @param {FollowUp[]} followUps
   */
  async #answer({ id }, choice, followUps) {
    this.#answered = id;
    this.answer = { prompt: id, choice };
    this.#followUps = followUps;
    const taken = await this.#ask({ type: "answer", prompt: id, choice });
    if (taken || this.#answered !== id) return;
    this.#answered = null;
    this.#followUps = [];
    this.#changed();
  }
}
