// The arcade in a browser. The session runs on the server; these scripts only stand in for a terminal.
import { playInFullScreen } from "./fullscreen.js";
import { playInLines } from "./lines.js";
import { element, plain } from "./page.js";

const other = new URL(location.href);
if (plain) other.searchParams.delete("plain");
else other.searchParams.set("plain", "");

for (const link of [element("#mode", HTMLAnchorElement), element("#door-mode", HTMLAnchorElement)]) {
  // Only the query, since the card may correct the path.
  link.href = other.search || "?";
  if (plain) link.textContent = "Full screen";
}
element("#door-lobby", HTMLAnchorElement).search = plain ? "plain" : "";
if (plain) playInLines();
else playInFullScreen();
