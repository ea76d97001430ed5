// The table's settings, which are kept in this browser.
import { load, store } from "../../web/js/storage.js";

export const settings = { throw: true, vibrate: true, ...load("settings") };

export function changeSetting(name, value) {
  settings[name] = value;
  store("settings", settings);
}

for (const box of document.querySelectorAll("[data-setting]")) {
  box.checked = Boolean(settings[box.dataset.setting]);
  box.onchange = () => changeSetting(box.dataset.setting, box.checked);
}
