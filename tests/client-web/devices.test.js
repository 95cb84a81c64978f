// Flying by touch and by gamepad.
import assert from "node:assert/strict";
import { test } from "node:test";
import { flyNow, gauge, until, withFixture } from "./fixture.js";

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

test(
  "a phone flies by touch, and hears its gun",
  withFixture(async (fixture) => {
    const prepare = () => {
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (...args) {
        globalThis.heardNoise = true;
        start.apply(this, args);
      };
    };
    const page = await flyNow(fixture, (await fixture.server()).link, { ...PHONE, prepare });
    for (const key of await page.locator(".key").all()) {
      const { x, width, height } = await key.boundingBox();
      assert.ok(x >= 0 && x + width <= PHONE.viewport.width && Math.min(width, height) >= 44);
    }
    await page.getByRole("button", { name: "Faster" }).tap();
    await until("the throttle opens", async () => (await gauge(page, "Throttle")) > 0);
    await until("the gun is heard", async () => {
      await page.getByRole("button", { name: "Gun" }).tap();
      return page.evaluate(() => globalThis.heardNoise);
    });
  }),
);

test(
  "a gamepad flies, in lockstep too",
  withFixture(async (fixture) => {
    const { link, address } = await fixture.server("--pacing", "lockstep");
    assert.equal(
      fixture.sortie("match", "create", "--server", address, "--match", "m", "--seats", 1).status,
      0,
    );
    const prepare = () => {
      navigator.getGamepads = () => [null, { axes: [0, 0], buttons: { 7: { pressed: true } } }];
    };
    const page = await fixture.open(`${link}#play=m`, { name: "Ann", prepare });
    await until("the throttle is full", async () => (await gauge(page, "Throttle")) === 4);
  }),
);
