// The card that comes before a session that needs a tap, and after any that has ended.
import { element, remember } from "./page.js";

const door = element("#door", HTMLDialogElement);
const button = element("#door button", HTMLButtonElement);
const field = document.querySelector("input#nickname");
const nicknameField = field instanceof HTMLInputElement ? field : undefined;
if (nicknameField) nicknameField.value ||= remember("nickname");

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
 * @param {{news: string, label: string, well: boolean}} [ending] how the last session ended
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
      pressed = () => location.assign(first);
    }
    door.classList.toggle("trouble", !ending.well);
    if (nicknameField) nicknameField.hidden = nicknameField.disabled = ending.well;
  }
  element("#door form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    door.close();
    pressed();
  };
  door.showModal();
  (nicknameField && !nicknameField.hidden ? nicknameField : button).focus();
}
