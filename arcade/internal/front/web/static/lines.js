// Line mode, for a screen reader: what the arcade says goes into a live region.
import * as bookmark from "./bookmark.js";
import { Connection } from "./connection.js";
import * as door from "./door.js";
import { element, toast } from "./page.js";

const mostEntries = 500;
// A bookmark comes as a frame's controls do, in a message of its own.
const controls = "\x1b]7700;";

/** @param {string} text may have a player's words, so only this site's addresses become links */
const withLinks = (text) => text.split(/(https?:\S+)/).map((piece) =>
  piece.startsWith(`${location.origin}/`) ? Object.assign(document.createElement("a"), { href: piece, textContent: piece }) : piece);

export function playInLines() {
  const log = element("#log", HTMLElement), line = element("#line", HTMLInputElement);
  let typed = "", said = "";

  /**
   * @param {string} text
   * @param {string} [className]
   */
  function add(text, className = "") {
    log.appendChild(Object.assign(document.createElement("p"), { className })).append(...withLinks(text.trimEnd()));
    if (log.children.length > mostEntries) log.firstChild?.remove();
    log.scrollTop = log.scrollHeight;
  }

  /** @param {string} label */
  const ask = (label) => (element("#prompt label", HTMLElement).textContent = label);

  const connection = new Connection({
    hello: () => ({ plain: true, typed, ...bookmark.hello() }),
    address: bookmark.address,
    opened() {
      // A typed command is never run twice.
      if (typed) bookmark.set({});
      [typed, said] = ["", ""];
      toast("");
      ask("Your move");
    },
    received(output) {
      if (output.startsWith(controls)) bookmark.set(JSON.parse(output.slice(controls.length, -1)).bookmark);
      else add((said = output));
    },
    lost: () => toast("Reconnecting…"),
    ended(how) {
      if (how === "asking") return bookmark.ask(said, () => start(""));
      // What the card was to start has been refused, perhaps for something that was typed there.
      if (how !== "done" && door.tap && !bookmark.get()) return door.open(() => start(""), { news: said, label: door.tap, how });
      bookmark.set({});
      ask("Command");
      add("Type a command, or help.", "soft");
    },
  });

  /** @param {string} command */
  function start(command) {
    typed = command;
    connection.start();
    line.focus();
  }

  element("#prompt", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    if (connection.running && !connection.open) return toast("Not sent yet: still reconnecting.");
    add(line.value, "typed");
    if (connection.running) connection.type(`${line.value}\n`);
    else start(line.value.trim() || "help");
    line.value = "";
  });
  element("#arcade", HTMLElement).hidden = true;
  element("#lines", HTMLElement).hidden = false;
  if (door.tap && !bookmark.get()) door.open(() => start(""));
  else start("");
}
