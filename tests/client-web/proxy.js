// Three servers behind a real HAProxy, with browsers on HTTPS and bots on TCP. Too heavy for every change.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { LIGHT, ROOT, latest, press, until, withFixture } from "./fixture.js";

const BROWSERS = 14;
const BOTS = 2;

async function freeAddress() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return `127.0.0.1:${port}`;
}

async function cluster(fixture) {
  const [https, tcp] = [await freeAddress(), await freeAddress()];
  const link = `https://${https.replace("127.0.0.1", "localhost")}/`;
  const servers = await Promise.all(
    ["a", "b", "c"].map((name) =>
      fixture.server("--proxy-protocol", "--public-url", link, "--record-dir", name),
    ),
  );
  fixture.makeCertificate();
  fixture.start("haproxy", ["-db", "-f", join(ROOT, "packaging/haproxy.cfg")], {
    ...{
      SORTIE_TLS_BIND: https,
      SORTIE_BIND: tcp,
      SORTIE_MAXCONN: "400",
      SORTIE_PEM: "site.pem",
      PATH: `${process.env.PATH}:/usr/sbin`,
    },
    ...{ SORTIE_A: servers[0].address, SORTIE_B: servers[1].address, SORTIE_C: servers[2].address },
  });
  await until("HAProxy listens", () => fixture.sortie("match", "list", "--server", tcp).status === 0);
  return { link, tcp };
}

test(
  "sixteen players on one address meet in one match, and every name leads browsers and bots to the same server",
  withFixture(async (fixture) => {
    const { link, tcp } = await cluster(fixture);
    const options = { ignoreHTTPSErrors: true, ...LIGHT };
    const linkTo = (where) => `${link}#${new URLSearchParams(where)}`;
    const create = (match, ...more) =>
      assert.equal(fixture.sortie("match", "create", "--server", tcp, "--match", match, ...more).status, 0);

    const names = ["friday", "a b+c", "größe", "x/y?z&w", "100%", "six", "seven", "eight", "nine"];
    const watcher = await fixture.open(link, options);
    for (const match of names) {
      create(match);
      await watcher.goto(linkTo({ watch: match }));
      await until(`${match} is found`, () => latest(watcher, "roster")?.match === match);
    }
    await watcher.close();
    const onOneServer = fixture.sortie("match", "list", "--server", tcp).stdout;
    assert.ok(
      names.some((match) => !onOneServer.includes(match)),
      "the matches must be spread",
    );

    const match = "the big one";
    create(match, "--seats", BROWSERS + BOTS, "--ticks", 50);
    const pages = [];
    for (let seat = 0; seat < BROWSERS; seat++) {
      pages.push(await fixture.open(linkTo({ play: match }), { ...options, name: `pilot ${seat}` }));
      await until("it has a seat", () => latest(pages[seat], "welcome"));
    }
    assert.equal(await pages[0].getByLabel("Send this link").inputValue(), linkTo({ play: match }));
    const running = Array.from({ length: BOTS }, () => fixture.bot(tcp, match));
    await until("every seat is taken", () =>
      latest(pages[0], "roster").places.every(({ occupant }) => occupant !== "OCCUPANT_NOBODY"),
    );
    await press(pages[0], "Start now");
    const bots = await Promise.all(running);
    for (const page of pages) {
      const { hash, ticks } = await until("the match ends", () => latest(page, "finish"));
      for (const bot of bots) assert.deepEqual([BigInt(hash), ticks], [BigInt(`0x${bot.hash}`), 50]);
    }
    assert.equal(new Set(pages.map((page) => latest(page, "welcome").seat)).size, BROWSERS);
  }),
);
