// Opening recordings in the served page, studying them, and making new ones from them.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { test } from "node:test";
import { saveAs } from "./download.js";
import { ROOT, cellsOf, drop, gauge, press, until, withFixture } from "./fixture.js";
import { openTab, showTick } from "./viewer.js";

const bytesOf = (path) => new Uint8Array(readFileSync(path));
const tickOf = async (page) => Number(await page.getByRole("slider", { name: "Timeline" }).inputValue());
const causesOf = (page) => page.getByLabel("Causes").getByRole("listitem").locator("span");
const followed = (page) => page.locator(".scoreboard .followed bdi").innerText();

/** Records kept/m.sortie, and starts a server that has it. */
function serveRecording(fixture, options) {
  mkdirSync(join(fixture.folder, "kept"));
  fixture.json(...`sim --seed 1 --record kept/m.sortie ${options}`.split(" "));
  return fixture.server("--record-dir", "kept");
}

function eventsOf(fixture, ...filters) {
  const { stdout } = fixture.sortie("replay", "events", "kept/m.sortie", ...filters);
  return stdout.trim().split("\n").map(JSON.parse);
}

async function verdictOf(page) {
  await openTab(page, "File");
  return page.getByLabel("Verification").filter({ hasText: "hash" }).innerText();
}

/** Presses a button that saves a file, and gives that file's path. */
async function save(fixture, page, button) {
  const path = join(fixture.folder, `${button}.sortie`);
  await saveAs(page, button, path);
  return path;
}

test(
  "every golden recording, dropped on the page, ends on its native hash",
  withFixture(async (fixture) => {
    const page = await fixture.open((await fixture.server()).link);
    const golden = join(ROOT, "tests/golden");
    const paths = readdirSync(golden)
      .filter((folder) => /^v\d+$/.test(folder))
      .flatMap((folder) => readdirSync(join(golden, folder)).map((name) => join(golden, folder, name)))
      .filter((path) => path.endsWith(".sortie"));
    assert.ok(paths.length >= 5);
    await page.getByRole("button", { name: "Fly now" }).waitFor();
    for (const [number, path] of paths.entries()) {
      const { ticks, hash, scores } = fixture.json("replay", "verify", path);
      await drop(page, `golden-${number}.sortie`, bytesOf(path));
      await page.getByText(`golden-${number}.sortie`).waitFor({ state: "attached" });
      assert.ok(
        (await verdictOf(page)).startsWith(`Verified: the hash after tick ${ticks} is ${hash}.`),
        path,
      );
      await showTick(page, ticks);
      const shown = (await cellsOf(page, "Scoreboard")).map(([, score]) => Number(score));
      assert.deepEqual(
        shown,
        scores.sort((a, b) => b - a),
      );
    }
  }),
);

