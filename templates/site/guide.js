// Folding and self-checking. The answers come with the page; nothing is computed here.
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

// What was typed, and the size of its last decimal place: 0 for a fraction or a whole number.
// Either decimal mark will do, unless it is not the course's and could be separating thousands, as in 1,250.
function read(typed, decimalMark) {
  const grouped = typed.match(/^[^\d.,]*[1-9]\d{0,2}([.,])\d{3}\D*$/);
  if (grouped && grouped[1] !== decimalMark) return null;
  const text = typed.replace(/[−–]/g, "-").replace(/[\s≈=]/g, "").replaceAll(",", ".");
  const fraction = text.match(/^([+-]?\d+\.?\d*)\/([+-]?\d+\.?\d*)$/);
  if (fraction) return Number(fraction[2]) ? { value: fraction[1] / fraction[2], place: 0 } : null;
  const decimal = text.match(/^([+-]?(?=\.?\d)\d*(?:\.(\d*))?(?:e([+-]?\d+))?)(%?)$/i);
  if (!decimal) return null;
  const scale = decimal[4] ? 0.01 : 1;
  const power = Number(decimal[3] || 0) - (decimal[2] || "").length;
  return { value: decimal[1] * scale, place: 10 ** power * scale };
}

// A rounded answer is right if it is correctly rounded and keeps two significant digits. A whole number is never rounded.
function isRight(answer, key) {
  const error = Math.abs(answer.value - key);
  const slack = 1e-9 * Math.abs(key);
  const fine = !Number.isInteger(key) && Math.abs(answer.value) >= 9.99 * answer.place;
  return error <= slack || (fine && error <= answer.place / 2 + slack);
}

// What is in a field: the text typed, or the numbers of the options chosen.
function entry(field) {
  if (!field.matches(".options")) return field.value.trim();
  return [...field.querySelectorAll(":checked")].map((box) => box.value).join();
}

// true, false, or null for what cannot be read.
function mark(field, words) {
  const key = JSON.parse(field.dataset.key);
  if ("choice" in key || "choices" in key) return entry(field) === String(key.choices ?? key.choice);
  const typed = entry(field).toLowerCase();
  if ([words.undefined.toLowerCase(), "0/0"].includes(typed)) return key.value === null;
  const answer = read(typed, words.decimalMark);
  return answer && key.value !== null && isRight(answer, key.value);
}

const verdict = document.querySelector("template.verdict");
for (const form of verdict ? document.querySelectorAll(".check form, form.choices") : []) {
  const words = verdict.dataset;
  const fields = [...form.querySelectorAll("[data-key]")];
  const show = (field, right) => {
    const sign = field.nextElementSibling;
    sign.textContent = right === undefined ? "" : right ? "✓" : "✗";
    for (const [node, name, value] of [
      [field, "aria-invalid", String(!right)],
      [sign, "role", "img"],
      [sign, "aria-label", right ? words.right : words.wrong],
    ]) {
      if (right === undefined) node.removeAttribute(name);
      else node.setAttribute(name, value);
    }
  };
  for (const field of fields) {
    field.after(Object.assign(document.createElement("span"), { className: "sign" }));
    field.addEventListener("input", () => {
      show(field, undefined);
      form.querySelector("[role=status]").textContent = "";
    });
  }
  form.append(verdict.content.cloneNode(true));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const marks = fields.map((field) => (entry(field) ? mark(field, words) : undefined));
    fields.forEach((field, index) => show(field, marks[index]));
    const first = marks.findIndex((right) => right === false || right === null);
    let message = !marks.includes(true) ? words.nothingYet : marks.includes(undefined) ? words.rightSoFar : words.allRight;
    if (first >= 0) {
      const phrase = marks[first] === null ? words.unreadable : words.firstWrong;
      message = phrase.replace("{place}", () => fields[first].getAttribute("aria-label"));
      if (form.matches(".choices") && fields.length === 1) message = words.wrongChoice;
    }
    form.querySelector("[role=status]").textContent = message;
  });
}
