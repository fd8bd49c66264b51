/** Soft sounds, synthesized so that there is nothing to download. */

import { recall } from "../lib/storage.js";

/** Notes in hertz, played one after another. */
const TUNES = {
  turn: [660],
  capture: [392, 523],
  fanfare: [523, 659, 784, 1047],
  loss: [392, 330, 262],
  refuse: [196],
  hurry: [880, 880],
  chat: [740],
  suspense: [196, 220, 247, 262, 294, 330],
};

/** @type {AudioContext | undefined} */
let audio;

/** Browsers allow sound only after a gesture. */
export function enableSound() {
  const resume = () => {
    if (!recall("sound", true) || !globalThis.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, resume);
}

/** @param {keyof typeof TUNES | "card" | "deal"} name */
export function sound(name) {
  if (audio?.state !== "running" || !recall("sound", true)) return;
  const now = audio.currentTime;
  if (name === "card") swish(audio, now, 0.2);
  else if (name === "deal") for (let card = 0; card < 5; card++) swish(audio, now + card * 0.06, 0.08);
  else for (const [index, pitch] of TUNES[name].entries()) pluck(audio, now + index * 0.1, pitch);
}

/** @param {AudioContext} context @param {number} at @param {number} volume @param {number} seconds */
function fading(context, at, volume, seconds) {
  const level = new GainNode(context, { gain: 0 });
  level.gain.setValueAtTime(0, at);
  level.gain.linearRampToValueAtTime(volume, at + 0.008);
  level.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
  level.connect(context.destination);
  return level;
}

/** @param {AudioContext} context @param {number} at @param {number} frequency */
function pluck(context, at, frequency) {
  const string = new OscillatorNode(context, { type: "triangle", frequency });
  string.connect(fading(context, at, 0.07, 0.5));
  string.start(at);
  string.stop(at + 0.5);
}

/** A card landing on felt: a breath of filtered noise. @param {AudioContext} context @param {number} at @param {number} volume */
function swish(context, at, volume) {
  const buffer = context.createBuffer(1, context.sampleRate / 8, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: 1500, Q: 0.7 });
  noise.connect(filter).connect(fading(context, at, volume, 0.12));
  noise.start(at);
}
