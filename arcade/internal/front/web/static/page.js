// What the page's scripts share: its elements, its messages and the clipboard.

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function element(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** Whether the address asks for line mode. */
export const plain = new URLSearchParams(location.search).has("plain");

const note = element("#toast", HTMLElement);
let noteTimer = 0;

/**
 * Shows a few words over the page; "" takes them away.
 * @param {string} text
 * @param {number} [time] for how many milliseconds, if not until the next
 */
export function toast(text, time) {
  note.textContent = text;
  clearTimeout(noteTimer);
  if (time) noteTimer = setTimeout(() => toast(""), time);
}

/** @param {string} text */
export async function copy(text) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page served over plain HTTP has no navigator.clipboard.
    const box = document.body.appendChild(document.createElement("textarea"));
    box.value = text;
    box.readOnly = true;
    box.select();
    copied = document.execCommand("copy");
    box.remove();
  }
  toast(copied ? "Copied" : "This browser would not copy it. Select the text instead.", copied ? 1500 : 4000);
}

/**
 * Keeps a note for this tab, through a reload.
 * @param {string} name
 * @param {string} [value] if left out, the note stays as it is
 * @returns {string}
 */
export function remember(name, value) {
  const key = `${name} ${location.pathname}`;
  try {
    if (value !== undefined) sessionStorage.setItem(key, value);
    return sessionStorage.getItem(key) ?? "";
  } catch {
    return ""; // a browser that blocks cookies blocks this too
  }
}
