// The search's few lines of code, with the running line lit.
import {each, fillWith, html, reveal} from "./dom.js";
import {isDone} from "./timeline.js";
/** @import {Step} from "./search.js" */
/** @import {Moment, Timeline} from "./timeline.js" */

/** @typedef {{text: string, runs?: Step["kind"] | "start"}} CodeLine */

/** @type {CodeLine[]} */
const PLAIN_CODE = [
  {text: "search():", runs: "start"},
  {text: "  if no row is left: report a solution", runs: "solution"},
  {text: "  else for each square of the next row:"},
  {text: "    if attacked or blocked: reject it", runs: "rejected"},
  {text: "    else:"},
  {text: "      place a queen on it", runs: "placed"},
  {text: "      search()"},
  {text: "      take her off", runs: "backtrack"},
];

/** @param {string} row Which is filled next. @returns {CodeLine[]} */
const forwardCode = row => [
  {text: "search():", runs: "start"},
  {text: "  if no row is left: report a solution", runs: "solution"},
  {text: `  else for each square left in ${row}:`},
  {text: "    place a queen on it", runs: "placed"},
  {text: "    strike out what she attacks", runs: "struck"},
  {text: "    if a row has no square: dead end", runs: "row-empty"},
  {text: "    else: search()"},
  {text: "    take her off, undo her strikes", runs: "backtrack"},
];

const LISTINGS = {
  plain: PLAIN_CODE,
  forward: forwardCode("the next row"),
  fewest: forwardCode("the row with the fewest"),
};

const REPLAY_CONTEXT = 2; // steps shown on each side of the present one

/** @param {string} text @param {boolean} isRunning */
function codeLine(text, isRunning) {
  const indent = text.length - text.trimStart().length;
  const words = text.trimStart().replace(/\b(if|else|for each)\b/g, "<b>$1</b>");
  return `<li style="--indent: ${indent}ch"${isRunning ? ' aria-current="step"' : ""}>${words}</li>`;
}

/** A replay's code is not known, so its steps stand in for it. @param {Timeline} timeline @param {Moment} moment */
function listingOf(timeline, moment) {
  const {source, moments} = timeline;
  if (source === "replay") {
    const near = moments.slice(Math.max(1, moment.number - REPLAY_CONTEXT), moment.number + REPLAY_CONTEXT + 1);
    /** @param {Moment} at */
    const text = at => JSON.stringify({step: at.number, ...at.step}).replaceAll(",", ", ");
    return each(near, at => codeLine(text(at), at === moment));
  }
  const running = isDone(timeline, moment) ? "nothing" : moment.step?.kind ?? "start";
  return each(LISTINGS[source], line => codeLine(line.text, line.runs === running));
}

/** @param {Timeline} timeline @param {Moment} moment */
export function drawCode(timeline, moment) {
  fillWith(html("listing"), listingOf(timeline, moment));
  reveal(html("listing").querySelector("[aria-current]"), html("code-panel"));
}
