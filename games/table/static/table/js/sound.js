// Sounds, made in the browser, and the toolbar's button that turns them on.
import { changeSetting, settings } from "./settings.js";

// Frequencies in hertz, and the seconds from one to the next.
const SOUNDS = {
  roll: [[330, 280, 360, 300], 0.05],
  move: [[196], 0.08],
  turn: [[523, 659], 0.11],
  match: [[784], 0.08],
  win: [[523, 659, 784, 1047], 0.11],
  lose: [[392, 330, 262], 0.16],
};
let audio;

export function sound(name) {
  if (!settings.sound || !window.AudioContext) return;
  audio ??= new AudioContext();
  // Before the first touch a browser holds sounds back, and would then play them all at once.
  if (audio.state !== "running" && !navigator.userActivation?.hasBeenActive) return;
  audio.resume();
  const [notes, gap] = SOUNDS[name];
  for (const [i, frequency] of notes.entries()) {
    const start = audio.currentTime + i * gap;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.09, start).exponentialRampToValueAtTime(0.001, start + 2 * gap);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * gap);
  }
}

const button = document.querySelector("#sound");
button?.setAttribute("aria-pressed", Boolean(settings.sound));
button?.addEventListener("click", () => {
  changeSetting("sound", !settings.sound);
  button.setAttribute("aria-pressed", settings.sound);
  sound("turn");
});
