// Turns taps, clicks, swipes and the wheel into keys, by what the frame offers (term/taps.go).
import { keys } from "./keyboard.js";
import { element } from "./page.js";

/** @import { Screen } from "./screen.js" */
/** @typedef {{x: number, y: number, w: number, h: number, keys?: string}} Area */

// In pixels: how far a finger may miss, and how far it must move to swipe, and to scroll a row.
const reach = 14, swipeLength = 16, scrollLength = 32;
// Keys that move a cursor are right only from where it was. The next frame has the new ones, and is awaited for some milliseconds.
const movesCursor = /\x1b\[|\t/, frameTime = 700;

export class Pointer {
  /** @type {Area[]} */
  #areas = [];
  /** Until then the areas are out of date, and a tap is ignored. */
  #staleUntil = 0;
  /** Whether a swipe is the arrow that points its way. Otherwise it drags a list along. */
  swipes = false;
  /** @type {{x: number, y: number, last: string} | undefined} */
  #finger;
  #swiped = false;
  #wheel = 0;
  #hover = element("#hover", HTMLElement);
  #screen;
  #type;

  /**
   * @param {Screen} screen
   * @param {(keys: string) => void} type
   * @param {() => void} openField is for a tap on an area with no keys
   */
  constructor(screen, type, openField) {
    this.#screen = screen;
    this.#type = type;
    const surface = element("#window", HTMLElement);
    surface.addEventListener("pointerdown", ({ clientX: x, clientY: y, pointerType, pointerId, isPrimary }) => {
      this.#finger = pointerType !== "mouse" && isPrimary ? { x, y, last: "" } : undefined;
      this.#swiped = false;
      // The text that the finger landed on may be gone with the next frame.
      if (this.#finger) surface.setPointerCapture(pointerId);
    });
    surface.addEventListener("pointermove", (event) => (event.pointerType === "mouse" ? this.point(this.#areaAt(event, 0)) : this.#drag(event)));
    // Otherwise the browser takes a swipe for a fling, and the next tap for no more than its end.
    surface.addEventListener("touchmove", (event) => this.#swiped && event.cancelable && event.preventDefault(), { passive: false });
    surface.addEventListener("pointerleave", () => this.point(undefined));
    surface.addEventListener("click", (event) => {
      const area = this.#areaAt(event, this.#finger ? reach : 0);
      if (!area || this.#swiped || getSelection()?.type === "Range" || Date.now() < this.#staleUntil) return;
      if (movesCursor.test(area.keys ?? "")) this.#staleUntil = Date.now() + frameTime;
      if (area.keys) type(area.keys);
      else openField();
    });
    // A quick second click on a card is a click, and selects no word.
    surface.addEventListener("mousedown", (event) => event.detail > 1 && this.#areaAt(event, 0) && event.preventDefault());
    surface.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: true });
  }

  /** @param {Area[]} areas are a new frame's */
  offer(areas) {
    this.#areas = areas;
    this.#staleUntil = 0;
  }

  /** @param {Area | undefined} area is what the mouse is over */
  point(area) {
    this.#hover.hidden = !area;
    this.#screen.box.classList.toggle("pointing", Boolean(area));
    if (!area) return;
    const cell = this.#screen.cell;
    this.#hover.style.cssText = `left:${area.x * cell}px;top:${area.y * 2 * cell}px;width:${area.w * cell}px;height:${area.h * 2 * cell}px`;
  }

  /**
   * Finds the topmost area under a point, or else the nearest within some pixels.
   * @param {MouseEvent} event
   * @param {number} within
   */
  #areaAt({ clientX, clientY }, within) {
    const { left, top } = this.#screen.box.getBoundingClientRect(), cell = this.#screen.cell;
    const x = clientX - left, y = clientY - top;
    let nearest;
    for (const area of this.#areas) {
      const across = Math.max(0, area.x * cell - x, x - (area.x + area.w) * cell);
      const down = Math.max(0, area.y * 2 * cell - y, y - (area.y + area.h) * 2 * cell);
      const distance = Math.hypot(across, down);
      if (distance <= within) [nearest, within] = [area, distance];
    }
    return nearest;
  }

  /** @param {PointerEvent} event A swipe counts before the finger lifts, and each bend in it is another. */
  #drag({ clientX, clientY }) {
    const finger = this.#finger;
    if (!finger) return;
    const sign = this.swipes ? 1 : -1;
    const across = (clientX - finger.x) * sign, down = (clientY - finger.y) * sign, sideways = Math.abs(across) > Math.abs(down);
    if (Math.hypot(across, down) < (this.swipes ? swipeLength * (finger.last ? 2 : 1) : scrollLength)) return;
    const way = sideways ? (across > 0 ? keys.ArrowRight : keys.ArrowLeft) : down > 0 ? keys.ArrowDown : keys.ArrowUp;
    if (way !== finger.last || (!this.swipes && !sideways)) this.#type(way);
    this.#finger = { x: clientX, y: clientY, last: way };
    this.#swiped = true;
  }

  /** @param {WheelEvent} event */
  #turnWheel({ deltaY, deltaMode, ctrlKey }) {
    if (this.swipes || ctrlKey) return;
    this.#wheel += deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * scrollLength;
    if (Math.abs(this.#wheel) < 2 * scrollLength) return;
    this.#type(this.#wheel > 0 ? keys.ArrowDown : keys.ArrowUp);
    this.#wheel = 0;
  }
}
