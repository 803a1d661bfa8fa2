// Evaluates a table of terms (mlreport/working/table.py) on a student's entries.
// Each value is a range, [least, greatest], since a student may or may not have rounded on the way.
"use strict";

const NOISE = 1e-11; // numbers that differ by this share of their size are equal
const sum = (a, b) => (Math.abs(a + b) <= NOISE * Math.abs(a) && Number.isFinite(a) ? 0 : a + b);
const order = (a, b) => Math.sign(sum(a, -b));
const floor = (x) => (order(x, Math.round(x)) ? Math.floor(x) : Math.round(x));
const roundTo = (x, places) => (places > 300 ? x : (Math.sign(x) * floor(Math.abs(x) * 10 ** places + 0.5)) / 10 ** places);
const magnitude = (x) => (x && Number.isFinite(x) ? floor(Math.log10(Math.abs(x))) : 0);
const hull = (...numbers) => [Math.min(...numbers), Math.max(...numbers)];
const product = (count, factor) => (count > 1000 ? Infinity : count > 0 ? factor(count) * product(count - 1, factor) : 1);

function normalCdf(z) {
  if (Math.abs(z) > 8) return Number(z > 0);
  let total = 0;
  for (let term = z, n = 3; total + term !== total; term *= (z * z) / n, n += 2) total += term;
  return 0.5 + (total * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
}

// Those of one or two numbers. A longer sum, product, maximum or minimum is taken two at a time.
const OPERATIONS = {
  add: sum, multiply: (a, b) => a * b, negate: (a) => -a, divide: (a, b) => a / b, power: Math.pow, sqrt: Math.sqrt,
  exp: Math.exp, ln: Math.log, log2: Math.log2, log10: Math.log10, sin: Math.sin, cos: Math.cos, tanh: Math.tanh,
  sigmoid: (a) => 1 / (1 + Math.exp(-a)), normal_cdf: normalCdf, abs: Math.abs, max: Math.max, min: Math.min,
  sign: Math.sign, step: (a) => Number(a > 0), floor, ceil: (a) => -floor(-a), round: roundTo,
  factorial: (n) => product(n, (i) => i), choose: (n, k) => product(k, (i) => (n + 1 - i) / i),
  "<": (a, b) => order(a, b) < 0, "<=": (a, b) => order(a, b) <= 0, "==": (a, b) => order(a, b) === 0,
  ">": (a, b) => order(a, b) > 0, ">=": (a, b) => order(a, b) >= 0, "!=": (a, b) => order(a, b) !== 0,
};

// An operation on ranges. Its extremes are at their ends, at zero, or where the two meet.
function operate(name, ranges) {
  const extremes = (values) => (values.every(Number.isNaN) ? [NaN, NaN] : hull(...values.filter((x) => !Number.isNaN(x))));
  if (name === "either") return extremes(ranges.flat());
  if (name === "where") {
    const [[low, high], then, otherwise] = ranges;
    return hull(...(low || high ? then : []), ...(low * high > 0 ? [] : otherwise));
  }
  if (ranges.some((range) => Number.isNaN(range[0]))) return [NaN, NaN];
  if (name === "argmin") return operate("argmax", ranges.map(([low, high]) => [-high, -low]));
  if (name === "argmax") {
    const canWin = ([, high], i) => ranges.every(([low], j) => i === j || order(high, low) >= (j < i ? 1 : 0));
    return [ranges.findIndex(canWin) + 1, ranges.findLastIndex(canWin) + 1];
  }
  const points = ([low, high], others = []) => (low === high ? [low] : [low, high, ...[0, ...others].filter((x) => low < x && x < high)]);
  const apply = OPERATIONS[name];
  if (ranges.length === 1) return apply.length === 1 ? extremes(points(ranges[0]).map((a) => apply(a))) : ranges[0];
  return ranges.reduce((left, right) =>
    name === "divide" && right[0] < 0 && right[1] >= 0
      ? [-Infinity, Infinity]
      : extremes(points(left, right).flatMap((a) => points(right, left).map((b) => Number(apply(a, b))))),
  );
}

// The range of one row. `entered(row)` is the range that the student gave an earlier row, if any; `round(range, isNamed)`
// is how they round. `leftPath` says that a decision came out otherwise than on the path that the solution takes.
function evaluate(rows, root, entered, round) {
  const found = new Map();
  let leftPath = false;
  function rangeOf(index, isAnswer) {
    const typed = index !== root && entered(index);
    if (typed) return typed;
    if (!Array.isArray(rows[index])) return [rows[index], rows[index]];
    const [name, ...operands] = rows[index];
    if (name === "provided" && operand(operands[1])[0] !== 1) leftPath = true;
    const passesOn = name === "named" || name === "provided";
    const inner = isAnswer && (passesOn || name === "either") ? (one) => rangeOf(one, true) : operand;
    const range = passesOn ? inner(operands[0]) : operate(name, operands.map(inner));
    return isAnswer ? range : round(range, name === "named");
  }
  function operand(index) {
    if (!found.has(index)) found.set(index, rangeOf(index, false));
    return found.get(index);
  }
  return { range: rangeOf(root, true), leftPath };
}
