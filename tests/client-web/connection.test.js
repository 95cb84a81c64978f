// Hidden tabs, cut networks and the Back button.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LIGHT, flyAlone, flyNow, latest, press, until, withFixture } from "./fixture.js";

const count = (page, body) => page.sent.filter((message) => message[body]).length;

/** Worse than any hidden tab: the page's own timers and frames never come. */
function stopTimers() {
  globalThis.setTimeout = globalThis.setInterval = globalThis.requestAnimationFrame = () => 0;
}

test(
  "a hidden tab goes on pinging in the lobby, and never keeps a lockstep match waiting",
  withFixture(async (fixture) => {
    const { link, address } = await fixture.server(
      "--pacing",
      "lockstep",
      "--tick-rate",
      50,
      "--input-timeout",
      86400,
    );
    fixture.json("match", "create", "m", "--server", address, "--seats", 1, "--ticks", 100);
    const page = await fixture.open(`${link}#play=m`, { name: "Ann", prepare: stopTimers });
    await until("it has pinged several times", () => count(page, "ping") > 5);
    await press(page, "Ready");
    assert.equal((await until("the match ends", () => latest(page, "finish"))).ticks, 100);
    assert.equal(page.received.filter(({ welcome }) => welcome).length, 1);
  }),
);

test(
  "a silent server is reported while the connection is still open, and a dead one is probed over HTTP",
  withFixture(async (fixture) => {
    const server = await fixture.server();
    const page = await flyAlone(fixture, server, LIGHT);
    const warning = page.getByText("The server is not answering");
    server.child.kill("SIGSTOP");
    await warning.waitFor();
    server.child.kill("SIGCONT");
    await warning.waitFor({ state: "detached" });

    const attempts = { probes: 0, sockets: 0 };
    page.on("requestfailed", () => attempts.probes++);
    page.on("websocket", () => attempts.sockets++);
    server.child.kill("SIGKILL");
    await until("it has tried twice", () => attempts.probes >= 2);
    assert.equal(attempts.sockets, 0);
  }),
);

test(
  "Back in flight asks first",
  withFixture(async (fixture) => {
    const page = await flyNow(fixture, (await fixture.server()).link, LIGHT);
    const address = page.url();
    await page.evaluate(() => history.back());
    await press(page, "Stay");
    assert.equal(page.url(), address);
    assert.equal(count(page, "leave"), 0);
    await page.evaluate(() => history.back());
    await press(page, "Leave");
    await page.getByRole("button", { name: "Fly now" }).waitFor();
    await until("it has left", () => count(page, "leave") === 1);
  }),
);
