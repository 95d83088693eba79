// Finding and filling elements. Markup is made only of the page's own words and of numbers, never of a link's text.

/** @template {Element} Kind @param {string} id @param {new () => Kind} kind @returns {Kind} */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return found;
}

/** @param {string} id */
export const html = id => element(id, HTMLElement);

/** @param {string} id */
export const svg = id => element(id, SVGElement);

/** @template Item @param {Item[]} items @param {(item: Item, index: number) => string} markup */
export const each = (items, markup) => items.map(markup).join("");

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** @type {WeakMap<Element, string>} */
const markupIn = new WeakMap();

/**
 * Replaces an element's content, unless it is the same, as after most steps.
 * @param {Element} target @param {string} markup
 */
export function fillWith(target, markup) {
  if (markupIn.get(target) === markup) return;
  markupIn.set(target, markup);
  target.innerHTML = markup;
}

/**
 * Scrolls a box, and never the page, just enough to show an item in it.
 * @param {Element | null} item @param {Element} box
 */
export function reveal(item, box) {
  if (!(item instanceof HTMLElement)) return;
  box.scrollTop = clamp(box.scrollTop, item.offsetTop + item.offsetHeight - box.clientHeight, item.offsetTop);
}

/** @param {number} share Of its full length. */
export const bar = share => `<div class="bar"><div style="width: ${100 * share}%"></div></div>`;

/**
 * Uses the browser's storage, unless its settings forbid that.
 * @template Result @param {() => Result} use @returns {Result | undefined}
 */
export function ifStorageAllows(use) {
  try {
    return use();
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}
