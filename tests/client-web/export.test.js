// The pages that `sortie replay export` and `sortie fuzz --html` write, opened as files with no network.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { pictureOn, press, until, withFixture } from "./fixture.js";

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
    const event = page.getByLabel("Events").getByRole("button").first();
    await press(page, "Play");
    await event.hover();
    const [text, pressedAt] = [await event.innerText(), await tick()];
    await page.mouse.down();
    await until("many events have passed", async () => (await tick()) > pressedAt + 80);
    await page.mouse.up();
    assert.equal(await page.getByLabel("Causes").getByRole("button").last().innerText(), text);

    await page.getByLabel("Masks").check();
    await page.keyboard.press("Space");
    await page.getByRole("button", { name: "Pause" }).waitFor();
    assert.ok(await page.getByLabel("Masks").isChecked());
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
  "a fuzz report opens each finding on its difference, with its two orders and its cure, and keeps it over a reload",
  withFixture(async (fixture) => {
    const fuzz = "fuzz --mission depot --scenes --rules classic --runs 3 --seed 1 --out found --json --html";
    const { findings } = JSON.parse(fixture.sortie(...fuzz.split(" ")).stdout);
    const page = await openFile(fixture, "found/report.html", { reducedMotion: "reduce" });
    await page.getByRole("heading", { name: `${findings.length} findings` }).waitFor();

    const { signature } = findings.find((finding) => /harm|things|trajectory/.test(finding.signature));
    await press(page, signature);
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
