// The cards that are laid over a match: who is here before it starts, the menu, and how it went when it is over.
import { button, el, field } from "../core/dom.js";
import { nameOf, seatTag } from "../hud/scoreboard.js";
import { CONTROLS } from "./keys.js";
import { go, invitation, isLoopback } from "./links.js";
/** @import { Bodies } from "../core/messages.js" */
/** @import { WorldView } from "../core/world_view.js" */
/** @import { Session } from "./session.js" */

/** @param {Bodies["roster"]["places"][number]} place */
export function noteOn({ occupant, lateTicks }) {
  if (occupant === "OCCUPANT_PLAYER") return lateTicks >= 20 ? `${lateTicks} late` : "";
  return { OCCUPANT_BOT: "bot", OCCUPANT_AWAY: "away" }[occupant] ?? "free";
}

function legend() {
  const entries = Object.values(CONTROLS).map(({ label, hint }) => el("li", {}, el("kbd", {}, hint), label));
  return el("ul", "legend", ...entries, el("li", {}, el("kbd", {}, "T"), "Chat"));
}

/** @param {string} match */
export function invitationField(match) {
  const input = el("input", { readOnly: true, onfocus: () => input.select() });
  const local = el(
    "small",
    { hidden: true },
    "It works only on this computer. For friends, start the server with ",
    el("code", {}, "--listen 0.0.0.0:1984"),
    " and open it by this computer's address.",
  );
  void invitation(match).then((link) => {
    input.value = link.href;
    local.hidden = !isLoopback(link);
  });
  const copy = button("Copy", async () => {
    input.select();
    // There is no clipboard on plain HTTP; the link is then selected, for the user to copy.
    await navigator.clipboard?.writeText(input.value).then(
      () => (copy.textContent = "Copied"),
      () => {},
    );
  });
  return el("div", "row invitation", field("Send this link to a friend", input), copy, local);
}

/** @param {Session} session */
function addBotButton(session) {
  const add = button("Add bot", () => session.send({ addBot: {} }));
  add.hidden = session.roster.fill;
  add.disabled = !session.roster.places.some(({ occupant }) => occupant === "OCCUPANT_NOBODY");
  return add;
}

/** @param {Session} session @param {WorldView} world @param {HTMLElement} invite */
export function lobbyCard(session, world, invite) {
  const { roster, seat, who } = session;
  const names = roster.places.map(({ name }) => name);
  const places = roster.places.map((place, each) =>
    el("li", {}, seatTag(world, names, each), el("small", {}, place.ready ? "ready" : noteOn(place))),
  );
  const ready = roster.places[seat]?.ready;
  const start = button(
    ready ? "Waiting for the others" : "Ready",
    () => session.send({ ready: { ready: !ready } }),
    "primary",
  );
  return [
    el("h2", {}, roster.match),
    el("p", {}, `${roster.mission}, ${roster.mode}, ${roster.rules} rules. ${world.mission.description}`),
    el("ul", "places", ...places),
    el("small", { hidden: !roster.fill }, "Bots fly the free seats until friends come for them."),
    invite,
    ...(who.plays
      ? [legend(), el("div", "row", start, addBotButton(session))]
      : [el("p", {}, "Waiting for the pilots.")]),
  ];
}

/** @param {Session} session @param {HTMLElement} invite @param {() => void} back */
export function menu(session, invite, back) {
  const { match, plays } = session.who;
  const extra = plays ? addBotButton(session) : button("Take a seat", () => go({ play: match }));
  const looking = "← and → follow another plane. Drag the picture, or click the map, to look around.";
  return [
    el("h2", {}, match),
    plays ? legend() : el("p", {}, looking),
    invite,
    el(
      "div",
      "row",
      button("Back", back, "primary"),
      extra,
      button("Leave", () => go({})),
    ),
  ];
}

/** @param {Session} session @param {Bodies["finish"]} finish */
export function resultCard(session, { reason, recording, scoreboard }) {
  const { standings } = scoreboard;
  const names = standings.map(({ name }) => name);
  const winners = standings.flatMap(({ winner }, seat) => (winner ? [nameOf(names, seat)] : []));
  const { match, plays } = session.who;
  const actions = [
    ...(plays && session.connected
      ? [button("Rematch", () => session.send({ rematch: {} }), "primary")]
      : []),
    ...(recording ? [button("Watch the replay", () => go({ replay: recording, match }))] : []),
    button("Lobby", () => go({})),
  ];
  const outcome = winners.length ? `Won by ${new Intl.ListFormat("en").format(winners)}.` : "Nobody won.";
  return [
    el("h2", {}, standings[session.seat]?.winner ? "Victory" : "The match is over"),
    el("p", {}, reason ? `It was cut short: ${reason}.` : outcome),
    el("div", "row", ...actions),
  ];
}
