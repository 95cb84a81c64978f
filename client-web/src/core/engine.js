// The C++ engine, as WebAssembly. Its entry points are in client-web/wasm/entries.
import { embedded, gunzip } from "./embedded.js";

/** @typedef {Record<string, Function> & {memory: WebAssembly.Memory}} Exports */

const WASI_NOT_SUPPORTED = 58;
const WASI_BAD_FILE = 8;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @param {string} name */
async function download(name) {
  const response = await fetch(`${name}.wasm.gz`);
  if (!response.ok || !response.body) throw new Error(`the engine cannot be fetched (${response.status})`);
  return gunzip(response.body);
}

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const compiled = new Map();

/** "solo" is the engine with the solo game added. @param {"engine" | "solo"} name */
export function compile(name) {
  const module =
    compiled.get(name) ??
    (embedded("engine") ?? download(name))
      .then((bytes) => WebAssembly.compile(bytes))
      .catch((error) => {
        compiled.delete(name);
        throw error;
      });
  compiled.set(name, module);
  return module;
}

/** Each has a memory of its own, which holds at most one recording, one match and one local game. */
export class Engine {
  /** @private @type {any} */ reply;
  /** @private @type {Exports} */ exports = /** @type {Exports} */ ({});

  /** @param {WebAssembly.Module} [module] */
  static async start(module) {
    const engine = new Engine();
    // The C library asks for files and the environment, and does without.
    const system = new Proxy(
      { fd_prestat_get: () => WASI_BAD_FILE, environ_sizes_get: () => 0, environ_get: () => 0 },
      { get: (known, name) => Reflect.get(known, name) ?? (() => WASI_NOT_SUPPORTED) },
    );
    const { exports } = await WebAssembly.instantiate(module ?? (await compile("engine")), {
      page: { reply: engine.takeReply.bind(engine), now: () => performance.now() },
      wasi_snapshot_preview1: system,
    });
    engine.exports = /** @type {Exports} */ (exports);
    engine.exports._initialize();
    return engine;
  }

  /**
   * Throws what the entry point throws.
   * @param {string} entry @param {object} [args] @param {Uint8Array} [bytes]
   * @returns {any} The reply's members, and its `bytes`.
   */
  call(entry, args, bytes) {
    // Half of a surrogate pair, which JSON would spell out, is not text.
    const json = JSON.stringify(args, (_, value) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
    );
    this.putInput(0, encoder.encode(json));
    if (bytes) this.putInput(1, bytes);
    try {
      this.exports[entry]();
    } catch (cause) {
      throw new Error("the engine has stopped, perhaps for lack of memory", { cause });
    }
    if ("thrown" in this.reply) throw new Error(this.reply.thrown);
    return this.reply;
  }

  /** @private @param {number} which @param {Uint8Array} bytes */
  putInput(which, bytes) {
    this.bytesAt(this.exports.reserve_input(which, bytes.length), bytes.length).set(bytes);
  }

  /** @private @param {number} json @param {number} jsonSize @param {number} bytes @param {number} size */
  takeReply(json, jsonSize, bytes, size) {
    this.reply = JSON.parse(decoder.decode(this.bytesAt(json, jsonSize)));
    this.reply.bytes = this.bytesAt(bytes, size).slice();
  }

  /** @private @param {number} address @param {number} size */
  bytesAt(address, size) {
    return new Uint8Array(this.exports.memory.buffer, address >>> 0, size >>> 0);
  }
}
