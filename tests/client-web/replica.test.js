// The page as a replica of a match, and as a game by itself.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { saveAs } from "./download.js";
import { LIGHT, gauge, joinLobby, latest, press, until, withFixture } from "./fixture.js";

const tamper = (page) =>
  page.evaluate(async () => void (await import("/core/terms.js")).engine.call("match_tamper"));

test(
  "a browser player, whose replica is tampered with, and a terminal player finish on one hash",
  withFixture(async (fixture) => {
    const { link, address } = await fixture.server("--record-dir", "kept", "--tick-rate", 20);
    fixture.json("match", "create", "m", "--server", address, "--seats", 3, "--bots", 1, "--ticks", 200);
    const page = await joinLobby(fixture, `${link}#play=m`, "Ann");
    const terminal = fixture.terminal("--server", address, "--match", "m", "--name", "Bo");
    await until("the terminal is in the lobby", () => terminal.output.includes("Ann"));
    terminal.stdin.write("\r");
    await press(page, "Ready");
    await until("the match runs", () => latest(page, "tick"));
    await page.keyboard.down("ArrowRight");
    await page.keyboard.down("Space");
    terminal.stdin.write("xxxx ");
    await tamper(page);
    await page.getByText("has been put right").waitFor({ state: "attached" });

    const [hash] = (await page.getByText("to the same hash").innerText()).match(/[0-9a-f]{16}/);
    const { recording, scoreboard } = latest(page, "finish");
    assert.equal(fixture.json("replay", "verify", join("kept", recording)).hash, hash);
    assert.ok(scoreboard.players.find(({ name }) => name === "Ann").shotsFired > 0);
    assert.equal(page.sent.filter(({ resync }) => resync).length, 1);
    await until("the terminal has the result", () => terminal.output.includes(scoreboard.summary));
    terminal.stdin.write("q");
    await until("it prints its hash", () => terminal.output.includes(hash));
  }),
);

test(
  "a tab that is frozen holds nobody up, and catches up",
  withFixture(async (fixture) => {
    const { link, address } = await fixture.server("--tick-rate", 50);
    fixture.json("match", "create", "m", "--server", address, "--seats", 4, "--bots", 3, "--ticks", 300);
    const page = await joinLobby(fixture, `${link}#play=m`, "Ann");
    await press(page, "Ready");
    await until("the match runs", () => latest(page, "tick"));
    await page.evaluate(() => {
      for (const end = performance.now() + 2000; performance.now() < end;);
    });
    await page.getByText("to the same hash").waitFor();
    assert.ok(latest(page, "finish").scoreboard.standings[0].lateTicks > 0);
    assert.equal(page.sent.filter(({ resync }) => resync).length, 0);
  }),
);

test(
  "practice plays from a file, waits in its menu, and saves recordings that verify",
  withFixture(async (fixture) => {
    const name = "<b>Ann</b>";
    const settings = ["--name", name, "--bots", 2, "--ticks", 100];
    assert.equal(fixture.sortie("play", "--html", "practice.html", ...settings).status, 0);
    const url = pathToFileURL(join(fixture.folder, "practice.html")).href;
    const page = await fixture.open(url, { viewport: LIGHT.viewport });
    const save = async () => {
      await saveAs(page, "Save recording", join(fixture.folder, "saved.sortie"));
      return fixture.json("replay", "verify", "saved.sortie");
    };

    await press(page, "Fly");
    await page.keyboard.down("ArrowRight");
    await until("the throttle opens", async () => (await gauge(page, "Throttle")) > 1);
    await page.keyboard.press("Escape");
    const paused = await save();
    assert.ok(paused.ticks > 0 && paused.ticks < 100);
    assert.deepEqual(await save(), paused);

    await press(page, "Resume");
    await page.getByRole("table", { name: "This round" }).getByText(name).waitFor();
    assert.equal((await save()).ticks, 100);
    const seed = () => fixture.json("replay", "info", "saved.sortie").seed;
    const firstSeed = seed();
    assert.match(fixture.sortie("replay", "stats", "saved.sortie").stdout, /novice 2/);

    await press(page, "Start again");
    await page.getByRole("timer").filter({ hasNotText: "0:10" }).waitFor();
    await page.keyboard.press("Escape");
    await save();
    assert.notEqual(seed(), firstSeed);
  }),
);
