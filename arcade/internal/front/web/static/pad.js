// The buttons under a touch screen: its keypad, its arrows and its other listed keys.
import { keys } from "./keyboard.js";
import { element } from "./page.js";

/** @typedef {{name?: string, words?: string, keys?: string}} Button */

/** @type {Record<string, string>} */
const ways = { "↑": "up", "←": "left", "↓": "down", "→": "right" };
/** @type {Record<string, string>} */
const faces = { "*": "×", "/": "÷", "-": "−", Bksp: "⌫", "[": "‹", "]": "›" };
/** @type {Record<string, string>} Hints that are too short to stand without their keys. */
const plainWords = {
  "e bot": "easy bot", "m bot": "medium bot", "h bot": "hard bot", "Tab next": "next tab", "[ past": "earlier", "] past": "later",
  "Tab plain": "as text", "s card": "show card",
};

export class Pad {
  #shown = "";
  #type;

  /** @param {(keys: string) => void} type */
  constructor(type) {
    this.#type = type;
  }

  /**
   * @param {Button[]} keypad
   * @param {Button[]} listed
   */
  show(keypad, listed) {
    // A button that is made again between a finger's landing and lifting loses its tap.
    const wanted = JSON.stringify([keypad, listed]);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    const arrows = listed.filter(({ name = "" }) => name in ways);
    const others = listed.filter((button) => !arrows.includes(button));
    element("#keypad", HTMLElement).replaceChildren(...keypad.map((key) => this.#quick(key, faces[key.name ?? ""] ?? key.name)));
    element("#arrows", HTMLElement).replaceChildren(...arrows.map((arrow) => {
      const way = ways[arrow.name ?? ""], button = this.#quick(arrow, arrows.every(({ words }) => words === arrow.words) ? "" : arrow.words);
      button.className = way;
      button.ariaLabel = `${way}: ${arrow.words}`;
      return button;
    }));
    element("#buttons", HTMLElement).replaceChildren(...others.map(({ name = "", words = "", keys: typed }) => {
      if (!typed) return Object.assign(document.createElement("p"), { textContent: words });
      const alike = others.filter((other) => other.words === words).length > 1;
      const button = this.#button(typed, plainWords[`${name} ${words}`] ?? (alike ? `${words} ${faces[name] ?? name}` : words));
      // Enter is the way on, unless it gives something up.
      button.classList.toggle("main", typed === keys.Enter && words !== "skip");
      button.addEventListener("click", () => this.#type(typed));
      return button;
    }));
  }

  /**
   * @param {string} typed
   * @param {string | undefined} face
   */
  #button(typed, face) {
    const button = Object.assign(document.createElement("button"), { textContent: face, tabIndex: -1 });
    button.dataset.keys = typed;
    // Taking the focus would put the soft keyboard away.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    return button;
  }

  /**
   * A button that acts as the finger lands, as a key does.
   * @param {Button} key
   * @param {string | undefined} face
   */
  #quick({ keys: typed = "" }, face) {
    const button = this.#button(typed, face);
    button.addEventListener("pointerdown", () => this.#type(typed));
    // A screen reader clicks with no pointer.
    button.addEventListener("click", ({ detail }) => detail === 0 && this.#type(typed));
    return button;
  }
}
