// A native field in the place of the screen's own. Soft keyboards and input
// methods do not send keys, and need one.
import { clearLine, keys, pasted } from "./keyboard.js";
import { element } from "./page.js";

/** @typedef {{x: number, y: number, w: number, h: number, text: string, limit: number}} FieldState */

export class Field {
  input = element("#field", HTMLInputElement);
  #form = element("#entry", HTMLFormElement);
  /** @type {string[]} Texts that were sent, and have not come back yet. */
  #sent = [];
  /** @type {FieldState | undefined} */
  #state;
  #composing = false;
  #isTouch;

  /**
   * @param {(keys: string) => void} type
   * @param {() => boolean} isTouch
   */
  constructor(type, isTouch) {
    this.#isTouch = isTouch;
    const input = this.input;
    const changed = () => {
      if (isTouch()) {
        // The whole text goes each time, since a soft keyboard may rewrite any of it.
        this.#sent.push(input.value);
        type(clearLine + pasted(input.value));
      } else if (!this.#composing && input.value) {
        // With real keys the field is unseen, and gets only what an input method makes.
        type(pasted(input.value));
        input.value = "";
      }
    };
    input.addEventListener("input", changed);
    input.addEventListener("compositionstart", () => (this.#composing = true));
    input.addEventListener("compositionend", () => {
      this.#composing = false;
      if (!isTouch()) changed();
    });
    input.addEventListener("blur", () => this.#form.classList.remove("wanted"));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#sent = [];
      type(keys.Enter);
    });
  }

  /** @param {FieldState | undefined} state */
  show(state) {
    const before = this.#state;
    this.#state = state;
    this.#form.hidden = !state;
    if (!state) {
      this.input.value = "";
      this.#sent = [];
    } else if (!this.#isTouch()) {
      if (!before) this.input.focus({ preventScroll: true });
    } else if (state.text !== before?.text) {
      // The arcade makes full-width characters narrow. Any other difference is its own doing, such as a tapped sign.
      const echo = this.#sent.findIndex((text) => text.normalize("NFKC") === state.text.normalize("NFKC"));
      this.#sent = echo < 0 ? [] : this.#sent.slice(echo + 1);
      this.input.maxLength = state.limit;
      if (echo < 0) this.input.value = state.text;
    }
  }

  /** Brings the soft keyboard up. Phones allow that only in answer to a tap. */
  open() {
    this.#form.classList.add("wanted");
    this.input.focus();
  }
}
