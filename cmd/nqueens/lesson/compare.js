// The queens that each search places on the present puzzle.
import {bar, each, fillWith, html} from "./dom.js";
import {SEARCHES, survey, SURVEY_STEPS} from "./search.js";
import {counted, figure} from "./story.js";
/** @import {Puzzle} from "./puzzle.js" */
/** @import {Search, Tally} from "./search.js" */

const SEARCH_TITLES = {plain: "Plain", forward: "Forward checking", fewest: "Fewest first"};
const NO_FIGURE = {running: "…", over: "no solution", cut: "too long to count"};

/** @type {Puzzle | undefined} */
let compared;

/** @param {Puzzle} puzzle */
export async function drawComparison(puzzle) {
  if (puzzle === compared) return;
  compared = puzzle;
  /** @type {Map<Search, Tally>} */
  const tallies = new Map();
  for (const search of SEARCHES) {
    for await (const tally of survey(puzzle, search)) {
      if (compared !== puzzle) return;
      tallies.set(search, tally);
      drawTallies(tallies);
    }
  }
}

/** @param {Map<Search, Tally>} tallies Of the searches that have begun. */
function drawTallies(tallies) {
  const all = SEARCHES.map(search => tallies.get(search));
  const toFirst = cellsOf(all, tally => tally.placedToFirst);
  const inAll = cellsOf(all, tally => tally.status === "over" ? tally.placed : undefined);
  fillWith(html("tallies"),
    each(SEARCHES, (search, i) => `<tr><th scope="row">${SEARCH_TITLES[search]}</th>${toFirst[i]}${inAll[i]}`));
  html("tally-note").textContent = noteOn([...tallies.values()]);
}

/**
 * Returns a column of the table. An unfinished search shows no figure, and then the others show no bars,
 * as either would make it look the cheapest.
 * @param {(Tally | undefined)[]} tallies @param {(tally: Tally) => number | undefined} countOf
 */
function cellsOf(tallies, countOf) {
  const counts = tallies.map(tally => tally && countOf(tally));
  const known = counts.filter(count => count !== undefined);
  return counts.map((count, i) => {
    if (count === undefined) return `<td class="note">${NO_FIGURE[tallies[i]?.status ?? "running"]}`;
    return `<td>${figure(count)}${known.length === counts.length ? bar(count / Math.max(1, ...known)) : ""}`;
  });
}

/** @param {Tally[]} tallies */
function noteOn(tallies) {
  if (tallies.length < SEARCHES.length || tallies.some(({status}) => status === "running")) return "Counting…";
  if (tallies.some(({status}) => status === "cut")) {
    return `A search is too long to count if it takes over ${counted(SURVEY_STEPS, "step")}.`;
  }
  return `Each finds ${counted(tallies[0].solutions, "solution")}. The fewer queens it places, the smaller its tree.`;
}
