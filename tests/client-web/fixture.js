// Starts real programs on loopback and a real Chromium, and ends them when a test does.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const { chromium } = createRequire(new URL("../../client-web/", import.meta.url))("playwright-core");

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BIN = resolve(ROOT, process.env.SORTIE_BIN ?? "build/bin");
/** Only a failing test waits this long. */
const TIMEOUT_MILLISECONDS = Number(process.env.SORTIE_PATIENCE_MS ?? 60_000);

/** Waits for `probe` to give something true, and returns that. */
export async function until(what, probe) {
  for (const deadline = Date.now() + TIMEOUT_MILLISECONDS; Date.now() < deadline; await sleep(25)) {
    const result = await probe();
    if (result) return result;
  }
  return assert.fail(`timed out waiting until ${what}`);
}

class Fixture {
  folder = mkdtempSync(join(tmpdir(), "sortie-browser-"));
  /** Script errors, breaches of the content security policy, and requests to other sites. */
  errors = [];
  #children = [];
  #browser;

  start(program, args, env = process.env) {
    const child = spawn(program, args.map(String), {
      cwd: this.folder,
      env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.#children.push(child);
    return child;
  }

  /** Runs the client to its end. */
  sortie(...args) {
    return spawnSync(join(BIN, "sortie"), args.map(String), { cwd: this.folder, encoding: "utf8" });
  }

  /** Makes site.pem and site.pem.key, which no browser trusts. */
  makeCertificate() {
    const args = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -out site.pem -keyout site.pem.key";
    execFileSync("openssl", args.split(" "), { cwd: this.folder, stdio: "ignore" });
  }

  async server(...args) {
    const listen = args.includes("--listen") ? [] : ["--listen", "127.0.0.1:0"];
    const child = this.start(join(BIN, "sortied"), [...listen, ...args]);
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    const lastWord = async () => (await lines.next()).value.split(" ").at(-1);
    return { child, address: await lastWord(), link: await lastWord() };
  }

  /** A bot over TCP. Resolves to its last line. */
  async bot(address, match, ...args) {
    const child = this.start(join(BIN, "sortie"), [
      "bot",
      "--server",
      address,
      "--match",
      match,
      "--json",
      ...args,
    ]);
    let output = "";
    child.stdout.on("data", (data) => (output += data));
    await once(child, "close");
    return output && JSON.parse(output.trim().split("\n").at(-1));
  }

  /** A browser of its own, as far as any site can tell. `received` and `sent` gather its WebSockets' messages. */
  async open(url, { name, prepare, ...options } = {}) {
    this.#browser ??= chromium.launch({
      executablePath: execFileSync("sh", ["-c", 'command -v "${CHROMIUM:-chromium}"'], {
        encoding: "utf8",
      }).trim(),
      args: ["--disable-gpu", "--disable-quic"],
    });
    const page = await (await this.#browser).newPage({ viewport: { width: 800, height: 500 }, ...options });
    page.setDefaultTimeout(TIMEOUT_MILLISECONDS);
    Object.assign(page, { received: [], sent: [] });
    page.on("websocket", (socket) => {
      socket.on("framereceived", ({ payload }) => page.received.push(JSON.parse(payload)));
      socket.on("framesent", ({ payload }) => page.sent.push(payload));
    });
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on(
      "console",
      (line) => /Content.Security.Policy/i.test(line.text()) && this.errors.push(line.text()),
    );
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) this.errors.push(request.url());
    });
    if (name) await page.addInitScript((chosen) => localStorage.setItem("sortie.name", chosen), name);
    if (prepare) await page.addInitScript(prepare);
    await page.goto(url);
    return page;
  }

  async close() {
    await (await this.#browser)?.close();
    const running = this.#children.filter((child) => child.exitCode === null && child.signalCode === null);
    await Promise.all(running.map((child) => child.kill("SIGKILL") && once(child, "exit")));
    rmSync(this.folder, { recursive: true });
  }
}

/** Wraps a test's body, which also fails on any error in its pages. */
export const withFixture = (body) => async () => {
  const fixture = new Fixture();
  try {
    await body(fixture);
    assert.deepEqual(fixture.errors, []);
  } finally {
    await fixture.close();
  }
};

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** The latest that the server has sent a page of one kind of message. */
export const latest = (page, body) => page.received.findLast((message) => message[body])?.[body];

/** A digest of what a canvas shows, once it has been drawn again. */
export function pictureOn(page, index = 0) {
  return page
    .locator("canvas.screen")
    .nth(index)
    .evaluate(async (canvas) => {
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).reduce(
        (hash, pixel) => Math.imul(hash ^ pixel, 16777619) ^ (hash >>> 13),
        0,
      );
    });
}

export const gauge = async (page, name) =>
  Number(await page.getByRole("meter", { name }).getAttribute("aria-valuenow"));

export async function flyNow(fixture, link, options) {
  const page = await fixture.open(link, { name: "Ann", ...options });
  await press(page, "Fly now");
  await until("the match runs", () => latest(page, "tick"));
  return page;
}
