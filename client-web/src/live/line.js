// One WebSocket to the server, which opens with a hello. Its URL names the match, so that a proxy can route it.
import { BODIES, complete } from "../core/messages.js";
import { ofThisTab } from "../core/preferences.js";
/** @import { Bodies } from "../core/messages.js" */

/** @typedef {{[Name in keyof Bodies]?: (body: Bodies[Name]) => void}} Handlers */

const PROTOCOL_VERSION = 1;
/** The code of a Refusal that the server did not send. */
export const UNREACHABLE = "UNREACHABLE";

/** Why a line was closed. */
export class Refusal extends Error {
  /** @param {Bodies["error"]} error */
  constructor({ code, message }) {
    super(`${message.charAt(0).toUpperCase()}${message.slice(1)}.`);
    this.code = code;
  }
}

/** What was typed for a match is kept, so that a reload need not ask again. @param {string} match */
export const passwordKey = (match) => `password.${match}`;

export class Line {
  /**
   * @param {{match: string, role: string} & Record<string, unknown>} hello
   * @param {Handlers} handlers
   * @param {(refusal: Refusal) => void} onClosed Not called after `close`.
   */
  constructor(hello, handlers, onClosed) {
    const url = new URL(`ws?match=${encodeURIComponent(hello.match)}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.socket = new WebSocket(url));
    const password = ofThisTab.get(passwordKey(hello.match));
    /** @param {Bodies["error"]} error */
    const end = (error) => {
      this.close();
      onClosed(new Refusal(error));
    };
    /** @type {Record<string, ((body: any) => void) | undefined>} */
    const all = { ...handlers, error: end };
    socket.onopen = () => this.send({ hello: { protocolVersion: PROTOCOL_VERSION, password, ...hello } });
    socket.onclose = () => end({ code: UNREACHABLE, message: "the server cannot be reached" });
    socket.onmessage = ({ data }) => {
      for (const [name, body] of Object.entries(JSON.parse(data))) {
        all[name]?.(complete(BODIES[/** @type {keyof Bodies} */ (name)], body));
      }
    };
  }

  /** Dropped unless the line is open. @param {object} envelope */
  send(envelope) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(envelope));
  }

  close() {
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }
}

/**
 * Asks one thing as a visitor. Rejects with a Refusal.
 * @template {keyof Bodies} Name
 * @param {{match: string} & Record<string, unknown>} hello
 * @param {object} request
 * @param {Name} answer
 * @returns {Promise<Bodies[Name]>}
 */
export function ask(hello, request, answer) {
  return new Promise((resolve, reject) => {
    const handlers = {
      welcome: () => line.send(request),
      [answer]: (/** @type {Bodies[Name]} */ body) => {
        line.close();
        resolve(body);
      },
    };
    const line = new Line({ ...hello, role: "ROLE_VISITOR" }, handlers, reject);
  });
}
