// Squares, the lines between them, and what a puzzle's clues rule out.

/** @typedef {{row: number, col: number}} Square */
/** @typedef {{n: number, queens: Square[], blocked: Square[]}} Puzzle */
/** @typedef {"row" | "column" | "diagonal" | "antidiagonal"} Line */
/** @typedef {{a: Square, b: Square, line?: Line}} Conflict For a queen on a blocked square, a is b, with no line. */

export const MAX_SIZE = 64;

/** @param {number} length */
export const range = length => Array.from({length}, (_, i) => i);

/** @param {Square} a @param {Square} b */
export const sameSquare = (a, b) => a.row === b.row && a.col === b.col;

/** @param {Square} a @param {Square} b */
const readingOrder = (a, b) => a.row - b.row || a.col - b.col;

/** @param {Square[]} squares @param {Square} square */
export const includes = (squares, square) => squares.some(other => sameSquare(other, square));

/** Returns the squares in their order, each once. @param {Square[]} squares */
export const distinct = squares => [...new Map(squares.map(s => [s.row * MAX_SIZE + s.col, s])).values()];

/** @param {Square[]} squares @param {Square} square */
export const toggled = (squares, square) =>
  includes(squares, square) ? squares.filter(other => !sameSquare(other, square)) : [...squares, square];

/** @param {Puzzle} puzzle */
export const hasClues = puzzle => puzzle.queens.length + puzzle.blocked.length > 0;

/** @param {Square[]} a @param {Square[]} b */
const sameSquares = (a, b) => a === b || a.length === b.length && a.every((square, i) => sameSquare(square, b[i]));

/** @param {Puzzle} a @param {Puzzle} b */
export const samePuzzle = (a, b) => a.n === b.n && sameSquares(a.queens, b.queens) && sameSquares(a.blocked, b.blocked);

/** @param {{puzzle: Puzzle, moves: Square[]}} a @param {{puzzle: Puzzle, moves: Square[]}} b */
export const samePosition = (a, b) => samePuzzle(a.puzzle, b.puzzle) && sameSquares(a.moves, b.moves);

/** Returns the position that a player's queens make of a puzzle. @param {Puzzle} puzzle @param {Square[]} moves */
export const withMoves = (puzzle, moves) => ({...puzzle, queens: [...puzzle.queens, ...moves]});

/**
 * Returns the line along which queens on two squares attack each other, if there is one.
 * @param {Square} a @param {Square} b @returns {Line | undefined}
 */
export function sharedLine(a, b) {
  const down = b.row - a.row;
  const right = b.col - a.col;
  if (down === 0) return right === 0 ? undefined : "row";
  if (right === 0) return "column";
  if (down === right) return "diagonal";
  return down === -right ? "antidiagonal" : undefined;
}

/** Returns, by row and column, whether a square is among those listed. @param {number} n @param {Square[]} squares */
export function tableOf(n, squares) {
  const table = range(n).map(() => range(n).map(() => false));
  for (const {row, col} of squares) table[row][col] = true;
  return table;
}

/**
 * Returns, by row and column, whether a square is neither blocked nor attacked, as the library's Problem.Open does.
 * @param {Puzzle} puzzle
 */
export function openSquares({n, queens, blocked}) {
  const open = tableOf(n, blocked).map(row => row.map(isBlocked => !isBlocked));
  for (const queen of queens) {
    open.forEach((squares, row) => {
      const distance = row - queen.row;
      const attacked = distance === 0 ? range(n).filter(col => col !== queen.col) :
        [queen.col - distance, queen.col, queen.col + distance];
      for (const col of attacked) squares[col] &&= false; // which leaves alone a column off the board
    });
  }
  return open;
}

/** @param {Square} one @param {Square} other @returns {Conflict} */
function conflictOf(one, other) {
  const [a, b] = [one, other].sort(readingOrder);
  return {a, b, line: sharedLine(a, b)};
}

/** Returns each queen on a blocked square, and each two that are neighbours on a line. @param {Puzzle} puzzle */
export function conflicts({n, queens, blocked}) {
  const isBlocked = tableOf(n, blocked);
  /** @type {Conflict[]} */
  const found = [];
  /** @type {Map<string, Square>} */
  const lastOnLine = new Map();
  for (const queen of queens.toSorted(readingOrder)) {
    const {row, col} = queen;
    if (isBlocked[row][col]) found.push({a: queen, b: queen});
    for (const line of [`row ${row}`, `column ${col}`, `diagonal ${row - col}`, `antidiagonal ${row + col}`]) {
      const neighbour = lastOnLine.get(line);
      if (neighbour) found.push(conflictOf(neighbour, queen));
      lastOnLine.set(line, queen);
    }
  }
  return found;
}

/**
 * Returns the conflict by which the library refuses to search: that of the first queen listed who is attacked
 * by an earlier one, with her nearest attacker, or else that of the first blocked square under a queen.
 * @param {Puzzle} puzzle @returns {Conflict | undefined}
 */
export function firstConflict({queens, blocked}) {
  const intruder = queens.find((queen, i) => queens.slice(0, i).some(earlier => sharedLine(earlier, queen)));
  if (intruder) {
    /** @param {Square} queen */
    const distance = queen => Math.max(Math.abs(queen.row - intruder.row), Math.abs(queen.col - intruder.col));
    const attackers = queens.filter(queen => sharedLine(queen, intruder));
    return conflictOf(intruder, attackers.reduce((best, queen) => distance(queen) < distance(best) ? queen : best));
  }
  const covered = blocked.find(square => includes(queens, square));
  return covered && {a: covered, b: covered};
}
