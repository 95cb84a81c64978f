// WebSockets to the server, which carry the engine's own frames. A URL names the match, so that a proxy can route it.
import { tabStore } from "../core/preferences.js";
import { TERMS, engine } from "../core/terms.js";
import { secret } from "./player.js";
/** @import { Bodies } from "../core/messages.js" */

const PROBE_MILLISECONDS = 5000;
/** A visitor must name a match, by which a proxy chooses its server. */
export const ANY_MATCH = "lobby";
/** The code of a ConnectionError that the server did not send. */
const UNREACHABLE = "UNREACHABLE";

/** Why a connection was closed. */
export class ConnectionError extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(`${message.charAt(0).toUpperCase()}${message.slice(1)}`.replace(/[^.?!]$/, "$&."));
    this.code = code;
  }
}

/** What was typed for a match is kept, so that a reload need not ask again. @param {string} match */
export const passwordKey = (match) => `password.${match}`;

/** What a hello shows. @param {string} match */
export const credentialsFor = (match) => ({ password: tabStore.get(passwordKey(match)), secret });

export const unreachable = () =>
  new ConnectionError({ code: UNREACHABLE, message: "the server cannot be reached" });

export class Connection {
  /** When the server last sent anything, or else when this was made. */
  heardAt = performance.now();

  /**
   * None of the handlers is called after `close`.
   * @param {string} match
   * @param {{open: () => void, bytes: (bytes: Uint8Array) => void, closed: () => void}} handlers
   */
  constructor(match, handlers) {
    const url = new URL(`ws?match=${encodeURIComponent(match)}&format=binary`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.socket = new WebSocket(url));
    socket.binaryType = "arraybuffer";
    socket.onopen = handlers.open;
    socket.onclose = handlers.closed;
    socket.onmessage = ({ data }) => {
      this.heardAt = performance.now();
      handlers.bytes(new Uint8Array(data));
    };
  }

  get isOpen() {
    return this.socket.readyState === WebSocket.OPEN;
  }

  /** Dropped unless the connection is open. @param {Uint8Array<ArrayBuffer>} bytes */
  send(bytes) {
    if (this.isOpen && bytes.length) this.socket.send(bytes);
  }

  close() {
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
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
 * @param {(body: Bodies[Name]) => object | undefined} [followUp] May give another message to ask with.
 * @returns {Promise<Bodies[Name]>} The last answer.
 */
export function request(hello, message, answer, followUp) {
  return new Promise((resolve, reject) => {
    const greeting = {
      protocolVersion: TERMS.protocolVersion,
      role: "ROLE_VISITOR",
      ...credentialsFor(hello.match),
    };
    const encode = (/** @type {object} */ envelope) => engine.call("encode_message", envelope).bytes;
    const [first, second] = [{ hello: { ...greeting, ...hello } }, message].map(encode);
    /** @param {Uint8Array} bytes */
    const receive = (bytes) => {
      for (const envelope of engine.call("decode_messages", {}, bytes).messages) {
        if (envelope.error) throw new ConnectionError(envelope.error);
        if (envelope.welcome) connection.send(second);
        if (!envelope[answer]) continue;
        const next = followUp?.(envelope[answer]);
        if (next) return connection.send(encode(next));
        connection.close();
        resolve(envelope[answer]);
      }
    };
    const connection = new Connection(hello.match, {
      open: () => connection.send(first),
      closed: () => reject(unreachable()),
      bytes(bytes) {
        try {
          receive(bytes);
        } catch (error) {
          connection.close();
          reject(error);
        }
      },
    });
  });
}
