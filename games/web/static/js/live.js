// Keeps each element that has an id, `data-follow` and `data-version` up to date.
import { follow, isStreaming } from "./stream.js";

const POLL = { visible: 4000, hidden: 15000, streaming: 30000 };

function keepUpToDate({ id, dataset }) {
  const [topic, path] = dataset.follow.split(" ");
  const current = () => document.getElementById(id);
  const version = () => current().dataset.version;
  let askedAt = Date.now();

  function show(markup, newVersion) {
    if (newVersion !== version()) htmx.swap(current(), markup, { swapStyle: "outerHTML" });
  }

  async function refresh() {
    askedAt = Date.now();
    const headers = { "HX-Request": "true" };
    const answer = await fetch(`${path}?version=${version()}`, { headers }).catch(() => null);
    const newVersion = answer?.status === 200 && answer.headers.get("Live-Version");
    if (newVersion) show(await answer.text(), newVersion);
  }

  follow({ topic, path, version, show, refresh });
  setInterval(() => {
    const wait = isStreaming() ? POLL.streaming : POLL[document.visibilityState];
    if (Date.now() - askedAt >= wait) refresh();
  }, 1000);
}

for (const element of document.querySelectorAll("[data-follow][data-version]")) {
  keepUpToDate(element);
}
