// Wooden clacks, made in the browser, and vibration. The toolbar's button turns the sound on.
import { changeSetting, settings } from "./settings.js";

// Pitches in hertz, the seconds from one knock to the next, and the seconds that each rings.
const SOUNDS = {
  roll: [[900, 1250, 1050, 1150], 0.07, 0.03],
  tumble: [[1100], 0, 0.03],
  move: [[520], 0, 0.06],
  drop: [[520, 600], 0.05, 0.05],
  turn: [[660, 880], 0.12, 0.12],
  hit: [[784, 988, 1175], 0.07, 0.25],
  miss: [[220, 165], 0.13, 0.16],
  match: [[784], 0, 0.15],
  win: [[523, 659, 784, 1047], 0.12, 0.4],
  lose: [[392, 330, 262], 0.18, 0.3],
};
// Milliseconds on, off, on.
const VIBRATIONS = { drop: [12], turn: [20], hit: [30, 50, 30], miss: [90], win: [40, 60, 90] };
let audio;
let noise;

function fade(source, volume, start, seconds) {
  const fader = new GainNode(audio, { gain: 0 });
  fader.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(volume, start + 0.002)
    .exponentialRampToValueAtTime(0.001, start + seconds);
  fader.connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
  return fader;
}

// The click of the contact is filtered noise, and the ring of the wood a short sine.
function knock(frequency, start, seconds) {
  const click = new AudioBufferSourceNode(audio, { buffer: noise });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: 2 * frequency, Q: 2 });
  click.connect(filter).connect(fade(click, 0.5, start, 0.03));
  const ring = new OscillatorNode(audio, { frequency });
  ring.connect(fade(ring, 0.14, start, seconds));
}

export function sound(name) {
  // Before the first touch a browser holds sounds back, and would then play them all at once.
  const touched = navigator.userActivation?.hasBeenActive;
  if (settings.vibrate && touched && VIBRATIONS[name]) navigator.vibrate?.(VIBRATIONS[name]);
  if (!settings.sound || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running" && !touched) return;
  audio.resume();
  if (!noise) {
    noise = new AudioBuffer({ length: 2048, sampleRate: audio.sampleRate });
    noise.copyToChannel(
      Float32Array.from({ length: 2048 }, () => 2 * Math.random() - 1),
      0,
    );
  }
  const [pitches, gap, seconds] = SOUNDS[name];
  for (const [i, pitch] of pitches.entries()) knock(pitch, audio.currentTime + i * gap, seconds);
}

if (navigator.vibrate && navigator.maxTouchPoints) {
  document.querySelector("#vibration")?.removeAttribute("hidden");
}

const button = document.querySelector("#sound");
button?.setAttribute("aria-pressed", Boolean(settings.sound));
button?.addEventListener("click", () => {
  changeSetting("sound", !settings.sound);
  button.setAttribute("aria-pressed", settings.sound);
  sound("turn");
});
