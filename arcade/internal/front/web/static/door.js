// The card that comes before a session that needs a tap, and after any that has ended.
import { element, plain, remember } from "./page.js";

// In characters. A longer code might make an address that has no socket.
const longestCode = 16;

const door = element("#door", HTMLDialogElement);
const button = element("#door button", HTMLButtonElement);
const field = document.querySelector("input#nickname");
const nicknameField = field instanceof HTMLInputElement ? field : undefined;
if (nicknameField) nicknameField.value ||= remember("nickname");
const codeField = nicknameField && element("#code", HTMLInputElement);

/** The words on the button, if this address must not start without a tap. */
export const tap = door.dataset.tap ?? "";

export const isOpen = () => door.open;

export const nickname = () => remember("nickname", nicknameField?.value ?? "") || (nicknameField?.value ?? "");

/** @param {string} said may have the arcade's errors, which become sentences */
export const sentences = (said) => said.replace(/^arcade: (.)(.*?)\.?$/gm, (_, first, rest) => `${first.toUpperCase()}${rest}.`).trim();

// Escape would leave an empty page.
door.addEventListener("cancel", (event) => event.preventDefault());

/**
 * @param {() => void} pressed
 * @param {{news: string, label: string, how: import("./connection.js").Ending}} [ending] how the last session ended
 * @param {() => void} [anew] adds the button that gives a held run up
 */
export function open(pressed, ending, anew) {
  const other = element("#anew", HTMLButtonElement);
  other.hidden = !anew;
  other.onclick = () => {
    door.close();
    anew?.();
  };
  if (ending) {
    element("#news", HTMLElement).textContent = sentences(ending.news) || "Thanks for playing.";
    button.textContent = ending.label;
    // A refusal may name the page to play first.
    const [, first] = ending.news.match(/, at (\/play\/[\w?=]+)$/m) ?? [];
    if (first) {
      element("#news", HTMLElement).textContent = sentences(ending.news.replace(`, at ${first}`, ""));
      button.textContent = "Play it";
      pressed = () => location.assign(plain ? `${first}${first.includes("?") ? "&" : "?"}plain` : first);
    }
    const well = ending.how === "done" || ending.how === "asking";
    door.classList.toggle("trouble", !well);
    if (nicknameField) nicknameField.hidden = nicknameField.disabled = well;
    if (codeField) {
      codeField.hidden = codeField.disabled = ending.how !== "wrong code";
      codeField.value = decodeURIComponent(location.pathname.split("/")[2]);
    }
  }
  element("#door form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    if (codeField && !codeField.hidden) correctAddress(codeField.value);
    door.close();
    pressed();
  };
  door.showModal();
  ([codeField, nicknameField].find((box) => box && !box.hidden) ?? button).focus();
}

/** @param {string} typed is a contest's code, which the next session takes from the address */
function correctAddress(typed) {
  const code = typed.replace(/[^\p{L}\p{N}-]/gu, "").slice(0, longestCode);
  if (code) history.replaceState(history.state, "", `/join/${code}${location.search}`);
}
