// A guide's page: folding all its solutions, self-checking, and keeping the student's work in their own browser.
"use strict";

const solutions = [...document.querySelectorAll("details.solution")];
const fold = document.querySelector("button.fold");
if (fold && solutions.length) {
  const anyOpen = () => solutions.some((solution) => solution.open);
  const relabel = () => (fold.textContent = anyOpen() ? fold.dataset.fold : fold.dataset.unfold);
  fold.addEventListener("click", () => {
    const open = !anyOpen();
    solutions.forEach((solution) => (solution.open = open));
  });
  solutions.forEach((solution) => solution.addEventListener("toggle", relabel));
  relabel();
  fold.hidden = false;
}

function digest(text) {
  let hash = 0;
  for (const character of text) hash = (hash * 131 + character.codePointAt(0)) % 35184372088777;
  return hash.toString(36);
}

// Work is filed under what its problem asks and answers. So it outlasts edits to the rest of the page, and no others.
function keepWork(sheets) {
  const storageKey = `mlreport-work:${location.pathname}`;
  const repeats = new Map();
  const nameOf = (...parts) => {
    const name = digest(parts.join("\n"));
    repeats.set(name, (repeats.get(name) ?? 0) + 1);
    return `${name}.${repeats.get(name)}`;
  };
  const asked = (blanks) => blanks.map(({ label, key }) => [label, key.value, key.choice, key.choices]).join();
  const wording = (node) => node.closest(".part, .question")?.querySelector(":scope > p")?.textContent;
  const isOwn = (sheet) => !sheet.blanks.some((blank) => "problem" in blank); // the author's, not a kind's
  const forms = sheets.map((sheet) => {
    const options = [...sheet.form.querySelectorAll(".option")].map((option) => option.textContent);
    return { sheet, name: nameOf(asked(sheet.problem), asked(sheet.blanks), options, isOwn(sheet) && wording(sheet.form)) };
  });
  const folds = [...document.querySelectorAll("article details")].map((node) => {
    const beside = sheets.find((sheet) => node.parentElement.contains(sheet.form));
    return { node, wasOpen: node.open, name: nameOf(node.className, beside ? asked(beside.problem) : "", wording(node)) };
  });

  function stored() {
    try {
      return { entries: {}, open: {}, ...JSON.parse(localStorage.getItem(storageKey)) };
    } catch {
      return { entries: {}, open: {} }; // the browser may refuse storage
    }
  }

  // Only what changed is written, so that two tabs do not undo each other. Work on problems that have gone is dropped.
  function save(group, members, name, value) {
    const work = stored();
    work[group][name] = value;
    work[group] = Object.fromEntries(members.map((one) => [one.name, work[group][one.name]]));
    try {
      localStorage.setItem(storageKey, JSON.stringify(work));
    } catch {
      // The page still works; it only forgets.
    }
  }

  const work = stored();
  for (const { sheet, name } of forms) {
    sheet.blanks.forEach((blank, index) => setText(blank.field, work.entries[name]?.texts[index] ?? textOf(blank.field)));
    const keep = () => {
      const texts = sheet.blanks.map((blank) => textOf(blank.field));
      save("entries", forms, name, texts.some(Boolean) ? { texts, checked: sheet.checked } : undefined);
    };
    for (const event of ["input", "submit"]) sheet.form.addEventListener(event, keep);
    sheet.form.addEventListener("reset", () => save("entries", forms, name, undefined));
  }
  for (const { sheet, name } of forms) if (work.entries[name]?.checked) sheet.check();
  const previewKeepsFolds = history.scrollRestoration === "manual";
  for (const { node, wasOpen, name } of folds) {
    if (!previewKeepsFolds) node.open = work.open[name] ?? wasOpen;
    node.addEventListener("toggle", () => save("open", folds, name, node.open === wasOpen ? undefined : node.open));
  }
}

const checking = document.querySelector("template.checking");
keepWork(checking ? setUpChecking(checking, JSON.parse(document.querySelector("script.working").textContent)) : []);
