// Search, by MiniSearch. The index is a script rather than JSON, because a page opened from disk may not fetch.
"use strict";
(() => {
  const box = document.querySelector("[role=search] input");
  const found = document.querySelector(".found");
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // Words

  const GREEK = `αalpha βbeta γgamma δdelta εepsilon ζzeta ηeta θtheta κkappa λlambda μmu νnu ξxi πpi ρrho σsigma
    τtau φphi χchi ψpsi ωomega`;
  const LETTER_NAMES = new Map(GREEK.split(/\s+/).map((entry) => [entry[0], entry.slice(1)]));
  // Scripts without spaces are taken a character at a time. A Greek letter next to a Latin one is a word of its own.
  const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\d+(?:\.\d+)?|\p{sc=Latin}[\p{sc=Latin}\p{M}\d]*|\p{sc=Greek}+|[\p{L}\p{M}]+/gu;

  // One form for all cases and accents, for British and American spellings, and for singular and plural.
  function stem(word) {
    const bare = word.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
    return (LETTER_NAMES.get(bare) ?? bare)
      .replace(/(?<=..[bilv])our/, "or")
      .replace(/(?<=...[iy])s(?=e|at|ing)/, "z")
      .replace(/(?<=..[^su])s$/, "");
  }
  const wordsOf = (text) => [...text.matchAll(WORD)].map((word) => ({ term: stem(word[0]), start: word.index, end: word.index + word[0].length }));
  const termsOf = (text) => wordsOf(text).map((word) => word.term);
  const phraseOf = (text) => ` ${termsOf(text).join(" ")} `;

  // The words of a text, and each hyphenated pair as one word too, so that "kmeans" finds "k-means".
  function withCompounds(text) {
    const words = wordsOf(text);
    const compounds = words.slice(1).flatMap((word, index) => {
      const first = words[index];
      const hyphenated = /^[-‐–_]$/.test(text.slice(first.end, word.start));
      return hyphenated ? [{ term: first.term + word.term, start: first.start, end: word.end }] : [];
    });
    return [...words, ...compounds].sort((a, b) => a.start - b.start || b.end - a.end);
  }

  // A text as nodes, with the words that match in `mark` elements.
  function marked(text, terms) {
    const nodes = [];
    let end = 0;
    for (const word of withCompounds(text)) {
      if (word.start < end || !terms.includes(word.term)) continue;
      nodes.push(text.slice(end, word.start), make("mark", { textContent: text.slice(word.start, word.end) }));
      end = word.end;
    }
    return [...nodes, text.slice(end)];
  }

  // Finding

  let loading;
  const load = (src) => new Promise((onload, onerror) => document.head.append(make("script", { src, onload, onerror })));

  async function loadIndex() {
    await Promise.all([load("assets/minisearch.js"), load("assets/search-index.js")]);
    const sections = window.searchIndex.flatMap(([page, title, parts]) =>
      parts.map(([anchor, heading, text]) => ({ page, title, anchor, heading, text })),
    );
    const index = new MiniSearch({
      fields: ["heading", "text"],
      tokenize: (text) => withCompounds(text).map((word) => word.term),
      searchOptions: { tokenize: (term) => [term], boost: { heading: 4 } },
    });
    index.addAll(sections.map((section, id) => ({ id, ...section })));
    return { sections, index };
  }

  // Sections with the whole phrase come first, and then those with every word; failing both, those with any long word.
  function find({ sections, index }, query) {
    const terms = termsOf(query).slice(0, 12);
    const prefix = (term) => term.length > 2;
    const isKnown = (term) => index.search(term, { prefix }).length > 0;
    const fuzzy = (term) => (/^\D{4,}$/.test(term) && !isKnown(term) ? (term.length > 6 ? 2 : 1) : false);
    let hits = index.search({ queries: terms, combineWith: "AND", prefix, fuzzy });
    if (!hits.length) hits = index.search({ queries: terms.filter((term) => term.length > 3), prefix, fuzzy });
    const phrase = ` ${terms.join(" ")}`;
    const ranked = hits.map((hit) => {
      const section = sections[hit.id];
      section.phrases ??= [phraseOf(section.heading), phraseOf(section.text)];
      const [inHeading, inText] = section.phrases.map((text) => terms.length > 1 && text.includes(phrase));
      return { ...section, terms: hit.terms, rank: inHeading ? 2 : Number(inText) };
    });
    return ranked.sort((a, b) => b.rank - a.rank);
  }

  // The part of a section in which most of the words sought are close together.
  function excerpt({ text, terms }) {
    const matches = withCompounds(text).filter((word) => terms.includes(word.term));
    const nearby = (index) => matches.slice(index, index + terms.length).filter((word) => word.start < matches[index].end + 25);
    const counts = matches.map((_, index) => new Set(nearby(index).map((word) => word.term)).size);
    const best = matches[counts.indexOf(Math.max(...counts))]?.start ?? 0;
    const start = best < 60 ? 0 : Math.min(best, text.indexOf(" ", best - 60) + 1 || best - 60);
    const shown = text.slice(start, start + 190);
    return (start ? "…" : "") + (start + 190 < text.length ? `${shown.replace(/ \S*$/, "")}…` : shown);
  }

  function listItem(hit) {
    // The section is not a fragment, because WebKit would scroll back to it from the match once the page has loaded.
    const query = new URLSearchParams({ mark: hit.terms.join(" "), in: hit.anchor });
    const link = make("a", { href: `${encodeURIComponent(hit.page)}?${query}` });
    link.append(...marked(hit.heading, hit.terms));
    const text = make("p");
    text.append(...marked(excerpt(hit), hit.terms));
    const item = make("li");
    item.append(make("small", { textContent: hit.anchor ? hit.title : "" }), link, text);
    return item;
  }

  function offerSearch() {
    const list = found.appendChild(make("ol"));
    const underTheBox = box.form.contains(found);

    async function search() {
      const query = box.value.trim();
      const index = query && (await (loading ??= loadIndex()));
      if (query !== box.value.trim()) return;
      const hits = query ? find(index, query) : [];
      const message = hits.length ? found.dataset.found.replace("{count}", hits.length) : found.dataset.none;
      found.hidden = !query;
      found.querySelector("[role=status]").textContent = query && message;
      list.replaceChildren(...hits.slice(0, underTheBox ? 8 : 100).map(listItem));
    }

    function noteInAddress() {
      const address = new URL(location);
      if (box.value.trim()) address.searchParams.set("q", box.value);
      else address.searchParams.delete("q");
      history.replaceState(history.state, "", address);
    }

    box.addEventListener("input", () => (noteInAddress(), search()));
    box.addEventListener("focus", () => (found.hidden = !box.value.trim()));
    box.form.addEventListener("submit", (event) => underTheBox || event.preventDefault());
    for (const event of underTheBox ? ["click", "focusin"] : []) {
      addEventListener(event, ({ target }) => box.form.contains(target) || (found.hidden = true));
    }
    addEventListener("keydown", (event) => {
      const stops = [box, ...list.querySelectorAll("a")];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.isComposing || !stops.includes(event.target)) return;
      if (step) {
        stops[stops.indexOf(event.target) + step]?.focus();
        event.preventDefault();
      } else if (event.key === "Escape") {
        box.value = "";
        box.focus();
        box.dispatchEvent(new Event("input"));
      }
    });
    box.value = new URLSearchParams(location.search).get("q") ?? "";
    search();
  }

  // Arriving from a hit. The words are marked within its section, and site.js shows the block that has most of them.

  function textsOfSection(heading) {
    const article = document.querySelector("article") ?? make("article");
    const walker = document.createTreeWalker(article, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    walker.currentNode = heading ?? article;
    const texts = [];
    while (walker.nextNode() && !walker.currentNode.matches?.(":is(h2, h3, h4, h5, h6)[id]")) {
      const node = walker.currentNode;
      if (node.nodeType === Node.TEXT_NODE && !node.parentElement.closest(".answer, summary, button, select")) texts.push(node);
    }
    return texts;
  }

  function markSection(heading, terms) {
    const termsByBlock = new Map();
    for (const text of textsOfSection(heading)) {
      const matches = withCompounds(text.data).filter((word) => terms.includes(word.term));
      if (!matches.length) continue;
      const block = text.parentElement.closest("p, li, tr, pre, figcaption, h2, h3, h4, h5, h6, div, article");
      termsByBlock.set(block, new Set([...(termsByBlock.get(block) ?? []), ...matches.map((word) => word.term)]));
      if (text.parentElement.closest("math")) text.parentElement.classList.add("match");
      else text.replaceWith(...marked(text.data, terms));
    }
    const [best] = [...termsByBlock].sort((a, b) => b[1].size - a[1].size);
    (best?.[0] ?? heading)?.classList.add("best-match");
  }

  if (box && found) offerSearch();
  const sought = new URLSearchParams(location.search);
  if (sought.get("mark")) markSection(document.getElementById(sought.get("in")), sought.get("mark").split(" "));
})();
