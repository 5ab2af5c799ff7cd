// The deck being edited.

/** @import { Cards, Reading, Unread } from "../shell/node.js" */

/** @typedef {keyof Cards} Part */

/**
 * @typedef {object} DraftState
 * @property {string} name
 * @property {{ name: string, revision: string } | null} origin The saved deck that it came from.
 * @property {Cards} cards
 * @property {string | null} text The list that `cards` are read from, until they are edited.
 * @property {Unread[]} unread What of `text` must be mended.
 * @property {string[]} notes What of the list was passed over, or could be read in two ways.
 * @property {boolean} unsaved
 */

/** @type {DraftState} */
const BLANK = {
  name: "",
  origin: null,
  cards: { main: [], side: [] },
  text: null,
  unread: [],
  notes: [],
  unsaved: false,
};

/**
 * A draft's part of a list that the node has read.
 * @param {Reading} reading
 */
export function listOf({ main, side, text, unread, notes }) {
  return { cards: { main, side }, text, unread, notes };
}

export class Draft extends EventTarget {
  state = BLANK;

  /**
   * Calls `listener` now and after each change.
   * @param {() => unknown} listener
   * @param {AbortSignal} leaving
   */
  follow(listener, leaving) {
    this.addEventListener("change", listener, { signal: leaving });
    listener();
  }

  /** @param {Partial<DraftState>} changes */
  change(changes) {
    this.state = { ...this.state, unsaved: true, ...changes };
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Partial<DraftState>} deck */
  become(deck) {
    this.change({ ...BLANK, ...deck });
  }

  /** Whether putting another deck in its place would lose something. */
  get isAtRisk() {
    const { unsaved, name, cards, text } = this.state;
    return unsaved && Boolean(name || text || cards.main.length || cards.side.length);
  }

  /** What to store. A list stays as it was typed, so that no line is dropped unread. */
  get content() {
    const { text, cards } = this.state;
    return text === null ? { cards } : { text };
  }

  /**
   * @param {Part} part
   * @param {number} face
   */
  count(part, face) {
    return this.state.cards[part].filter((held) => held === face).length;
  }

  /**
   * Moves one copy. `null` stands for the collection, which never runs out.
   * @param {number} face
   * @param {Part | null} from
   * @param {Part | null} to
   */
  move(face, from, to) {
    if (this.state.unread.length > 0) {
      throw new Error("First mend the lines of your list that cannot be read, or leave them out.");
    }
    const cards = structuredClone(this.state.cards);
    if (from) {
      if (!cards[from].includes(face)) return;
      cards[from].splice(cards[from].indexOf(face), 1);
    }
    if (to) cards[to].push(face);
    this.change({ cards, text: null });
  }
}
