// One session's socket, which is opened again if it is lost. socket.go has the other end.

/**
 * @typedef {object} Hello
 * @property {number} [columns]
 * @property {number} [rows]
 * @property {boolean} [plain]
 * @property {string} [typed]
 * @property {string} [nickname]
 * @property {boolean} [busy]
 * @property {string} [held]
 * @property {boolean} [sure]
 *
 * @typedef {"done" | "refused" | "failed" | "asking" | "wrong code"} Ending
 *
 * @typedef {object} Session
 * @property {() => Hello} hello is asked each time that the socket opens
 * @property {() => string} [address] likewise, if it is not the page's own
 * @property {(silent: boolean) => void} [doubted] is told when an answer is overdue, and when it has come
 * @property {() => void} opened
 * @property {(output: string) => void} received
 * @property {() => void} lost
 * @property {(how: Ending) => void} ended
 */

/** @type {Record<number, Ending>} After any other close, the socket is opened again. */
const endings = { 1000: "done", 1013: "refused", 4000: "failed", 4001: "asking", 4002: "wrong code" };
// A silent socket is asked for a sign of life, sooner if a key is unanswered, and then has some time to give one.
const idleSilence = 45_000, keySilence = 3000, answerTime = 8000, overdue = 1000;
const firstPause = 250, longestPause = 8000;
// Pauses grow until a socket has lasted this long, since an arcade that is closing still answers.
const settled = 10_000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #session;
  #wanted = false;
  #failures = 0;
  #openedAt = Infinity;
  #doubt = 0;
  // With no socket, the timer opens one. With one, it asks for a sign of life, and later gives up.
  #timer = 0;
  #due = 0;
  #asked = false;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    // A phone that has slept, or changed networks, may hold a socket that is long dead.
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#wake());
    document.addEventListener("visibilitychange", () => this.#wake());
  }

  /** Whether a session has begun and not ended. */
  get running() {
    return this.#wanted;
  }

  /** Whether what is typed now would be sent. */
  get open() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  start() {
    this.#wanted = true;
    this.#failures = 0;
    this.#open();
  }

  /** @param {string} keys */
  type(keys) {
    this.#send(new TextEncoder().encode(keys));
    if (this.#socket && !this.#asked && this.#due > Date.now() + keySilence) this.#wait(keySilence);
  }

  /** @param {{columns: number, rows: number}} size */
  resize({ columns, rows }) {
    this.#send(`size ${columns} ${rows}`);
  }

  /** @param {string | Uint8Array<ArrayBuffer>} message */
  #send(message) {
    if (this.open) this.#socket?.send(message);
  }

  #open() {
    const address = this.#session.address?.() ?? location.pathname + location.search;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket${address}`);
    const decoder = new TextDecoder();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.#openedAt = Date.now();
      socket.send(JSON.stringify(this.#session.hello()));
      this.#session.opened();
    };
    socket.onmessage = ({ data }) => {
      if (this.#doubt) this.#session.doubted?.(false);
      this.#stopDoubting();
      this.#asked = false;
      this.#wait(idleSilence);
      if (data === "ping") socket.send("pong");
      else if (data instanceof ArrayBuffer) this.#session.received(decoder.decode(data, { stream: true }));
    };
    socket.onclose = ({ code }) => {
      // A page that is coming back may find its own dead socket in the way, or its whole class.
      if (!(code in endings) || (endings[code] === "refused" && this.#failures > 0)) return this.#lose();
      this.#forget();
      this.#wanted = false;
      this.#session.ended(endings[code]);
    };
    this.#socket = socket;
    this.#asked = true;
    this.#wait(2 * answerTime);
  }

  #stopDoubting() {
    clearTimeout(this.#doubt);
    this.#doubt = 0;
  }

  #forget() {
    this.#stopDoubting();
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #lose() {
    this.#forget();
    this.#session.lost();
    if (Date.now() - this.#openedAt > settled) this.#failures = 0;
    this.#openedAt = Infinity;
    // Chance keeps a whole class from coming back at the same instant.
    this.#wait(Math.min(longestPause, firstPause * 2 ** this.#failures++) * (0.5 + Math.random()));
  }

  /** @param {number} time */
  #wait(time) {
    clearTimeout(this.#timer);
    this.#due = Date.now() + time;
    this.#timer = setTimeout(() => this.#check(), time);
  }

  #check() {
    if (!this.#socket) {
      // A run must not go on where nobody is looking.
      if (!document.hidden || !this.#session.hello().busy) this.#open();
    } else if (this.#asked) {
      this.#lose();
    } else {
      this.#asked = true;
      this.#send("there?");
      this.#doubt = setTimeout(() => this.#session.doubted?.(true), overdue);
      this.#wait(answerTime);
    }
  }

  #wake() {
    if (this.#wanted && !document.hidden && !(this.#socket && this.#asked)) this.#check();
  }
}
