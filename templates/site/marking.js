// Marks a problem's blanks in working order, each on the student's own earlier entries. Nothing here touches the page.
//
// A blank has its `key` and its `entry`. One from a kind that works with terms may also have:
//   row        its row in the table of terms        before    the row of the value that it updates
//   options    that row's value for each choice     rough     some of its working is not in the table
//   unrounded  it is a given, such as a threshold   untraced  what it depends on, or feeds, is not fully known
"use strict";

const FEWEST = { places: 2, digits: 2 }; // the least that careful work carries
const NEAR = 0.02; // the share of an answer by which rounding may move it and leave it right
const CLOSE = 0.05; // and by which coarser rounding than the student's other entries show may move it

// Ways to round on the way. Nobody rounds a whole number.

const isWhole = (x) => order(x, Math.round(x)) === 0;
const toPlaces = (places) => (x) => roundTo(x, places);
const toDigits = (digits) => (x) => (isWhole(x) ? x : roundTo(x, digits - 1 - magnitude(x)));
const never = (range) => range;
const atNames = (round) => (range, isNamed) => (isNamed ? range.map(round) : range);
const always = (round) => (range) => range.map(round);

// Any number may or may not be rounded, to places or to digits, with halves either way, but not to nothing.
function anyhow({ places, digits }) {
  const rounded = (x) => [toPlaces(places)(x) || toDigits(1)(x), toDigits(digits)(x)];
  const ways = (x) => (isWhole(x) || !Number.isFinite(x) ? [x] : [x, ...rounded(x), ...rounded(x * (1 - 1e-9))]);
  return (range) => hull(...range.flatMap(ways));
}

// Entries

const distance = (x, [low, high]) => Math.max(sum(low, -x), sum(x, -high), 0);
const isWithin = (x, range, reach) => distance(x, range) <= reach * (1 + 1e-9);
const only = (x) => [x, x];
const asTyped = (entries) => (row) => entries.has(row) && hull(...entries.get(row).map((one) => one.value));
const asHeld = (entries) => (row) => entries.has(row) && hull(...entries.get(row).flatMap((one) => one.held));
const precisionOf = (entries) => ({
  places: Math.max(FEWEST.places, ...entries.map((entry) => entry.places ?? 0)),
  digits: Math.max(FEWEST.digits, ...entries.filter((entry) => entry.places > 0).map((entry) => entry.digits)),
});

// The size of an entry's last digit, if it was rounded well enough: 0.3 stands for 0.30, 26 for 26.0, and 1230 for 123 tens.
function fineUnit({ value, unit, digits, places }) {
  if (!unit || (places > 0 && digits >= 2)) return unit;
  return places > 0 || !value ? Math.min(unit, 0.01) : 10 ** (magnitude(value) + 1 - Math.max(digits, 3));
}

const isRounded = (entry, range) => isWithin(entry.value, range, fineUnit(entry) / 2);

// Whether an entry is a value cut short, or rounded further than it should be.
function isNearMiss({ value, unit, digits, places }, target) {
  const error = distance(value, only(target));
  const tens = places > 0 || !unit ? 0 : 10 ** (magnitude(value) + 1 - Math.max(digits, 2));
  return error <= 0.15 * Math.abs(target) && (error < unit * (1 - 1e-9) || (tens > 1 && error <= tens / 2));
}

