// Measures watching an hour's recording: what is downloaded, the engine's speed beside native `verify`, and seeking.
// Fails if a figure misses its target. The ratio means something only with Release programs.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { withFixture } from "./fixture.js";

const TICKS = 36_000;
const RUNS = 5;
const SEEKS = 100;
/** Either side of a snapshot, and then all over the hour. */
const TARGETS = [
  1200,
  2401,
  3616,
  4799,
  ...Array.from({ length: SEEKS - 4 }, (_, n) => (n * 22_259 + 7) % TICKS),
];

/** Counts what the server sends, with every header. */
async function countingRelay(address) {
  const [host, port] = address.split(":");
  const relay = { bytes: 0 };
  const server = createServer((near) => {
    const far = connect({ host, port });
    far.on("data", ({ length }) => (relay.bytes += length));
    near
      .on("error", () => far.destroy())
      .pipe(far)
      .on("error", () => near.destroy())
      .pipe(near);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(relay, { link: `http://127.0.0.1:${server.address().port}/` });
}

/** In the page. Opens and verifies it as the viewer does, which also indexes its events. */
async function verify() {
  const { Recording } = await import("./replay/recording.js");
  globalThis.recording = await Recording.open("hour.sortie", globalThis.bytes);
  globalThis.recording.verify(Number.MAX_VALUE);
  return globalThis.recording.verification.hash;
}

/** In the page. */
function mostTicksPlayed(targets) {
  const { recording } = globalThis;
  const played = targets.map((tick) => {
    const before = recording.ticksPlayed;
    recording.worldAt(tick);
    return recording.ticksPlayed - before;
  });
  return Math.max(...played);
}

/** The CPU time of the programs that this one has run to their end. Linux counts it in hundredths of a second. */
function childMilliseconds() {
  const [user, system] = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ").slice(13);
  return 10 * (Number(user) + Number(system));
}

/** Gives a clock of the CPU time of a page's own thread. */
async function threadClock(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  };
}

/** In the page. Moves the real timeline, and times each seek and the script of each frame meanwhile. */
async function timeSeeks(targets) {
  const [seeks, frames] = [[], []];
  const request = globalThis.requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) =>
    request((now) => {
      const started = performance.now();
      draw(now);
      frames.push(performance.now() - started);
    });
  const slider = document.querySelector('[aria-label="Timeline"]');
  for (const tick of targets) {
    const started = performance.now();
    slider.value = tick;
    slider.dispatchEvent(new Event("input"));
    do await new Promise(request);
    while (document.querySelector('[aria-busy="true"]'));
    seeks.push(performance.now() - started);
  }
  return { seeks, frames };
}

function spread(milliseconds) {
  const sorted = milliseconds.sort((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1].toFixed(0)} ms, most ${sorted.at(-1).toFixed(0)} ms`;
}

async function measure(fixture, mission, bots) {
  const name = `${mission}.sortie`;
  const path = join(fixture.folder, "kept", name);
  const { hash } = fixture.json(
    "sim",
    "--mission",
    mission,
    "--bots",
    bots,
    "--seed",
    1,
    "--ticks",
    TICKS,
    "--record",
    path,
  );
  const { size } = statSync(path);
  console.log(`${mission}, ${bots} bots, an hour: ${size} bytes`);

  const relay = await countingRelay((await fixture.server("--record-dir", "kept")).address);
  const visit = async (context) => {
    relay.bytes = 0;
    const page = await fixture.open(`${relay.link}#replay=${name}&tick=0`, { context });
    await page.getByText("Verified", { exact: true }).first().waitFor();
    return { page, extra: relay.bytes - size };
  };
  const first = await visit();
  await first.page.close();
  const { page, extra } = await visit(first.page.context());
  console.log(`  downloaded besides the file: ${first.extra} bytes on a first visit, ${extra} on the next`);

  const { seeks, frames } = await page.evaluate(timeSeeks, TARGETS);
  console.log(`  ${SEEKS} seeks: ${spread(seeks)}; a frame's script meanwhile: ${spread(frames)}`);

  await page.evaluate(() => void (globalThis.requestAnimationFrame = () => {}));
  await page.evaluate((bytes) => void (globalThis.bytes = bytes), new Uint8Array(readFileSync(path)));
  const pageMilliseconds = await threadClock(page);
  let [native, browser] = [Infinity, Infinity];
  for (let run = 0; run < RUNS; run++) {
    const [nativeStart, browserStart] = [childMilliseconds(), await pageMilliseconds()];
    assert.equal(await page.evaluate(verify), hash);
    browser = Math.min(browser, (await pageMilliseconds()) - browserStart);
    fixture.json("replay", "verify", path);
    native = Math.min(native, childMilliseconds() - nativeStart);
  }
  const mostPlayed = await page.evaluate(mostTicksPlayed, TARGETS);
  console.log(`  the most ticks that a seek played: ${mostPlayed}`);
  console.log(
    `  CPU to verify, best of ${RUNS}: ${browser.toFixed(0)} ms, natively ${native.toFixed(0)} ms: ${(browser / native).toFixed(2)}x`,
  );
  await page.close();
  if (first.extra > 600_000 || mostPlayed > 1200 || browser > 3 * native) process.exitCode = 1;
}

await withFixture(async (fixture) => {
  mkdirSync(join(fixture.folder, "kept"));
  await measure(fixture, "dogfight", 4);
  await measure(fixture, "armada", 32);
})();
