// The solo game, and a mission's objectives, in the page.
import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { LIGHT, gauge, joinLobby, press, until, withFixture } from "./fixture.js";

/** A tent stands just ahead of the runway, in the line of fire. */
const SHOOTING_RANGE = `level { ground { ${"_: 40 ".repeat(600)} }
  object { type: PLANE x: 40 faction: PLAYER1 } object { type: TARGET orient: 7 x: 120 faction: PLAYER3 } }`;

test(
  "the solo game starts once the server has gone, and its recording is ranked",
  withFixture(async (fixture) => {
    const { child, link } = await fixture.server();
    const page = await fixture.open(link, { name: "Ann", ...LIGHT });
    await (await page.waitForResponse(/solo\.wasm/)).finished();
    child.kill("SIGKILL");
    await once(child, "exit");

    await press(page, "Solo");
    await press(page, "Fly");
    await page.getByText("enemy targets: 16 left").waitFor();
    assert.equal(await gauge(page, "Planes"), 5);
    await page.keyboard.down("ArrowRight");
    await until("the throttle opens", async () => (await gauge(page, "Throttle")) > 1);
    await page.keyboard.press("Escape");
    await press(page, "End the game");
    await page.getByRole("table", { name: "High scores" }).getByText("6,500").waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save recordings")]);
    await download.saveAs(join(fixture.folder, "saved.sortie"));
    assert.deepEqual(fixture.json("scores", "saved.sortie"), {
      level: 0,
      score: 0,
      awards: [],
      ranked: true,
    });
  }),
);

test(
  "a .sop file is played level after level from a page in one file",
  withFixture(async (fixture) => {
    assert.equal(fixture.sortie("play", "--solo", "--html", "solo.html").status, 0);
    const page = await fixture.open(pathToFileURL(join(fixture.folder, "solo.html")).href, LIGHT);
    const choose = (name, text) =>
      page.getByLabel(/\.sop/).setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await choose("broken.sop", "level {");
    await page.getByRole("alert").getByText("broken.sop:1").waitFor();
    await choose("range.sop", SHOOTING_RANGE);
    await page.getByText("enemy targets: 1 left").waitFor({ state: "attached" });

    await press(page, "Fly");
    await page.keyboard.down("Space");
    await page.getByText("475 points by level 0, with the Perfect ribbon.").waitFor();
    await press(page, "Next level");
    await page.getByText("Level 1").waitFor();
  }),
);

test(
  "a game is described, briefed and followed",
  withFixture(async (fixture) => {
    const { link, address } = await fixture.server();
    const home = await fixture.open(link, { name: "Ann", ...LIGHT });
    await home.getByLabel("Mission", { exact: true }).selectOption("flags");
    await home.getByText("Capture the flag: the first team").waitFor();

    const settings = ["--mission", "flags", "--seats", 2, "--bots", 1, "--tick-rate", 50];
    fixture.json("match", "create", "m", "--server", address, ...settings);
    const page = await joinLobby(fixture, `${link}#play=m`, "Ann");
    await page.getByText("Fly through the enemy's flag").waitFor();
    await press(page, "Ready");
    await page.getByRole("status", { name: "Objectives" }).getByText("has the").waitFor();
  }),
);
