// The WebAssembly module beside the native engine, and the drawing of its predictions. No browser is needed.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Motion } from "../../client-web/src/core/motion.js";
import { ROOT, startEngine, withFixture } from "./fixture.js";

const GOLDEN = join(ROOT, "tests/golden");
const goldens = readdirSync(GOLDEN, { recursive: true }).filter((name) => name.endsWith(".sortie"));

test(
  "golden recordings, whole and cut, end on the native hash",
  withFixture(async (fixture) => {
    const engine = await startEngine();
    assert.ok(goldens.length > 0);
    for (const name of goldens) {
      const whole = readFileSync(join(GOLDEN, name));
      for (const bytes of [whole, whole.subarray(0, -30)]) {
        writeFileSync(join(fixture.folder, "given.sortie"), bytes);
        const native = JSON.parse(fixture.sortie("replay", "verify", "given.sortie", "--json").stdout);
        engine.call("read_recording", { name }, bytes);
        const { hash, flaw } = engine.call("verify_recording", { deadline: Number.MAX_VALUE });
        assert.deepEqual([hash, Boolean(flaw)], [native.hash, bytes !== whole], name);
      }
    }
  }),
);

test("a message comes back from its frames as it went in, and what does not fit its type is refused", async () => {
  const engine = await startEngine();
  const there = (message) => engine.call("encode_message", message).bytes;
  const given = {
    mission: 'ü "\\\n😀',
    files: [{ name: "a", contents: "\x00\x7f\x80\xff".repeat(20_000) }],
    seed: "18446744073709551615",
    seats: 0,
    scoreLimit: -5,
    friendlyFire: false,
    pacing: "PACING_LOCKSTEP",
    tickRate: 0.1,
    switches: { no_margin: true, live_links: false },
  };
  const [{ createMatch }] = engine.call("decode_messages", {}, there({ createMatch: given })).messages;
  for (const [name, value] of Object.entries(given)) assert.deepEqual(createMatch[name], value, name);
  assert.deepEqual([createMatch.lives, createMatch.wounded], [-1, undefined]);

  assert.throws(() => there({ createMatch: { seats: 2 ** 31 } }), /seats cannot be 2147483648/);
  assert.throws(() => there({ createMatch: { sets: 2 } }), /has no field "sets"/);
  assert.throws(() => engine.call("decode_messages", {}, Uint8Array.of(2, 0x0a, 0x05)));
  for (const length of [
    [0xfa, 0xff, 0xff, 0xff, 0x0f], // -6 in 32 bits,
    [0x80, 0x80, 0x80, 0x80, 0x10], // and 0.
  ])
    assert.throws(() => engine.call("decode_messages", {}, Uint8Array.of(7, 0xfa, 0x7f, ...length)));
  assert.ok(there({ say: { text: "half a pair \ud83d" } }).length > 0);
});

test("a plane that was predicted wrongly eases onto its path, and one that is replaced does not", () => {
  const plane = (x, status = "flying") => ({ id: 1, category: "plane", status, x, y: 50, vx: 8, vy: 0 });
  const view = (thing) => ({ things: [thing], gone: [], seats: [] });
  const world = { things: new Map(), seats: [{ plane: 1 }] };
  const motion = new Motion();
  let now = 0;
  const fly = (x, status) =>
    Array.from({ length: 10 }, (_, frame) => {
      const path = frame === 0 && { from: view(plane(x, status)), to: view(plane(x + 8, status)) };
      motion.show(world, { fraction: frame / 10, ...path }, (now += 10), 100);
      return world.moving.things.get(1).x;
    });

  const drawn = [fly(0), ...Array.from({ length: 20 }, (_, tick) => fly(-200 + 8 * tick))].flat();
  assert.ok(drawn.slice(1).every((x, frame) => Math.abs(x - drawn[frame]) <= 4));
  assert.ok(Math.abs(drawn.at(-1) - (-200 + 8 * 19.9)) < 0.5);
  fly(-40, "crashed");
  assert.equal(fly(100)[0], 100);
});
