// Plays a run on its page, once asked: the play page's screen, with buttons for the replay's keys.
import { Connection } from "./connection.js";
import { element } from "./page.js";
import { Screen } from "./screen.js";
import { Terminal } from "./terminal.js";

const stage = element("#stage", HTMLElement), news = element("#toast", HTMLElement);
const dark = matchMedia("(prefers-color-scheme: dark)");
/** @type {Record<string, string>} */
const keys = { again: "r", back: "\x1b[D", pause: " ", on: "\x1b[C", slower: "-", faster: "+" };
// The replay's own q would lead on to the lobby.
const interrupt = "\x03";
let farewell = "";

const terminal = new Terminal({
  said: (text) => (farewell += text),
  controls(json) {
    /** @type {import("./fullscreen.js").Controls} */
    const { keysRow = Infinity, background: theme = "", buttons = [] } = JSON.parse(json);
    screen.setKeysRow(keysRow);
    element("[data-key=pause]", HTMLElement).textContent = buttons.some(({ words }) => words === "play") ? "Play" : "Pause";
    // A player's own choice of a dark or light theme needs a page to match.
    const page = document.documentElement;
    if (theme === (page.dataset.theme ?? "")) return;
    page.dataset.theme = theme;
    screen.redraw();
  },
  copy: async () => {},
  ring() {},
});
const screen = new Screen(terminal);
const connection = new Connection({
  hello: () => screen.size,
  opened() {
    terminal.reset();
    farewell = "";
    tellBackground();
  },
  received(output) {
    news.textContent = "";
    terminal.write(output);
    screen.draw();
  },
  lost: () => (news.textContent = "Reconnecting…"),
  ended(how) {
    stage.classList.remove("on");
    news.textContent = how === "done" ? "" : farewell.replace(/^arcade: /, "");
  },
});

function tellBackground() {
  connection.type(`\x1b]11;rgb:${dark.matches ? "00/00/00" : "ff/ff/ff"}\x07`);
}

function fit() {
  if (stage.classList.contains("on") && screen.fit(true)) connection.resize(screen.size);
}

dark.addEventListener("change", () => {
  tellBackground();
  screen.redraw();
});
new ResizeObserver(fit).observe(element("#window", HTMLElement));
element("#watch", HTMLAnchorElement).addEventListener("click", (event) => {
  event.preventDefault();
  stage.classList.add("on");
  fit();
  connection.start();
  element("[data-key=pause]", HTMLElement).focus({ preventScroll: true });
  stage.scrollIntoView({ block: "nearest" });
});
for (const [name, key] of Object.entries(keys)) {
  element(`[data-key=${name}]`, HTMLElement).addEventListener("click", () => connection.type(key));
}
element("[data-key=close]", HTMLElement).addEventListener("click", () => connection.type(interrupt));
