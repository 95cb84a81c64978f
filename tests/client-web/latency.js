// Measures the delay from a key to the picture of the server's answer, through a relay that adds 100 ms to each
// round trip. The key is the gun, and the answer is the end of the first frame that draws its shot. Fails if any
// press takes 200 ms, so it needs a quiet machine.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { latest, press, until, withFixture } from "./fixture.js";

const ONE_WAY_MILLISECONDS = 50;
const PRESSES = 100;
const LIMIT_MILLISECONDS = 200;

async function relay(address) {
  const [host, port] = address.split(":");
  const delay = (from, to) => {
    from.on("data", (data) => setTimeout(() => to.write(data), ONE_WAY_MILLISECONDS));
    from.on("close", () => setTimeout(() => to.end(), ONE_WAY_MILLISECONDS));
    from.on("error", () => to.destroy());
  };
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host, port, noDelay: true });
    delay(near, far);
    delay(far, near);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `127.0.0.1:${server.address().port}`;
}

// Around a parked plane, a shot's tracer is the only thing that is stroked.
function watchGun() {
  Object.assign(globalThis, { delays: [], shotSeenAt: 0 });
  let pressedAt = 0;
  addEventListener("keydown", ({ timeStamp }) => (pressedAt = timeStamp));
  const { stroke } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.stroke = function () {
    stroke.call(this);
    globalThis.shotSeenAt = performance.now();
    const since = pressedAt;
    pressedAt = 0;
    // This runs once the whole frame is drawn.
    if (since) queueMicrotask(() => globalThis.delays.push(performance.now() - since));
  };
}

await withFixture(async (fixture) => {
  const { address } = await fixture.server();
  fixture.sortie("match", "create", "--server", address, "--match", "m", "--seats", 1, "--level", 0);
  const page = await fixture.open(`http://${await relay(address)}/#play=m`, { name: "Ann" });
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
  const delays = (await page.evaluate(() => globalThis.delays)).sort((a, b) => a - b);
  const at = (part) => Math.round(delays[Math.round(part * (delays.length - 1))]);
  console.log(
    `${PRESSES} presses, in ms: least ${at(0)}, median ${at(0.5)}, nine in ten ${at(0.9)}, most ${at(1)}`,
  );
  if (at(1) >= LIMIT_MILLISECONDS) process.exitCode = 1;
})();
