// Starts real programs on loopback and a real browser, and ends them when a test does. The browser is Chromium, or
// Firefox if SORTIE_BROWSER=firefox.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { BIN, IN_FIREFOX, watchFrames } from "./frames.js";

export { IN_FIREFOX, ROOT, startEngine } from "./frames.js";
export const { chromium, firefox } = createRequire(new URL("../../client-web/", import.meta.url))(
  "playwright-core",
);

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

function launch() {
  const program = IN_FIREFOX ? "${FIREFOX:-firefox-esr}" : "${CHROMIUM:-chromium}";
  const executablePath = execFileSync("sh", ["-c", `command -v "${program}"`], { encoding: "utf8" }).trim();
  return IN_FIREFOX
    ? firefox.launch({ executablePath, channel: "moz-firefox" })
    : chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

class Fixture {
  folder = mkdtempSync(join(tmpdir(), "sortie-browser-"));
  /** Script errors, breaches of the content security policy, and requests to other sites. */
  errors = [];
  #children = [];
  #browser;
  /** Keeps the client's secret out of the user's home. */
  #env = { ...process.env, XDG_STATE_HOME: join(this.folder, "state") };

  start(program, args, env = this.#env, stdin = "ignore") {
    const child = spawn(program, args.map(String), {
      cwd: this.folder,
      env,
      stdio: [stdin, "pipe", "ignore"],
    });
    this.#children.push(child);
    return child;
  }

  /** Runs the client to its end. */
  sortie(...args) {
    return spawnSync(join(BIN, "sortie"), args.map(String), {
      cwd: this.folder,
      env: this.#env,
      encoding: "utf8",
    });
  }

  /** Runs the client, which must succeed, and gives the last line of its JSON. */
  json(...args) {
    const { status, stdout, stderr } = this.sortie(...args, "--json");
    assert.equal(status, 0, stderr);
    return JSON.parse(stdout.trim().split("\n").at(-1));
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

  /** `sortie play` in a terminal of its own. Its `output` grows, and its `stdin` takes keys. */
  terminal(...args) {
    const command = `stty rows 30 cols 100; exec ${join(BIN, "sortie")} play ${args.join(" ")}`;
    const child = this.start(
      "script",
      ["-qec", command, "/dev/null"],
      { ...this.#env, TERM: "xterm-256color" },
      "pipe",
    );
    child.output = "";
    child.stdout.on("data", (data) => (child.output += data));
    return child;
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

  /** A browser of its own, as far as any site can tell, unless it is given another page's `context`. */
  async open(url, { name, prepare, context, ...options } = {}) {
    this.#browser ??= launch();
    context ??= await (await this.#browser).newContext({ viewport: { width: 800, height: 500 }, ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(TIMEOUT_MILLISECONDS);
    await watchFrames(page);
    page.on("pageerror", (error) => {
      const text = error.stack || String(error);
      // Firefox counts a lost WebSocket among a page's errors.
      if (!/^The connection to ws\S+ was interrupted/.test(text)) this.errors.push(text);
    });
    page.on(
      "console",
      (line) => /Content.Security.Policy/i.test(line.text()) && this.errors.push(line.text()),
    );
    page.on("request", (request) => {
      if (!/^(data|blob):/.test(request.url()) && new URL(request.url()).origin !== new URL(url).origin)
        this.errors.push(request.url());
    });
    // Firefox runs these in the blank page too, which has no storage.
    const beforePage = (script) =>
      page.addInitScript(
        `try { ${script} } catch (error) { if (error.name !== "SecurityError") throw error; }`,
      );
    if (name) await beforePage(`localStorage["sortie.name"] ??= ${JSON.stringify(name)}`);
    if (prepare) await beforePage(`(${prepare})()`);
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

/** For a page whose picture does not matter. Several that draw without a graphics card starve one another. */
export const LIGHT = {
  viewport: { width: 600, height: 400 },
  prepare: () => {
    localStorage["sortie.muted"] = "yes";
    globalThis.requestAnimationFrame = (draw) => setTimeout(draw, 500);
  },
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

/** Opens a match's link, and waits for its lobby. */
export async function joinLobby(fixture, link, name, options = LIGHT) {
  const page = await fixture.open(link, { name, ...options });
  await page.getByRole("button", { name: "Ready" }).waitFor();
  return page;
}

/** Starts a match of one seat, named "m", with a page in that seat. */
export async function flyAlone(fixture, { link, address }, options) {
  fixture.json("match", "create", "m", "--server", address, "--seats", 1);
  const page = await joinLobby(fixture, `${link}#play=m`, "Ann", options);
  await press(page, "Ready");
  await until("the match runs", () => latest(page, "tick"));
  return page;
}

/** Gives one of the host's orders about a member. */
export async function manage(host, name, order) {
  await press(host, `Manage ${name}`);
  await press(host, order);
}

export async function say(page, text) {
  await page.getByLabel("Say").fill(text);
  await page.getByLabel("Say").press("Enter");
}

/** The text of each cell of a table, without its heads. */
export function cellsOf(page, name) {
  const texts = ({ rows }) =>
    [...rows]
      .slice(1)
      .map(({ cells }) =>
        [...cells].map((cell) => cell.querySelector("bdi")?.textContent ?? cell.textContent),
      );
  return page.getByRole("table", { name }).evaluate(texts);
}

export function drop(page, name, contents) {
  const send = (file) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([file.contents], file.name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  };
  return page.evaluate(send, { name, contents });
}
