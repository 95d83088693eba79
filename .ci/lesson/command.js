// The nqueens command, which lesson-check builds beside these tests.
import {execFileSync} from "node:child_process";
import {writeFileSync} from "node:fs";

export const puzzleOf = (n, queens = [], blocked = []) => {
  const squares = pairs => pairs.map(([row, col]) => ({row, col}));
  return {n, queens: squares(queens), blocked: squares(blocked)};
};

export const trace = (puzzle, ...flags) => execFileSync("./nqueens", ["trace", "-", ...flags],
  {input: JSON.stringify(puzzle), encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26});

// Returns the page that replays steps, each given as its kind, row and column.
export function replayPage(puzzle, steps) {
  const name = `steps-${process.pid}.jsonl`;
  writeFileSync(name, steps.map(([kind, row, col]) => JSON.stringify({kind, square: {row, col}})).join("\n"));
  return trace(puzzle, "-replay", name, "-format", "html");
}

export const librarySteps = (puzzle, search = "plain", limit = 0) =>
  trace(puzzle, "-format", "json", "-strategy", search, "-limit", limit).trim().split("\n").map(JSON.parse);
