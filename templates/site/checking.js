// The forms in which students check their own answers: marks, verdicts and help.
"use strict";

const SIGNS = { right: "✓", close: "≈", slip: "✗", followed: "(✓)", unchecked: "–", unread: "?" };

// What is in a field: the text typed, or the numbers of the options chosen.
function textOf(field) {
  if (!field.matches(".options")) return field.value.trim();
  return [...field.querySelectorAll(":checked")].map((box) => box.value).join();
}

function setText(field, text) {
  if (!field.matches(".options")) field.value = text;
  else for (const box of field.querySelectorAll("input")) box.checked = text.split(",").includes(box.value);
}

// Returns the page's forms, each with the `problem` that it is part of and a function that will `check` it.
function setUpChecking(template, { rows, steps, rules }) {
  const words = template.dataset;
  const say = (phrase, slots) => phrase.replace(/\{(\w+)\}/g, (slot, name) => slots[name] ?? slot);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const sheets = [...document.querySelectorAll(".check form, form.choices")].map((form) => ({ form, checked: false }));
  for (const sheet of sheets) {
    sheet.blanks = [...sheet.form.querySelectorAll("[data-key]")].map((field) => {
      const key = JSON.parse(field.dataset.key);
      return { ...steps[key.step], key, field, sheet, label: field.getAttribute("aria-label") };
    });
    sheet.blanks.sort((a, b) => (a.key.step ?? steps.length) - (b.key.step ?? steps.length));
  }
  const inWorkingOrder = sheets.flatMap((sheet) => sheet.blanks).filter((blank) => "problem" in blank);
  inWorkingOrder.sort((a, b) => a.key.step - b.key.step);
  const problems = []; // a blank that has no working is a problem on its own
  for (const blank of inWorkingOrder) (problems[blank.problem] ??= []).push(blank);
  const problemsOf = (sheet) => [...new Set(sheet.blanks.map((blank) => problems[blank.problem] ?? [blank]))];

  function entryOf({ field, key }) {
    const text = textOf(field);
    if (!text) return undefined;
    if ("choice" in key || "choices" in key) return { chosen: text };
    return [words.undefined.toLowerCase(), "0/0"].includes(text.toLowerCase()) ? { value: null } : readEntry(text, words.decimalMark);
  }

  function mark(sheet) {
    for (const blanks of problemsOf(sheet)) {
      const marks = markProblem(rows, blanks.map((blank) => ({ ...blank, entry: entryOf(blank) })));
      blanks.forEach((blank, index) => (blank.mark = marks[index]));
    }
  }

  function show({ field }, state) {
    const names = { slip: words.wrong, close: words.closeMark, unread: words.unchecked };
    const sign = field.nextElementSibling;
    sign.textContent = SIGNS[state] ?? "";
    for (const [node, name, value] of [
      [field, "data-state", state],
      [field, "aria-invalid", String(state === "slip")],
      [field, "aria-describedby", sign.id],
      [sign, "role", "img"],
      [sign, "aria-label", names[state] ?? words[state]],
      [sign, "title", names[state] ?? words[state]],
    ]) {
      if (state) node.setAttribute(name, value);
      else node.removeAttribute(name);
    }
  }

  // What to tell the student, and the blank that it is about.
  function verdictOf(sheet) {
    const first = (state, blanks = sheet.blanks) => blanks.find((blank) => blank.mark?.state === state);
    const about = (blank, phrase, ...more) => {
      const question = blank.sheet !== sheet && blank.sheet.form.closest(".question")?.querySelector(".label")?.textContent.trim();
      const place = question ? say(words.inQuestion, { place: blank.label, question }) : blank.label;
      return [[say(phrase, { place }), blank.mark.mistake, ...more].filter(Boolean).join(" "), blank];
    };
    const [followed, unchecked, unread] = ["followed", "unchecked", "unread"].map((state) => first(state));
    const slip = (followed || unchecked || first("slip")) && first("slip", problemsOf(sheet).flat());
    if (slip && sheet.form.matches(".choices") && sheet.blanks.length === 1) return [words.wrongChoice];
    if (unread) return about(unread, words[unread.mark.fault]);
    if (slip) return about(slip, words.firstWrong, followed && words.someFollowed, unchecked && words.someUnchecked);
    if (first("close")) return about(first("close"), words.firstClose);
    if (unchecked || followed) return about(unchecked || followed, words.firstUnchecked);
    if (!first("right")) return [words.nothingYet];
    return [sheet.blanks.every((blank) => blank.mark || blank.key.spare) ? words.allRight : words.rightSoFar];
  }

  // Checking one question brings the others of its problem up to date, and shows a slip wherever it was made.
  function check(sheet) {
    sheet.checked = true;
    mark(sheet);
    const [, named] = verdictOf(sheet);
    if (named) named.sheet.checked = true;
    for (const other of new Set(problemsOf(sheet).flat().map((blank) => blank.sheet))) {
      if (!other.checked) continue;
      for (const blank of other.blanks) show(blank, blank.mark?.state);
      other.status.textContent = verdictOf(other)[0];
    }
    return named;
  }

  function setUpHelp(sheet) {
    const [button, panel] = [".ask-help", ".help"].map((selector) => sheet.form.querySelector(selector));
    let helped; // the blank that the panel is about
    let shown = 0;
    let pointed; // the blank that was last clicked or typed in
    const stagesOf = ({ rule, numbers, key, field }) => [
      rule !== undefined && [words.helpRule, { innerHTML: rules[rule] }],
      numbers !== undefined && [words.helpNumbers, { textContent: numbers }],
      [words.helpValue, { textContent: field.querySelectorAll("label, option:not([value=''])")[key.choice]?.textContent ?? key.shown.replace(".", words.decimalMark) }],
    ].filter(Boolean);
    // The blank that the student clicked, or else the first that is wrong or empty.
    function wanted() {
      const needsHelp = (blank) => !textOf(blank.field) || ["slip", "close", "unread"].includes(blank.field.dataset.state);
      return pointed ?? sheet.blanks.find(needsHelp) ?? sheet.blanks[0];
    }
    function relabel() {
      const stages = stagesOf(wanted());
      button.textContent = (wanted() === helped ? stages[shown] : stages[0])?.[0] ?? stages[0][0];
    }
    function help(blank) {
      if (blank !== helped || shown === stagesOf(blank).length) {
        panel.replaceChildren(make("p", { className: "about", textContent: say(words.helpFor, { place: blank.label }) }));
        shown = 0;
      }
      helped = pointed = blank;
      panel.append(make("p", stagesOf(blank)[shown++][1]));
      relabel();
    }
    function close() {
      panel.replaceChildren();
      helped = pointed = undefined;
      relabel();
    }
    button.addEventListener("click", () => help(wanted()));
    for (const blank of sheet.blanks) {
      blank.field.addEventListener("click", () => ((pointed = blank), relabel()));
      blank.field.addEventListener("keydown", (event) => {
        if (event.key === "?") (event.preventDefault(), help(blank));
        if (event.key === "Escape") close();
      });
    }
    sheet.form.addEventListener("input", () => ((pointed = undefined), relabel()));
    for (const event of ["submit", "reset"]) sheet.form.addEventListener(event, () => setTimeout(close));
    relabel();
  }

  let signs = 0;
  for (const sheet of sheets) {
    const { form, blanks } = sheet;
    form.append(template.content.cloneNode(true));
    sheet.status = form.querySelector("[role=status]");
    sheet.problem = problemsOf(sheet).flat();
    sheet.check = () => check(sheet);
    if (form.matches(".choices")) for (const node of form.querySelectorAll(".ask-help, .help, .advice")) node.remove();
    else setUpHelp(sheet);
    if (blanks.length === 1) form.querySelector(".advice")?.remove();
    const digits = digitsToKeep(rows, blanks);
    if (digits) form.prepend(make("p", { className: "advice", textContent: say(words.keepDigits, { count: digits }) }));
    const unmark = (changed) => {
      for (const blank of changed) show(blank, undefined);
      for (const blank of sheet.problem) blank.sheet.status.textContent = "";
      sheet.checked = false;
    };
    for (const blank of blanks) {
      blank.field.after(make("span", { className: "sign", id: `sign:${++signs}` }));
      blank.field.addEventListener("input", () => unmark([blank]));
    }
    form.addEventListener("reset", () => unmark(blanks));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const named = check(sheet);
      if (named?.sheet === sheet) named.field.scrollIntoView({ block: "nearest", inline: "center" });
    });
  }
  return sheets;
}