// How an entry compares with what careful work gives from the earlier `entries`: "right", "close", "far", or "lost" if
// they leave the solution's path. `carried` is the most digits that the student has typed anywhere in the problem.
function compareWork(rows, { entry, row }, entries, carried, hasSlip) {
  const worked = (round) => evaluate(rows, row, asTyped(entries), round);
  const fits = ({ range }) => isRounded(entry, range);
  const fitsAnyhow = (precision) => fits(evaluate(rows, row, asHeld(entries), anyhow(precision)));
  const exact = worked(never);
  const copies = (entries.get(row) ?? []).map(({ value }) => ({ range: only(value) }));
  if (copies.some(fits)) return "right";
  const isOnPath = !exact.leftPath && !Number.isNaN(exact.range[0]);
  if (!isOnPath && hasSlip) return "lost";
  if (fits(exact)) return "right";
  const roundings = [toPlaces(carried.places), toDigits(carried.digits)];
  const stepwise = roundings.map((round) => worked(atNames(round)));
  const usualWays = [...stepwise, ...roundings.map((round) => worked(always(round)))];
  if (usualWays.some(fits)) return "right";
  // Ranges overstate what rounding can do where errors cancel, so they are held to a multiple of what the usual ways do.
  const error = distance(entry.value, exact.range);
  const drifts = usualWays.map(({ range }) => distance(range[0], exact.range)).filter(Number.isFinite);
  const reach = Math.max(2 * CLOSE * Math.abs(entry.value), 4 * fineUnit(entry), 8 * Math.max(0, ...drifts));
  const isErratic = isDecision(rows, row) || carried.digits === FEWEST.digits; // so the usual ways are no guide
  if ((isErratic || !(error > reach)) && fitsAnyhow(carried)) return "right";
  if (error <= 2.5 * fineUnit(entry) && fitsAnyhow(precisionOf([entry]))) return "right";
  if (error <= CLOSE * Math.abs(entry.value) && fitsAnyhow(FEWEST)) return "close";
  if ([exact, ...copies].some(({ range }) => isNearMiss(entry, range[0]))) return "close";
  return !isOnPath || stepwise.some((one) => one.leftPath) ? "lost" : "far";
}

const mayRound = ({ key, unrounded }) => typeof key.value === "number" && !isWhole(key.value) && !unrounded;
const isDiscrete = ({ key, entry }) => entry.chosen !== undefined || (isWhole(key.value) && isWhole(entry.value));

function isDecision(rows, row) {
  const [name, operand] = Array.isArray(rows[row]) ? rows[row] : [];
  return name === "named" ? isDecision(rows, operand) : /^(arg|where|sign|step|floor|ceil|[<>=!])/.test(name);
}

// Whether an entry is near enough to the key to stand as the answer, if rounding explains the difference.
function isNearKey({ key, entry }) {
  const size = Math.abs(key.value);
  return isWithin(entry.value, only(key.value), Math.max(NEAR * size, Math.min(2.5 * fineUnit(entry), size / 5)));
}

// How an entry compares with the key alone: "right", "close" or "far".
function compareKey(blank) {
  const { key, entry } = blank;
  if (entry.chosen !== undefined) return entry.chosen === String(key.choices ?? key.choice) ? "right" : "far";
  if (key.value === null || entry.value === null) return key.value === entry.value ? "right" : "far";
  if (!order(entry.value, key.value)) return "right";
  // With no working to go by, 0.5 for 0.4993 could be a weight that was never updated.
  const isTooShort = !entry.value || (blank.row === undefined && entry.unit > 0.01 && entry.digits < 2);
  if (isRounded(entry, only(key.value))) return mayRound(blank) && !isTooShort ? "right" : "close";
  const hasUnseenRounding = (blank.rough || blank.row === undefined) && order(key.value, toDigits(3)(key.value)) !== 0;
  return (hasUnseenRounding && mayRound(blank) && isNearKey(blank)) || isNearMiss(entry, key.value) ? "close" : "far";
}

// What the kind says of the usual mistake that gives this entry, if it lists one.
function mistakeOf({ key, entry }) {
  const gives = ({ value, choice }) =>
    entry.chosen === undefined ? entry.value !== null && isRounded(entry, only(value)) : entry.chosen === String(choice);
  return key.slips?.find(gives)?.text;
}

// Whether an entry is the key to its own last digit, as 12 is 11.8.
const isKeyRounded = ({ key, entry }) => entry.digits >= FEWEST.digits && isWithin(entry.value, only(key.value), entry.unit / 2);

// Whether an entry could be the value from before its update, though the update changes it.
function isNotUpdated(rows, { before, key, entry }, entries) {
  if (before === undefined || entry.value === null || !order(entry.value, key.value)) return false;
  const old = evaluate(rows, before, () => false, never).range;
  return order(old[0], key.value) !== 0 && isRounded(entry, asTyped(entries)(before) || old);
}

// Marks

