// Line mode, for a screen reader: what the arcade says goes into a live region.
import { Connection } from "./connection.js";
import * as door from "./door.js";
import { element, toast } from "./page.js";

const mostEntries = 500;

export function playInLines() {
  const log = element("#log", HTMLElement), line = element("#line", HTMLInputElement);
  let typed = "", again = false;

  /**
   * @param {string} text
   * @param {string} [className]
   */
  function add(text, className = "") {
    log.append(Object.assign(document.createElement("p"), { textContent: text.trimEnd(), className }));
    if (log.children.length > mostEntries) log.firstChild?.remove();
    log.scrollTop = log.scrollHeight;
  }

  /** @param {string} label */
  const ask = (label) => (element("#prompt label", HTMLElement).textContent = label);

  let heard = false;
  const connection = new Connection({
    // A typed command is never run twice.
    hello: () => ({ plain: true, typed: again && typed ? "help" : typed, nickname: door.nickname(), again, busy: again }),
    opened() {
      heard = true;
      toast("");
      ask("Your move");
    },
    received: add,
    lost() {
      again = heard;
      toast("Reconnecting…");
    },
    ended() {
      ask("Command");
      add("Type a command, or help.", "soft");
    },
  });

  /** @param {string} command */
  function start(command) {
    [typed, again, heard] = [command, false, false];
    connection.start();
    line.focus();
  }

  element("#prompt", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    add(line.value, "typed");
    if (connection.running) connection.type(`${line.value}\n`);
    else start(line.value.trim() || "help");
    line.value = "";
  });
  element("#arcade", HTMLElement).hidden = true;
  element("#lines", HTMLElement).hidden = false;
  if (door.tap) door.open(() => start(""));
  else start("");
}
