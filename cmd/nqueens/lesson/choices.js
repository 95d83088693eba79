// The choices round the board: its size, the search, who plays, the panel and the theme.
import {asNewEntry} from "./address.js";
import {element, html, ifStorageAllows} from "./dom.js";
import {bindKeys} from "./keys.js";
import {PANELS} from "./link.js";
import {chooseSize} from "./memory.js";
import {pause} from "./player.js";
import {MAX_SIZE, range} from "./puzzle.js";
import {SEARCHES} from "./search.js";
import {chooseMode, chooseSource, hasReplay, state, update} from "./state.js";

const THEME_KEY = "nqueens-theme";

const sizeMenu = element("size", HTMLSelectElement);
const searchMenu = element("search", HTMLSelectElement);

export function drawChoices() {
  const {puzzle, source, mode, panel} = state;
  document.title = `${puzzle.n}-Queens playground`;
  document.body.dataset.mode = mode;
  sizeMenu.value = String(puzzle.n);
  searchMenu.value = source;
  html("set-aside").hidden = !hasReplay || source === "replay";
  element(mode === "watch" ? "watch" : "hand", HTMLInputElement).checked = true;
  html("surface").role = mode === "watch" ? "img" : "application";
  if (mode === "watch") html("surface").removeAttribute("tabindex");
  else html("surface").tabIndex = 0;
  for (const name of PANELS) {
    html(`${name}-tab`).ariaSelected = String(name === panel);
    html(`${name}-tab`).tabIndex = name === panel ? 0 : -1;
    html(`${name}-panel`).hidden = name !== panel;
  }
}

/** @param {number} index It wraps round. */
function choosePanel(index) {
  const panel = PANELS[(index + PANELS.length) % PANELS.length];
  update({panel});
  html(`${panel}-tab`).focus({preventScroll: true});
  html("panels").scrollIntoView({block: "nearest"});
}

function switchTheme() {
  const {style} = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  ifStorageAllows(() => localStorage.setItem(THEME_KEY, style.colorScheme));
}

export function startChoices() {
  sizeMenu.append(...range(MAX_SIZE + 1).map(n => new Option(`${n} × ${n}`, String(n))));
  if (hasReplay) searchMenu.append(new Option("Your solver", "replay"));
  sizeMenu.addEventListener("change", () => {
    pause();
    asNewEntry(() => chooseSize(Number(sizeMenu.value)));
  });
  searchMenu.addEventListener("change", () => {
    const source = SEARCHES.find(search => search === searchMenu.value) ?? "replay";
    pause();
    asNewEntry(() => chooseSource(source));
  });
  for (const mode of /** @type {const} */ (["watch", "hand"])) {
    html(mode).addEventListener("change", () => {
      pause();
      chooseMode(mode);
    });
  }
  PANELS.forEach((name, index) => {
    html(`${name}-tab`).addEventListener("click", () => choosePanel(index));
    bindKeys(html(`${name}-tab`), {
      ArrowLeft: () => choosePanel(index - 1),
      ArrowRight: () => choosePanel(index + 1),
      Home: () => choosePanel(0),
      End: () => choosePanel(-1),
    });
  });
  html("theme").addEventListener("click", switchTheme);
  document.documentElement.style.colorScheme = ifStorageAllows(() => localStorage.getItem(THEME_KEY)) ?? "";
}
