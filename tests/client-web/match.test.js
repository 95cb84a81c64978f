// Playing and watching in a browser, in matches on a real server.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { LIGHT, drop, flyAlone, gauge, latest, press, until, withFixture } from "./fixture.js";
import { showTick } from "./viewer.js";

const RANGE = readFileSync(new URL("range.json", import.meta.url), "utf8");

const events = (page) => page.shown.flatMap(({ tick }) => tick?.events ?? []);

function planeOf(page) {
  const things = page.shown.flatMap(({ tick, keyframe }) => (tick?.changes ?? keyframe?.view)?.things ?? []);
  return { angle: 0, ...things.findLast(({ kind, seat }) => kind === "plane" && seat === 0) };
}

// No key has to be timed: a plane that is lost on a busy machine rolls off the cliff again.
async function takeOffAndBomb(page) {
  const runway = planeOf(page).y;
  await page.keyboard.down("ArrowRight");
  await until("it climbs", async () => {
    const { x, y, angle } = planeOf(page);
    if (x > 100 && angle === 0) await tap(page, "ArrowUp");
    return y > runway + 5;
  });
  await until("the match is won", async () => {
    if (planeOf(page).x > 120) await tap(page, "KeyB");
    return latest(page, "finish");
  });
}

/** For one tick, however slowly the test runs, and then waits for it to tell. */
async function tap(page, code) {
  await page.evaluate((key) => {
    for (const type of ["keydown", "keyup"])
      document.body.dispatchEvent(new KeyboardEvent(type, { code: key, bubbles: true }));
  }, code);
  const { tick } = latest(page, "tick");
  await until("some ticks have passed", () => latest(page, "tick").tick > tick + 4 || latest(page, "finish"));
}

test(
  "a player takes off and bombs a target among TCP bots, a spectator sees it, and the recording is scrubbed",
  withFixture(async (fixture) => {
    const { link, address } = await fixture.server();
    const player = await fixture.open(link, { name: "Ann" });
    await player.getByLabel("Match name").fill("the range");
    await player.getByLabel("Seats", { exact: true }).fill("3");
    await drop(player, "range.json", '{"version": 1, "things": [{"kind": "tnet", "x": 9}]}');
    await press(player, "Create");
    await player.getByText(/range\.json:1: unknown kind "tnet"/i).waitFor();
    await drop(player, "range.json", `${RANGE}// ${"Larger than a frame. ".repeat(5000)}`);
    await press(player, "Create");
    await player.getByRole("button", { name: "Ready" }).waitFor();

    const spectator = await fixture.open(link);
    await spectator.getByRole("link", { name: "Watch" }).click();
    await spectator.getByText("Waiting for the pilots.").waitFor();
    const bots = [fixture.bot(address, "the range"), fixture.bot(address, "the range")];
    await until("the bots are seated", () =>
      latest(player, "roster").places.every(({ occupant }) => occupant !== "OCCUPANT_NOBODY"),
    );
    await press(player, "Ready");
    await until("the match runs", () => latest(player, "tick"));
    await takeOffAndBomb(player);

    await spectator
      .getByRole("log", { name: "Kills", includeHidden: true })
      .getByText(/tent \d+ is destroyed by Ann/)
      .first()
      .waitFor({ state: "attached" });
    const { summary } = (await until("it is over", () => latest(spectator, "finish"))).scoreboard;
    await spectator.getByText(summary).waitFor();
    await player.getByRole("heading", { name: "Victory" }).waitFor();
    const hash = BigInt(latest(player, "finish").hash).toString(16).padStart(16, "0");
    for (const bot of bots) assert.equal((await bot).hash, hash);
    await player.close();

    const { tick } = events(spectator).findLast(
      ({ type, kind }) => type === "EVENT_TYPE_KILL" && kind === "tent",
    );
    const replay = await spectator.getByRole("link", { name: "Watch the replay" }).getAttribute("href");
    await spectator.evaluate((href) => void (location.href = href), link + replay);
    const scoreAt = async (ticks) => {
      await showTick(spectator, ticks);
      return Number(await spectator.getByRole("row", { name: "Ann" }).getByRole("cell").nth(1).innerText());
    };
    assert.equal(await scoreAt(tick + 1), latest(spectator, "finish").scoreboard.standings[0].score);
    assert.equal(await scoreAt(0), 0);
    assert.ok((await scoreAt(tick)) < 100);
    await press(spectator, "Step on");
    await spectator
      .getByRole("button", { name: /tent \d+ is destroyed by Ann/ })
      .first()
      .click();
    await spectator.getByLabel("Causes").getByRole("listitem").first().waitFor();
    assert.match(
      await spectator.getByLabel("Causes").innerText(),
      /bomb \d+ leaves Ann's plane[^]*tent \d+ is destroyed/,
    );
  }),
);

