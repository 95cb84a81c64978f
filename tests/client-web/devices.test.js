// Flying by touch and by gamepad, and the layout on phones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LIGHT, flyAlone, flyNow, gauge, joinLobby, press, until, withFixture } from "./fixture.js";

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
    const prepare = () => {
      navigator.getGamepads = () => [null, { axes: [0, 0], buttons: { 7: { pressed: true } } }];
    };
    const page = await flyAlone(fixture, await fixture.server("--pacing", "lockstep"), { prepare });
    await until("the throttle is full", async () => (await gauge(page, "Throttle")) === 4);
  }),
);

const boxesOf = async (page, selector) =>
  Promise.all(
    (await page.locator(selector).filter({ visible: true }).all()).map((each) => each.boundingBox()),
  );

/** Each of `count` elements is on the screen, and at least `gap` from every other. */
async function assertApart(page, selector, count, gap) {
  const screen = page.viewportSize();
  const boxes = await boxesOf(page, selector);
  const where = `${selector} at ${screen.width}x${screen.height}`;
  assert.equal(boxes.length, count, where);
  for (const a of boxes) {
    assert.ok(
      a.x >= 0 && a.y >= 0 && a.x + a.width <= screen.width && a.y + a.height <= screen.height,
      where,
    );
    for (const b of boxes.filter((each) => each !== a)) {
      const between = Math.max(
        a.x - b.x - b.width,
        b.x - a.x - a.width,
        a.y - b.y - b.height,
        b.y - a.y - a.height,
      );
      assert.ok(between >= gap, `${where}: ${JSON.stringify([a, b])}`);
    }
  }
}

const smallestText = (page) =>
  page
    .locator(".hud *")
    .evaluateAll((all) => Math.min(...all.map((each) => parseFloat(getComputedStyle(each).fontSize))));

test(
  "on phones either way up, nothing covers the chat, the controls or the runway, and no text is tiny",
  withFixture(async (fixture) => {
    const sizes = [
      [360, 640],
      [390, 720],
      [667, 375],
      [734, 320],
      [844, 390],
    ];
    const { link, address } = await fixture.server();
    fixture.json("match", "create", "m", "--server", address, "--seats", 8, "--fill", "--missiles");
    const page = await joinLobby(fixture, `${link}#play=m`, "Ann", { ...LIGHT, ...PHONE });
    for (const [width, height] of sizes) {
      await page.setViewportSize({ width, height });
      await assertApart(page, ".card, .chat, .menu", 3, 0);
      await assertApart(page, ".card footer button", 3, 4);
    }
    await press(page, "Ready");
    await page.getByRole("meter", { name: "Flares" }).waitFor();
    for (const [width, height] of sizes) {
      await page.setViewportSize({ width, height });
      await assertApart(page, ".key", 10, 8);
      await assertApart(page, ".stick, .triggers, .gauges, .scoreboard, .score-strip, .menu", 6, 0);
      assert.ok((await smallestText(page)) >= 11);
      const [gauges] = await boxesOf(page, ".gauges");
      if (width > height) assert.ok(gauges.y >= height - 40, "the gauges are under the ground");
    }
  }),
);

test(
  "a name has a dark edge on both sides, even against a sky of its own colour",
  withFixture(async (fixture) => {
    const page = await fixture.open((await fixture.server()).link, LIGHT);
    const reds = await page.evaluate(async () => {
      const { label } = await import("/draw/shapes.js");
      const ctx = new OffscreenCanvas(20, 20).getContext("2d");
      ctx.fillStyle = "#ff5468";
      ctx.fillRect(0, 0, 20, 20);
      label(ctx, "|", { x: 10, y: -14 }, "#ff5468");
      return [...ctx.getImageData(0, 10, 20, 1).data].filter((_, index) => index % 4 === 0);
    });
    for (const side of [reds.slice(0, 10), reds.slice(10)]) assert.ok(Math.min(...side) < 60, String(reds));
  }),
);
