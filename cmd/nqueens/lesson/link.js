// What the page shows, as the part of its address after "#": n=6&queens=0.1,2.5&search=fewest&step=12.
import {distinct, includes, MAX_SIZE} from "./puzzle.js";
import {SEARCHES} from "./search.js";
/** @import {Puzzle, Square} from "./puzzle.js" */
/** @import {Source} from "./timeline.js" */

/** @typedef {"code" | "tree" | "compare" | "tests" | "solutions" | "help"} Panel */
/**
 * @typedef {object} State
 * @property {Puzzle} puzzle The size and the clues.
 * @property {Square[]} moves The player's queens, the latest last. None is on a given queen.
 * @property {"puzzle" | "moves"} from Where the search starts: from the clues alone, or from the moves too.
 * @property {Source} source
 * @property {number} step
 * @property {number} seen The furthest step that has been shown. What was found by then stays on show.
 * @property {"watch" | "hand" | "edit"} mode
 * @property {Panel} panel
 */

/** @type {Panel[]} */
export const PANELS = ["code", "tree", "compare", "tests", "solutions", "help"];

const LINK_PARTS = ["n", "queens", "blocked", "moves", "from", "search", "step", "seen", "mode", "panel"];

export class DamagedLink extends Error {}

/** @param {State} state */
export function writeLink({puzzle, moves, from, source, step, seen, mode, panel}) {
  /** @param {Square[]} squares */
  const list = squares => squares.map(({row, col}) => `${row}.${col}`).join(",");
  return [
    `n=${puzzle.n}`,
    puzzle.queens.length > 0 && `queens=${list(puzzle.queens)}`,
    puzzle.blocked.length > 0 && `blocked=${list(puzzle.blocked)}`,
    moves.length > 0 && `moves=${list(moves)}`,
    from !== "puzzle" && `from=${from}`,
    `search=${source}`,
    `step=${step}`,
    seen > step && `seen=${seen}`,
    mode !== "watch" && `mode=${mode}`,
    panel !== "code" && `panel=${panel}`,
  ].filter(Boolean).join("&");
}

/** Throws a DamagedLink that says what is wrong, if anything is. @param {string} link @returns {State} */
export function readLink(link) {
  const parts = new URLSearchParams(link);
  for (const name of parts.keys()) {
    if (!LINK_PARTS.includes(name)) throw new DamagedLink(`it has an unknown part, ${quoted(name)}`);
    if (parts.getAll(name).length > 1) throw new DamagedLink(`it gives ${name} twice`);
  }
  if (!parts.has("n")) throw new DamagedLink("it lacks the size, as in n=8");
  const n = wholeIn(parts, "n");
  if (n > MAX_SIZE) throw new DamagedLink(`the size is ${n}, and the limit is ${MAX_SIZE}`);
  const step = wholeIn(parts, "step");
  const puzzle = {n, queens: squaresIn(parts, "queens", n), blocked: squaresIn(parts, "blocked", n)};
  const moves = squaresIn(parts, "moves", n);
  const twice = moves.find(move => includes(puzzle.queens, move));
  if (twice) throw new DamagedLink(`${twice.row}.${twice.col} is both a given queen and a move`);
  return {
    puzzle,
    moves,
    from: choiceIn(parts, "from", ["puzzle", "moves"]),
    source: choiceIn(parts, "search", [...SEARCHES, "replay"]),
    step,
    seen: Math.max(step, wholeIn(parts, "seen")),
    mode: choiceIn(parts, "mode", ["watch", "hand", "edit"]),
    panel: choiceIn(parts, "panel", PANELS),
  };
}

/** @param {string} text */
function quoted(text) {
  const longest = 40;
  return `“${text.slice(0, longest)}${text.length > longest ? "…" : ""}”`;
}

/** @param {URLSearchParams} parts @param {string} name */
function wholeIn(parts, name) {
  const text = parts.get(name) ?? "0";
  if (!/^\d+$/.test(text)) throw new DamagedLink(`${name} is ${quoted(text)}, which is not a whole number`);
  if (!Number.isSafeInteger(Number(text))) throw new DamagedLink(`${name} is ${quoted(text)}, which is too large`);
  return Number(text);
}

/**
 * The first choice is the default.
 * @template {string} Choice @param {URLSearchParams} parts @param {string} name @param {Choice[]} choices
 */
function choiceIn(parts, name, choices) {
  const text = parts.get(name) ?? choices[0];
  const choice = choices.find(known => known === text);
  if (!choice) throw new DamagedLink(`${name} is ${quoted(text)}, and must be one of ${choices.join(", ")}`);
  return choice;
}

/** @param {URLSearchParams} parts @param {string} name @param {number} n */
function squaresIn(parts, name, n) {
  const list = parts.get(name);
  return distinct((list ? list.split(",") : []).map(text => {
    const damage = `${name} has ${quoted(text)}, which is`;
    if (!/^\d+\.\d+$/.test(text)) throw new DamagedLink(`${damage} not a square such as 0.3`);
    const [row, col] = text.split(".").map(Number);
    if (row >= n || col >= n) throw new DamagedLink(`${damage} off the ${n}×${n} board`);
    return {row, col};
  }));
}
