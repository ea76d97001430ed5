// The page for when there is no signal. It stands at the address that failed, so a reload leaves it.
// It is not a module, because the service worker is not asked for those.
(() => {
  const PROBE_MS = 5000;
  const { probe } = document.currentScript.dataset;

  async function reloadIfBack() {
    const answer = await fetch(probe, { cache: "no-store" }).catch(() => null);
    if (answer?.ok) location.reload();
  }

  document.querySelector("#again").onclick = () => location.reload();
  addEventListener("online", reloadIfBack);
  setInterval(() => document.hidden || reloadIfBack(), PROBE_MS);
  try {
    const moves = JSON.parse(localStorage.getItem("treehouse:unsent")) ?? {};
    document.querySelector("#unsent").hidden = !Object.keys(moves).length;
  } catch {}
})();
