// Turns keys, pastes and an input method's text into what a terminal would send.

/** @type {Record<string, string>} Escape is followed by a sequence that means nothing, so that it counts at once. */
export const keys = {
  ArrowUp: "\x1b[A", ArrowDown: "\x1b[B", ArrowRight: "\x1b[C", ArrowLeft: "\x1b[D", Home: "\x1b[H", End: "\x1b[F",
  PageUp: "\x1b[5~", PageDown: "\x1b[6~", Delete: "\x1b[3~", Enter: "\r", Tab: "\t", Backspace: "\x7f", Escape: "\x1b\x1b\\",
};
export const clearLine = "\x15", interrupt = "\x03";
// The arcade refuses more than 1024 bytes, and says so.
const longestPaste = 1100;

/** @param {string} text */
export const pasted = (text) => `\x1b[200~${text.slice(0, longestPaste).replace(/\p{Cc}/gu, " ")}\x1b[201~`;

/**
 * What a key sends; "" for one that is the browser's, or an input method's.
 * @param {KeyboardEvent} event
 */
function sent(event) {
  const { key, ctrlKey, altKey, metaKey, shiftKey } = event;
  // Shift-Tab is the way out of the screen, to the rest of the page.
  if (event.isComposing || event.keyCode === 229 || metaKey || (key === "Tab" && shiftKey)) return "";
  if (ctrlKey && !altKey) return key === "u" ? clearLine : key === "c" && getSelection()?.isCollapsed ? interrupt : "";
  // AltGr and Option type signs such as [, but Alt with a letter or an arrow is a shortcut.
  if ([...key].length === 1) return altKey && !ctrlKey && /\w/.test(key) ? "" : key;
  return altKey ? "" : (keys[key] ?? "");
}

/**
 * @param {(keys: string) => void} type
 * @param {(event: Event) => boolean} isOurs
 */
export function listenToKeys(type, isOurs) {
  let untouched = true;
  addEventListener("pointerdown", () => (untouched = false));
  addEventListener("keydown", (event) => {
    const typed = isOurs(event) && sent(event), link = event.target instanceof HTMLAnchorElement ? event.target : undefined;
    if (!typed) return;
    // A first Tab finds the link to line mode, and Enter follows it. Any other key is for the screen.
    const isThePages = link ? typed === keys.Enter : untouched && typed === keys.Tab;
    untouched = false;
    if (isThePages) return;
    link?.blur();
    event.preventDefault();
    type(typed);
  });
  addEventListener("paste", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    type(pasted(event.clipboardData?.getData("text") ?? ""));
  });
}
