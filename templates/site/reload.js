// Added to each page by `mlreport serve`: reloads after each build, and keeps the author's place.
"use strict";
(async (version) => {
  const storageKey = `mlreport-preview:${location.pathname}`;
  const hasContent = document.querySelector("main") !== null;

  // Each part that folds, with what tells it from the others after an edit. Its summary holds a number, which may change.
  const folds = [...document.querySelectorAll("details")].map((node) => ({
    node,
    sort: node.className,
    text: [...node.children].slice(1).map((child) => child.textContent).join(""),
    after: node.previousElementSibling?.textContent,
  }));

  function savePlace() {
    const states = folds.map(({ node, ...fold }) => ({ ...fold, open: node.open }));
    sessionStorage.setItem(storageKey, JSON.stringify({ x: scrollX, y: scrollY, folds: states }));
  }

  function restorePlace(place) {
    const sameness = [
      (now, old) => now.text === old.text && now.after === old.after,
      (now, old) => now.text === old.text,
      (now, old) => now.after === old.after,
      (now, old) => folds.length === place.folds.length && folds.indexOf(now) === place.folds.indexOf(old),
    ];
    const matched = new Set();
    for (const same of sameness) {
      for (const now of folds.filter((fold) => !matched.has(fold))) {
        const old = place.folds.find((old) => !matched.has(old) && old.sort === now.sort && same(now, old));
        if (!old) continue;
        matched.add(now).add(old);
        now.node.open = old.open;
      }
    }
    scrollTo({ left: place.x, top: place.y, behavior: "instant" });
  }

  if (hasContent && sessionStorage.getItem(storageKey)) {
    const place = JSON.parse(sessionStorage.getItem(storageKey));
    sessionStorage.removeItem(storageKey);
    restorePlace(place);
    // Again once scripts, images and fonts have changed the layout, unless the author has moved on.
    let moved = false;
    for (const event of ["wheel", "keydown", "pointerdown"]) addEventListener(event, () => (moved = true));
    addEventListener("load", async () => {
      await document.fonts.ready;
      if (!moved) restorePlace(place);
      history.scrollRestoration = "auto";
    });
  }

  const sign = Object.assign(document.createElement("p"), { textContent: "Building…", role: "status" });
  sign.style.cssText = `position:fixed;top:.5rem;right:.5rem;z-index:10;margin:0;padding:.3rem .9rem;
    border-radius:1rem;font:.9rem system-ui,sans-serif;background:CanvasText;color:Canvas`;

  if (document.readyState !== "complete") await new Promise((resume) => addEventListener("load", resume));
  await document.fonts.ready;
  for (;;) {
    try {
      const response = await fetch(`/.version?after=${version}&working=${sign.isConnected}`);
      if ((await response.text()) !== version) break;
      if (response.headers.get("Working") === "true") document.body.append(sign);
      else sign.remove();
    } catch {
      await new Promise((resume) => setTimeout(resume, 1000)); // the server may be restarting
    }
  }
  if (hasContent) savePlace();
  history.scrollRestoration = "manual";
  location.reload();
})(document.currentScript.dataset.version);