// For each blank, undefined if it is empty, or else its `state`, with its `mistake` or `fault` if it has one. A state
// is "right", "close", "slip", "followed" (right, given an earlier slip), "unchecked" or "unread".
function markProblem(rows, blanks) {
  const carried = precisionOf(blanks.map((blank) => blank.entry ?? {}));
  const sound = new Map(); // by row, the entries that owe nothing to a slip
  const all = new Map();
  let hasStrayed = false; // by a slip, or by a decision that rounding turned
  let isAdrift = false; // in a way whose consequences the table cannot show

  function stateOf(blank, canWork) {
    const byKey = compareKey(blank);
    const bySound = canWork && byKey !== "right" ? compareWork(rows, blank, sound, carried, false) : "far";
    const hasDrifted = bySound === "right" && !isDiscrete(blank) && !blank.unrounded && isNearKey(blank);
    const isRight = byKey === "right" || (hasDrifted && !mistakeOf(blank));
    if (isRight) return isNotUpdated(rows, blank, sound) ? "close" : "right";
    const byAll = canWork && hasStrayed ? compareWork(rows, blank, all, carried, true) : bySound;
    const from = (entries) => String(evaluate(rows, blank.row, asTyped(entries), never).range);
    if (byAll === "right" && (bySound !== "right" || from(sound) !== from(all))) return "followed";
    const isSurelyMistaken = mistakeOf(blank) && !isKeyRounded(blank);
    if (bySound === "right" || (!isSurelyMistaken && [byKey, bySound, byAll].includes("close"))) return "close";
    return byAll === "lost" || isAdrift || (hasStrayed && (blank.untraced || !canWork)) ? "unchecked" : "slip";
  }

  // A student may have carried on with more digits than they typed, unless there were no more.
  function record({ key, entry, row }, state) {
    const isExact = !entry.unit || !order(entry.value, key.value) || isDiscrete({ key, entry });
    const half = isExact ? 0 : fineUnit(entry) / 2;
    const cutShort = state === "close" && !isExact && isNearMiss(entry, key.value) ? [key.value] : [];
    const typed = { value: entry.value, held: hull(entry.value - half, entry.value + half, ...cutShort) };
    for (const entries of state === "right" || state === "close" ? [sound, all] : [all]) {
      entries.set(row, [...(entries.get(row) ?? []), typed]);
    }
  }

  function mark(given) {
    if (given.entry.fault) return { state: "unread", fault: given.entry.fault };
    const { chosen, withoutPercent } = given.entry;
    const blank = chosen === undefined ? given : { ...given, entry: { chosen, value: given.options?.[chosen] ?? null, unit: 0 } };
    const canWork = blank.row !== undefined && blank.entry.value !== null;
    const state = stateOf(blank, canWork);
    if (state === "slip" && withoutPercent && compareKey({ ...blank, entry: withoutPercent }) === "right") {
      return { state: "unread", fault: "noPercent" };
    }
    hasStrayed ||= state === "slip" || state === "unchecked" || (state === "close" && canWork && isDecision(rows, blank.row));
    isAdrift ||= state === "unchecked" || (state === "slip" && (blank.untraced || !canWork));
    if (canWork) record(blank, state);
    return { state, mistake: state === "slip" || state === "close" ? mistakeOf(blank) : undefined };
  }

  // A quantity that is asked twice takes its turn where it is first asked, whichever of the two is filled in.
  const filled = blanks.filter((blank) => blank.entry);
  const marks = new Map();
  for (const blank of blanks) {
    const next = blank.entry ? blank : filled.find(({ row }) => row !== undefined && row === blank.row);
    if (next && !marks.has(next)) marks.set(next, mark(next));
  }
  return blanks.map((blank) => marks.get(blank));
}

// The fewest significant digits, from 4, with which all these blanks come out right; or 0 if none needs rounding.
function digitsToKeep(rows, blanks) {
  const numbers = blanks.filter(({ key }) => typeof key.value === "number" && key.value !== 0);
  if (numbers.every(({ key }) => order(key.value, toDigits(4)(key.value)) === 0)) return 0;
  const valueOf = (row, round) => evaluate(rows, row, () => false, round).range[0];
  const suffice = (digits) => ({ key, row, before }) => {
    const error = Math.abs(toDigits(digits)(valueOf(row, atNames(toDigits(digits)))) - key.value);
    const change = before === undefined ? 0 : Math.abs(sum(key.value, -valueOf(before, never)));
    return error <= (NEAR / 2) * Math.abs(key.value) && (!change || error < change / 2);
  };
  return [4, 5, 6, 7].find((digits) => numbers.filter(({ row }) => row !== undefined).every(suffice(digits))) ?? 8;
}
