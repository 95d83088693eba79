// Who gets a key. A control reached by keyboard keeps the keys that it would have anywhere. One that has the
// focus only because it was clicked or touched does not, so that Space still plays, and the arrows still step or
// move over the board.
import {html} from "./dom.js";
import {playback} from "./player.js";
import {state} from "./state.js";

const PLAYER_KEYS = new Map([
  [" ", playback.play], ["ArrowLeft", playback.back], ["ArrowRight", playback.forward],
  ["n", playback.next], ["N", playback.next], ["Home", playback.restart], ["End", playback.end],
  ["+", playback.faster], ["=", playback.faster], ["-", playback.slower],
]);

let focusIsFromPointer = false;

/** @param {KeyboardEvent} event */
const isBrowserKey = event => event.ctrlKey || event.metaKey || event.altKey;

/** @param {string} key */
const isArrow = key => key.startsWith("Arrow");

/** @param {Element} control @param {string} key */
function keepsKey(control, key) {
  if (focusIsFromPointer) return false;
  if (key === " ") return control.matches("button, select, [type=checkbox], [type=radio]");
  const isMovement = key.length > 1;
  return isMovement && control.matches("select, [type=radio], #speed, [role=tab], #scroller, #solutions button");
}

/** @param {KeyboardEvent} event */
function routeKey(event) {
  if (event.key === "Tab") focusIsFromPointer = false;
  if (isBrowserKey(event) || !(event.target instanceof Element)) return;
  if (state.mode === "watch") routeToPlayer(event, event.target);
  else routeToBoard(event, event.target);
}

/** @param {KeyboardEvent} event @param {Element} control */
function routeToBoard(event, control) {
  const board = html("surface");
  const isUnclaimed = focusIsFromPointer || control === document.body;
  if (!isArrow(event.key) || !isUnclaimed || control === board) return;
  event.preventDefault();
  board.focus();
  board.dispatchEvent(new KeyboardEvent("keydown", {key: event.key}));
}

/** @param {KeyboardEvent} event @param {Element} control */
function routeToPlayer(event, control) {
  if (event.repeat && event.key === "Enter" && control.id === "play") event.preventDefault();
  if (focusIsFromPointer && isArrow(event.key) && control.matches("[type=radio]")) event.preventDefault();
  const move = PLAYER_KEYS.get(event.key);
  if (!move || keepsKey(control, event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  if (focusIsFromPointer && control instanceof HTMLElement) control.blur(); // or letting Space go could still press it
  if (!(event.repeat && move === playback.play)) move();
}

/**
 * Gives an element keys of its own, by their names. Only the arrows repeat when they are held.
 * @param {HTMLElement} target @param {Record<string, () => void>} actions
 */
export function bindKeys(target, actions) {
  target.addEventListener("keydown", event => {
    if (!Object.hasOwn(actions, event.key) || isBrowserKey(event)) return;
    event.preventDefault();
    if (!event.repeat || isArrow(event.key)) actions[event.key]();
  });
}

export function startKeys() {
  document.addEventListener("pointerdown", () => {
    focusIsFromPointer = true;
  }, {capture: true});
  document.addEventListener("keydown", routeKey, {capture: true});
}
