// Reading what a student typed into a blank.
"use strict";

// A number, with the size of its last digit (`unit`, 0 for a fraction), its significant digits and its decimal places.
// Or else a `fault`: the name of the phrase that says why it cannot be read.
function readEntry(typed, decimalMark) {
  const text = typed
    .replace(/[⁻⁺⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .replace(/[−–—]/g, "-")
    .replace("⁄", "/")
    .split(/[=≈]/) // of "1/3 = 0.33", the end is the answer
    .at(-1)
    .replace(/(^|[^\d).,])\(([^()]*)\)(?![\d(.,])/g, "$1$2")
    .replace(/\s*[×x*·]\s*10\s*(\^|\*\*)\s*/i, "e")
    .replace(/^\s*([+-])\s+/, "$1")
    .trim();
  const mixed = text.match(/^([+-]?)(\d+)\s+(\d+)\s*\/\s*(\d+)$/);
  if (mixed) return fraction((mixed[1] === "-" ? -1 : 1) * (mixed[2] * mixed[4] + Number(mixed[3])), Number(mixed[4]));
  const parts = text.split("/").map((part) => readDecimal(part.trim(), decimalMark));
  const faulty = parts.find((part) => part.fault);
  if (faulty || parts.length > 2) return faulty ?? { fault: "unreadable" };
  return parts.length === 1 ? parts[0] : fraction(parts[0].value, parts[1].value);
}

function fraction(top, bottom) {
  return bottom ? { value: top / bottom, unit: 0, digits: 0, places: 0 } : { fault: "unreadable" };
}

// Either decimal mark will do, unless it is not the course's and could be separating thousands, as in 1,250.
function readDecimal(text, decimalMark) {
  const grouped = text.match(/^([+-]?[1-9]\d{0,2}([ .,])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?(\s*%)?$/);
  const couldBeDecimal = grouped && grouped[2] !== " " && !grouped[3] && text.split(grouped[2]).length === 2;
  if (couldBeDecimal && grouped[2] !== decimalMark) return { fault: "ambiguous" };
  const plain = grouped && !couldBeDecimal ? text.replaceAll(grouped[2], "") : text;
  const number = plain.replace(",", ".").match(/^([+-]?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?)\s*(%?)$/i);
  if (!number || !Number.isFinite(Number(number[1]))) return { fault: "unreadable" };
  const [, written, whole, decimals = "", exponent = 0, percent] = number;
  const places = decimals.length - exponent + (percent ? 2 : 0);
  const digits = (decimals ? whole + decimals : whole.replace(/0+$/, "")).replace(/^0+/, "").length;
  const entry = { value: written / (percent ? 100 : 1), unit: 10 ** -places, digits, places };
  return percent ? { ...entry, withoutPercent: readDecimal(written, ".") } : entry;
}
