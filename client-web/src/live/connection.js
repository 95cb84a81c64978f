// One WebSocket to the server, which opens with a hello. Its URL names the match, so that a proxy can route it.
import { BODIES, withDefaults } from "../core/messages.js";
import { tabStore } from "../core/preferences.js";
import { secret } from "./player.js";
/** @import { Bodies } from "../core/messages.js" */

/** @typedef {{[Name in keyof Bodies]?: (body: Bodies[Name]) => void}} Handlers */

const PROTOCOL_VERSION = 1;
const PROBE_MILLISECONDS = 5000;
/** A visitor must name a match, by which a proxy chooses its server. */
export const ANY_MATCH = "lobby";
/** The code of a ConnectionError that the server did not send. */
export const UNREACHABLE = "UNREACHABLE";

/** Why a connection was closed. */
export class ConnectionError extends Error {
  /** @param {Bodies["error"]} error */
  constructor({ code, message }) {
    super(`${message.charAt(0).toUpperCase()}${message.slice(1)}`.replace(/[^.?!]$/, "$&."));
    this.code = code;
  }
}

/** What was typed for a match is kept, so that a reload need not ask again. @param {string} match */
export const passwordKey = (match) => `password.${match}`;

export class Connection {
  /** When the server last sent anything, or else when this was made. */
  heardAt = performance.now();

  /**
   * @param {{match: string, role: string} & Record<string, unknown>} hello
   * @param {Handlers} handlers
   * @param {(error: ConnectionError) => void} onClosed Not called after `close`.
   */
  constructor(hello, handlers, onClosed) {
    const url = new URL(`ws?match=${encodeURIComponent(hello.match)}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.socket = new WebSocket(url));
    const password = tabStore.get(passwordKey(hello.match));
    /** @param {Bodies["error"]} error */
    const end = (error) => {
      this.close();
      onClosed(new ConnectionError(error));
    };
    /** @type {Record<string, ((body: any) => void) | undefined>} */
    const all = { ...handlers, error: end };
    socket.onopen = () =>
      this.send({ hello: { protocolVersion: PROTOCOL_VERSION, password, secret, ...hello } });
    socket.onclose = () => end({ code: UNREACHABLE, message: "the server cannot be reached" });
    socket.onmessage = ({ data }) => {
      this.heardAt = performance.now();
      for (const [name, body] of Object.entries(JSON.parse(data))) {
        all[name]?.(withDefaults(BODIES[/** @type {keyof Bodies} */ (name)], body));
      }
    };
  }

  /** Dropped unless the connection is open. @param {object} envelope */
  send(envelope) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(envelope));
  }

  close() {
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }
}

/** Firefox waits ever longer before it opens a WebSocket where one has failed, so this asks over HTTP first. */
export const serverAnswers = () =>
  fetch("site.json", { cache: "no-store", signal: AbortSignal.timeout(PROBE_MILLISECONDS) }).then(
    ({ ok }) => ok,
    () => false,
  );

/**
 * Asks one thing as a visitor. Rejects with a ConnectionError.
 * @template {keyof Bodies} Name
 * @param {{match: string} & Record<string, unknown>} hello
 * @param {object} message
 * @param {Name} answer
 * @returns {Promise<Bodies[Name]>}
 */
export function request(hello, message, answer) {
  return new Promise((resolve, reject) => {
    const handlers = {
      welcome: () => connection.send(message),
      [answer]: (/** @type {Bodies[Name]} */ body) => {
        connection.close();
        resolve(body);
      },
    };
    const connection = new Connection({ ...hello, role: "ROLE_VISITOR" }, handlers, reject);
  });
}
