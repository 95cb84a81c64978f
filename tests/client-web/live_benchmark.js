// Measures live play in the page against its targets, which docs/browser.md explains, and fails if one is missed.
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { LIGHT, joinLobby, latest, press, until, withFixture } from "./fixture.js";

const PRESSES = 100;
const MEASURED_SECONDS = 30;
const SEATS = 4;

function report(what, measured, most) {
  console.log(`${what}: ${measured} (at most ${most})`);
  if (!(measured <= most)) process.exitCode = 1;
}

/** Delays each way, and counts the bytes that the server sends. */
async function startRelay(address, oneWayMilliseconds) {
  const [host, port] = address.split(":");
  const relay = { bytes: 0 };
  const delay = (from, to) => {
    from.on("data", (data) => setTimeout(() => to.write(data), oneWayMilliseconds));
    from.on("close", () => setTimeout(() => to.end(), oneWayMilliseconds));
    from.on("error", () => to.destroy());
  };
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host, port, noDelay: true });
    far.on("data", ({ length }) => (relay.bytes += length));
    delay(near, far);
    delay(far, near);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(relay, { link: `http://127.0.0.1:${server.address().port}/` });
}

// Around a parked plane, a shot's tracer is the only thing that is stroked.
function watchGun() {
  Object.assign(globalThis, { delays: [], shotSeenAt: 0 });
  let pressed;
  addEventListener("keydown", ({ timeStamp }) => (pressed = { timeStamp, frames: 1 }));
  // It is asked for after the page's own, and so runs after it.
  const countFrame = () => {
    if (pressed) pressed.frames++;
    requestAnimationFrame(countFrame);
  };
  countFrame();
  const { stroke } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.stroke = function () {
    stroke.call(this);
    globalThis.shotSeenAt = performance.now();
    if (!pressed) return;
    const { frames, timeStamp } = pressed;
    pressed = undefined;
    // This runs once the whole frame is drawn.
    queueMicrotask(() => globalThis.delays.push({ frames, milliseconds: performance.now() - timeStamp }));
  };
}

async function keyToPicture(fixture) {
  const { address } = await fixture.server();
  fixture.json("match", "create", "m", "--server", address, "--seats", 1, "--level", 0);
  const { link } = await startRelay(address, 50);
  const page = await joinLobby(fixture, `${link}#play=m`, "Ann", {});
  await press(page, "Ready");
  await until("the clock has settled", () => latest(page, "tick")?.tick > 20);
  await page.evaluate(watchGun);
  for (let done = 0; done < PRESSES; done++) {
    await until("the last shot is gone", () =>
      page.evaluate(() => performance.now() - globalThis.shotSeenAt > 150),
    );
    await sleep(100 * Math.random());
    await page.keyboard.press("Space");
    await until("the shot shows", () => page.evaluate((count) => globalThis.delays.length > count, done));
  }
  const delays = await page.evaluate(() => globalThis.delays);
  const nineInTen = (unit) => delays.map((delay) => delay[unit]).sort((a, b) => a - b)[PRESSES * 0.9 - 1];
  const what = `Frames from key to picture, nine presses in ten (${nineInTen("milliseconds").toFixed(0)} ms)`;
  report(what, nineInTen("frames"), 2);
}

async function bytes(fixture) {
  const { address } = await fixture.server();
  fixture.json("match", "create", "m", "--server", address, "--seats", SEATS, "--bots", SEATS - 1);
  const relay = await startRelay(address, 0);
  const page = await fixture.open(relay.link, { name: "Ann", ...LIGHT });
  await page.getByRole("button", { name: "Fly now" }).waitFor();
  report("KB of page and engine", Math.round(relay.bytes / 1000), 600);
  await page.goto(`${relay.link}#play=m`);
  await press(page, "Ready");
  await until("the match runs", () => latest(page, "tick"));
  relay.bytes = 0;
  await sleep(MEASURED_SECONDS * 1000);
  report("Bytes a second to a player", Math.round(relay.bytes / MEASURED_SECONDS), 1000);
}

/** In nanoseconds, over all its threads. */
const cpuOf = ({ child: { pid } }) =>
  readdirSync(`/proc/${pid}/task`).reduce(
    (sum, task) => sum + parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8")),
    0,
  );

// Nobody presses a key, so that the rules cost next to nothing and the connections all that they can.
async function serverCpu(fixture) {
  const servers = [await fixture.server(), await fixture.server()];
  const [web, tcp] = servers;
  for (const { address } of servers)
    fixture.json("match", "create", "m", "--server", address, "--seats", SEATS);
  const pages = [];
  const terminals = [];
  for (let seat = 0; seat < SEATS; seat++) {
    pages.push(await joinLobby(fixture, `${web.link}#play=m`, `P${seat}`));
    terminals.push(fixture.terminal("--server", tcp.address, "--match", "m", "--name", `P${seat}`));
    await until("the terminal is seated", () => terminals[0].output.includes(`P${seat}`));
  }
  for (const terminal of terminals) terminal.stdin.write("\r");
  for (const page of pages) await press(page, "Ready");
  await until("both matches run", () =>
    servers.every(({ address }) =>
      /running/.test(fixture.sortie("match", "list", "--server", address).stdout),
    ),
  );
  const before = servers.map(cpuOf);
  await sleep(MEASURED_SECONDS * 1000);
  const [forPages, forTerminals] = servers.map((server, index) => cpuOf(server) - before[index]);
  report(
    "Server CPU for pages, as a multiple of that for terminals",
    Number((forPages / forTerminals).toFixed(2)),
    1.3,
  );
}

for (const measure of [bytes, serverCpu, keyToPicture]) await withFixture(measure)();
