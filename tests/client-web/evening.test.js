// A whole evening in browsers: six players and two bots fly a playlist of three missions.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { LIGHT, cellsOf, joinLobby, latest, manage, press, say, until, withFixture } from "./fixture.js";

const TEAMS = { Red: ["Ann", "Bo", "Cy"], Blue: ["Di", "Ed", "Flo"] };
/** The second has no time limit, so that it outlasts whatever goes wrong in it. */
const PLAYLIST = [
  ["dogfight", "0.5"],
  ["depot", "0"],
  ["armada", "0.3"],
];
const SERVER = ["--record-dir", "kept", "--tick-rate", 25];

const roster = (page) => latest(page, "roster");
const everyone = (pages, action) => Promise.all(Object.values(pages).map(action));

async function createMatch(host) {
  await host.getByLabel("Match name").fill("friday");
  await host.getByLabel("Seats", { exact: true }).fill("8");
  await host.getByLabel("Bots fly the free seats").check();
  await host.getByLabel("Skill").selectOption("ace");
  for (const [index, [mission, minutes]] of PLAYLIST.entries()) {
    if (index > 0) await press(host, "Add a round");
    const round = host.getByRole("group", { name: `Round ${index + 1}` });
    await round.getByLabel("Mission").selectOption(mission);
    await round.getByLabel("Mode").selectOption("teams");
    await round.getByLabel("Minutes").fill(minutes);
  }
  await press(host, "Create");
  await host.getByRole("button", { name: "Ready" }).waitFor();
  return host.getByLabel("Send this link").inputValue();
}

function teamOf(page) {
  const { teams, places } = roster(page);
  return teams.find(({ team }) => team === places[latest(page, "welcome").seat].team).name;
}

function assertTeams(pages) {
  for (const [team, names] of Object.entries(TEAMS))
    for (const name of names) assert.equal(teamOf(pages[name]), team, name);
}

/** Waits for a round to run, and opens each throttle, so that people score and crash too. */
async function takeOff(pages, round) {
  await everyone(pages, async (page) => {
    await until(
      `round ${round + 1} runs`,
      () => (roster(page).round ?? 0) === round && roster(page).phase !== "PHASE_LOBBY",
    );
    await page.keyboard.down("ArrowRight");
  });
  assert.equal(roster(pages.Ann).mission, PLAYLIST[round][0]);
  assertTeams(pages);
}

const standingsAfter = (pages, rounds) =>
  everyone(pages, (page) => page.getByRole("heading", { name: `Standings after ${rounds}` }).waitFor());

test(
  "six players and bots pick teams, fly three missions, ban a nuisance, and lose a tab and the server",
  withFixture(async (fixture) => {
    const server = await fixture.server(...SERVER);
    const pages = { Ann: await fixture.open(server.link, { name: "Ann", ...LIGHT }) };
    const link = await createMatch(pages.Ann);
    for (const name of Object.values(TEAMS).flat().slice(1))
      pages[name] = await joinLobby(fixture, link, name);
    // From alternate teams, so that neither is ever full.
    for (const [team, name] of TEAMS.Red.flatMap((red, index) => [
      ["Red", red],
      ["Blue", TEAMS.Blue[index]],
    ])) {
      if (teamOf(pages[name]) !== team) await press(pages[name], `Join ${team}`);
      await pages.Ann.getByRole("region", { name: team }).getByText(name, { exact: true }).waitFor();
    }

    const nuisance = await joinLobby(fixture, link, "Pest");
    await say(nuisance, "buy gold");
    await pages.Ann.getByText("buy gold").waitFor();
    await manage(pages.Ann, "Pest", "Ban");
    await nuisance.getByRole("alert").waitFor();
    nuisance.received.length = 0;
    await nuisance.reload();
    assert.equal((await until("it is refused", () => latest(nuisance, "error"))).code, "BANNED");

    await everyone(pages, (page) => press(page, "Ready"));
    await takeOff(pages, 0);
    await standingsAfter(pages, 1);
    await pages.Di.getByText(latest(pages.Di, "finish").scoreboard.summary).waitFor();

    await press(pages.Ann, "Next round");
    await until("the next lobby is open", () => roster(pages.Flo).round === 1);
    assert.ok(await pages.Flo.getByRole("table", { name: "This round" }).isVisible());
    await everyone(pages, (page) => page !== pages.Ann && press(page, "Next round"));
    await takeOff(pages, 1);
    await pages.Ed.getByRole("group", { name: "Team scores" }).getByText("Blue").waitFor();
    await until("the feed has the engine's words", async () => {
      const sentence = pages.Ed.shown
        .flatMap(({ tick }) => tick?.news.map((index) => tick.sentences[index]) ?? [])
        .at(-1);
      return (
        sentence &&
        (await pages.Ed.getByRole("log", { name: "Kills", includeHidden: true }).textContent()).includes(
          sentence,
        )
      );
    });

    const [before, context] = [latest(pages.Cy, "welcome"), pages.Cy.context()];
    await pages.Cy.close();
    await until(
      "the tab is missed",
      () => roster(pages.Ann).places[before.seat].occupant === "OCCUPANT_AWAY",
    );
    pages.Cy = await fixture.open(link, { context, ...LIGHT });
    assert.deepEqual(await until("the tab is back", () => latest(pages.Cy, "welcome")), before);

    await until("both rounds are on the disk", () => {
      const files = readdirSync(join(fixture.folder, "kept")).filter((name) => name.endsWith(".sortie"));
      return (
        files.filter((file) => fixture.sortie("replay", "state", join("kept", file), "--tick", 1).stdout)
          .length === 2
      );
    });
    server.child.kill("SIGKILL");
    await once(server.child, "exit");
    await everyone(pages, (page) => page.getByRole("heading", { name: "Connecting…" }).waitFor());
    await everyone(pages, (page) => (page.received.length = 0));
    await fixture.server(...SERVER, "--listen", server.address);
    await everyone(pages, (page) => until("the round goes on", () => latest(page, "tick")));
    assertTeams(pages);
    await press(nuisance, "Try again");
    await until(
      "the ban has outlived the server",
      () => nuisance.received.filter(({ error }) => error?.code === "BANNED").length === 2,
    );
    await press(pages.Ann, "Menu");
    await press(pages.Ann, "End round");
    await standingsAfter(pages, 2);

    // One never answers, and the countdown starts the round without her.
    await everyone(pages, (page) => page !== pages.Flo && press(page, "Next round"));
    await pages.Flo.getByText(/Starting in|The next round has begun|Standings after 3/).waitFor();
    await takeOff(pages, 2);
    await standingsAfter(pages, 3);

    const league = fixture.json("standings", "kept");
    const expected = league.players.map(({ name, matches, wins, score, kills, deaths }) => [
      name,
      ...[matches, wins, score, kills, deaths].map((figure) => figure.toLocaleString("en")),
    ]);
    assert.equal(league.matches, 3);
    assert.ok(league.players.some(({ score }) => score !== 0));
    for (const name of Object.keys(pages)) assert.equal(expected.find((row) => row[0] === name)[1], "3");
    for (const page of Object.values(pages)) assert.deepEqual(await cellsOf(page, "Standings"), expected);
  }),
);
