// The sentence that tells a step, and the words for numbers and squares.
import {hasClues, includes, openSquares} from "./puzzle.js";
import {attackerOfPlaced, isDeadEnd, isDone, queensAt, subjectOf} from "./timeline.js";
/** @import {Line, Square} from "./puzzle.js" */
/** @import {Step} from "./search.js" */
/** @import {Moment, Timeline} from "./timeline.js" */

/** @typedef {{tone: "calm" | "good" | "bad" | "back" | "gold", verdict: string, sentence: string}} Story */

export const figure = new Intl.NumberFormat("en-GB").format;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Square} square */
export const named = ({row, col}) => `(${row},\u00a0${col})`;

// U+FE0E keeps a phone from drawing an arrow as an emoji.
export const LINE_ARROWS = {row: "→", column: "↓", diagonal: "↘\ufe0e", antidiagonal: "↙\ufe0e"};

/** The two slanting lines come with an arrow, as their names do not say which is which. @param {Line} line */
export const lineNamed = line => line.endsWith("diagonal") ? `${line} (${LINE_ARROWS[line]})` : line;

const OPENINGS = {
  plain: "The search fills the rows from the top, and tries each square from the left.",
  forward: "Each queen will strike out the squares that she attacks, so dead ends show early.",
  fewest: "Queens strike out squares, and the row with the fewest left is filled next.",
  replay: "These are the steps of your own solver.",
};

/** @param {Timeline} timeline @param {Moment} moment @returns {Story} */
export function tellMoment(timeline, moment) {
  if (!moment.step) {
    const outlook = timeline.puzzle.n === 0 ? "This board has no squares, so there is nothing to search." :
      `${OPENINGS[timeline.source]} Press Play.`;
    return {tone: "calm", verdict: "Ready.", sentence: outlook};
  }
  const story = tellStep(timeline, moment, moment.step);
  if (moment.number < timeline.end) return story;
  const ending = tellEnding(timeline);
  return isDone(timeline, moment) ? {tone: "calm", verdict: "Done.", sentence: ending} :
    {...story, sentence: `${story.sentence} ${ending}`};
}

/** @param {Timeline} timeline */
function tellEnding({puzzle, source, cut, end, solutions}) {
  const found = counted(solutions.length, "solution");
  if (cut) return `The page is cut short here, after ${counted(end, "step")}, but the search goes on.`;
  if (source === "replay") return `Your solver’s steps end here, with ${found}.`;
  if (solutions.length === 0 && hasClues(puzzle)) return "The search is over: this position cannot be completed.";
  return `The search is over, with ${found}.`;
}

/** @param {Timeline} timeline @param {Moment} moment @param {Step} step @returns {Story} */
function tellStep(timeline, moment, step) {
  switch (step.kind) {
    case "placed":
      return tellPlacing(timeline, moment, step.square);
    case "rejected":
      return {tone: "bad", verdict: "Rejected.", sentence: whyRuledOut(timeline, step)};
    case "struck":
      return {tone: "bad", verdict: "Struck out.", sentence: whyRuledOut(timeline, step)};
    case "row-empty":
      return {tone: "bad", verdict: "Dead end.", sentence: `Row ${step.square.row} has no square left.`};
    case "backtrack":
      return {tone: "back", verdict: "Backtrack.", sentence: whyBack(timeline, moment, step.square)};
    case "solution": {
      if (moment.repeats) {
        const sentence = "Your solver has reported this board before, so it is not counted twice.";
        return {tone: "bad", verdict: `Solution ${figure(moment.repeats)} again.`, sentence};
      }
      const sentence = timeline.puzzle.n === 0 ? "A board with no rows needs no queens, so it is solved as it stands." :
        "Every row has a queen, and no two attack each other.";
      return {tone: "gold", verdict: `Solution ${figure(moment.found)}.`, sentence};
    }
  }
}

/** @param {Timeline} timeline @param {Square} square */
function queenOn({puzzle, moves}, square) {
  if (includes(moves, square)) return `your queen on ${named(square)}`;
  return `the ${includes(puzzle.queens, square) ? "given " : ""}queen on ${named(square)}`;
}

/** @param {Timeline} timeline @param {Moment} moment @param {Square} square @returns {Story} */
function tellPlacing(timeline, moment, square) {
  const attacker = attackerOfPlaced(timeline, moment);
  if (!attacker) return {tone: "good", verdict: "Placed.", sentence: whyPlaced(timeline, moment, square)};
  const sentence = `A queen goes on ${named(square)}, although ${queenOn(timeline, attacker)} attacks her.`;
  return {tone: "bad", verdict: "Under attack.", sentence};
}

/** @param {Timeline} timeline @param {Moment} moment @param {Square} square */
function whyPlaced({puzzle, moves, source}, moment, square) {
  if (includes(moves, square)) return `${named(square)} holds your queen, so she stays.`;
  if (includes(puzzle.queens, square)) return `${named(square)} holds a given queen, so she stays.`;
  if (source !== "fewest") return `No queen attacks ${named(square)}, so a queen goes there.`;
  const others = [...puzzle.queens, ...queensAt(moment.node).slice(0, -1)];
  const left = openSquares({...puzzle, queens: others})[square.row].filter(Boolean).length;
  return `Row ${square.row} had ${counted(left, "square")} left, and no row had fewer. ` +
    `A queen goes on ${named(square)}.`;
}

/** @param {Timeline} timeline @param {Step} step */
function whyRuledOut(timeline, {square, by, line}) {
  const hasQueen = includes(timeline.puzzle.queens, square);
  const subject = hasQueen ? queenOn(timeline, square).replace(/^./, first => first.toUpperCase()) : named(square);
  if (!by || !line) return hasQueen ? `${subject} stands on a blocked square.` : `${subject} is blocked.`;
  return `${subject} is in the same ${lineNamed(line)} as ${queenOn(timeline, by)}.`;
}

/** @param {Timeline} timeline @param {Moment} moment @param {Square} square */
function whyBack(timeline, moment, square) {
  const queen = queenOn(timeline, square);
  const move = includes(timeline.puzzle.queens, square) ? `the search goes back past ${queen}` : `${queen} comes off`;
  const leaving = subjectOf(timeline, moment);
  const before = timeline.moments[moment.number - 1].step;
  if (leaving.solved !== Infinity) return `To look for more solutions, ${move}.`;
  if (before?.kind === "row-empty") return `Row ${before.square.row} has no square left, so ${move}.`;
  if (timeline.source === "replay") return `Your solver goes back a step: ${move}.`;
  if (isDeadEnd(leaving)) return `Row ${square.row + 1} has no safe square: a dead end. So ${move}.`;
  return `Every safe square of row ${leaving.children[0].square.row} has been tried, so ${move}.`;
}
