// Quiet sounds, made as they are needed, and the switch that turns them off.

import { afterSwap } from "/static/web/game.js";
import { hit } from "/static/web/requests.js";
import { all } from "./selection.js";

const VOLUME = 0.14;

/**
 * A sound is a few notes. One with no `wave` is noise, heard through a filter at that pitch.
 * @typedef {{ from: number, to: number, seconds: number, after?: number, gain?: number, wave?: OscillatorType }} Note
 * @type {Record<string, Note[]>}
 */
const SOUNDS = {
  shot: [
    { from: 3200, to: 300, seconds: 0.16 },
    { from: 150, to: 50, seconds: 0.1, wave: "sine" },
  ],
  miss: [{ from: 2400, to: 900, seconds: 0.22, gain: 0.12, wave: "sine" }],
  suppress: [{ from: 900, to: 200, seconds: 0.14, gain: 0.7 }],
  kill: [
    { from: 700, to: 70, seconds: 0.45 },
    { from: 110, to: 36, seconds: 0.35, gain: 1.4, wave: "sine" },
  ],
  wound: [
    { from: 190, to: 70, seconds: 0.3, wave: "triangle" },
    { from: 500, to: 90, seconds: 0.2 },
  ],
  tick: [{ from: 880, to: 660, seconds: 0.07, gain: 0.3, wave: "triangle" }],
  success: tune(392, 494, 587, 784),
  failure: tune(330, 294, 247, 196),
};

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let noise;

/**
 * @param {number[]} pitches
 * @returns {Note[]}
 */
function tune(...pitches) {
  return pitches.map((pitch, at) => ({
    from: pitch,
    to: pitch,
    seconds: 0.7,
    after: at * 0.16,
    gain: 0.5,
    wave: "triangle",
  }));
}

function isOn() {
  return localStorage.getItem("sound") !== "off";
}

/**
 * @param {AudioContext} context
 * @param {Note} note
 * @param {number} start
 */
function sourceOf(context, note, start) {
  const filter = new BiquadFilterNode(context);
  if (!noise) {
    noise = new AudioBuffer({ length: context.sampleRate, sampleRate: context.sampleRate });
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
      0,
    );
  }
  const source = note.wave
    ? new OscillatorNode(context, { type: note.wave })
    : new AudioBufferSourceNode(context, { buffer: noise });
  const pitch = source instanceof OscillatorNode ? source.frequency : filter.frequency;
  pitch.setValueAtTime(note.from, start).exponentialRampToValueAtTime(note.to, start + note.seconds);
  source.start(start);
  source.stop(start + note.seconds);
  return note.wave ? source : source.connect(filter);
}

/**
 * @param {string} name
 * @param {number} [afterMs]
 */
export function sound(name, afterMs = 0) {
  if (!audio || !isOn() || document.hidden) return;
  for (const note of SOUNDS[name] ?? []) {
    const start = audio.currentTime + afterMs / 1000 + (note.after ?? 0);
    const level = new GainNode(audio);
    level.gain
      .setValueAtTime(VOLUME * (note.gain ?? 1), start)
      .exponentialRampToValueAtTime(1e-4, start + note.seconds);
    sourceOf(audio, note, start).connect(level).connect(audio.destination);
  }
}

function showSwitch() {
  for (const button of all("[data-sound]")) button.setAttribute("aria-pressed", String(isOn()));
}

afterSwap(showSwitch);

document.addEventListener("click", (event) => {
  const isSwitch = hit(event, "[data-sound]");
  if (isSwitch) localStorage.setItem("sound", isOn() ? "off" : "on");
  // A browser lets sound begin only in answer to a tap or a key.
  if (isOn()) audio ??= new AudioContext();
  if (isOn() && audio?.state !== "running") audio?.resume().catch(() => {});
  if (!isSwitch) return;
  showSwitch();
  sound("tick");
});
