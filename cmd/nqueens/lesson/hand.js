// Playing a puzzle by hand, and editing it. A move never changes the clues.
import {asNewEntry} from "./address.js";
import {drawBoard, drawStory} from "./board.js";
import {clamp, element, html, svg} from "./dom.js";
import {bindKeys} from "./keys.js";
import {canUndo, undo} from "./memory.js";
import {play} from "./player.js";
import {conflicts, hasClues, includes, openSquares, sameSquare, sharedLine, toggled, withMoves} from "./puzzle.js";
import {survey, SURVEY_STEPS} from "./search.js";
import {chooseMode, choosePosition, state, update} from "./state.js";
import {counted, lineNamed, named} from "./story.js";
/** @import {Conflict, Puzzle, Square} from "./puzzle.js" */
/** @import {Story} from "./story.js" */

const DOUBLE_CLICK_MILLIS = 500;

const surface = html("surface");

/** @type {Square} */
let cursor = {row: 0, col: 0};

/** @param {Conflict} conflict */
const describeConflict = ({a, b, line}) => line ?
  `The queens on ${named(a)} and ${named(b)} are in the same ${lineNamed(line)}.` :
  `The queen on ${named(a)} stands on a blocked square.`;

/** @param {Puzzle} position @param {Conflict[]} clashes @param {boolean[][]} open @returns {Story} */
function tellPosition(position, clashes, open) {
  if (clashes.length > 0) {
    const verdict = clashes.length === 1 ? "Conflict." : `${counted(clashes.length, "conflict")}.`;
    return {tone: "bad", verdict, sentence: describeConflict(clashes[0])};
  }
  if (position.n === 0) return {tone: "calm", verdict: "No squares.", sentence: "Choose a larger size to play."};
  if (state.mode === "edit") {
    return {tone: "back", verdict: "Editing.", sentence: "Choose a square to set a clue there, and again to lift it."};
  }
  const missing = position.n - position.queens.length;
  if (missing === 0) {
    return {tone: "gold", verdict: "Solved!", sentence: "Every row has a queen, and no two attack each other."};
  }
  const deadRow = open.findIndex(squares => !squares.includes(true));
  if (deadRow >= 0) {
    const sentence = `Row ${deadRow} has no safe square, so this cannot be completed.`;
    return {tone: "bad", verdict: "Dead end.", sentence};
  }
  const toGo = `${counted(missing, "queen")} to go.`;
  if (state.moves.length > 0) return {tone: "good", verdict: "No conflict.", sentence: toGo};
  const sentence = "Choose a square to put a queen there, and again to lift her.";
  return {tone: "calm", verdict: "Your turn.", sentence: hasClues(position) ? `${sentence} ${toGo}` : sentence};
}

export function drawPosition() {
  const {puzzle, moves} = state;
  const position = withMoves(puzzle, moves);
  const clashes = conflicts(position);
  const open = openSquares(position);
  drawBoard(puzzle, {queens: moves, givens: puzzle.queens, open, conflicts: clashes});
  drawStory(tellPosition(position, clashes, open));
  setCursor(cursor);
  html("undo").ariaDisabled = String(!canUndo());
  html("start-again").ariaDisabled = String(moves.length === 0);
  html("clear").ariaDisabled = String(!hasClues(position));
}

/** @param {Square} square */
function setCursor({row, col}) {
  const last = state.puzzle.n - 1;
  cursor = {row: clamp(row, 0, last), col: clamp(col, 0, last)};
  svg("cursor").setAttribute("transform", `translate(${cursor.col} ${cursor.row})`);
}

/** @param {number} down @param {number} right */
function moveCursor(down, right) {
  setCursor({row: cursor.row + down, col: cursor.col + right});
  const {queens, blocked} = withMoves(state.puzzle, state.moves);
  const facts = [
    includes(state.puzzle.queens, cursor) && "given queen",
    includes(state.moves, cursor) && "queen",
    includes(blocked, cursor) && "blocked",
    queens.some(queen => sharedLine(queen, cursor)) && "attacked",
  ].filter(Boolean);
  html("spoken").textContent = `${named(cursor)}: ${facts.join(", ") || "safe"}`;
}

/** @param {string} sentence */
const refuseMove = sentence => drawStory({tone: "calm", verdict: "A clue.", sentence});

function toggleMove() {
  const {puzzle, moves} = state;
  if (includes(puzzle.queens, cursor)) refuseMove(`The queen on ${named(cursor)} is given, so she stays.`);
  else if (includes(puzzle.blocked, cursor) && !includes(moves, cursor)) refuseMove(`${named(cursor)} is blocked.`);
  else update({moves: toggled(moves, cursor)});
}

