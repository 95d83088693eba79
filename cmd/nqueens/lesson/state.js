// What the page shows, and the ways to change it. The views only read it.
import {clamp, html} from "./dom.js";
import {distinct, samePuzzle, withMoves} from "./puzzle.js";
import {stepsOf} from "./search.js";
import {buildTimeline} from "./timeline.js";
/** @import {State} from "./link.js" */
/** @import {Puzzle, Square} from "./puzzle.js" */
/** @import {Step} from "./search.js" */
/** @import {Source} from "./timeline.js" */

/**
 * The type opening of lesson.go.
 * @type {{problem: {n: number, queens?: Square[], blocked?: Square[]}, search: Source,
 *   limit: number, maxSteps: number, cut: boolean, steps?: Step[]}}
 */
const opening = JSON.parse(html("opening").textContent);

export const hasReplay = opening.search === "replay";

/** @type {State} */
export const openingState = {
  puzzle: {
    n: opening.problem.n,
    queens: distinct(opening.problem.queens ?? []),
    blocked: distinct(opening.problem.blocked ?? []),
  },
  moves: [], from: "puzzle", source: opening.search, step: 0, seen: 0, mode: "watch", panel: "code",
};

/** @param {Puzzle} puzzle */
const isOpeningPuzzle = puzzle => samePuzzle(puzzle, openingState.puzzle);

/** Says whether a state asks for a replay that this page holds. @param {State} state */
export const isHeldReplay = ({source, puzzle, from}) =>
  source === "replay" && hasReplay && isOpeningPuzzle(puzzle) && from === "puzzle";

/** @type {Square[]} */
const NO_MOVES = [];

/** @param {State} state */
const movesSearched = ({from, moves}) => from === "moves" ? moves : NO_MOVES;

/** @param {State} state */
function timelineOf(state) {
  const {source} = state;
  const moves = movesSearched(state);
  const puzzle = withMoves(state.puzzle, moves);
  if (source === "replay") return {...buildTimeline(puzzle, source, opening.steps ?? [], Infinity), cut: opening.cut};
  const limit = source === opening.search && isOpeningPuzzle(puzzle) ? opening.limit : opening.maxSteps;
  return {...buildTimeline(puzzle, source, stepsOf(puzzle, source), limit), moves};
}

export let state = openingState;
export let timeline = timelineOf(state);

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onChange = listener => listeners.push(listener);

/** @param {Partial<State>} changes */
export function update(changes) {
  const before = state;
  state = {...state, ...changes};
  const isSameSearch = state.puzzle === before.puzzle && state.source === before.source &&
    movesSearched(state) === movesSearched(before);
  if (!isSameSearch) timeline = timelineOf(state);
  const step = clamp(state.step, 0, timeline.end);
  state = {...state, step, seen: clamp(state.seen, step, timeline.end)};
  for (const listener of listeners) listener();
}

/** Choosing the replay also brings back the puzzle that it was made for. @param {Source} source */
export function chooseSource(source) {
  if (source !== "replay") update({source, step: 0, seen: 0});
  else if (isOpeningPuzzle(state.puzzle)) update({source, from: "puzzle", step: 0, seen: 0});
  else update({...openingState, mode: state.mode, panel: state.panel});
}

/** Returns the search that the reader has chosen, or the plain one in place of a replay. */
const chosenSearch = () => state.source === "replay" ? "plain" : state.source;

/** Starts the search afresh, on a position that a replay does not cover. @param {Partial<State>} changes */
export function choosePosition(changes) {
  update({...changes, source: chosenSearch(), step: 0, seen: 0});
}

/**
 * Brings back an earlier position. Its step comes back too, unless the reader has chosen another search since.
 * @param {State} earlier
 */
export function returnTo(earlier) {
  const {puzzle, moves, step, seen} = earlier;
  const source = isHeldReplay(earlier) ? "replay" : chosenSearch();
  const from = state.mode === "watch" ? earlier.from : "puzzle";
  const isSameSearch = source === earlier.source && from === earlier.from;
  update({puzzle, moves, source, from, ...(isSameSearch ? {step, seen} : {step: 0, seen: 0})});
}

/**
 * A search from the player's moves ends with the mode, so that Watch next shows the search from the clues alone.
 * @param {State["mode"]} mode
 */
export function chooseMode(mode) {
  update(state.from === "moves" ? {mode, from: "puzzle", step: 0, seen: 0} : {mode});
}

export const currentMoment = () => timeline.moments[state.step];
