// Reads a page's binary frames, with the engine that is inside the programs.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { Engine } from "../../client-web/src/core/engine.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = resolve(ROOT, process.env.SORTIE_BIN ?? "build/bin");
export const IN_FIREFOX = process.env.SORTIE_BROWSER === "firefox";

async function compileEngine() {
  const folder = mkdtempSync(join(tmpdir(), "sortie-engine-"));
  execFileSync(join(BIN, "sortie"), ["play", "--html", "page.html"], { cwd: folder });
  const [, base64] = readFileSync(join(folder, "page.html"), "utf8").match(/id="engine">([^<]*)/);
  rmSync(folder, { recursive: true });
  return WebAssembly.compile(gunzipSync(Buffer.from(base64, "base64")));
}

const engineModule = await compileEngine();
export const startEngine = () => Engine.start(engineModule);
const decoder = await startEngine();
const decode = (bytes) => decoder.call("decode_messages", {}, bytes).messages;

/** Firefox does not tell of a page's WebSockets, so the page is made to. */
function reportFrames() {
  const report = (way, data) => console.debug(`frame ${way} ${new Uint8Array(data).join()}`);
  globalThis.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => report("received", data));
    }
    send(data) {
      report("sent", data);
      super.send(data);
    }
  };
}

/** Gathers a page's messages in its `received` and `sent`, and what a replica makes of them in its `shown`. */
export async function watchFrames(page) {
  Object.assign(page, { received: [], sent: [], shown: [] });
  const replica = await startEngine();
  replica.call("match_join", { match: "", name: "", spectator: true, password: "", secret: "" });
  const onSent = (bytes) => {
    const messages = decode(bytes);
    page.sent.push(...messages);
    if (messages.some(({ hello }) => hello?.subscription.inputs)) replica.call("match_connected", { now: 0 });
  };
  const onReceived = (bytes) => {
    const messages = decode(bytes);
    page.received.push(...messages);
    if (messages.some(({ keyframe, tick, roster }) => keyframe ?? tick ?? roster))
      page.shown.push(...replica.call("match_advance", { now: 0 }, bytes).messages);
  };
  if (IN_FIREFOX) await page.addInitScript(reportFrames);
  page.on("console", (line) => {
    const [word, way, bytes] = line.text().split(" ");
    if (word === "frame") (way === "sent" ? onSent : onReceived)(Uint8Array.from(bytes.split(",")));
  });
  page.on("websocket", (socket) => {
    if (!socket.url().includes("format=binary")) return;
    socket.on("framereceived", ({ payload }) => onReceived(payload));
    socket.on("framesent", ({ payload }) => onSent(payload));
  });
}
