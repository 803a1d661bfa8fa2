// Runs the page's own scripts on attempts that are read from standard input, and prints the marks.
const fs = require("fs");
const path = require("path");

const site = path.join(__dirname, "../../templates/site");
const source = ["entries.js", "working.js", "marking.js"].map((name) => fs.readFileSync(path.join(site, name), "utf8"));
const page = new Function(`${source.join("\n")}; return { readEntry, markProblem, digitsToKeep };`)();

function entryOf(key, text) {
  if (text === null) return undefined;
  return "choice" in key ? { chosen: text } : text === "undefined" ? { value: null } : page.readEntry(text, ".");
}

const marked = JSON.parse(fs.readFileSync(0, "utf8")).map(({ working, keys, attempts }) => {
  const blanks = keys.map((key, place) => ({ ...working.steps[key.step], key, place }));
  blanks.sort((a, b) => a.key.step - b.key.step);
  const problems = blanks.some((blank) => "problem" in blank) ? [blanks] : blanks.map((blank) => [blank]);
  return attempts.map((texts) =>
    problems.flatMap((own) => {
      const marks = page.markProblem(working.rows, own.map((one) => ({ ...one, entry: entryOf(one.key, texts[one.place]) })));
      return own.map((one, index) => ({ place: one.place, state: "empty", ...marks[index] }));
    }),
  );
});
process.stdout.write(JSON.stringify(marked));
