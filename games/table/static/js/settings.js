// The table's settings, kept in this browser, and the sounds that one of them turns on.
import { load, store } from "../../web/js/storage.js";

export const settings = load("settings") ?? {};

for (const box of document.querySelectorAll("[data-setting]")) {
  box.checked = Boolean(settings[box.dataset.setting]);
  box.onchange = () => {
    settings[box.dataset.setting] = box.checked;
    store("settings", settings);
    sound("turn");
  };
}

const NOTES = { move: [220], turn: [523, 659], win: [523, 659, 784, 1047] };
let audio;

export function sound(name) {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  // Before the first touch a browser holds sounds back, and would then play them all at once.
  if (audio.state !== "running" && !navigator.userActivation?.hasBeenActive) return;
  audio.resume();
  NOTES[name].forEach((frequency, i) => {
    const start = audio.currentTime + i * 0.11;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.07, start).exponentialRampToValueAtTime(0.001, start + 0.2);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.2);
  });
}
