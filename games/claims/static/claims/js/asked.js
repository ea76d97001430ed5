// Takes the asker onward as soon as their request is answered.
import { follow } from "../../web/js/stream.js";

const { topic, path } = document.querySelector("#asked").dataset;

follow({
  topics: topic,
  path,
  version: () => "waiting",
  show: () => location.reload(),
  interval: (streaming) => (streaming ? 30000 : 4000),
  paused: () => document.hidden,
});
