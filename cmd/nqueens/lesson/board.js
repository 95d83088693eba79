// The board and its sentence.
import {each, fillWith, html, svg} from "./dom.js";
import {conflicts, includes, openSquares, range, tableOf, withMoves} from "./puzzle.js";
import {attackerOfPlaced, isDeadEnd, isDone, queensAt, subjectOf} from "./timeline.js";
import {named} from "./story.js";
/** @import {Conflict, Puzzle, Square} from "./puzzle.js" */
/** @import {Moment, Timeline} from "./timeline.js" */
/** @import {Story} from "./story.js" */

/**
 * @typedef {object} Scene What is on the board, besides its blocked squares.
 * @property {Square[]} queens
 * @property {Square[]} givens
 * @property {Square[]} [yours] The player's queens, while a search goes on from them.
 * @property {boolean[][]} open The squares that are not shaded.
 * @property {Conflict[]} conflicts Queens who attack each other.
 * @property {{a: Square, b: Square}} [attack] From a square that is ruled out, to the queen who attacks it.
 * @property {{shape: string, square: Square}} [mark]
 * @property {number} [deadRow]
 */

const LABEL_ROOM = 1.6; // along a side, in ems

/** @param {string} shape @param {Square[]} squares */
export const shapesOn = (shape, squares) => each(squares, s => `<use href="#${shape}" x="${s.col}" y="${s.row}"/>`);

/** @param {Square[]} squares */
export const outlineOf = squares => each(squares, s => `M${s.col} ${s.row}h1v1h-1z`);

/** Numbers as many rows and columns as have room. @param {number} n */
export function drawLabels(n) {
  const columns = html("columns");
  const room = LABEL_ROOM * Number.parseFloat(getComputedStyle(columns).fontSize);
  const every = Math.ceil(n * room / columns.clientWidth);
  const labels = each(range(n), i => `<span>${i % every === 0 ? i : ""}</span>`);
  fillWith(columns, labels);
  fillWith(html("rows"), labels);
}

/** @param {Puzzle} puzzle @param {Scene} scene */
export function drawBoard({n, blocked}, scene) {
  const side = Math.max(n, 1);
  const {yours = []} = scene;
  const occupied = tableOf(n, [...scene.queens, ...scene.givens, ...yours]);
  const shaded = scene.open.flatMap((isOpen, row) =>
    range(n).filter(col => !isOpen[col] && !occupied[row][col]).map(col => ({row, col})));
  const attacks = scene.attack ? [scene.attack, ...scene.conflicts] : scene.conflicts;
  const clashing = tableOf(n, scene.conflicts.flatMap(({a, b}) => [a, b]));
  drawLabels(n);
  svg("board").setAttribute("viewBox", `0 0 ${side} ${side}`);
  svg("floor").setAttribute("d", `M0 0h${n}v${n}H0z`);
  svg("shading").setAttribute("d", outlineOf(shaded));
  svg("dead-row").setAttribute("d", scene.deadRow === undefined ? "" : `M0 ${scene.deadRow}h${n}v1H0z`);
  svg("attacks").setAttribute("d", each(attacks, ({a, b}) => `M${a.col} ${a.row}L${b.col} ${b.row}`));
  fillWith(svg("blocks"), shapesOn("blocked", blocked));
  fillWith(svg("queens"), each(scene.queens, q => shapesOn(clashing[q.row][q.col] ? "clashing" : "queen", [q])));
  fillWith(svg("givens"), shapesOn("given", scene.givens) + shapesOn("yours", yours));
  fillWith(svg("mark"), scene.mark ? shapesOn(scene.mark.shape, [scene.mark.square]) : "");

  /** @param {string} label @param {Square[]} squares */
  const listed = (label, squares) => squares.length > 0 ? ` ${label}: ${squares.map(named).join(", ")}.` : "";
  html("surface").ariaLabel = `A board of ${n} by ${n}.` +
    listed("Queens", [...yours, ...scene.queens]) + listed("Given", scene.givens) + listed("Blocked", blocked);
}

/** @param {Story} story */
export function drawStory({tone, verdict, sentence}) {
  document.body.dataset.tone = tone;
  html("verdict").textContent = verdict;
  html("sentence").textContent = sentence;
}

/** @param {Timeline} timeline @param {Moment} moment @returns {Scene} */
export function sceneOf(timeline, moment) {
  const {puzzle, moves} = timeline;
  const {step} = moment;
  const queens = queensAt(moment.node).filter(queen => !includes(puzzle.queens, queen));
  /** @type {Scene} */
  const scene = {
    queens,
    givens: puzzle.queens.filter(queen => !includes(moves, queen)),
    yours: moves,
    open: openAt(timeline, moment),
    conflicts: conflicts(withMoves(puzzle, queens)),
  };
  if (!step || step.kind === "solution" || isDone(timeline, moment)) return scene;
  const deadRow = deadRowAt(timeline, moment);
  if (step.kind === "row-empty") return {...scene, deadRow};
  const attack = step.by && {a: step.square, b: step.by};
  const shape = attackerOfPlaced(timeline, moment) ? "clashing" : step.kind;
  return {...scene, deadRow, attack, mark: {shape, square: step.square}};
}

/**
 * A queen who is coming off still shades her squares, since they are why she goes.
 * One who strikes squares out shades them as she does so.
 * @param {Timeline} timeline @param {Moment} moment
 */
function openAt(timeline, moment) {
  const {puzzle, moments} = timeline;
  const kind = moment.step?.kind;
  if (kind === "solution" || isDone(timeline, moment)) return openSquares({...puzzle, queens: []});
  const subject = subjectOf(timeline, moment);
  const queens = queensAt(subject);
  const isStriking = timeline.strikes && (kind === "placed" || kind === "struck") && queens.length > 0;
  const open = openSquares(withMoves(puzzle, isStriking ? queens.slice(0, -1) : queens));
  if (isStriking) {
    open[subject.square.row].fill(false);
    for (const {step, node} of moments.slice(subject.entered, moment.number + 1)) {
      if (step?.kind === "struck" && node === subject) open[step.square.row][step.square.col] = false;
    }
  }
  return open;
}

/** @param {Timeline} timeline @param {Moment} moment */
function deadRowAt(timeline, moment) {
  const {step} = moment;
  if (step?.kind === "row-empty") return step.square.row;
  if (step?.kind !== "backtrack") return undefined;
  const before = timeline.moments[moment.number - 1].step;
  if (before?.kind === "row-empty") return before.square.row;
  return timeline.source === "plain" && isDeadEnd(subjectOf(timeline, moment)) ? step.square.row + 1 : undefined;
}
