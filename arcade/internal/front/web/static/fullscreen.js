// The full screen: joins the socket to the screen, and to all the ways of pressing a key.
import { Connection } from "./connection.js";
import * as door from "./door.js";
import { Field } from "./field.js";
import { listenToKeys } from "./keyboard.js";
import { Pad } from "./pad.js";
import { copy, element, remember, toast } from "./page.js";
import { Pointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { Terminal } from "./terminal.js";

/**
 * @typedef {object} Controls
 * @property {import("./pointer.js").Area[]} [areas]
 * @property {import("./pad.js").Button[]} [keypad]
 * @property {import("./pad.js").Button[]} [buttons]
 * @property {import("./field.js").FieldState} [field]
 * @property {number} [keysRow]
 * @property {boolean} [swipes]
 * @property {boolean} [busy]
 * @property {string} [background]
 */

const touch = matchMedia("(pointer: coarse)"), dark = matchMedia("(prefers-color-scheme: dark)");

export function playInFullScreen() {
  const page = document.documentElement;
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // A page that is reloaded in mid-run goes on with that run.
  let busy = arrival?.type !== "navigate" && remember("busy") !== "", again = busy;
  let begun = false, farewell = "";

  const terminal = new Terminal({
    said: (text) => (farewell += text),
    controls: (json) => offer(JSON.parse(json)),
    copy,
    ring: () => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(80),
  });
  const screen = new Screen(terminal);
  const connection = new Connection({
    hello: () => ({ ...screen.size, nickname: door.nickname(), again, busy }),
    opened() {
      terminal.reset();
      farewell = "";
      tellBackground();
    },
    received(output) {
      if (!begun || page.classList.contains("lost")) toast("");
      page.classList.remove("lost");
      begun = true;
      terminal.write(output);
      screen.draw();
    },
    lost() {
      again ||= begun;
      page.classList.add("lost");
      toast(begun ? "Reconnecting…" : "Cannot reach the arcade yet. Still trying…");
    },
    ended(how) {
      const well = how === "done";
      begun = false;
      // A run that was held is still there, for whenever the arcade has room.
      if (how !== "refused") {
        again = false;
        offer({});
      }
      if (well) door.open(() => location.assign("/play"), { news: farewell, label: "Play on", well });
      else door.open(() => connection.start(), { news: farewell, label: door.tap || "Try again", well });
    },
  });

  const type = (/** @type {string} */ keys) => connection.type(keys);
  const field = new Field(type, () => touch.matches);
  const pointer = new Pointer(screen, type, () => field.open());
  const pad = new Pad(type);
  listenToKeys(type, ({ target }) => !door.isOpen() && (target === document.body || (target === field.input && !touch.matches)));

  /** @param {Controls} controls */
  function offer(controls) {
    pointer.areas = [...(controls.areas ?? []), ...(controls.field ? [controls.field] : [])];
    pointer.swipes = page.classList.toggle("swipes", controls.swipes ?? false);
    pointer.point(undefined);
    pad.show(controls.keypad ?? [], controls.buttons ?? []);
    screen.setKeysRow(controls.keysRow ?? Infinity);
    field.show(controls.field);
    busy = controls.busy ?? false;
    remember("busy", busy ? "yes" : "");
    // The player's own choice of a dark or light theme needs a page to match.
    if ((controls.background ?? "") !== (page.dataset.theme ?? "")) {
      page.dataset.theme = controls.background ?? "";
      screen.redraw();
    }
  }

  /** Answers as a terminal does when it is asked for its background. */
  function tellBackground() {
    type(`\x1b]11;rgb:${dark.matches ? "00/00/00" : "ff/ff/ff"}\x07`);
  }

  function fit() {
    if (screen.fit(touch.matches)) connection.resize(screen.size);
  }

  dark.addEventListener("change", () => {
    tellBackground();
    screen.redraw();
  });
  new ResizeObserver(fit).observe(element("#window", HTMLElement));
  fit();
  if (door.tap && !busy) door.open(() => connection.start());
  else connection.start();
}
