// The three searches. They take the same steps as the library's Trace and Forward.Trace, which CI holds them to.
import {firstConflict, openSquares, range, sharedLine, tableOf} from "./puzzle.js";
/** @import {Line, Puzzle, Square} from "./puzzle.js" */

/**
 * @typedef {object} Step A line of `nqueens trace -format json`, without its number.
 * @property {"placed" | "rejected" | "backtrack" | "solution" | "struck" | "row-empty"} kind
 * @property {Square} square
 * @property {Square} [by]
 * @property {Line} [line]
 * @property {boolean} [blocked]
 * @property {number[]} [board]
 */
/** @typedef {"plain" | "forward" | "fewest"} Search */
/** @typedef {Generator<Step | {below: Walk}, void, void>} Walk It yields steps, and walks to be taken first. */

/** @type {Search[]} */
export const SEARCHES = ["plain", "forward", "fewest"];

const EMPTY = -1; // the column of a row with no queen

/** @param {Puzzle} puzzle @param {Search} search @returns {Generator<Step, void, void>} */
export function* stepsOf(puzzle, search) {
  const conflict = firstConflict(puzzle);
  if (conflict) {
    const {a, b, line} = conflict;
    yield line ? {kind: "rejected", square: b, by: a, line} : {kind: "rejected", square: b, blocked: true};
    return;
  }
  // With yield*, each step would pass up through every row above it. A stack of walks hands it over at once.
  const walks = [search === "plain" ? plainWalk(puzzle) : forwardWalk(puzzle, search === "fewest")];
  while (walks.length > 0) {
    const {value} = walks[walks.length - 1].next();
    if (!value) walks.pop();
    else if ("below" in value) walks.push(value.below);
    else yield value;
  }
}

/** @param {Puzzle} puzzle */
function plainWalk({n, queens, blocked}) {
  const isBlocked = tableOf(n, blocked);
  const givensFrom = range(n).map(row => queens.filter(q => q.row >= row).sort((a, b) => a.row - b.row));
  /** @type {Square[]} */
  const above = [];

  /** @param {Square} square @returns {Step} */
  function trySquare(square) {
    if (isBlocked[square.row][square.col]) return {kind: "rejected", square, blocked: true};
    /** @param {Square} queen */
    const attacks = queen => sharedLine(square, queen);
    const by = above.find(attacks) ?? givensFrom[square.row].find(attacks);
    return by ? {kind: "rejected", square, by, line: attacks(by)} : {kind: "placed", square};
  }

  /** @param {number} row @param {Square} last @returns {Walk} */
  function* fill(row, last) {
    if (row === n) {
      yield {kind: "solution", square: last, board: above.map(queen => queen.col)};
      return;
    }
    for (let col = 0; col < n; col++) {
      const square = {row, col};
      const step = trySquare(square);
      yield step;
      if (step.kind === "placed") {
        above.push(square);
        yield {below: fill(row + 1, square)};
        above.pop();
        yield {kind: "backtrack", square};
      }
    }
  }
  return fill(0, {row: 0, col: 0});
}

/** @param {Puzzle} puzzle @param {boolean} fewestFirst @returns {Walk} */
function* forwardWalk(puzzle, fewestFirst) {
  const board = range(puzzle.n).map(() => EMPTY);

  /** @param {Square[][]} left */
  function nextRow(left) {
    let best = board.indexOf(EMPTY);
    for (let row = best + 1; fewestFirst && row < puzzle.n; row++) {
      if (board[row] === EMPTY && left[row].length < left[best].length) best = row;
    }
    return best;
  }

  /** @param {Square[][]} left By row, the squares not struck out. @param {Square} last @returns {Walk} */
  function* fill(left, last) {
    if (!board.includes(EMPTY)) {
      yield {kind: "solution", square: last, board: [...board]};
      return;
    }
    const row = nextRow(left);
    for (const queen of left[row]) {
      board[row] = queen.col;
      yield {kind: "placed", square: queen};
      const {after, strikes} = strikeOut(left, queen);
      yield* strikes;
      const emptied = after.findIndex(squares => squares.length === 0);
      if (emptied >= 0) yield {kind: "row-empty", square: {row: emptied, col: EMPTY}, by: queen};
      else yield {below: fill(after, queen)};
      yield {kind: "backtrack", square: queen};
    }
    board[row] = EMPTY;
  }

  const open = openSquares(puzzle).map((isOpen, row) =>
    range(puzzle.n).filter(col => isOpen[col]).map(col => ({row, col})));
  const empty = open.findIndex(squares => squares.length === 0);
  if (empty >= 0) yield {kind: "row-empty", square: {row: empty, col: EMPTY}};
  else yield {below: fill(open, {row: 0, col: 0})};
}

/** @param {Square[][]} left @param {Square} queen */
function strikeOut(left, queen) {
  /** @type {Step[]} */
  const strikes = [];
  const after = left.map((squares, row) => row === queen.row ? [queen] : squares.filter(square => {
    const line = sharedLine(square, queen);
    if (line) strikes.push({kind: "struck", square, by: queen, line});
    return !line;
  }));
  return {after, strikes};
}

/**
 * @typedef {object} Tally
 * @property {number} placed How many queens.
 * @property {number} [placedToFirst] How many by the first solution, once there is one.
 * @property {number} solutions
 * @property {"running" | "over" | "cut"} status
 */

export const SURVEY_STEPS = 5_000_000;
const SLICE_MILLIS = 10;
const STEPS_BETWEEN_CLOCKS = 1000;

/**
 * Runs a search for its totals alone, in slices of time so that the page answers meanwhile, and yields them after each.
 * @param {Puzzle} puzzle @param {Search} search @returns {AsyncGenerator<Tally>}
 */
export async function* survey(puzzle, search) {
  /** @type {Tally} */
  const tally = {placed: 0, solutions: 0, status: "running"};
  let steps = 0;
  let sliceEnds = performance.now() + SLICE_MILLIS;
  for (const {kind} of stepsOf(puzzle, search)) {
    steps++;
    if (steps > SURVEY_STEPS) break;
    if (kind === "placed") tally.placed++;
    if (kind === "solution") {
      tally.solutions++;
      tally.placedToFirst ??= tally.placed;
    }
    if (steps % STEPS_BETWEEN_CLOCKS === 0 && performance.now() > sliceEnds) {
      yield {...tally};
      await new Promise(resolve => setTimeout(resolve));
      sliceEnds = performance.now() + SLICE_MILLIS;
    }
  }
  yield {...tally, status: steps > SURVEY_STEPS ? "cut" : "over"};
}
