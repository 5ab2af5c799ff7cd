// The deck being edited. It outlasts a reload, so nothing is lost before it is saved.

/** @import { Cards } from "../shell/node.js" */

/** @typedef {keyof Cards} Part */

/** Fires `change` after each edit. */
export class Draft extends EventTarget {
  name = "";
  /** The saved deck that it came from, if any. */
  savedAs = "";
  /** @type {Cards} */
  cards = { main: [], side: [] };
  /**
   * What could not be read of the list that it came from.
   * @type {string[]}
   */
  remarks = [];
  unsaved = false;
  #storageKey;

  /** @param {string} set */
  constructor(set) {
    super();
    this.#storageKey = `draft-${set}`;
    Object.assign(this, JSON.parse(sessionStorage.getItem(this.#storageKey) ?? "{}"));
  }

  /** @param {Partial<Pick<Draft, "name" | "savedAs" | "cards" | "remarks" | "unsaved">>} changes */
  change(changes) {
    Object.assign(this, { unsaved: true }, changes);
    sessionStorage.setItem(this.#storageKey, JSON.stringify(this));
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Part} part
   * @param {number} face
   */
  count(part, face) {
    return this.cards[part].filter((held) => held === face).length;
  }

  /**
   * Moves one copy. `null` stands for the collection, which never runs out.
   * @param {number} face
   * @param {Part | null} from
   * @param {Part | null} to
   */
  move(face, from, to) {
    const cards = structuredClone(this.cards);
    if (from) {
      if (!cards[from].includes(face)) return;
      cards[from].splice(cards[from].indexOf(face), 1);
    }
    if (to) cards[to].push(face);
    this.change({ cards });
  }
}
