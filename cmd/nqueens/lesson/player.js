// Time: the buttons and sliders that change which step is shown.
import {flushAddress} from "./address.js";
import {each, element, html, svg} from "./dom.js";
import {currentMoment, state, timeline, update} from "./state.js";
import {counted, figure} from "./story.js";

const SPEEDS = [1, 2, 4, 8, 15, 30, 100, 300, 1000, 3000]; // steps a second
const LONGEST_FRAME_MILLIS = 250; // so that a hidden tab does not run ahead

const seekSlider = element("seek", HTMLInputElement);
const speedSlider = element("speed", HTMLInputElement);

let dueFrame = 0; // the animation frame that is due, or 0 while paused

/** @param {boolean} playing */
function showPlaying(playing) {
  html("play-label").textContent = playing ? "Pause" : "Play";
  svg("play-icon").setAttribute("href", playing ? "#pause-icon" : "#start-icon");
  html("story").ariaLive = playing ? "off" : "polite"; // a screen reader cannot keep up with play
}

export function pause() {
  if (!dueFrame) return;
  cancelAnimationFrame(dueFrame);
  dueFrame = 0;
  showPlaying(false);
  flushAddress();
}

export function play() {
  pause();
  showPlaying(true);
  if (state.step === timeline.end) update({step: 0});
  let owed = 1; // steps
  /** @type {number | undefined} */
  let lastFrame;
  dueFrame = requestAnimationFrame(function tick(time) {
    const seconds = Math.min(time - (lastFrame ?? time), LONGEST_FRAME_MILLIS) / 1000;
    lastFrame = time;
    owed += seconds * SPEEDS[speedSlider.valueAsNumber];
    if (owed >= 1) update({step: state.step + Math.floor(owed)});
    owed %= 1;
    dueFrame = requestAnimationFrame(tick);
    if (state.step === timeline.end) pause();
  });
}

/** @param {number} step */
export function jump(step) {
  update({step});
  pause();
}

/** @param {number} notches */
function shiftSpeed(notches) {
  speedSlider.valueAsNumber += notches;
  const speed = SPEEDS[speedSlider.valueAsNumber];
  speedSlider.ariaValueText = `${counted(speed, "step")} a second`;
  html("rate").textContent = `${figure(speed)}/s`;
}

export const playback = {
  restart: () => jump(0),
  back: () => jump(state.step - 1),
  play: () => dueFrame ? pause() : play(),
  forward: () => jump(state.step + 1),
  next: () => jump(timeline.solutions[currentMoment().found]?.number ?? timeline.end),
  end: () => jump(timeline.end),
  faster: () => shiftSpeed(1),
  slower: () => shiftSpeed(-1),
};

export function drawPlayer() {
  const {end, cut, solutions} = timeline;
  /** @param {number} step */
  const position = step => `${figure(step)} of ${figure(end)}${cut ? "+" : ""}`;
  seekSlider.max = String(end);
  seekSlider.valueAsNumber = state.step;
  seekSlider.ariaValueText = `${figure(state.step)} of ${figure(end)}${cut ? ", cut short" : ""}`;
  html("position").textContent = position(state.step);
  html("seeking").dataset.longest = `Step ${position(end)}`;
  svg("ticks").setAttribute("viewBox", `0 0 ${end} 1`);
  svg("tick-marks").setAttribute("d", each(solutions, ({number}) => `M${number} 0v1`));
  // These stay focusable, so that a keyboard does not lose its place at either end.
  for (const id of ["restart", "back"]) html(id).ariaDisabled = String(state.step === 0);
  for (const id of ["forward", "next"]) html(id).ariaDisabled = String(state.step === end);
}

export function startPlayer() {
  for (const id of /** @type {const} */ (["restart", "back", "play", "forward", "next"])) {
    html(id).addEventListener("click", playback[id]);
  }
  seekSlider.addEventListener("input", () => jump(seekSlider.valueAsNumber));
  speedSlider.addEventListener("input", () => shiftSpeed(0));
  speedSlider.max = String(SPEEDS.length - 1);
  shiftSpeed(0);
  addEventListener("hashchange", pause);
}
