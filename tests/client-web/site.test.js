// Whom the server answers over HTTP and WebSocket, and how it refuses the rest. tests/host/http has the rules in full.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { test } from "node:test";
import { until, withFixture } from "./fixture.js";

const UPGRADE = {
  Connection: "Upgrade",
  Upgrade: "websocket",
  "Sec-WebSocket-Version": "13",
  "Sec-WebSocket-Key": "c29ydGllIHNvcnRpZSAxNg==",
};

function send(address, path, headers = {}, method = "GET") {
  const [host, port] = address.split(":");
  return new Promise((resolve, reject) => {
    const done = (response) => {
      response.socket.destroy();
      resolve(response);
    };
    request({ host, port, path, headers, method }, done).on("upgrade", done).on("error", reject).end();
  });
}

/** Sends the messages from a page, and gives all that comes back before the socket closes. */
function exchange(page, url, messages) {
  const run = (given) =>
    new Promise((resolve, reject) => {
      const received = [];
      setTimeout(() => reject(new Error(`still open after ${JSON.stringify(received[0])}`)), 60_000);
      const socket = new WebSocket(given.url);
      socket.onopen = () => given.messages.forEach((message) => socket.send(message));
      socket.onmessage = ({ data }) => received.push(JSON.parse(data));
      socket.onclose = () => resolve(received);
    });
  return page.evaluate(run, { url, messages });
}

test(
  "hosts, origins, paths and methods are checked",
  withFixture(async (fixture) => {
    const { address, link } = await fixture.server("--public-url", "HTTPS://Sortie.Example:443/fly");
    assert.equal(link, "https://sortie.example/fly/");
    const socket = (Host, Origin) => ["/ws?match=m", { ...UPGRADE, Host, ...(Origin && { Origin }) }];
    const cases = [
      [200, "/"],
      [200, "/fly/live/main.js", { Host: "sortie.example" }],
      [403, "/", { Host: "rebound.example" }],
      [404, "/../CMakeLists.txt"],
      [405, "/", {}, "POST"],
      [431, "/", { Padding: "x".repeat(20_000) }],
      [400, "/ws?match=m"],
      [400, "/ws", UPGRADE],
      [101, ...socket(address)],
      [101, ...socket(address, `http://${address}`)],
      [101, ...socket("sortie.example", "https://sortie.example")],
      [403, ...socket(address, "http://127.0.0.1:1")],
    ];
    for (const [status, ...rest] of cases) {
      assert.equal((await send(address, ...rest)).statusCode, status, JSON.stringify(rest).slice(0, 300));
    }
  }),
);

test(
  "a page of another origin cannot connect, and our own is told what it does wrong",
  withFixture(async (fixture) => {
    const { address, link } = await fixture.server();
    const url = `ws://${address}/ws?match=m`;
    const hello = (more) =>
      JSON.stringify({ hello: { match: "m", protocolVersion: 1, role: "ROLE_SPECTATOR", ...more } });

    const other = createServer((_, response) => response.end("another site"))
      .listen(0, "127.0.0.1")
      .unref();
    await once(other, "listening");
    const stranger = await fixture.open(`http://127.0.0.1:${other.address().port}/`);
    assert.deepEqual(await exchange(stranger, url, [hello(), "{"]), []);

    const page = await fixture.open(link);
    const cases = [
      ["MALFORMED", hello(), "{"],
      ["MALFORMED", `{"hello":${"[".repeat(5000)}`],
      ["OUT_OF_TURN", '{"ping":{}}'],
      ["INVALID", hello({ match: "another" })],
      ["VERSION", hello({ protocolVersion: 2 })],
      ["TOO_LARGE", hello(), JSON.stringify({ say: { text: "x".repeat(70_000) } })],
    ];
    for (const [code, ...messages] of cases) {
      assert.equal((await exchange(page, url, messages)).at(-1).error.code, code);
    }
    await until("the home page still works", () => page.received.some(({ matchList }) => matchList));
  }),
);
