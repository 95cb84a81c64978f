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

/** In the page. Opening and verifying, which also indexes the events; and the most that any seek plays. */
async function timeEngine({ bytes, targets }) {
  const { Recording } = await import("./replay/recording.js");
  const started = performance.now();
  const recording = await Recording.open("hour.sortie", bytes);
  recording.verify(Number.MAX_VALUE);
  const milliseconds = performance.now() - started;
  const played = targets.map((tick) => {
    const before = recording.ticksPlayed;
    recording.worldAt(tick);
    return recording.ticksPlayed - before;
  });
  return { milliseconds, hash: recording.verification.hash, mostPlayed: Math.max(...played) };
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
  const bytes = new Uint8Array(readFileSync(path));
  let [native, browser, mostPlayed] = [Infinity, Infinity, 0];
  for (let run = 0; run < RUNS; run++) {
    const started = performance.now();
    fixture.json("replay", "verify", path);
    native = Math.min(native, performance.now() - started);
    const result = await page.evaluate(timeEngine, { bytes, targets: run === 0 ? TARGETS : [1] });
    assert.equal(result.hash, hash);
    browser = Math.min(browser, result.milliseconds);
    mostPlayed = Math.max(mostPlayed, result.mostPlayed);
  }
  console.log(`  the most ticks that a seek played: ${mostPlayed}`);
  console.log(
    `  verifying, best of ${RUNS}: ${browser.toFixed(0)} ms, natively ${native.toFixed(0)} ms: ${(browser / native).toFixed(2)}x`,
  );
  await page.close();
  if (first.extra > 600_000 || mostPlayed > 1200 || browser > 3 * native) process.exitCode = 1;
}

await withFixture(async (fixture) => {
  mkdirSync(join(fixture.folder, "kept"));
  await measure(fixture, "dogfight", 4);
  await measure(fixture, "armada", 32);
})();
