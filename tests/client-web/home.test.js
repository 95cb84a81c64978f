// The home page: making matches, dropped missions, the library of recordings and the leaderboard.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { LIGHT, cellsOf, drop, latest, press, until, withFixture } from "./fixture.js";

const RANGE = readFileSync(new URL("range.json", import.meta.url), "utf8");

const created = (page) => page.sent.filter((message) => message.createMatch).length;

test(
  "a blank name is refused, a changed file is asked for again, and a double click flies a dropped mission once",
  withFixture(async (fixture) => {
    const page = await fixture.open((await fixture.server()).link, { name: "Ann", ...LIGHT });
    await page.getByLabel("Match name").fill("   ");
    await press(page, "Create");
    await page.locator("input:invalid").waitFor();
    assert.equal(created(page), 0);

    await page.getByLabel("Match name").fill("m");
    const path = join(fixture.folder, "mine.json");
    writeFileSync(path, "{");
    await page.getByLabel("Or drop a .json").setInputFiles(path);
    await press(page, "Create");
    await page.getByText(/mine\.json:1/i).waitFor();
    writeFileSync(path, RANGE);
    await press(page, "Create");
    await page.getByText("mine.json has changed or moved. Drop it here again.").waitFor();
    await press(page, "Remove mine.json");
    assert.equal(await page.getByLabel("Mission", { exact: true }).inputValue(), "");

    await drop(page, "range.json", RANGE);
    page.sent.length = 0;
    await page
      .getByRole("button", { name: "Fly now" })
      .evaluate((button) => [button.click(), button.click()]);
    await until("the match runs", () => latest(page, "tick"));
    assert.equal(latest(page, "keyframe").setup.mission.sky, 1000);
    assert.equal(latest(page, "keyframe").setup.mission.game.protection, 30);
    assert.equal(created(page), 1);
  }),
);

test(
  "recordings are searched and paged, and a private one is listed only for its player",
  withFixture(async (fixture) => {
    const folder = join(fixture.folder, "kept");
    mkdirSync(folder);
    fixture.json(..."sim --mission depot --bots 2 --ticks 30 --record depot.sortie".split(" "));
    for (let copy = 0; copy < 21; copy++)
      copyFileSync(join(fixture.folder, "depot.sortie"), join(folder, `copy-${copy}.sortie`));
    const { link, address } = await fixture.server("--record-dir", "kept");
    fixture.json(
      "match",
      "create",
      "open",
      "--server",
      address,
      "--seats",
      1,
      "--ticks",
      20,
      "--pacing",
      "lockstep",
    );
    await fixture.bot(address, "open", "--name", "Cy");

    const player = await fixture.open(link, { name: "Ann", ...LIGHT });
    await player.getByLabel("Match name").fill("hidden");
    await player.getByLabel("Minutes").fill("0.02");
    await player.getByLabel("Password").fill("open sesame");
    await press(player, "Create");
    await press(player, "Ready");
    await player.getByRole("link", { name: "Watch the replay" }).waitFor();
    const context = player.context();
    await player.close();

    const rows = (page) => page.getByRole("list", { name: "Recordings" }).getByRole("listitem");
    const expectRows = (page, count) =>
      until(`${count} are listed`, async () => {
        await page.locator(".results").waitFor();
        return (await rows(page).count()) === count || void (await page.reload());
      });
    const own = await fixture.open(`${link}#recordings=&player=ann`, { context, ...LIGHT });
    await expectRows(own, 1);
    assert.match(await rows(own).innerText(), /hidden\s*private[^]*Ann[^]*dogfight · 0:01/);
    await own.getByRole("link", { name: "Replay" }).click();
    await own.getByRole("slider", { name: "Timeline" }).waitFor();
    await context.close();

    const page = await fixture.open(link, LIGHT);
    await page.getByRole("link", { name: "All recordings" }).click();
    await expectRows(page, 20);
    await page.getByRole("link", { name: "Older" }).click();
    await expectRows(page, 2);
    await page.getByLabel("Mission").fill("Dogfight");
    await press(page, "Search");
    await expectRows(page, 1);
    await page.getByLabel("To", { exact: true }).fill("2001-01-01");
    await press(page, "Search");
    await page.getByText("No recordings were found.").waitFor();

    await page.goto(`${link}#leaderboard`);
    assert.deepEqual(
      (await cellsOf(page, "Leaderboard")).map(([name, flown]) => [name, flown]),
      [["Cy", "1"]],
    );
    await page.getByRole("link", { name: "Cy" }).click();
    await expectRows(page, 1);
  }),
);
