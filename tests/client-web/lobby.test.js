// People in a match: names, seats, spectators, and what its host may order.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LIGHT, drop, joinLobby, latest, manage, press, say, until, withFixture } from "./fixture.js";

const seatOf = (page) => latest(page, "welcome").seat;
const chatOf = (page) => page.getByRole("log", { name: "Chat" });

/** The link to a lobby of four seats. */
async function openLobby(fixture) {
  const { link, address } = await fixture.server();
  fixture.json("match", "create", "m", "--server", address, "--seats", 4);
  return `${link}#play=m`;
}

test(
  "a guest is asked for a name until it gives one, can change it, swaps seats, and is marked as a spectator",
  withFixture(async (fixture) => {
    const link = await openLobby(fixture);
    const ann = await joinLobby(fixture, link, "Ann");
    const guest = await fixture.open(link, LIGHT);
    await guest.getByText("You are invited").waitFor();
    await guest.reload();
    await guest.getByLabel("Your name").fill("Ann\u200b");
    await press(guest, "Fly");
    await ann.getByText(/^Ann\W* 2$/).waitFor();
    await guest.getByLabel("Your name").fill("Bo");
    await press(guest, "Rename");
    await ann.getByRole("button", { name: "Manage Bo" }).waitFor();
    await until("the name is kept", () => guest.evaluate(() => localStorage["sortie.name"] === "Bo"));

    const seats = [seatOf(ann), seatOf(guest)];
    await press(guest, "Swap");
    await press(ann, "Accept swap");
    await until("they have swapped", () => seatOf(guest) === seats[0] && seatOf(ann) === seats[1]);

    await say(guest, "я".repeat(200));
    assert.equal(
      await guest.getByLabel("Say").evaluate((input) => input.validationMessage),
      "Too long by 72 characters.",
    );
    await press(guest, "Watch");
    await guest.getByLabel("Spectators only").check();
    await say(guest, "psst");
    await chatOf(guest).getByText("to spectators").waitFor();
    await guest.getByLabel("Spectators only").uncheck();
    await say(guest, "hello");
    await chatOf(ann)
      .getByText(/^spectatorBo: hello$/)
      .waitFor();
    assert.doesNotMatch(await chatOf(ann).innerText(), /psst|я/);
    assert.match(guest.url(), /#watch=m$/);
  }),
);

test(
  "the host changes the settings, mutes, locks, starts, pauses and hands on; a latecomer waits where lives are limited",
  withFixture(async (fixture) => {
    const link = await openLobby(fixture);
    const ann = await joinLobby(fixture, link, "Ann");
    const bo = await joinLobby(fixture, link, "Bo");
    assert.equal(await bo.getByRole("button", { name: /Settings|Start now|Manage/ }).count(), 0);

    await press(ann, "Settings");
    await drop(ann, "mine.json", '{"version": 1, "things": [{"kind": "tnet", "x": 9}]}');
    await press(ann, "Apply");
    await ann.getByText(/unknown kind "tnet"/).waitFor();
    await ann.getByLabel("Mission", { exact: true }).selectOption("depot");
    await ann.getByLabel("Mode").selectOption("teams");
    await ann.getByLabel("Lives").fill("50");
    await press(ann, "Apply");
    await bo.getByText("Round 1 · depot · teams").waitFor();

    await manage(ann, "Bo", "Mute");
    await bo.locator(".badge.muted").waitFor();
    await press(ann, "Lock");
    await bo.getByText("· locked").waitFor();
    const cy = await fixture.open(link, { name: "Cy", ...LIGHT });
    await cy.getByRole("button", { name: /Try again|Watch/ }).waitFor();
    await press(ann, "Unlock");

    await press(bo, "Ready");
    await ann.getByText(/Starting in \d+ s/).waitFor();
    await press(ann, "Start now");
    await bo.getByText(latest(bo, "roster").goal).first().waitFor();
    await until("the match runs", () => latest(bo, "tick"));
    await cy.reload();
    await cy.getByText("You get a seat in the next round").waitFor();

    await press(ann, "Menu");
    await press(ann, "Pause");
    await bo.getByRole("heading", { name: "Paused" }).waitFor();
    await manage(ann, "Bo", "Make host");
    await press(bo, "Resume");
    await press(bo, "Menu");
    await press(bo, "End round");
    await press(bo, "Lobby");
    await press(cy, "Lobby");
    await cy.getByRole("button", { name: "Ready" }).waitFor();
    assert.ok(
      await ann.getByRole("table", { name: "Standings" }).isVisible(),
      "each dismisses its own result",
    );

    await manage(bo, "Cy", "Ban");
    await cy
      .getByRole("alert")
      .getByText(/banned/i)
      .waitFor();
    await press(bo, "Settings");
    await press(bo, "Unban Cy");
    await bo.getByRole("button", { name: "Unban Cy" }).waitFor({ state: "detached" });
    await press(cy, "Try again");
    await cy.getByRole("button", { name: "Ready" }).waitFor();
  }),
);
