// What every page gains from JavaScript: links to its headings, copy buttons, cues to scroll, and the reader's place.
"use strict";
(() => {
  const words = document.currentScript.dataset;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const headings = all("article :is(h2, h3, h4, h5, h6)[id]");
  const folds = all("article details");

  // Links and buttons

  for (const heading of headings) {
    const link = make("a", { className: "permalink", href: `#${encodeURIComponent(heading.id)}` });
    link.setAttribute("aria-label", words.link);
    heading.append(link);
  }

  for (const code of navigator.clipboard ? all("article pre") : []) {
    const button = make("button", { type: "button", className: "copy", textContent: words.copy });
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = words.copied;
      setTimeout(() => (button.textContent = words.copy), 2000);
    });
    const frame = make("div", { className: "code" });
    code.replaceWith(frame);
    frame.append(code, button);
  }

  // The sidebar and the contents

  const sidebar = document.querySelector(".sidebar");
  const showPlaceInSidebar = () => {
    const current = sidebar?.querySelector("[aria-current]");
    if (current) sidebar.scrollTop = current.offsetTop - sidebar.clientHeight / 2;
  };
  sidebar?.addEventListener("toggle", showPlaceInSidebar);
  showPlaceInSidebar();

  const contents = document.querySelector(".contents details");
  if (contents) {
    const hasRail = matchMedia("(min-width: 77rem)");
    hasRail.addEventListener("change", () => (contents.open = hasRail.matches));
    contents.open = hasRail.matches;
    const links = [...contents.querySelectorAll("a")];
    const showPlaceInContents = () => {
      const passed = links.findLast((link) => named(link.hash)?.getBoundingClientRect().top < innerHeight / 4);
      for (const link of links) link.ariaCurrent = link === passed ? "location" : null;
    };
    addEventListener("scroll", showPlaceInContents, { passive: true });
  }

  // What is too wide. A table that nearly fits is tightened, and anything else says that it scrolls.

  const overflows = (box) => box.scrollWidth > box.clientWidth + 1;
  const scrollers = all("article :is(.scroll, .formula, .panels)");
  function markScrollers() {
    for (const box of scrollers) box.classList.remove("tight", "scrolls");
    for (const box of scrollers.filter(overflows)) box.classList.add("tight");
    for (const box of scrollers.filter(overflows)) {
      box.classList.add("scrolls");
      box.dataset.scroll = words.scroll;
    }
  }
  addEventListener("resize", markScrollers);
  for (const fold of folds) fold.addEventListener("toggle", () => fold.open && requestAnimationFrame(markOnce));
  let marked;
  function markOnce(frame) {
    if (frame !== marked) markScrollers();
    marked = frame;
  }

  // Printing

  const PAPER = { upright: 42, turned: 60 }; // ems across the text, on A4 or letter, inside a solution
  let foldedBeforePrinting = [];
  addEventListener("beforeprint", () => {
    foldedBeforePrinting.push(...folds.filter((fold) => !fold.open));
    for (const fold of folds) fold.open = true;
    for (const box of scrollers.filter(overflows)) {
      const ems = box.scrollWidth / parseFloat(getComputedStyle(box).fontSize);
      const turned = PAPER.upright / ems < 0.7;
      (box.closest("figure") ?? box).classList.toggle("print-wide", turned);
      box.style.setProperty("--print-zoom", Math.min(1, (turned ? PAPER.turned : PAPER.upright) / ems));
    }
  });
  addEventListener("afterprint", () => foldedBeforePrinting.splice(0).forEach((fold) => (fold.open = false)));

  // The reader's place

  function named(hash) {
    const name = new URLSearchParams(`id=${hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get("id");
    return document.getElementById(name);
  }

  // Opens whatever hides a node, and says whether anything did.
  function unfold(node) {
    const closed = folds.filter((fold) => !fold.open && fold.contains(node));
    for (const fold of closed) fold.open = true;
    return closed.length > 0;
  }

  const storageKey = () => `mlreport-place:${location.href}`;
  addEventListener("pagehide", () => {
    sessionStorage.setItem(storageKey(), JSON.stringify({ y: scrollY, open: folds.map((fold) => fold.open) }));
  });

  // A function that puts the view where it belongs: as the reader left it, or else where the address points.
  function arrival() {
    const returning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    const place = returning && JSON.parse(sessionStorage.getItem(storageKey()));
    if (place && place.open.length === folds.length) {
      folds.forEach((fold, index) => (fold.open = place.open[index]));
      return () => scrollTo(0, place.y);
    }
    const linked = named(location.hash);
    const target = linked ?? document.querySelector("article .best-match");
    if (target) unfold(target);
    return () => target?.scrollIntoView({ block: linked ? "start" : "center" });
  }

  addEventListener("hashchange", () => {
    const target = named(location.hash);
    if (target && unfold(target)) target.scrollIntoView();
  });

  // A note in the margin moves up beside the paragraph that it follows, as far as the note above it allows.
  function raiseMarginNotes() {
    const notes = all("article > .margin");
    for (const note of notes) note.style.translate = "";
    let free = document.querySelector(".rail-right")?.getBoundingClientRect().bottom ?? -Infinity;
    for (const note of notes.filter((note) => getComputedStyle(note).float !== "none")) {
      let text = note.previousElementSibling;
      while (text?.matches(".margin")) text = text.previousElementSibling;
      const { top, height } = note.getBoundingClientRect();
      const wanted = text?.matches("p, ul, ol") ? text.getBoundingClientRect().top + 3 : top;
      const reached = Math.min(top, Math.max(wanted, free + 16));
      note.style.translate = `0 ${reached - top}px`;
      free = reached + height;
    }
  }
  for (const article of all("article:has(> .margin)")) new ResizeObserver(raiseMarginNotes).observe(article);
  addEventListener("resize", raiseMarginNotes);

  // This follows search.js, which marks what was searched for.
  addEventListener("DOMContentLoaded", () => {
    const previewKeepsPlace = history.scrollRestoration === "manual";
    const settle = previewKeepsPlace ? () => {} : arrival();
    let moved = false;
    for (const event of ["wheel", "keydown", "pointerdown", "hashchange"]) addEventListener(event, () => (moved = true));
    settle();
    addEventListener("load", async () => {
      await document.fonts.ready; // images and fonts change the layout
      markScrollers();
      if (!moved) settle();
    });
  });
})();
