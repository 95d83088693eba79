// Turns steps into a tree and a list of moments, so that any moment can be drawn at once.
import {addTests, hasDeadLine, NO_TESTS, testsOf} from "./costs.js";
import {openSquares, sharedLine} from "./puzzle.js";
/** @import {Tests} from "./costs.js" */
/** @import {Puzzle, Square} from "./puzzle.js" */
/** @import {Search, Step} from "./search.js" */

/** @typedef {Search | "replay"} Source Where steps come from: one of the searches, or the reader's own solver. */
/**
 * @typedef {object} TreeNode A queen that was placed or, at the root, the board before any was.
 * @property {Square} square
 * @property {number} depth
 * @property {TreeNode} [parent]
 * @property {TreeNode[]} children
 * @property {number} entered The number of the step that places her.
 * @property {number} left That of the step that takes her off, or Infinity.
 * @property {number} solved That of the solution that she completes, or Infinity.
 * @property {number} firstLeaf The leaves are numbered from the left, and hers run from this to lastLeaf.
 * @property {number} lastLeaf
 */
/**
 * @typedef {object} Moment The search after so many steps.
 * @property {number} number
 * @property {Step} [step] The latest. There is none at the start.
 * @property {TreeNode} node The latest queen who still stands.
 * @property {TreeNode} newest The latest queen placed, whether or not she stands.
 * @property {number} found How many different solutions.
 * @property {number} [repeats] Which of them the step reports again, as only a replay can.
 * @property {Tests} tests Of the latest step.
 * @property {Tests} totals
 */
/**
 * @typedef {object} Timeline
 * @property {Puzzle} puzzle
 * @property {Square[]} moves Those of its queens that the player set.
 * @property {Source} source
 * @property {boolean[][]} open
 * @property {Moment[]} moments
 * @property {Moment[]} solutions
 * @property {TreeNode[][]} levels The nodes by depth, from the left.
 * @property {number} end The number of the last step.
 * @property {boolean} cut Whether the search goes on past it.
 * @property {boolean} strikes Whether the search strikes squares out.
 */

/**
 * @param {Square} square @param {number} entered @param {number} leaf @param {TreeNode} [parent]
 * @returns {TreeNode}
 */
const newNode = (square, entered, leaf, parent) => ({
  square, entered, parent, depth: parent ? parent.depth + 1 : 0,
  children: [], left: Infinity, solved: Infinity, firstLeaf: leaf, lastLeaf: leaf,
});

/** @param {TreeNode} parent @param {Square} square @param {number} entered */
function addChild(parent, square, entered) {
  const leaf = parent.lastLeaf + (parent.children.length > 0 ? 1 : 0);
  const child = newNode(square, entered, leaf, parent);
  parent.children.push(child);
  for (let above = child.parent; above; above = above.parent) above.lastLeaf = leaf;
  return child;
}

/**
 * @param {Puzzle} puzzle @param {Source} source @param {Iterable<Step>} steps @param {number} limit
 * @returns {Timeline}
 */
export function buildTimeline(puzzle, source, steps, limit) {
  const open = openSquares(puzzle);
  const countsTests = source === "plain" && !hasDeadLine(open);
  const root = newNode({row: -1, col: -1}, 0, 0);
  const levels = [[root]];
  /** @type {Moment[]} */
  const moments = [{number: 0, node: root, newest: root, found: 0, tests: NO_TESTS, totals: NO_TESTS}];
  /** @type {Map<string, number>} */
  const solutionNumbers = new Map();
  let cut = false;
  for (const step of steps) {
    const number = moments.length;
    cut = number > limit;
    if (cut) break;
    let {node, newest, totals} = moments[number - 1];
    let repeats;
    if (step.kind === "placed") {
      node = addChild(node, step.square, number);
      newest = node;
      levels[node.depth] ??= [];
      levels[node.depth].push(node);
    } else if (step.kind === "backtrack") {
      node.left = number;
      node = node.parent ?? root;
    } else if (step.kind === "solution") {
      node.solved = Math.min(node.solved, number);
      repeats = solutionNumbers.get(String(step.board));
      if (!repeats) solutionNumbers.set(String(step.board), solutionNumbers.size + 1);
    }
    const tests = countsTests && triesSquare(step) ? testsOf(step, open) : NO_TESTS;
    totals = addTests(totals, tests);
    moments.push({number, step, node, newest, found: solutionNumbers.size, repeats, tests, totals});
  }
  return {
    puzzle, source, open, moments, levels, cut,
    moves: [],
    end: moments.length - 1,
    solutions: moments.filter(({step, repeats}) => step?.kind === "solution" && !repeats),
    strikes: moments.some(({step}) => step?.kind === "struck"),
  };
}

/** @param {Step} [step] */
export const triesSquare = step => step?.kind === "placed" || step?.kind === "rejected";

/** Returns the queens from the root down to a node. @param {TreeNode} node @returns {Square[]} */
export const queensAt = node => node.parent ? [...queensAt(node.parent), node.square] : [];

/**
 * Returns the queen whom a step is about: for a backtrack, the one who comes off.
 * @param {Timeline} timeline @param {Moment} moment
 */
export const subjectOf = (timeline, moment) =>
  moment.step?.kind === "backtrack" ? timeline.moments[moment.number - 1].node : moment.node;

/**
 * Returns a queen who attacks the one that a step places, as can happen in a replay.
 * @param {Timeline} timeline @param {Moment} moment
 */
export const attackerOfPlaced = ({puzzle}, {step, node}) => step?.kind === "placed" ?
  [...puzzle.queens, ...queensAt(node)].find(queen => sharedLine(queen, step.square)) : undefined;

/**
 * Says whether this backtrack ends the search, with every way tried. A replay may stop anywhere, so it is never done.
 * @param {Timeline} timeline @param {Moment} moment
 */
export const isDone = ({source, end, cut}, {number, step}) =>
  number === end && !cut && source !== "replay" && step?.kind === "backtrack";

/** @param {TreeNode} node */
export const isDeadEnd = node => node.children.length === 0 && node.solved === Infinity;
