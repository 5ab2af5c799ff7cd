// What the player has picked up, and the answers that follow from putting it down.
import { pickPlace } from "./moves.js";

/** @import { Ask, Prompt } from "../types.js" */
/** @import { FollowUp, Move } from "./moves.js" */

export class Draft {
  /** The prompt that still wants an answer. @type {Prompt | null} */
  prompt = null;
  /** @type {Move[]} */
  moves = [];
  /** The key of the card that is picked up. @type {string | null} */
  held = null;
  /** The moves to choose between, once a card was put where several lead. @type {Move[] | null} */
  rivals = null;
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
    if (prompt?.id !== this.prompt?.id) this.held = this.rivals = null;
    this.prompt = prompt;
    this.moves = moves;
  }

  /** @param {string | null} key */
  movesFrom(key) {
    return this.busy ? [] : this.moves.filter((move) => move.from === key);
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
    this.held = key;
    this.rivals = null;
    this.#changed();
  }

  /**
   * A click on something, inside the places that the rest of `keys` name.
   * @param {string[]} keys
   */
  click(keys) {
    if (keys[0] !== this.held && this.#putOn(keys)) return;
    const pick = keys
      .flatMap((key) => this.movesFrom(key))
      .find(({ choice }) => choice.verb === "pick");
    if (pick) return this.make(pick);
    const [key] = keys;
    const hasSomethingToSay = this.movesFrom(key).length > 0 || this.prompt?.why_not[key];
    this.hold(key !== this.held && hasSomethingToSay ? key : null);
  }

  /**
   * The end of a drag.
   * @param {string[]} keys
   * @param {boolean} onField Whether it ended where a card without a place of its own is played.
   */
  drop(keys, onField) {
    if (keys[0] !== this.held && this.#putOn(keys)) return;
    const play = this.movesFrom(this.held).find(({ choice, to }) => choice.verb === "play" && !to);
    if (play && onField) this.make(play, play.aims ? [pickPlace(keys)] : []);
    else this.hold(onField && this.prompt?.why_not[this.held ?? ""] ? this.held : null);
  }

  /** Puts the held card down, or else takes back the half-built play. */
  cancel() {
    if (this.held) this.hold(null);
    else if (this.prompt?.can_cancel && !this.busy) this.#ask({ type: "cancel" });
  }

  /** @param {string[]} keys */
  #putOn(keys) {
    const moves = this.movesFrom(this.held);
    const fitting = keys
      .map((key) => moves.filter(({ to }) => to === key))
      .find((found) => found.length);
    if (!fitting) return false;
    if (fitting.length === 1) {
      this.make(fitting[0]);
    } else {
      this.rivals = fitting;
      this.#changed();
    }
    return true;
  }

  /**
   * @param {Prompt} prompt
   * @param {number} choice
   * @param {FollowUp[]} followUps
   */
  async #answer({ id }, choice, followUps) {
    this.#answered = id;
    this.#followUps = followUps;
    const taken = await this.#ask({ type: "answer", prompt: id, choice });
    if (taken || this.#answered !== id) return;
    this.#answered = null;
    this.#followUps = [];
    this.#changed();
  }
}
