// The full screen: joins the socket to the screen, and to all the ways of pressing a key.
import { followBack } from "./back.js";
import * as bookmark from "./bookmark.js";
import { Connection } from "./connection.js";
import * as door from "./door.js";
import { Field } from "./field.js";
import { interrupt, keys, listenToKeys } from "./keyboard.js";
import { Pad } from "./pad.js";
import { copy, element, toast } from "./page.js";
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
 * @property {bookmark.Bookmark} [bookmark]
 * @property {boolean} [nested]
 * @property {string} [background]
 */

const touch = matchMedia("(pointer: coarse)"), dark = matchMedia("(prefers-color-scheme: dark)");

export function playInFullScreen() {
  const page = document.documentElement;
  let begun = false, farewell = "", wayOut = keys.Escape;

  const terminal = new Terminal({
    said: (text) => (farewell += text),
    controls(json) {
      if (!begun) {
        showLost("");
        // What comes before the first frame says what became of a run.
        toast(door.sentences(farewell), 8000);
        [begun, farewell] = [true, ""];
      }
      offer(JSON.parse(json));
    },
    copy,
    ring: () => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(80),
  });
  const screen = new Screen(terminal);
  const connection = new Connection({
    hello: () => ({ ...screen.size, ...bookmark.hello() }),
    address: bookmark.address,
    opened() {
      terminal.reset();
      farewell = "";
      tellBackground();
    },
    received(output) {
      terminal.write(output);
      screen.draw();
    },
    doubted(silent) {
      if (page.classList.contains("lost") !== silent) showLost(silent ? "No answer from the arcade…" : "");
    },
    lost() {
      begun = false;
      const { held } = bookmark.get() ?? {};
      showLost(!bookmark.get() ? "Cannot reach the arcade yet. Still trying…" : held ? "Reconnecting… Your run is kept." : "Reconnecting…");
    },
    ended(how) {
      const start = () => connection.start();
      begun = false;
      showLost("");
      if (how === "asking") return bookmark.ask(farewell, start);
      // A run that was held is still there, for whenever the arcade has room.
      if (how !== "refused") {
        offer({});
        bookmark.set(undefined);
      }
      if (how === "done") door.open(() => location.assign("/play"), { news: farewell, label: "Play on", how });
      else door.open(start, { news: farewell, label: door.tap || "Try again", how });
    },
  });

  /** @param {string} news is "" once the arcade answers */
  function showLost(news) {
    page.classList.toggle("lost", news !== "");
    toast(news);
  }

  // Ctrl-C is as likely meant to copy, so in a game it only asks whether to quit.
  const type = (/** @type {string} */ typed) => connection.type(typed === interrupt && bookmark.get()?.busy ? wayOut : typed);
  const showNesting = followBack(() => type(wayOut));
  const field = new Field(type, () => touch.matches);
  const pointer = new Pointer(screen, type, () => field.open());
  const pad = new Pad(type);
  listenToKeys(type, ({ target }) => !door.isOpen() && (target === document.body || target === element("#mode", HTMLElement) || (target === field.input && !touch.matches)));

  /** @param {Controls} controls */
  function offer(controls) {
    pointer.offer([...(controls.areas ?? []), ...(controls.field ? [controls.field] : [])]);
    pointer.swipes = page.classList.toggle("swipes", controls.swipes ?? false);
    pointer.point(undefined);
    pad.show(controls.keypad ?? [], controls.buttons ?? []);
    screen.setKeysRow(controls.keysRow ?? Infinity);
    field.show(controls.field);
    bookmark.set(controls.bookmark ?? {});
    wayOut = controls.buttons?.some((button) => button.keys === "q") ? "q" : keys.Escape;
    showNesting(controls.nested ?? false);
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
  if (door.tap && !bookmark.get()) door.open(() => connection.start());
  else connection.start();
}
