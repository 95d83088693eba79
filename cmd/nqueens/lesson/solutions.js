// The solutions that have been seen. They take one press of Tab, and the arrow keys move among them.
import {outlineOf, shapesOn} from "./board.js";
import {clamp, each, html, reveal, svg} from "./dom.js";
import {bindKeys} from "./keys.js";
import {jump} from "./player.js";
import {currentMoment, state, timeline} from "./state.js";
import {counted} from "./story.js";
/** @import {Moment, Timeline} from "./timeline.js" */

const WIDEST_WITH_CROWNS = 10; // on a larger board, a small picture has room only for a square for each queen

const gallery = html("solutions");

/** @type {Timeline | undefined} */
let listed;

/** @param {Moment} solution */
function solutionMarkup({number, found, step}) {
  const {n} = timeline.puzzle;
  const board = step?.board ?? [];
  const queens = board.map((col, row) => ({row, col}));
  const pieces = n <= WIDEST_WITH_CROWNS ? shapesOn("queen", queens) : `<path d="${outlineOf(queens)}"/>`;
  return `<button data-step="${number}" tabindex="-1" aria-label="Solution ${found}: columns ${board.join(", ")}">` +
    `<svg viewBox="0 0 ${n} ${n}"><use href="#floor"/><use href="#small-blocks"/>${pieces}</svg>${found}</button>`;
}

/** @param {number} seen How many solutions. */
function tallyOf(seen) {
  const found = counted(seen, "solution");
  if (state.seen < timeline.end) return `${found} so far.${seen > 0 ? " Choose one to go there." : ""}`;
  return timeline.cut ? `${found} before the search is cut short.` : `${found} in all.`;
}

export function drawSolutions() {
  const seen = timeline.moments[state.seen].found;
  if (listed !== timeline || gallery.childElementCount > seen) gallery.replaceChildren();
  listed = timeline;
  svg("small-blocks").setAttribute("d", outlineOf(timeline.puzzle.blocked));
  const added = timeline.solutions.slice(gallery.childElementCount, seen);
  gallery.insertAdjacentHTML("beforeend", each(added, solutionMarkup));
  html("tally").textContent = tallyOf(seen);

  const before = gallery.querySelector("[tabindex='0']");
  const {found, repeats, step} = currentMoment();
  const latest = gallery.children[Math.max((repeats ?? found) - 1, 0)];
  before?.setAttribute("tabindex", "-1");
  before?.removeAttribute("aria-current");
  if (!(latest instanceof HTMLElement)) return;
  latest.tabIndex = 0;
  latest.ariaCurrent = String(step?.kind === "solution");
  if (latest !== before) reveal(latest, gallery);
}

/** @param {(focused: number) => number} indexFrom */
function focusSolution(indexFrom) {
  const buttons = [...gallery.querySelectorAll("button")];
  const focused = buttons.findIndex(button => button.matches(":focus"));
  const index = clamp(indexFrom(focused), 0, buttons.length - 1);
  buttons[index]?.focus();
  buttons[index]?.click();
}

export function startSolutions() {
  gallery.addEventListener("click", ({target}) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button) jump(Number(button.dataset.step));
  });
  bindKeys(gallery, {
    ArrowLeft: () => focusSolution(index => index - 1),
    ArrowRight: () => focusSolution(index => index + 1),
    Home: () => focusSolution(() => 0),
    End: () => focusSolution(() => Infinity),
  });
}
