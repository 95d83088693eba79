// Naive, Sets and Bits at work on the square that the plain search is trying.
import {CROSS_LINES, hasDeadLine} from "./costs.js";
import {bar, each, fillWith, html} from "./dom.js";
import {hasClues, range} from "./puzzle.js";
import {isDone, queensAt, subjectOf, triesSquare} from "./timeline.js";
import {figure, named} from "./story.js";
/** @import {CrossLine, Tests} from "./costs.js" */
/** @import {Square} from "./puzzle.js" */
/** @import {Moment, Timeline} from "./timeline.js" */

/** @typedef {{timeline: Timeline, square: Square, above: Square[], tests: number, onTrial: boolean}} Trial */

const MOST_QUEENS_SHOWN = 7;
const WIDEST_WITH_DIGITS = 12;

/** @param {CrossLine} line @param {Square} a @param {Square} b */
const shares = (line, a, b) => line.key(a) === line.key(b);

/** @param {boolean} asked @param {boolean} yes */
function answer(asked, yes) {
  if (!asked) return '<span class="answer" role="img" aria-label="not asked">·</span>';
  return yes ? '<span class="answer yes">yes</span>' : '<span class="answer no">no</span>';
}

/** @param {Trial} trial */
function naiveView({square, above, tests}) {
  const first = Math.max(0, Math.ceil(tests / CROSS_LINES.length) - MOST_QUEENS_SHOWN);
  const heads = each(CROSS_LINES, line => `<th scope="col" aria-label="${line.name}">${line.short}</th>`);
  const rows = each(above.slice(first, first + MOST_QUEENS_SHOWN), queen => {
    const testsBefore = queen.row * CROSS_LINES.length;
    const cells = each(CROSS_LINES, (line, i) => `<td>${answer(testsBefore + i < tests, shares(line, queen, square))}`);
    return `<tr><th scope="row">${named(queen)}</th>${cells}`;
  });
  return `<table><tr><th>Same…</th>${heads}${rows}</table>`;
}

/** @param {Trial} trial */
function setsView({square, above, onTrial}) {
  /** @param {number} key */
  const signed = key => String(key).replace("-", "−");
  return each(CROSS_LINES, line => {
    const keys = above.map(line.key).sort((a, b) => a - b);
    const sought = line.key(square);
    const members = each(keys, key => `<span class="${onTrial && key === sought ? "yes" : ""}">${signed(key)}</span>`);
    const question = onTrial ? ` = <b>${signed(sought)}</b> taken?` : "";
    return `<div class="set"><span>${line.formula}${question}</span>${answer(onTrial, keys.includes(sought))}` +
      `<span class="members">${line.short} {${members}}</span></div>`;
  });
}

/** The bits are drawn as the board is, with column 0 on the left. @param {Trial} trial */
function bitsView({timeline: {puzzle, open}, square: {row, col: tried}, above, onTrial}) {
  const columns = range(puzzle.n);
  const masks = CROSS_LINES.map(line => ({
    name: line.short,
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

/** Says why there are no tests to show, if there are none. @param {Timeline} timeline */
function whyNoTests({source, open}) {
  if (source !== "plain") return "Naive, Sets and Bits are ways to run the plain search. Choose it to watch them.";
  if (hasDeadLine(open)) return "A row or a column has no open square. Naive, Sets and Bits do not search.";
  return "";
}

/**
 * Returns the square to show the tests of. A backtrack keeps to the row that has run out, as its sentence does.
 * @param {Timeline} timeline @param {Moment} moment @returns {{square?: Square, caption: string}}
 */
function squareOnShow(timeline, moment) {
  const {step} = moment;
  if (!step) return {square: {row: 0, col: 0}, caption: "Row 0 comes first."};
  if (triesSquare(step)) return {square: step.square, caption: `Is ${named(step.square)} safe?`};
  const row = step.square.row + 1;
  if (row >= timeline.puzzle.n || isDone(timeline, moment)) return {caption: "This step tests no square."};
  return {square: {row, col: 0}, caption: `Row ${row} has no square left to test.`};
}

/** @param {Timeline} timeline @param {Moment} moment */
export function drawStrategies(timeline, moment) {
  const excuse = whyNoTests(timeline);
  html("no-tests").textContent = excuse;
  html("strategies").hidden = excuse !== "";
  if (excuse) return;
  const {square, caption} = squareOnShow(timeline, moment);
  const above = queensAt(subjectOf(timeline, moment)).slice(0, square?.row);
  const onTrial = triesSquare(moment.step);
  const most = Math.max(1, ...Object.values(moment.totals));
  html("trial").textContent = caption;
  for (const {name, view} of STRATEGY_VIEWS) {
    const tests = moment.tests[name];
    const total = moment.totals[name];
    fillWith(html(`${name}-work`), square ? view({timeline, square, above, tests, onTrial}) : "");
    fillWith(html(`${name}-total`), `${bar(total / most)}<span><strong class="count">${figure(total)}</strong> ` +
      `${total === 1 ? "test" : "tests"}</span><span class="added">${tests > 0 ? `+${tests}` : ""}</span>`);
  }
}
