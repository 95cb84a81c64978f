// Sounds, synthesised as events happen: there are no samples.
import { button } from "../core/dom.js";
import { clamp } from "../core/numbers.js";
import { localStore } from "../core/preferences.js";
/** @import { GameEvent } from "../core/messages.js" */
/** @import { WorldView } from "../core/world_view.js" */
/** @import { Screen } from "../draw/screen.js" */

/** A tone, or filtered noise, that slides between two frequencies as it dies away.
 * @typedef {{wave: OscillatorType | "noise", from: number, to: number, seconds: number, volume: number}} Voice */

/** By the category of what is launched, the style of an explosion, or else the type of event.
 * @type {Record<string, Voice | undefined>} */
const VOICES = {
  CATEGORY_SHOT: { wave: "noise", from: 3200, to: 500, seconds: 0.07, volume: 0.3 },
  CATEGORY_BOMB: { wave: "sine", from: 1500, to: 500, seconds: 1.1, volume: 0.08 },
  CATEGORY_MISSILE: { wave: "noise", from: 500, to: 4000, seconds: 0.6, volume: 0.35 },
  CATEGORY_ROCKET: { wave: "noise", from: 400, to: 2500, seconds: 0.4, volume: 0.25 },
  CATEGORY_FLARE: { wave: "triangle", from: 500, to: 1400, seconds: 0.2, volume: 0.15 },
  STYLE_DEBRIS: { wave: "noise", from: 1300, to: 70, seconds: 0.7, volume: 0.8 },
  STYLE_BLAST: { wave: "noise", from: 800, to: 40, seconds: 1.1, volume: 1 },
  STYLE_FIREBALL: { wave: "noise", from: 250, to: 900, seconds: 0.9, volume: 0.7 },
  STYLE_BURST: { wave: "noise", from: 5000, to: 300, seconds: 0.6, volume: 0.5 },
  STYLE_CASCADE: { wave: "noise", from: 500, to: 50, seconds: 1.6, volume: 0.8 },
  EVENT_TYPE_WOUND: { wave: "square", from: 1300, to: 180, seconds: 0.2, volume: 0.12 },
  EVENT_TYPE_STALL: { wave: "sawtooth", from: 520, to: 260, seconds: 0.5, volume: 0.1 },
  EVENT_TYPE_SPLASH: { wave: "noise", from: 2000, to: 6000, seconds: 0.4, volume: 0.2 },
  EVENT_TYPE_LANDING: { wave: "triangle", from: 440, to: 880, seconds: 0.3, volume: 0.2 },
  EVENT_TYPE_SCORE: { wave: "square", from: 880, to: 1760, seconds: 0.14, volume: 0.06 },
};
const AUDIBLE_RANGE = 450;

/** @param {WorldView} world @param {GameEvent} event @param {number} seat */
function voiceOf(world, event, seat) {
  if (event.type === "EVENT_TYPE_SPAWN") return VOICES[world.kinds.get(event.kind)?.category ?? ""];
  if (event.type === "EVENT_TYPE_EXPLOSION") return VOICES[event.style ?? ""];
  if (event.type === "EVENT_TYPE_SCORE" && (event.seat !== seat || event.amount < 0)) return undefined;
  return VOICES[event.type];
}

/** It can hold the page up for a third of a second, so it must not wait for the first key of a flight. */
function createAudioGraph() {
  const audio = new AudioContext();
  const output = new DynamicsCompressorNode(audio);
  output.connect(new GainNode(audio, { gain: 0.6 })).connect(audio.destination);
  const noise = new AudioBuffer({ length: 2 * audio.sampleRate, sampleRate: audio.sampleRate });
  noise.copyToChannel(
    Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
    0,
  );
  const engine = new OscillatorNode(audio, { type: "sawtooth", frequency: 40 });
  const engineVolume = new GainNode(audio, { gain: 0 });
  engine
    .connect(new BiquadFilterNode(audio, { frequency: 420 }))
    .connect(engineVolume)
    .connect(output);
  engine.start();
  return { audio, output, noise, engine, engineVolume };
}

export class Sound {
  /** @private @type {ReturnType<typeof createAudioGraph> | undefined} */
  graph;
  /** @private */ muted = localStore.get("muted") === "yes";
  button = button("Sound", () => this.toggle());

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.button.ariaPressed = String(!this.muted);
    if (!this.muted) this.graph = createAudioGraph();
    // Browsers keep it silent until the user has pressed something.
    const wake = () => void this.graph?.audio.resume();
    for (const type of ["keydown", "pointerup"]) addEventListener(type, wake, { signal });
    signal.addEventListener("abort", () => this.closeAudioGraph());
  }

  toggle() {
    this.muted = !this.muted;
    localStore.set("muted", this.muted ? "yes" : "no");
    this.button.ariaPressed = String(!this.muted);
    if (this.muted) this.closeAudioGraph();
    else this.graph = createAudioGraph();
  }

  /** Plays one tick, as heard from the middle of the screen. @param {WorldView} world @param {GameEvent[]} events @param {Screen} screen */
  playTick(world, events, { camera, seat }) {
    if (this.graph?.audio.state !== "running") return;
    const played = new Set();
    for (const event of events) {
      const voice = voiceOf(world, event, seat);
      const offset = (event.x - camera.left - camera.width / 2) / AUDIBLE_RANGE;
      if (!voice || played.has(voice) || Math.abs(offset) >= 1) continue;
      played.add(voice);
      this.play(voice, offset);
    }
    const { audio, engine, engineVolume } = this.graph;
    const speed = world.seats[seat]?.speed ?? 0;
    const now = audio.currentTime;
    engine.frequency.setTargetAtTime(38 + 7 * speed + 1.5 * (world.planeOf(seat)?.vy ?? 0), now, 0.1);
    // It dies away by itself when the ticks stop.
    engineVolume.gain.cancelScheduledValues(now).setTargetAtTime(speed > 0 ? 0.1 : 0, now, 0.1);
    engineVolume.gain.setTargetAtTime(0, now + 0.5, 0.1);
  }

  /** @private */
  closeAudioGraph() {
    void this.graph?.audio.close();
    this.graph = undefined;
  }

  /** @private @param {Voice} voice @param {number} offset From -1, far to the left, to 1. */
  play({ wave, from, to, seconds, volume }, offset) {
    if (!this.graph) return;
    const { audio, output, noise } = this.graph;
    const [start, end] = [audio.currentTime, audio.currentTime + seconds];
    const source =
      wave === "noise"
        ? new AudioBufferSourceNode(audio, { buffer: noise })
        : new OscillatorNode(audio, { type: wave });
    const filter = new BiquadFilterNode(audio, { frequency: 6000 });
    (source instanceof OscillatorNode ? source : filter).frequency
      .setValueAtTime(from, start)
      .exponentialRampToValueAtTime(to, end);
    const envelope = new GainNode(audio);
    envelope.gain
      .setValueAtTime(volume * (1 - Math.abs(offset)), start)
      .exponentialRampToValueAtTime(0.001, end);
    source
      .connect(filter)
      .connect(envelope)
      .connect(new StereoPannerNode(audio, { pan: clamp(2 * offset, -1, 1) }))
      .connect(output);
    source.start();
    source.stop(end);
  }
}
