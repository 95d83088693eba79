// The tests that the library's Naive, Sets and Bits make as they walk the plain search's tree.
/** @import {Line, Square} from "./puzzle.js" */

/** @typedef {{naive: number, sets: number, bits: number}} Tests */
/** @typedef {{name: Line, key: (square: Square) => number}} CrossLine */

/** @type {Tests} */
export const NO_TESTS = {naive: 0, sets: 0, bits: 0};

/**
 * The lines that cross rows, in the order in which Naive asks about them. Squares on one line have one key.
 * @type {CrossLine[]}
 */
export const CROSS_LINES = [
  {name: "column", key: s => s.col},
  {name: "diagonal", key: s => s.row - s.col},
  {name: "antidiagonal", key: s => s.row + s.col},
];

/** Says whether a row or a column has no open square, so that the three do not search. @param {boolean[][]} open */
export const hasDeadLine = open => open.some((squares, i) => !squares.includes(true) || !open.some(row => row[i]));

/**
 * Returns the tests that trying a square takes.
 * @param {{square: Square, by?: Square, line?: Line}} step @param {boolean[][]} open @returns {Tests}
 */
export function testsOf({square, by, line}, open) {
  const perQueen = CROSS_LINES.length;
  const untilAttack = by && perQueen * by.row + CROSS_LINES.findIndex(({name}) => name === line) + 1;
  return {
    naive: open[square.row][square.col] ? untilAttack ?? perQueen * square.row : 0, // 0 if a clue closes it
    sets: perQueen,
    bits: square.col === 0 ? 1 : 0, // for the whole row
  };
}

/** @param {Tests} a @param {Tests} b @returns {Tests} */
export const addTests = (a, b) => ({naive: a.naive + b.naive, sets: a.sets + b.sets, bits: a.bits + b.bits});
