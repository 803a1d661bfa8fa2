// Search. The index is a script rather than JSON, because a page opened from disk may not fetch.
"use strict";

const box = document.querySelector("[role=search] input");
const found = document.querySelector(".found");
const status = found.querySelector("[role=status]");
const list = document.createElement("ol");
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
// Without case or accents, letter for letter, so that places in the result are places in the text.
const bare = (text) => text.toLowerCase().replace(/[^\0-~]/g, (letter) => (letter === "’" ? "'" : letter.normalize("NFKD")[0]));
let sections;

function load() {
  if (sections) return;
  sections = [];
  const script = make("script", { src: "assets/search-index.js" });
  script.addEventListener("load", () => {
    sections = window.searchIndex.flatMap(([page, title, parts]) =>
      parts.map(([anchor, heading, text]) => ({
        href: encodeURIComponent(page) + (anchor && "#" + encodeURIComponent(anchor)),
        name: anchor ? `${title}: ${heading}` : title,
        text,
        heading: bare(heading),
        body: bare(text),
      })),
    );
    search();
  });
  document.head.append(script);
}

function search() {
  const terms = bare(box.value).split(/\s+/).filter(Boolean);
  if (terms.length) load();
  const score = (section) => terms.filter((term) => section.heading.includes(term)).length;
  const hits = (terms.length ? sections : [])
    .filter((section) => terms.every((term) => section.heading.includes(term) || section.body.includes(term)))
    .sort((a, b) => score(b) - score(a));
  const message = hits.length ? found.dataset.found.replace("{count}", hits.length) : found.dataset.none;
  status.textContent = terms.length && sections.length ? message : "";
  list.replaceChildren(
    ...hits.slice(0, 50).map((section) => {
      const start = Math.max(0, section.body.indexOf(terms[0]) - 60);
      const excerpt = (start ? "…" : "") + section.text.slice(start, start + 180) + (section.text.length > start + 180 ? "…" : "");
      const item = make("li");
      item.append(make("a", { href: section.href, textContent: section.name }), make("p", { textContent: excerpt }));
      return item;
    }),
  );
  found.append(list);
}

box.value = new URLSearchParams(location.search).get("q") || "";
box.addEventListener("input", search);
box.form.addEventListener("submit", (event) => event.preventDefault());
search();