test(
  "a link joins its match and makes none, bots can be added, names and chat stay text, and a reload keeps the seat",
  withFixture(async (fixture) => {
    const { link, address } = await fixture.server("--seats", 4);
    const markup = "<img src=x onerror=alert(1)>";
    const host = await fixture.open(`${link}#play=nowhere`, { name: markup });
    await host.getByText('There is no match named "nowhere".').waitFor();
    assert.doesNotMatch(fixture.sortie("match", "list", "--server", address).stdout, /nowhere/);

    await press(host, "Home");
    await host.getByLabel("Match name").fill("a/b & ü+?");
    await press(host, "Create");
    await press(host, "Add bot");
    const guest = await fixture.open(await host.getByLabel("Send this link").inputValue());
    await guest.getByLabel("Your name").fill("Bo");
    await press(guest, "Fly");
    for (const page of [guest, host]) await press(page, "Ready");
    await until("the match runs", () => latest(guest, "tick"));
    const occupants = latest(guest, "roster").places.map(({ occupant }) =>
      occupant.slice("OCCUPANT_".length),
    );
    assert.deepEqual(occupants, ["PLAYER", "PLAYER", "NOBODY", "BOT"]);

    await host.keyboard.press("KeyT");
    await host.keyboard.type("<b>hi</b>");
    await host.keyboard.press("Enter");
    const chat = guest.getByRole("log", { name: "Chat" });
    await chat.getByText(`${markup}: <b>hi</b>`).waitFor({ state: "attached" });
    assert.equal(await guest.locator("img, .feed b").count(), 0);
    assert.ok(!host.sent.some((message) => message.control?.keys), "typing must not fly the plane");

    const before = latest(guest, "welcome");
    guest.received.length = 0;
    await guest.reload();
    assert.deepEqual(await until("it is back", () => latest(guest, "welcome")), before);
    await guest.keyboard.down("ArrowRight");
    await until("it flies again", async () => (await gauge(guest, "Throttle")) > 0);
  }),
);

test(
  "a key shows before its tick comes, and a pause is shown and outlasted",
  withFixture(async (fixture) => {
    const token = "a-long-enough-token-for-the-test";
    const { link, address } = await fixture.server("--admin-token", token);
    const prepare = () => {
      globalThis.WebSocket = class extends WebSocket {
        constructor(url) {
          super(url);
          this.addEventListener("message", (event) => {
            if (globalThis.withholdsTicks) event.stopImmediatePropagation();
          });
        }
      };
    };
    const order = (kind) => fixture.sortie("admin", kind, "m", "--server", address, "--admin-token", token);
    const page = await flyAlone(fixture, { link, address }, { prepare });
    await page.getByText("to lift off").waitFor();

    assert.equal(order("pause").status, 0);
    await page.getByRole("heading", { name: "Paused" }).waitFor();
    const clock = await page.getByRole("timer", { includeHidden: true }).textContent();
    page.sent.length = 0;
    await page.keyboard.press("KeyB");
    assert.equal(order("resume").status, 0);
    await page.getByRole("timer").filter({ hasNotText: clock }).waitFor();
    assert.ok(!page.sent.some((message) => message.control?.keys), "a pause takes no keys");

    await press(page, "Menu");
    await page.getByText("It works only on this computer.").waitFor();
    await page.getByLabel("Send this link").click();
    await page.keyboard.press("Escape");
    await page.getByLabel("Send this link").waitFor({ state: "detached" });

    await page.evaluate(() => (globalThis.withholdsTicks = true));
    await page.keyboard.down("ArrowRight");
    await until("the throttle opens", async () => (await gauge(page, "Throttle")) > 0);
  }),
);

test(
  "a match with a password asks for it, and its link does not carry it",
  withFixture(async (fixture) => {
    const host = await fixture.open((await fixture.server()).link, { name: "Ann", ...LIGHT });
    await host.getByLabel("Password").fill("open sesame");
    await press(host, "Create");
    await host.getByRole("button", { name: "Ready" }).waitFor();
    const guest = await fixture.open(await host.getByLabel("Send this link").inputValue(), { name: "Bo" });
    await guest.getByLabel("Password").fill("open sesame");
    assert.equal(latest(guest, "welcome"), undefined);
    await press(guest, "Enter");
    await guest.getByRole("button", { name: "Ready" }).waitFor();
  }),
);

test(
  "the server's own TLS and its token for making matches hold for browsers too",
  withFixture(async (fixture) => {
    fixture.makeCertificate();
    const token = "a-long-enough-token-for-the-test";
    const { link } = await fixture.server(
      "--tls-cert",
      "site.pem",
      "--tls-key",
      "site.pem.key",
      "--create-token",
      token,
    );
    assert.match(link, /^https:/);
    const page = await fixture.open(link, { name: "Ann", ignoreHTTPSErrors: true });
    await press(page, "Fly now");
    await page.getByLabel("token").fill(token);
    await press(page, "Fly now");
    await until("the match runs", () => latest(page, "tick"));
  }),
);

test(
  "the page returns to its seat when a killed server is back, and so does the bot that it added",
  withFixture(async (fixture) => {
    const { link, address, child } = await fixture.server("--record-dir", "kept");
    const page = await fixture.open(link, { name: "Ann" });
    await press(page, "Create");
    await press(page, "Add bot");
    await press(page, "Ready");
    await until("the match runs", () => latest(page, "tick"));
    await until("its start is on the disk", () => {
      const file = readdirSync(join(fixture.folder, "kept")).find((name) => name.endsWith(".sortie"));
      return file && fixture.sortie("replay", "state", join("kept", file), "--tick", 1).stdout;
    });
    const [welcome, { places }] = [latest(page, "welcome"), latest(page, "roster")];
    child.kill("SIGKILL");
    await page.getByRole("heading", { name: "Connecting…" }).waitFor();

    page.received.length = 0;
    await fixture.server("--record-dir", "kept", "--listen", address);
    await until("the match goes on", () => latest(page, "tick"));
    assert.deepEqual(latest(page, "welcome"), welcome);
    const occupants = (seats) => seats.map(({ occupant, name }) => [occupant, name]);
    assert.deepEqual(occupants(latest(page, "roster").places), occupants(places));
    assert.equal(places[3].occupant, "OCCUPANT_BOT");
  }),
);
