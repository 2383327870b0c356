// Keeps "Playing now" fresh, for as long as the page is in sight. playing.go has the other end.
import { offerCopies } from "./copy.js";

const panel = document.querySelector(".live");
/** @type {EventSource | undefined} */
let source;
let shown = "";

/** @param {string} html is the server's own template, in which it has escaped all text */
function show(html) {
  if (!panel || html === shown) return;
  shown = html;
  const focused = panel.querySelector("a:focus")?.getAttribute("href");
  panel.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.childNodes);
  offerCopies(panel);
  [...panel.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

function follow() {
  source?.close();
  if (document.hidden) return;
  const opened = (source = new EventSource("/playing"));
  opened.onmessage = ({ data }) => show(data);
  // A browser tries again by itself, except after a proxy's page of errors.
  opened.onerror = () => opened.readyState === EventSource.CLOSED && setTimeout(follow, 30_000);
}

document.addEventListener("visibilitychange", follow);
follow();
