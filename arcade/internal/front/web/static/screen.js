// Shows a terminal's cells. Papers, lines and blocks are on a canvas. Over it
// lies real text, which the browser shapes, and which can be selected and copied.
import { element } from "./page.js";
import { drawShape, isShape } from "./shapes.js";
import { blank, bold, faint, reverse, underline } from "./terminal.js";

/** @import { Pen, Terminal } from "./terminal.js" */

// The sizes that the arcade's screens are made for, each with the narrowest cell that is worth it.
// A little more than the least lets a square board fill a phone's width.
const layouts = [
  { columns: 120, rows: 40, least: 8.5 }, { columns: 80, rows: 24, least: 8.5 },
  { columns: 44, rows: 24, least: 7 }, { columns: 40, rows: 20, least: 0 },
];
const mostColumns = 200, mostRows = 60;
const rightToLeft = /^[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

// xterm's colours. The arcade uses those from 16 up: a cube, and then greys.
const colors = Array.from({ length: 256 }, (_, index) => {
  const level = (/** @type {number} */ step) => (index >= 232 ? 8 + 10 * (index - 232) : step && 55 + 40 * step);
  const cube = index - 16;
  return `rgb(${level(Math.floor(cube / 36))} ${level(Math.floor(cube / 6) % 6)} ${level(cube % 6)})`;
});

/** @param {string} text Neighbours of one kind can share a span. The rest are placed one by one. */
const kindOf = (text) => (isShape(text) ? "shape" : /^[ -~]$/.test(text) ? "ascii" : rightToLeft.test(text) ? "joined" : "single");

export class Screen {
  size = { columns: 0, rows: 0 };
  /** A cell's width in the page's pixels. It is twice as high. */
  cell = 0;
  box = element("#screen", HTMLElement);
  #window = element("#window", HTMLElement);
  #canvas = element("#screen canvas", HTMLCanvasElement);
  #text = element("#text", HTMLElement);
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  #dots = 0;
  #hideKeys = false;
  #keysRow = Infinity;
  #own = { ink: "", paper: "" };
  #terminal;

  /** @param {Terminal} terminal */
  constructor(terminal) {
    this.#terminal = terminal;
  }

  /**
   * Fills the window with cells, and reports whether their number has changed.
   * @param {boolean} hideKeys leaves out the listed keys, and the last row that is kept for them, where buttons stand in
   */
  fit(hideKeys) {
    const { clientWidth: width, clientHeight: height } = this.#window;
    const hidden = Number(hideKeys);
    this.#hideKeys = hideKeys;
    for (const { columns, rows, least } of layouts) {
      const widest = Math.min(width / columns, height / (rows - hidden) / 2);
      this.#dots = Math.max(2, Math.floor(widest * devicePixelRatio));
      if (widest >= least) break;
    }
    const cell = (this.cell = this.#dots / devicePixelRatio);
    const columns = Math.min(mostColumns, Math.floor(width / cell + 0.001));
    const shown = Math.min(mostRows - hidden, Math.floor(height / cell / 2 + 0.001));
    const before = this.size;
    this.size = { columns, rows: shown + hidden };

    this.#canvas.width = columns * this.#dots;
    this.#canvas.height = shown * 2 * this.#dots;
    const margin = (/** @type {number} */ spare) => Math.floor((spare / 2) * devicePixelRatio) / devicePixelRatio;
    const style = this.box.style;
    style.cssText = `--cell:${cell}px;width:${columns * cell}px;height:${shown * 2 * cell}px;` +
      `left:${margin(width - columns * cell)}px;top:${margin(height - shown * 2 * cell)}px`;
    const sample = Object.assign(document.createElement("span"), { textContent: "0".repeat(100) });
    this.#text.replaceChildren(sample);
    style.letterSpacing = `${cell - sample.getBoundingClientRect().width / 100}px`;
    this.#text.replaceChildren(...Array.from({ length: shown }, () => document.createElement("div")));
    this.redraw();
    return before.columns !== columns || before.rows !== this.size.rows;
  }

  /** @param {number} row is the first of those that list the keys */
  setKeysRow(row) {
    this.#terminal.changed.add(row).add(this.#keysRow);
    this.#keysRow = row;
  }

  /** Draws everything, in the page's present colours. */
  redraw() {
    const { color: ink, backgroundColor: paper } = getComputedStyle(document.body);
    this.#own = { ink, paper };
    for (let y = 0; y < this.size.rows; y++) this.#terminal.changed.add(y);
    this.draw();
  }

  /** Draws what has changed. */
  draw() {
    for (const y of this.#terminal.changed) this.#text.children[y]?.replaceChildren(...this.#drawRow(y));
    this.#terminal.changed.clear();
  }

  /** @param {Pen} pen */
  #colors(pen) {
    const ink = colors[pen.ink] ?? this.#own.ink, paper = colors[pen.paper] ?? this.#own.paper;
    return pen.attributes & reverse ? { ink: paper, paper: ink } : { ink, paper };
  }

  /**
   * Paints a row of the canvas, and returns its text.
   * @param {number} y
   */
  #drawRow(y) {
    const row = this.#hideKeys && y >= this.#keysRow ? [] : (this.#terminal.rows[y] ?? []);
    const context = this.#context, dots = this.#dots;
    /** @type {{text: string, width: number, kind: string, ink: string, attributes: number}[]} */
    const runs = [];
    context.clearRect(0, y * 2 * dots, this.#canvas.width, 2 * dots);
    for (let x = 0; x < row.length; x += row[x]?.width || 1) {
      const { text, width, pen } = row[x] ?? blank;
      const { ink, paper } = this.#colors(pen), kind = kindOf(text), last = runs.at(-1);
      if (paper !== this.#own.paper) {
        context.fillStyle = paper;
        context.fillRect(x * dots, y * 2 * dots, width * dots, 2 * dots);
      }
      if (kind === "shape") {
        context.fillStyle = ink;
        drawShape(context, text, x * dots, y * 2 * dots, dots, 2 * dots);
      }
      const unseen = kind === "shape" || (text === " " && !((pen.attributes | (last?.attributes ?? 0)) & underline));
      if (last?.kind === kind && kind !== "single" && (unseen || (last.ink === ink && last.attributes === pen.attributes))) {
        last.text += text;
        last.width += width;
      } else {
        runs.push({ text, width, kind, ink, attributes: pen.attributes });
      }
    }
    return runs.map(({ text, width, kind, ink, attributes }) => {
      const span = Object.assign(document.createElement("span"), { textContent: text, className: kind });
      for (const [name, bit] of Object.entries({ bold, faint, underline })) span.classList.toggle(name, (attributes & bit) !== 0);
      span.style.width = `${width * this.cell}px`;
      if (kind !== "shape") span.style.color = ink;
      return span;
    });
  }
}
