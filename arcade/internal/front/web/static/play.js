// The arcade in a browser. The session runs on the server; these scripts only stand in for a terminal.
import { playInFullScreen } from "./fullscreen.js";
import { playInLines } from "./lines.js";
import { element } from "./page.js";

const other = new URL(location.href);
const plain = other.searchParams.has("plain");
if (plain) other.searchParams.delete("plain");
else other.searchParams.set("plain", "");

for (const link of [element("#mode", HTMLAnchorElement), element("#door-mode", HTMLAnchorElement)]) {
  // Only the query, since the card may correct the path.
  link.href = other.search || "?";
  if (plain) link.textContent = "Full screen";
}
if (plain) playInLines();
else playInFullScreen();
