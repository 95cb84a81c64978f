// The pages that `sortie replay export` and `sortie fuzz --html` write, opened as files with no network.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { pictureOn, press, withFixture } from "./fixture.js";

const openFile = (fixture, name, options) =>
  fixture.open(pathToFileURL(join(fixture.folder, name)).href, { offline: true, ...options });

async function showTick(page, tick) {
  await page.getByRole("slider", { name: "Timeline" }).fill(String(tick));
  return pictureOn(page);
}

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
      .getByLabel("Events")
      .getByRole("button", { name: /barrel \d+ loses/ })
      .first()
      .click();
    assert.ok((await page.getByLabel("Causes").getByRole("listitem").count()) > 1);
    await press(page, "Close");

    const backwards = await pictureOn(page);
    assert.notEqual(await showTick(page, tick), backwards);
    await press(page, "Step on");
    assert.equal(await pictureOn(page), backwards);

    for (const overlay of ["Masks", "Cells", "Blast ranges", "Sight lines"]) {
      await page.getByLabel(overlay).check();
      assert.notEqual(await pictureOn(page), backwards, overlay);
      await page.getByLabel(overlay).uncheck();
    }
    await page.emulateMedia({ reducedMotion: "reduce" });
    assert.notEqual(await pictureOn(page), backwards);

    await page.getByLabel("Speed").selectOption("16");
    await press(page, "Play");
    await page.getByText("tick 700").waitFor();
  }),
);

test(
  "an export stops at ten minutes and says how to go on, and never replaces its recording",
  withFixture(async (fixture) => {
    fixture.sortie(..."sim --bots 1 --ticks 6100 --record m.sortie".split(" "));
    const { stdout, stderr } = fixture.sortie("replay", "export", "m.sortie");
    assert.match(stdout, /m\.html: ticks 0 to 6000/);
    assert.match(stderr, /--from 6000/);
    assert.match(fixture.sortie("replay", "export", "m.sortie", "--from", 6000).stdout, /ticks 6000 to 6100/);
    await (await openFile(fixture, "m.html")).getByText(/10:0\d \/ 10:10/).waitFor();
    assert.equal(fixture.sortie("replay", "export", "m.sortie", "--html", "./m.sortie").status, 2);
  }),
);

test(
  "a fuzz report plays each finding's two orders side by side, with the difference marked",
  withFixture(async (fixture) => {
    const fuzz = "fuzz --mission depot --scenes --rules classic --runs 3 --seed 1 --out found --json --html";
    const { findings } = JSON.parse(fixture.sortie(...fuzz.split(" ")).stdout);
    const page = await openFile(fixture, "found/report.html", { reducedMotion: "reduce" });
    await page.getByRole("heading", { name: `${findings.length} findings` }).waitFor();

    const { signature } = findings.find((finding) => /harm|things|trajectory/.test(finding.signature));
    await press(page, signature);
    assert.equal(await pictureOn(page, 0), await pictureOn(page, 1));
    await press(page, "Step on");
    assert.notEqual(await pictureOn(page, 0), await pictureOn(page, 1));
    assert.ok((await page.locator("mark").count()) > 0);
  }),
);
