// Keeps the address and the page in step with each other.
import {html, ifStorageAllows} from "./dom.js";
import {DamagedLink, readLink, writeLink} from "./link.js";
import {hasReplay, isOpeningPuzzle, onChange, openingState, state, timeline, update} from "./state.js";
import {counted, figure} from "./story.js";

// Safari refuses a page that rewrites its address more than 100 times in 30 seconds.
const WINDOW_MILLIS = 30_000;
const MOST_WRITES = 99;
const PROMPT_WRITES = 25; // with the late ones, this leaves some for pauses
const LATE_WRITE_MILLIS = 500;

let recentWrites = 0;
let lateWrite = 0; // the timer that is due, or 0
let knownAddress = ""; // as last read or written
let following = false; // the change in hand comes from the address

/** Says whether the limit allowed it. @param {"replaceState" | "pushState"} how */
function writeHistory(how) {
  if (recentWrites >= MOST_WRITES) return false;
  recentWrites++;
  setTimeout(() => recentWrites--, WINDOW_MILLIS);
  history[how](null, "", `#${writeLink(state)}`);
  knownAddress = location.href;
  return true;
}

function writeAddress() {
  clearTimeout(lateWrite);
  const isReplaced = location.href !== knownAddress; // by the reader, and the page is about to follow
  lateWrite = isReplaced || writeHistory("replaceState") ? 0 : setTimeout(writeAddress, LATE_WRITE_MILLIS);
}

function noteChange() {
  if (following) return;
  complain("");
  if (recentWrites < PROMPT_WRITES) writeAddress();
  else lateWrite ||= setTimeout(writeAddress, LATE_WRITE_MILLIS);
}

/** Writes the address now, if it lags. */
export function flushAddress() {
  if (lateWrite) writeAddress();
}

/** Lets the browser's Back button return to the present state, which is about to be thrown away. */
export function bookmark() {
  writeAddress();
  writeHistory("pushState");
}

/** A reload has taken its address before the page hears of it, so the true link goes by the tab's storage. */
function leave() {
  if (lateWrite) ifStorageAllows(() => sessionStorage.setItem(knownAddress, writeLink(state)));
  flushAddress();
}

function recoverAddress() {
  const link = ifStorageAllows(() => sessionStorage.getItem(location.href));
  if (!link) return;
  sessionStorage.removeItem(location.href);
  const [arrival] = performance.getEntriesByType("navigation");
  const isReturn = arrival instanceof PerformanceNavigationTiming && arrival.type !== "navigate";
  if (isReturn) history.replaceState(null, "", `#${link}`);
}

/** @param {string} message */
function complain(message) {
  html("complaint").textContent = message;
}

/** @param {string} link */
function stateOf(link) {
  if (link === "") return openingState;
  const linked = readLink(link);
  if (linked.source === "replay" && !(hasReplay && isOpeningPuzzle(linked.puzzle) && linked.from === "puzzle")) {
    throw new DamagedLink("it asks for a solver’s own steps, which this copy of the page does not hold");
  }
  return linked;
}

function followAddress() {
  clearTimeout(lateWrite);
  lateWrite = 0;
  knownAddress = location.href;
  following = true;
  try {
    const linked = stateOf(location.hash.slice(1));
    update(linked);
    const overshoot = `This link asks for step ${figure(linked.step)}, but there ` +
      `${timeline.end === 1 ? "is" : "are"} only ${counted(timeline.end, "step")} here. The last is shown.`;
    complain(linked.step > timeline.end ? overshoot : "");
  } catch (error) {
    if (!(error instanceof DamagedLink)) throw error;
    update(openingState);
    complain(`This link is damaged: ${error.message}. The page shows its own puzzle instead.`);
  } finally {
    following = false;
  }
}

export function startAddress() {
  onChange(noteChange);
  addEventListener("hashchange", followAddress);
  addEventListener("blur", flushAddress); // as when the reader goes to copy the address
  addEventListener("pagehide", leave);
  recoverAddress();
  followAddress();
}
