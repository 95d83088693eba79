// What the reader had earlier: every position for Undo, and the latest at each size for the Size menu.
// Both last as long as the tab does, reloads included.
import {asNewEntry, isReturnVisit} from "./address.js";
import {ifStorageAllows} from "./dom.js";
import {readLink, writeLink} from "./link.js";
import {samePosition, samePuzzle} from "./puzzle.js";
import {choosePosition, onChange, openingState, returnTo, state, update} from "./state.js";
/** @import {State} from "./link.js" */

const MEMORY_KEY = `nqueens-memory ${location.pathname}`;
const MOST_CHANGES_STORED = 200; // over a reload, as the browser's storage is small

/** @type {State[]} */
const beforeChanges = []; // the latest last

const latestAtSize = new Map([[openingState.puzzle.n, openingState]]);

/** @type {State | undefined} */
let lastShown;

function remember() {
  if (lastShown && !samePosition(lastShown, state)) beforeChanges.push(lastShown);
  lastShown = state;
  latestAtSize.set(state.puzzle.n, state);
}

export const canUndo = () => beforeChanges.length > 0 || state.moves.length > 0;

/** With no change left to take back, it lifts the latest of the queens that a link brought. */
export function undo() {
  if (!canUndo()) return;
  const earlier = beforeChanges.pop() ?? {...state, moves: state.moves.slice(0, -1)};
  lastShown = undefined; // so that this does not count as a change itself
  if (samePuzzle(earlier.puzzle, state.puzzle)) update({moves: earlier.moves});
  else if (state.mode === "edit") returnTo(earlier);
  else asNewEntry(() => returnTo(earlier)); // one Undo too many must not cost a player the clues
}

/** @param {number} n */
export function chooseSize(n) {
  const earlier = latestAtSize.get(n);
  if (earlier) returnTo(earlier);
  else choosePosition({puzzle: {n, queens: [], blocked: []}, moves: [], from: "puzzle"});
}

function storeMemory() {
  const changes = beforeChanges.slice(-MOST_CHANGES_STORED).map(writeLink);
  const sizes = [...latestAtSize.values()].map(writeLink);
  ifStorageAllows(() => sessionStorage.setItem(MEMORY_KEY, JSON.stringify({changes, sizes})));
}

function recallMemory() {
  /** @type {{changes?: string[], sizes?: string[]}} */
  const {changes = [], sizes = []} = JSON.parse(ifStorageAllows(() => sessionStorage.getItem(MEMORY_KEY)) ?? "{}");
  beforeChanges.push(...changes.map(readLink));
  for (const earlier of sizes.map(readLink)) latestAtSize.set(earlier.puzzle.n, earlier);
}

export function startMemory() {
  if (isReturnVisit()) recallMemory();
  onChange(remember);
  addEventListener("pagehide", storeMemory);
  document.addEventListener("visibilitychange", storeMemory); // a phone may discard a hidden tab with no warning
}
