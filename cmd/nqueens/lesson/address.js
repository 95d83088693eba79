// Keeps the address and the page in step with each other.
import {html, ifStorageAllows} from "./dom.js";
import {DamagedLink, readLink, writeLink} from "./link.js";
import {samePosition} from "./puzzle.js";
import {isHeldReplay, onChange, openingState, state, timeline, update} from "./state.js";
import {counted, figure} from "./story.js";

// Each entry of the history bears the stamp of the file that made it. An address alone could be anyone's link.
const FILE_STAMP = html("opening").dataset.stamp;

// Safari refuses a page that rewrites its address more than 100 times in 30 seconds. So only the first changes
// in that time are written at once. Later ones are written twice a second, which leaves a few writes for pauses.
const WINDOW_MILLIS = 30_000;
const MOST_WRITES = 99;
const PROMPT_WRITES = 25;
const LATE_WRITE_MILLIS = 500;

let recentWrites = 0;
let lateWrite = 0; // the timer that is due, or 0
let knownAddress = ""; // as last read or written
let following = false; // the change that is being made comes from the address
let owesEntry = false; // the next write adds an entry to the history

/** Says whether Safari's limit allowed the write. @param {string} address */
function writeHistory(address) {
  if (recentWrites >= MOST_WRITES) return false;
  recentWrites++;
  setTimeout(() => recentWrites--, WINDOW_MILLIS);
  history[owesEntry ? "pushState" : "replaceState"](FILE_STAMP, "", address);
  owesEntry = false;
  knownAddress = location.href;
  return true;
}

function writeAddress() {
  clearTimeout(lateWrite);
  const isReplaced = location.href !== knownAddress; // by the reader, and the page is about to follow
  lateWrite = isReplaced || writeHistory(`#${writeLink(state)}`) ? 0 : setTimeout(writeAddress, LATE_WRITE_MILLIS);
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

/** Makes a change from which the browser's Back button returns. @param {() => void} change */
export function asNewEntry(change) {
  flushAddress();
  owesEntry = true;
  change();
  flushAddress();
}

/** Says whether the page was loaded by a reload, Back or Forward. */
export function isReturnVisit() {
  const [arrival] = performance.getEntriesByType("navigation");
  return arrival instanceof PerformanceNavigationTiming && arrival.type !== "navigate";
}

/**
 * The browser picks the address to reload before it tells the page. If that address lags, the tab's storage carries
 * the true link over to recoverAddress.
 */
function leave() {
  if (lateWrite) ifStorageAllows(() => sessionStorage.setItem(knownAddress, writeLink(state)));
  flushAddress();
}

function recoverAddress() {
  const link = ifStorageAllows(() => sessionStorage.getItem(location.href));
  if (!link) return;
  sessionStorage.removeItem(location.href);
  if (isReturnVisit()) history.replaceState(history.state, "", `#${link}`);
}

/** @param {string} message */
function complain(message) {
  html("complaint").textContent = message;
}

/** Shows what a link asks for, and returns a sentence about any part that cannot be shown. @param {string} link */
function showLink(link) {
  const linked = link === "" ? openingState : readLink(link);
  if (linked.source === "replay" && !isHeldReplay(linked)) {
    update({...linked, source: "plain", step: 0, seen: 0});
    return "This link asks for a solver’s own steps, which this file does not hold. The plain search is shown.";
  }
  update(linked);
  if (linked.step <= timeline.end) return "";
  return `This link asks for step ${figure(linked.step)}, but there ` +
    `${timeline.end === 1 ? "is" : "are"} only ${counted(timeline.end, "step")} here. The last is shown.`;
}

function followAddress() {
  clearTimeout(lateWrite);
  lateWrite = 0;
  owesEntry = false;
  knownAddress = location.href;
  if (history.state !== FILE_STAMP) writeHistory(location.href);
  following = true;
  try {
    complain(showLink(location.hash.slice(1)));
  } catch (error) {
    if (!(error instanceof DamagedLink)) throw error;
    update(openingState);
    complain(`This link is damaged: ${error.message}. The page shows its own puzzle instead.`);
  } finally {
    following = false;
  }
}

/** Leaves what the address showed for what the file now holds. To Undo, that is a change like any other. */
function showRewrittenFile() {
  const isSame = samePosition(state, openingState);
  const advice = isSame ? "" : " Undo, under “By hand”, brings back the puzzle that you had.";
  update({...openingState, mode: state.mode, panel: state.panel});
  complain(`This file has been written again, so the page shows what it now holds.${advice}`);
}

export function startAddress() {
  onChange(noteChange);
  addEventListener("hashchange", followAddress);
  addEventListener("blur", flushAddress); // as when the reader goes to copy the address
  addEventListener("pagehide", leave);
  recoverAddress();
  const isRewritten = location.hash !== "" && history.state !== null && history.state !== FILE_STAMP;
  followAddress();
  if (isRewritten) showRewrittenFile();
}
