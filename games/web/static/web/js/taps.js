// The second tap of a double tap must not press a button that the first tap put under the finger.
// This holds for every button that sends a POST, however it came: a new page, a swap or a sheet.
// It is not a module, because it has to run before the page can be tapped.
(() => {
  const DOUBLE_TAP_MS = 500;
  // How far, in pixels, the second tap may land from the first.
  const REACH = 24;
  const KEY = "treehouse:tap";
  const POSTING = "form[method=post i] button, [hx-post] button, button[hx-post], button[form]";

  const isShown = (button) => button.checkVisibility?.() ?? button.offsetWidth > 0;
  const shownButtons = () => [...document.querySelectorAll(POSTING)].filter(isShown);

  function isWithinReach(button, { x, y }) {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    return x > left - REACH && x < right + REACH && y > top - REACH && y < bottom + REACH;
  }

  function watchAfter(tap, shownBefore) {
    const age = Date.now() - tap.at;
    if (age < 0 || age >= DOUBLE_TAP_MS) return;
    const held = new Set();
    const watching = new AbortController();
    const { signal } = watching;

    function holdNewButtons() {
      for (const button of shownButtons()) {
        if (shownBefore.has(button) || !isWithinReach(button, tap)) continue;
        button.classList.add("just-arrived");
        held.add(button);
      }
    }

    function eachFrame() {
      if (signal.aborted) return;
      holdNewButtons();
      requestAnimationFrame(eachFrame);
    }

    requestAnimationFrame(eachFrame);
    // On a busy phone, a tap can be handled before the next frame.
    addEventListener("pointerdown", holdNewButtons, { capture: true, signal });
    setTimeout(() => {
      watching.abort();
      for (const button of held) button.classList.remove("just-arrived");
    }, DOUBLE_TAP_MS - age);
  }

  addEventListener(
    "pointerup",
    ({ clientX: x, clientY: y }) => {
      const tap = { x, y, at: Date.now() };
      watchAfter(tap, new Set(shownButtons()));
      try {
        sessionStorage.setItem(KEY, JSON.stringify(tap));
      } catch {} // Storage may be refused. Only the next page is then unprotected.
    },
    true,
  );

  try {
    const tapOnLastPage = JSON.parse(sessionStorage.getItem(KEY));
    if (tapOnLastPage) watchAfter(tapOnLastPage, new Set());
  } catch {}
})();
