// What a page comes back to after a lost connection or a reload (term/bookmark.go).
import * as door from "./door.js";
import { remember } from "./page.js";

/** @typedef {{path?: string, nickname?: string, busy?: boolean, held?: string}} Bookmark */

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
/** @type {Bookmark | undefined} Until there is one, a session starts what the address says. */
let current = arrival?.type === "navigate" ? undefined : JSON.parse(remember("bookmark") || "null") ?? undefined;
let sure = false;

export const get = () => current;

/** @param {Bookmark | undefined} bookmark */
export function set(bookmark) {
  current = bookmark;
  sure = false;
  remember("bookmark", bookmark?.path || bookmark?.busy ? JSON.stringify(bookmark) : "");
}

export const address = () => (current ? (current.path ?? "/play") : location.pathname + location.search);

export const hello = () => ({ nickname: current?.nickname ?? door.nickname(), busy: current?.busy, held: current?.held, sure: sure || Boolean(current) });

/**
 * Asks before an address ends a held run. The arcade has bookmarked that run.
 * @param {string} news
 * @param {() => void} start
 */
export function ask(news, start) {
  door.open(start, { news, label: "Go on with it", how: "asking" }, () => {
    set(undefined);
    sure = true;
    start();
  });
}
