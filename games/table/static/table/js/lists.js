// Keeps a page's lists of games up to date. It follows only their version: fresh.js redraws them.
import { follow } from "../../web/js/stream.js";

// The stream tells of invitations but not of moves, which would cost every move an announcement.
const POLL = 3000;

const { dataset } = document.querySelector("#lists");

follow({
  topics: dataset.topic,
  path: dataset.path,
  version: () => dataset.version,
  show(_markup, version) {
    dataset.version = version;
    document.dispatchEvent(new Event("page:stale"));
  },
  interval: () => POLL,
  paused: () => document.hidden,
});
