// Holds the page's searches and counts to the library's, and tests its links. None of that needs a browser.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {mkdtempSync, readFileSync} from "node:fs";
import {test} from "node:test";
import {librarySteps, puzzleOf} from "./command.js";
import {DamagedLink, readLink, writeLink} from "./page/link.js";
import {distinct, includes, range} from "./page/puzzle.js";
import {SEARCHES, SURVEY_STEPS, stepsOf, survey} from "./page/search.js";
import {buildTimeline, triesSquare} from "./page/timeline.js";

// The generator is Park and Miller's, so every run has the same puzzles. Some have queens in conflict.
let seed = 1;
function randomBelow(limit) {
  seed = seed * 48271 % 2147483647;
  return seed % limit;
}

function randomPuzzle(n, mostQueens) {
  const squares = most =>
    distinct(range(randomBelow(most + 1)).map(() => ({row: randomBelow(n), col: randomBelow(n)})));
  return {n, queens: squares(mostQueens), blocked: squares(Math.ceil(n * n / 3))};
}

const boards = [...range(9), 20, 33, 64].map(n => puzzleOf(n));
const puzzles = [
  ...range(150).map(i => randomPuzzle(1 + i % 10, 2)),
  ...range(30).map(() => randomPuzzle(8, 6)),
  ...[31, 32, 33, 64].map(n => randomPuzzle(n, 2)),
];

const timelineOf = (puzzle, search, limit = Infinity) => buildTimeline(puzzle, search, stepsOf(puzzle, search), limit);

for (const search of SEARCHES) {
  test(`the ${search} search takes the library's steps`, () => {
    const limit = 20_000; // enough for all of n = 8
    for (const puzzle of [...boards, ...puzzles]) {
      const want = librarySteps(puzzle, search, limit);
      const got = timelineOf(puzzle, search, limit).moments.slice(1);
      const where = `on ${JSON.stringify(puzzle)}`;
      for (const {number, step} of got) assert.deepEqual({step: number, ...step}, want[number - 1], where);
      assert.equal(got.length, want.length, where);
    }
  });
}

// Returns how often the busiest block of a strategy's source runs as it solves a puzzle, by Go's coverage counters.
function busiestBlock(strategy, puzzle) {
  const folder = mkdtempSync("coverage-");
  execFileSync("./nqueens-counting", ["solve", "-", "-strategy", strategy],
    {input: JSON.stringify(puzzle), env: {...process.env, GOCOVERDIR: folder}});
  execFileSync("go", ["tool", "covdata", "textfmt", "-i", folder, "-o", `${folder}.txt`]);
  const blocks = readFileSync(`${folder}.txt`, "utf8").split("\n")
    .filter(line => line.includes(`/strategy_${strategy}.go:`));
  return Math.max(...blocks.map(line => Number(line.split(" ").at(-1))));
}

test("the tests that the page counts are those that the strategies make", () => {
  for (const puzzle of [puzzleOf(6), puzzleOf(8), puzzleOf(9, [[6, 2]], [[0, 0], [3, 4], [8, 8]])]) {
    const {moments, solutions} = timelineOf(puzzle, "plain");
    const {totals} = moments.at(-1);
    const queensAsked = moments.reduce((sum, {tests}) => sum + Math.ceil(tests.naive / 3), 0);
    assert.equal(queensAsked, busiestBlock("naive", puzzle), "Naive's busiest block asks one queen");
    assert.equal(totals.sets, 3 * busiestBlock("sets", puzzle), "that of Sets looks one square up in three sets");
    assert.equal(totals.bits + solutions.length, busiestBlock("bits", puzzle), "that of Bits enters a node");
  }
});

test("Naive stops at the first line that attacks, and nothing is counted where no strategy searches", () => {
  const tried = timelineOf(puzzleOf(4), "plain").moments.filter(({step}) => triesSquare(step));
  assert.deepEqual(tried.slice(0, 8).map(({tests}) => tests.naive), [0, 1, 2, 3, 1, 6, 2, 5]);
  const deadColumn = puzzleOf(3, [], [[0, 1], [1, 1], [2, 1]]);
  assert.deepEqual(timelineOf(deadColumn, "plain").moments.at(-1).totals, {naive: 0, sets: 0, bits: 0});
});

test("a survey counts the library's queens, and says when it is cut short", async () => {
  const tallies = async (puzzle, search) => {
    const all = [];
    for await (const tally of survey(puzzle, search)) all.push(tally);
    return all;
  };
  for (const search of SEARCHES) {
    const kinds = librarySteps(puzzleOf(7), search).map(({kind}) => kind);
    const count = (some, wanted) => some.filter(kind => kind === wanted).length;
    assert.deepEqual((await tallies(puzzleOf(7), search)).at(-1), {
      placed: count(kinds, "placed"),
      placedToFirst: count(kinds.slice(0, kinds.indexOf("solution")), "placed"),
      solutions: count(kinds, "solution"),
      status: "over",
    });
  }
  const slices = await tallies(puzzleOf(12), "plain");
  assert.equal(slices[0].status, "running");
  assert.equal(slices.at(-1).status, "cut");
  assert.ok(slices.at(-1).placed < SURVEY_STEPS);
});

test("a link holds the whole state", () => {
  for (const [i, puzzle] of [...boards, ...puzzles].entries()) {
    const moves = puzzle.n === 0 ? [] : randomPuzzle(puzzle.n, 3).queens.filter(move => !includes(puzzle.queens, move));
    const state = {
      puzzle, moves, from: i % 4 ? "puzzle" : "moves", source: SEARCHES[i % 3], step: i, seen: i + i % 5,
      mode: ["hand", "watch", "edit", "hand"][i % 4], panel: i % 7 ? "tree" : "code",
    };
    assert.deepEqual(readLink(writeLink(state)), state);
  }
  assert.deepEqual(readLink("n=4&queens=0.1%2C2.3,0.1").puzzle, puzzleOf(4, [[0, 1], [2, 3]]));
});

test("a damaged link says what is wrong", () => {
  for (const [link, cause] of [
    ["step=3", "lacks the size"], ["n=", "not a whole number"], ["n=-1", "not a whole number"],
    ["n=65", "the limit is 64"], ["n=4&n=5", "gives n twice"], ["n=4&sea", "unknown part, “sea”"],
    ["n=4&queens=0.4", "off the 4×4 board"], ["n=4&blocked=4.0", "off the 4×4 board"],
    ["n=4&queens=0.1,2", "“2”, which is not a square"], ["n=4&search=few", "must be one of plain"],
    ["n=4&step=1e3", "not a whole number"], [`n=4&step=${"9".repeat(400)}`, "9…”, which is too large"],
    ["n=4&moves=4.0", "off the 4×4 board"], ["n=4&queens=0.1&moves=0.1", "both a given queen and a move"],
    ["n=4&panel=constructor", "must be one of"], ["n=%E0%A4%A", "not a whole number"],
  ]) {
    assert.throws(() => readLink(link), error => error instanceof DamagedLink && error.message.includes(cause), link);
  }
});
