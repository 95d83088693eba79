// Naive, Sets and Bits at work on the square that the plain search is trying.
import {CROSS_LINES, hasDeadLine} from "./costs.js";
import {bar, each, fillWith, html} from "./dom.js";
import {hasClues, range} from "./puzzle.js";
import {isDone, queensAt, subjectOf, triesSquare} from "./timeline.js";
import {figure, LINE_ARROWS, named} from "./story.js";
/** @import {CrossLine, Tests} from "./costs.js" */
/** @import {Square} from "./puzzle.js" */
/** @import {Moment, Timeline} from "./timeline.js" */

/** @typedef {{timeline: Timeline, square: Square, above: Square[], tests: number, onTrial: boolean}} Trial */

const MOST_COLUMNS = 8; // of Naive's table, with one queen in each
const UNFOLDED_QUEENS = 4; // keep a column each in a table that is folded
const WIDEST_WITH_DIGITS = 12;

/** @param {CrossLine} line @param {Square} a @param {Square} b */
const shares = (line, a, b) => line.key(a) === line.key(b);

/** @param {CrossLine} line */
const lineLabel = ({name}) => `${LINE_ARROWS[name]} <span class="line-name">${name}</span>`;

/** @param {boolean} asked @param {boolean} yes */
function answer(asked, yes) {
  if (!asked) return '<span class="answer" role="img" aria-label="not asked">·</span>';
  return yes ? '<span class="answer yes">yes</span>' : '<span class="answer no">no</span>';
}

/**
 * Shares the queens out among the columns of Naive's table. If there are too many for a column each, the first
 * column stands for the early queens, who all said no, and the last column for the queens who were not asked.
 * @param {Square[]} queens @param {number} asked How many of them.
 */
function foldQueens(queens, asked) {
  if (queens.length <= MOST_COLUMNS) return queens.map(queen => [queen]);
  const end = Math.max(asked, UNFOLDED_QUEENS);
  const start = end - UNFOLDED_QUEENS;
  return [queens.slice(0, start), ...queens.slice(start, end).map(queen => [queen]), queens.slice(end)]
    .filter(group => group.length > 0);
}

/** @param {Trial} trial */
function naiveView({square, above, tests}) {
  if (above.length === 0) return "<p>No queen is above row 0, so Naive has nobody to ask.</p>";
  const groups = foldQueens(above, Math.ceil(tests / CROSS_LINES.length));
  const heads = each(groups, ([{row}, ...more]) =>
    `<th scope="col">${more.length > 0 ? `${row}–${row + more.length}` : row}</th>`);
  const rows = each(CROSS_LINES, (line, i) => {
    const cells = each(groups, ([queen]) =>
      `<td>${answer(queen.row * CROSS_LINES.length + i < tests, shares(line, queen, square))}</td>`);
    return `<tr><th scope="row">${lineLabel(line)}</th>${cells}</tr>`;
  });
  return `<table><tr><th><span class="line-name">queen of </span>row</th>${heads}</tr>${rows}</table>`;
}

/** @param {Trial} trial */
function setsView({square, above, onTrial}) {
  /** @param {number} key */
  const signed = key => String(key).replace("-", "−");
  return each(CROSS_LINES, line => {
    const keys = above.map(line.key).sort((a, b) => a - b);
    const sought = line.key(square);
    const members = keys.map(key =>
      `<span class="member ${onTrial && key === sought ? "yes" : "no"}">${signed(key)}</span>`);
    const set = `{${members.join(" ")}}`;
    const question = onTrial ? `<b>${signed(sought)}</b> in ${set}?` : set;
    return `<div class="set"><span>${lineLabel(line)}</span><span>${question}</span>` +
      `${answer(onTrial, keys.includes(sought))}</div>`;
  });
}

/** The bits are drawn as the board is, with column 0 on the left. @param {Trial} trial */
function bitsView({timeline: {puzzle, open}, square: {row, col: tried}, above, onTrial}) {
  const columns = range(puzzle.n);
  const masks = CROSS_LINES.map(line => ({
    name: lineLabel(line),
    bits: columns.map(col => above.some(queen => shares(line, queen, {row, col}))),
  }));
  if (hasClues(puzzle)) masks.push({name: "clues", bits: columns.map(col => !open[row][col])});
  masks.push({name: "safe", bits: columns.map(col => !masks.some(mask => mask.bits[col]))});
  return each(masks, ({name, bits}) => {
    const cells = each(bits, (bit, col) => {
      const digit = puzzle.n <= WIDEST_WITH_DIGITS ? Number(bit) : "";
      return `<span class="${bit ? "one" : ""} ${onTrial && col === tried ? "here" : ""}">${digit}</span>`;
    });
    return `<div class="mask ${name === "safe" ? name : ""}"><span>${name}</span>` +
      `<span class="cells" role="img" aria-label="${bits.map(Number).join(" ")}">${cells}</span></div>`;
  });
}

/** @type {{name: keyof Tests, view: (trial: Trial) => string}[]} */
const STRATEGY_VIEWS = [
  {name: "naive", view: naiveView}, {name: "sets", view: setsView}, {name: "bits", view: bitsView},
];

/** Says why no test is ever made on this timeline, if none is. @param {Timeline} timeline */
function whyNoTests({puzzle, source, open}) {
  if (source !== "plain") return "To watch them work, choose the search “Plain”.";
  if (puzzle.n === 0) return "This board has no square to test.";
  if (hasDeadLine(open)) return "The clues rule out a whole row or column, so there is nothing to test.";
  return "";
}

/**
 * Returns the square to show the tests of. After a backtrack it is in the row that has run out, which is the row
 * that the sentence names.
 * @param {Timeline} timeline @param {Moment} moment @returns {{square?: Square, caption: string}}
 */
function squareOnShow(timeline, moment) {
  const {step} = moment;
  if (!step) return {caption: "Step forward to see the first test."};
  if (triesSquare(step)) {
    const {square} = step;
    const aside = timeline.open[square.row][square.col] ? "" : " A clue rules it out, so Naive asks no queen.";
    return {square, caption: `Is ${named(square)} safe?${aside}`};
  }
  if (isDone(timeline, moment)) return {caption: "These are the totals of the whole search. Step back to see a test."};
  const row = step.square.row + 1;
  if (row >= timeline.puzzle.n) return {caption: "This step tests no square. Step back to see a test."};
  return {square: {row, col: 0}, caption: `Row ${row} has no square left to test.`};
}

/** @param {Timeline} timeline @param {Moment} moment */
export function drawStrategies(timeline, moment) {
  const excuse = whyNoTests(timeline);
  const {square, caption} = excuse ? {square: undefined, caption: excuse} : squareOnShow(timeline, moment);
  const above = queensAt(subjectOf(timeline, moment)).slice(0, square?.row);
  const onTrial = triesSquare(moment.step);
  const most = Math.max(1, ...Object.values(moment.totals));
  html("totals").hidden = excuse !== "";
  html("trial").textContent = caption;
  for (const {name, view} of STRATEGY_VIEWS) {
    const tests = moment.tests[name];
    const total = moment.totals[name];
    html(`${name}-work`).hidden = !square;
    fillWith(html(`${name}-work`), square ? view({timeline, square, above, tests, onTrial}) : "");
    fillWith(html(`${name}-total`), `${bar(total / most)}<span><strong class="count">${figure(total)}</strong> ` +
      `${total === 1 ? "test" : "tests"}</span><span class="added">${tests > 0 ? `+${tests}` : ""}</span>`);
  }
}