/** Adds the cursor's square to one of the puzzle's lists, or takes it out. @param {"queens" | "blocked"} list */
function toggleClue(list) {
  const puzzle = {...state.puzzle, [list]: toggled(state.puzzle[list], cursor)};
  choosePosition({puzzle, moves: state.moves.filter(move => !sameSquare(move, cursor))});
}

/** @param {"queens" | "blocked"} tool */
function useTool(tool) {
  if (state.puzzle.n === 0) return;
  if (state.mode === "edit") toggleClue(tool);
  else if (state.mode === "hand" && tool === "queens") toggleMove();
}

const useChosenTool = () =>
  useTool(state.mode === "edit" && element("block-tool", HTMLInputElement).checked ? "blocked" : "queens");

/** @param {MouseEvent} event */
function pointAt({clientX, clientY}) {
  const {left, top, width} = svg("board").getBoundingClientRect();
  const side = width / state.puzzle.n;
  setCursor({row: Math.floor((clientY - top) / side), col: Math.floor((clientX - left) / side)});
}

/** Says whether the position can be completed. It uses the fewest-first search, which meets dead ends soonest. */
async function checkPosition() {
  const {puzzle, moves} = state;
  const limit = counted(SURVEY_STEPS, "step");
  for await (const {solutions, status} of survey(withMoves(puzzle, moves), "fewest")) {
    if (state.puzzle !== puzzle || state.moves !== moves || state.mode !== "hand") return;
    if (solutions > 0) {
      drawStory({tone: "good", verdict: "Yes.", sentence: "This position can be completed."});
      return;
    }
    /** @type {Record<typeof status, Story>} */
    const stories = {
      running: {tone: "calm", verdict: "Searching…", sentence: ""},
      over: {tone: "bad", verdict: "No.", sentence: "This position cannot be completed: every way on has been tried."},
      cut: {tone: "calm", verdict: "Not known.", sentence: `The search was cut short after ${limit}.`},
    };
    drawStory(stories[status]);
  }
}

/**
 * Sets up a button that gives way to other controls when it is pressed. A shield covers its place for a moment
 * afterwards, so that the second half of a double click or a double tap presses none of them.
 * @param {string} id @param {() => void} action
 */
function bindModeButton(id, action) {
  const shield = html("shield");
  html(id).addEventListener("click", ({detail: clicks}) => {
    const {left, top, width, height} = html(id).getBoundingClientRect();
    action();
    if (clicks === 0) return; // a key pressed it
    shield.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
    shield.hidden = false;
    setTimeout(() => {
      shield.hidden = true;
    }, DOUBLE_CLICK_MILLIS);
  });
}

export function startHand() {
  surface.addEventListener("click", event => {
    pointAt(event);
    useChosenTool();
  });
  surface.addEventListener("contextmenu", event => {
    if (state.mode !== "edit") return;
    event.preventDefault();
    if (event.button !== -1) pointAt(event); // the menu key points nowhere
    useTool("blocked");
  });
  bindKeys(surface, {
    ArrowUp: () => moveCursor(-1, 0),
    ArrowDown: () => moveCursor(1, 0),
    ArrowLeft: () => moveCursor(0, -1),
    ArrowRight: () => moveCursor(0, 1),
    Enter: useChosenTool,
    " ": useChosenTool,
    q: () => useTool("queens"),
    Q: () => useTool("queens"),
    b: () => useTool("blocked"),
    B: () => useTool("blocked"),
  });
  html("undo").addEventListener("click", undo);
  html("start-again").addEventListener("click", () => update({moves: []}));
  html("clear").addEventListener("click", () => {
    const puzzle = {n: state.puzzle.n, queens: [], blocked: []};
    if (hasClues(withMoves(state.puzzle, state.moves))) choosePosition({puzzle, moves: []});
  });
  html("check").addEventListener("click", checkPosition);
  bindModeButton("edit", () => {
    asNewEntry(() => chooseMode("edit"));
    html("stop-editing").focus();
  });
  bindModeButton("stop-editing", () => {
    chooseMode("hand");
    html("edit").focus();
  });
  bindModeButton("go-on", () => {
    asNewEntry(() => choosePosition({mode: "watch", from: state.moves.length > 0 ? "moves" : "puzzle"}));
    html("play").focus();
    play();
  });
  html("shield").addEventListener("mousedown", event => event.preventDefault()); // the focus stays where it was put
}
