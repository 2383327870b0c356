// Reads what the arcade's painter writes (term/painter.go and browser.go) into rows of cells.
// It knows those few sequences and no others, and each message holds them whole.

/**
 * @typedef {object} Pen
 * @property {number} ink one of xterm's 256 colours, or -1 for the page's own
 * @property {number} paper
 * @property {number} attributes has the bit of each one's SGR code
 *
 * @typedef {{text: string, width: number, pen: Pen}} Cell
 *
 * @typedef {object} Listener
 * @property {(text: string) => void} said gets text that is written outside the full screen
 * @property {(json: string) => void} controls
 * @property {(text: string) => void} copy
 * @property {() => void} ring
 */

export const bold = 1 << 1, faint = 1 << 2, underline = 1 << 4, reverse = 1 << 7;

/** @type {Pen} */
const plain = { ink: -1, paper: -1, attributes: 0 };
/** @type {Cell} */
export const blank = { text: " ", width: 1, pen: plain };

const pieces = /\x1b\[([\d;?>=]*)([A-Za-z])|\x1b\](\d+);([^\x07]*)\x07|\x1b.|([\x07\x08])|([^\x07\x08\x1b]+)/g;

export class Terminal {
  /** @type {(Cell | undefined)[][]} A wide cell hides the one after it. */
  rows = [];
  /** @type {Set<number>} The rows that have changed. Whoever draws them empties it. */
  changed = new Set();
  #x = 0;
  #y = 0;
  #pen = plain;
  #fullScreen = false;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Prepares for a new session, and leaves the last one's picture until that draws. */
  reset() {
    this.#fullScreen = false;
  }

  /** @param {string} output */
  write(output) {
    for (const [, parameters, final, kind, content, control, text] of output.matchAll(pieces)) {
      if (final) this.#sequence(parameters, final);
      else if (kind) this.#string(kind, content);
      else if (control === "\b") this.#x--;
      else if (control) this.#listener.ring();
      else if (text && !this.#fullScreen) this.#listener.said(text.replaceAll("\r", ""));
      else if (text) for (const character of text) this.#put(character, 1);
    }
  }

  /**
   * @param {string} parameters
   * @param {string} final
   */
  #sequence(parameters, final) {
    const numbers = parameters.split(";").map(Number);
    const count = numbers[0] || 1;
    if (parameters === "?1049") this.#fullScreen = final === "h";
    else if (/^[?>=]/.test(parameters)) return;
    else if (final === "H") [this.#y, this.#x] = [count - 1, (numbers[1] || 1) - 1];
    else if (final === "A") this.#y -= count;
    else if (final === "B") this.#y += count;
    else if (final === "C") this.#x += count;
    else if (final === "m") this.#setPen(numbers);
    else if (final === "J") {
      this.rows.forEach((_, y) => this.changed.add(y));
      this.rows = [];
    }
  }

  /** @param {number[]} codes */
  #setPen(codes) {
    let pen = { ...this.#pen };
    for (let i = 0; i < codes.length; i++) {
      if (codes[i] === 0) pen = { ...plain };
      else if (codes[i] < 8) pen.attributes |= 1 << codes[i];
      else if (codes[i] === 38) pen.ink = codes[(i += 2)];
      else if (codes[i] === 48) pen.paper = codes[(i += 2)];
    }
    this.#pen = pen;
  }

  /**
   * @param {string} kind
   * @param {string} content
   */
  #string(kind, content) {
    if (kind === "66") this.#put(content.slice("w=1;".length), Number(content["w=".length]));
    else if (kind === "7700") this.#listener.controls(content);
    else if (kind === "52") {
      const bytes = Uint8Array.from(atob(content.slice("c;".length)), (byte) => byte.charCodeAt(0));
      this.#listener.copy(new TextDecoder().decode(bytes));
    }
  }

  /**
   * @param {string} text
   * @param {number} width
   */
  #put(text, width) {
    const row = (this.rows[this.#y] ??= []);
    row[this.#x] = { text, width, pen: this.#pen };
    // The painter takes a wide character to have wiped the cell after it.
    if (width > 1) row[this.#x + 1] = { ...blank, pen: this.#pen };
    this.#x += width;
    this.changed.add(this.#y);
  }
}