test(
  "a link to a death at minute 23 of 30 opens on it in a second browser, with its whole chain",
  withFixture(async (fixture) => {
    const { link } = await serveRecording(fixture, "--mission depot --bots 4 --ticks 18000");
    const death = eventsOf(fixture, "--type", "kill", "--from", 23 * 600).find(
      ({ kind, seat }) => kind === "plane" && seat === 2,
    );
    assert.ok(death.tick < 24 * 600);
    const why = fixture.sortie("replay", "why", "kept/m.sortie", death.id).stdout.split("\n\n")[1];
    const chain = why
      .split("\n")
      .slice(1)
      .map((line) => line.replace(/^ *\S+ +| {2}<- .*/g, ""));
    assert.ok(chain.length > 1);

    const first = await fixture.open(`${link}#replay=m.sortie`, {
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await first.getByText("Verified", { exact: true }).first().waitFor();
    await first.getByText(/ \/ 30:00/).waitFor();
    await first.getByLabel("Pilot").selectOption("veteran-2");
    await showTick(first, 23 * 600);
    await press(first, "Next death");
    await causesOf(first).first().waitFor();
    await press(first, "Copy link");
    await first.getByText("Link copied").waitFor();
    const copied = await first.evaluate(() => navigator.clipboard.readText());
    await until("the address has followed", () => first.url() === copied);
    await first.close();

    for (const address of [copied, `${link}#replay=m.sortie&from=${death.tick}`]) {
      const second = await fixture.open(address);
      await causesOf(second).first().waitFor();
      assert.deepEqual(await causesOf(second).allInnerTexts(), chain);
      assert.equal(await tickOf(second), death.tick + 1);
      assert.match(await followed(second), /veteran-2$/);
      await press(second, "Step back");
      await second.getByText(`tick ${death.tick}`).first().waitFor();
      await second.close();
    }
  }),
);

test(
  "events are found by pilot, type and words, and each pilot's keys are shown",
  withFixture(async (fixture) => {
    const { link } = await serveRecording(fixture, "--mission depot --bots 4 --ticks 1500");
    const page = await fixture.open(`${link}#replay=m.sortie&tick=0`);
    const expectFound = (events) =>
      page
        .getByLabel("Found")
        .getByText(new RegExp(`^${events.length} events?$`))
        .waitFor();
    const kills = eventsOf(fixture, "--type", "kill");
    await page.getByLabel("Type").selectOption("kill");
    await expectFound(kills);
    await page.getByLabel("Search").click();
    await page.keyboard.type("BARREL destroyed");
    await expectFound(kills.filter(({ kind }) => kind === "barrel"));
    await page.getByLabel("Search").fill("");
    await page.getByLabel("Type").selectOption("kills");
    await page.getByLabel("Pilot").selectOption("veteran-1");
    const own = kills.filter(({ kind, seat, blame }) => kind === "plane" && seat !== 1 && blame?.includes(1));
    await expectFound(own);
    for (const { tick } of own.slice(0, 2)) {
      await press(page, "Next kill");
      await until("it is at the kill", async () => (await tickOf(page)) === tick + 1);
    }
    await page.keyboard.press("Shift+K");
    await until("it is back at the first", async () => (await tickOf(page)) === own[0].tick + 1);

    const bomb = eventsOf(fixture, "--type", "spawn", "--thing", "bomb")[0];
    await openTab(page, "Keys");
    await showTick(page, bomb.tick + 1);
    const keys = page
      .getByLabel("Keys")
      .getByRole("listitem")
      .filter({ hasText: `veteran-${bomb.seat}` });
    assert.ok((await keys.locator(".down").allInnerTexts()).includes("Bomb"));
  }),
);

test(
  "a download is the file, and a clip and a flight that takes over verify natively",
  withFixture(async (fixture) => {
    const { link } = await serveRecording(fixture, "--mission dogfight --bots 4 --ticks 1500");
    const page = await fixture.open(`${link}#replay=m.sortie&tick=1300&seat=1`, { name: "Ann" });
    await openTab(page, "File");
    assert.deepEqual(
      bytesOf(await save(fixture, page, "Download")),
      bytesOf(join(fixture.folder, "kept/m.sortie")),
    );
    await press(page, "From here");
    await page.getByLabel("To tick").fill("1400");
    const clip = fixture.json("replay", "verify", await save(fixture, page, "Save clip"));
    assert.deepEqual([clip.from_snapshot, clip.ticks], [1300, 1400]);
    assert.equal(clip.hash, fixture.json("replay", "state", "kept/m.sortie", "--tick", 1400).hash);

    for (const [others, rival] of [
      ["recorded", "veteran-0"],
      ["ace", "ace-0"],
    ]) {
      await openTab(page, "Take over");
      await page.getByLabel("The others").selectOption(others);
      await press(page, "Fly from 2:10");
      await press(page, "Fly");
      await page.getByRole("row", { name: "Ann" }).waitFor();
      await page.keyboard.down("ArrowLeft");
      await until("the plane answers", async () => (await gauge(page, "Throttle")) === 0);
      await page.keyboard.up("ArrowLeft");
      await press(page, "Menu");
      const flight = fixture.json("replay", "verify", await save(fixture, page, "Save recording"));
      assert.equal(flight.from_snapshot, 1300);
      assert.ok(flight.ticks > 1300);
      assert.deepEqual(
        flight.seats.slice(0, 2).map(({ name }) => name),
        [rival, "Ann"],
      );
      await press(page, "Back to the replay");
      assert.equal(await tickOf(page), 1300);
    }
  }),
);

test(
  "a damaged file shows its intact part and the cause, and a stranger's text stays text",
  withFixture(async (fixture) => {
    const { link } = await serveRecording(fixture, "--bots 2 --ticks 3000");
    const page = await fixture.open(link);
    const bytes = bytesOf(join(fixture.folder, "kept/m.sortie"));
    bytes[Math.floor(bytes.length * 0.7)] ^= 1;
    const name = "<img src=x onerror=alert(1)>.sortie";
    const path = join(fixture.folder, name);
    writeFileSync(path, bytes);
    const { flaw, hash } = JSON.parse(fixture.sortie("replay", "verify", path, "--json").stdout);
    await page.getByLabel("Open a .sortie file").setInputFiles(path);
    await page.getByRole("alert").getByText(`${name}: ${flaw.message}`).waitFor();
    assert.ok((await verdictOf(page)).includes(`after tick ${flaw.tick} is ${hash}`));
    assert.equal(await page.locator("img").count(), 0);

    await showTick(page, 500);
    await until("the address has followed", () => page.url().includes("tick=500"));
    await page.reload();
    await page.getByLabel("Open a .sortie file").setInputFiles(path);
    await page.getByText(", tick 500").waitFor();

    await drop(page, "notes.sortie", "Not a recording at all.");
    await page
      .getByRole("alert")
      .getByText(/notes\.sortie: .*not a .*recording/i)
      .waitFor();
    await page.evaluate(() => void (location.hash = "replay=m.sortie&event=50:9999"));
    await page.getByRole("alert").getByText("there is no event 50:9999").waitFor();
  }),
);

test(
  "a file on another site is fetched only once the user agrees",
  withFixture(async (fixture) => {
    const { link } = await serveRecording(fixture, "--bots 2 --ticks 300");
    fixture.makeCertificate();
    const [cert, key] = ["site.pem", "site.pem.key"].map((name) => readFileSync(join(fixture.folder, name)));
    const site = createServer({ cert, key }, (_, response) =>
      response
        .writeHead(200, { "Access-Control-Allow-Origin": "*" })
        .end(readFileSync(join(fixture.folder, "kept/m.sortie"))),
    );
    await once(site.listen(0, "127.0.0.1").unref(), "listening");
    const url = `https://127.0.0.1:${site.address().port}/final.sortie`;
    const page = await fixture.open(`${link}#url=${encodeURIComponent(url)}&tick=200`, {
      ignoreHTTPSErrors: true,
    });
    await page.getByRole("button", { name: "Open" }).first().waitFor();
    assert.deepEqual(fixture.errors, []);
    await press(page, "Open");
    await page.getByText("0:20 / 0:30").waitFor();
    assert.deepEqual(fixture.errors.splice(0), [url]);
  }),
);
