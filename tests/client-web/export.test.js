// The pages that `sortie replay export` and `sortie fuzz --html` write, opened as files with no network.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { pictureOn, press, until, withFixture } from "./fixture.js";
import { openTab, showTick } from "./viewer.js";

const openFile = (fixture, name, options) =>
  fixture.open(pathToFileURL(join(fixture.folder, name)).href, { offline: true, ...options });

test(
  "an exported recording opens with no server, and shows any tick alike however it is reached",
  withFixture(async (fixture) => {
    const played = fixture.sortie(
      ..."sim --mission depot --bots 4 --ticks 700 --seed 1 --record m.sortie --json".split(" "),
    );
    assert.equal(fixture.sortie("replay", "export", "m.sortie", "--html", "m.html").status, 0);
    const page = await openFile(fixture, "m.html");

    await showTick(page, 700);
    const shown = await page.locator(".scoreboard td:nth-child(2)").allInnerTexts();
    assert.deepEqual(
      shown.map(Number),
      JSON.parse(played.stdout).scores.sort((a, b) => b - a),
    );

    const events = fixture
      .sortie("replay", "events", "m.sortie")
      .stdout.trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const { tick } = events.find(({ type, kind }) => type === "damage" && kind === "barrel");
    await showTick(page, tick + 1);
    await page
      .getByRole("list", { name: "Events" })
      .getByRole("button", { name: /barrel \d+ loses/ })
      .first()
      .click();
    await page.getByLabel("Causes").getByRole("listitem").nth(1).waitFor();
    await press(page, "Close");

    const backwards = await pictureOn(page);
    assert.notEqual(await showTick(page, tick), backwards);
    await press(page, "Step on");
    assert.equal(await pictureOn(page), backwards);

    await openTab(page, "Overlays");
    for (const overlay of ["Masks", "Cells", "Blast ranges", "Sight lines"]) {
      await page.getByLabel(overlay).check();
      assert.notEqual(await pictureOn(page), backwards, overlay);
      await page.getByLabel(overlay).uncheck();
    }
    await page.emulateMedia({ reducedMotion: "reduce" });
    assert.notEqual(await pictureOn(page), backwards);

    await page.getByLabel("Speed").selectOption("16");
    await press(page, "Play");
    await page.getByText(", tick 700").waitFor();
  }),
);

test(
  "a slow click on an event counts while the replay plays, and Space after a click pauses",
  withFixture(async (fixture) => {
    fixture.json(..."sim --mission depot --bots 8 --ticks 3000 --seed 1 --record m.sortie".split(" "));
    assert.equal(
      fixture.sortie("replay", "export", "m.sortie", "--from", 1000, "--html", "m.html").status,
      0,
    );
    const page = await openFile(fixture, "m.html");
    const tick = async () => Number(await page.getByRole("slider", { name: "Timeline" }).inputValue());
    await showTick(page, 1200);
    await page.getByLabel("Speed").selectOption("4");
    const event = page.getByRole("list", { name: "Events" }).getByRole("button").nth(20);
    await press(page, "Play");
    await event.hover();
    const [text, pressedAt] = [await event.innerText(), await tick()];
    await page.mouse.down();
    await until("many events have passed", async () => (await tick()) > pressedAt + 80);
    await page.mouse.up();
    assert.equal(await page.getByLabel("Causes").getByRole("listitem").last().innerText(), text);

    await openTab(page, "Overlays");
    await page.getByLabel("Masks").check();
    await page.keyboard.press("Space");
    await page.getByRole("button", { name: "Pause" }).waitFor();
    assert.ok(await page.getByLabel("Masks").isChecked());
  }),
);

test(
  "an export of any length is the size of its recording and the viewer, and never replaces a recording",
  withFixture(async (fixture) => {
    fixture.sortie(..."sim --bots 1 --ticks 7000 --record m.sortie".split(" "));
    fixture.sortie(..."sim --bots 1 --ticks 10 --record short.sortie".split(" "));
    assert.match(fixture.sortie("replay", "export", "m.sortie").stdout, /m\.html: ticks 0 to 7000/);
    fixture.sortie("replay", "export", "short.sortie");
    const size = (name) => statSync(join(fixture.folder, name)).size;
    assert.ok(size("m.html") - size("short.html") < 1.4 * size("m.sortie"));
    const page = await openFile(fixture, "m.html");
    await page.getByText(/0:\d\d \/ 11:40/).waitFor();
    await page.goto(`${page.url().split("#")[0]}#tick=6500`);
    await page.getByText("10:50 / 11:40").waitFor();
    assert.equal(fixture.sortie("replay", "export", "m.sortie", "--html", "short.sortie").status, 2);
    assert.equal(fixture.json("replay", "verify", "short.sortie").ticks, 10);
  }),
);

test(
  "a fuzz report opens each finding on its difference, with its two orders and its cure, and keeps it over a reload",
  withFixture(async (fixture) => {
    const fuzz = "fuzz --mission depot --scenes --rules classic --runs 3 --seed 1 --out found --json --html";
    const { findings } = JSON.parse(fixture.sortie(...fuzz.split(" ")).stdout);
    const page = await openFile(fixture, "found/report.html", { reducedMotion: "reduce" });
    await page.getByRole("heading", { name: `${findings.length} findings` }).waitFor();

    await press(page, findings.find(({ signature }) => /harm|things|trajectory/.test(signature)).signature);
    assert.notEqual(await pictureOn(page, 0), await pictureOn(page, 1));
    await press(page, "Step back");
    assert.equal(await pictureOn(page, 0), await pictureOn(page, 1));

    for (const { signature, sides, cures } of findings) {
      await press(page, signature);
      assert.deepEqual(
        await page.locator("mark").allInnerTexts(),
        sides.flatMap(({ outcome }) => outcome),
      );
      assert.deepEqual(
        await page.getByLabel("Order", { exact: true }).getByRole("listitem").allInnerTexts(),
        sides.flatMap(({ order }) => order),
      );
      const { y, height } = await page.locator("mark").first().boundingBox();
      assert.ok(y + height < page.viewportSize().height / 2, signature);
      assert.ok((await page.locator(".cure").innerText()).includes(cures[0][0]), signature);
    }
    await page.reload();
    await page.getByRole("heading", { name: findings.at(-1).signature }).waitFor();
  }),
);
