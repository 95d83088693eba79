// The search tree. It is laid out from the whole search, so a step moves no node, and only the part in view is drawn.
import {clamp, each, element, fillWith, html, svg} from "./dom.js";
import {bindKeys} from "./keys.js";
import {jump, pause} from "./player.js";
import {currentMoment, state, timeline} from "./state.js";
import {counted} from "./story.js";
import {isDeadEnd} from "./timeline.js";
/** @import {TreeNode} from "./timeline.js" */

// Lengths are in pixels.
const GUTTER = 64; // for the labels of the levels
const NODE_WIDTH = 21;
const WIDE_NODE = 40; // names a row as well as a column
const NODE_HEIGHT = {least: 14, most: 21};
const NODE_GAP = 6;
const LEVEL_PITCH = {least: 17, most: 72};
const WIDEST_LEAF_PITCH = 96;
const MARK_HEIGHT = 16; // of the star or cross below a leaf
const STAR_LINES = {count: 3, pitch: 9}; // crowded stars take turns on these, so that each can be clicked
const REACH = 20; // from a click, to the centre of what it can choose

const FURTHEST_CENTRING = 6; // in leaves: a node over a wide subtree stays this near to its first leaf
const HOLD_MILLIS = 1500; // after a pointer has moved over the tree, play does not scroll it for this long

const scroller = html("scroller");
const wholeTree = element("whole", HTMLInputElement);
let heldUntil = 0;

/**
 * @typedef {object} Target A node or a star.
 * @property {number} x
 * @property {number} y
 * @property {number} step The step that it leads to.
 * @property {boolean} [isDot] It is one of the plain dots of a crowded tree.
 */

/** @type {Target[]} */
let targets = []; // those in view

function layOutTree() {
  const {levels} = timeline;
  const {scrollLeft} = scroller;
  const [clientWidth, clientHeight] = [scroller.clientWidth - 1, scroller.clientHeight - 1]; // they may be rounded up
  const goesByRow = levels.every((nodes, depth) => nodes.every(node => node.square.row === depth - 1));
  const nodeWidth = goesByRow ? NODE_WIDTH : WIDE_NODE;
  const leastPitch = nodeWidth + NODE_GAP;
  const lastLeaf = levels[0][0].lastLeaf;
  const snugPitch = (clientWidth - GUTTER - leastPitch) / Math.max(1, lastLeaf);
  const pitch = clamp(snugPitch, wholeTree.checked ? 0 : leastPitch, WIDEST_LEAF_PITCH);
  const starLines = pitch < leastPitch ? STAR_LINES.count : 1;
  const markRoom = MARK_HEIGHT + (starLines - 1) * STAR_LINES.pitch;
  const nodeHeight = clamp((clientHeight - markRoom) / levels.length - 4, NODE_HEIGHT.least, NODE_HEIGHT.most);
  const snugRise = (clientHeight - nodeHeight - markRoom - 1) / Math.max(1, levels.length - 1);
  const rise = clamp(snugRise, wholeTree.checked ? 0 : LEVEL_PITCH.least, LEVEL_PITCH.most);
  const centring = pitch <= snugPitch ? Infinity : FURTHEST_CENTRING;
  const isRoomy = pitch >= leastPitch && rise >= LEVEL_PITCH.least;
  /** @param {number} leaf */
  const leafX = leaf => GUTTER + leastPitch / 2 + leaf * pitch;
  /** @param {number} depth */
  const levelY = depth => nodeHeight / 2 + 1 + depth * rise;
  // A node is wholly in view between these.
  const left = scrollLeft + leafX(0) - 1;
  const right = scrollLeft + clientWidth - leastPitch / 2 + 1;
  /** A node slides along her subtree to stay in view, so the whole path to a leaf is seen. @param {TreeNode} node */
  function nodeX({firstLeaf, lastLeaf}) {
    const home = leafX(firstLeaf + Math.min((lastLeaf - firstLeaf) / 2, centring));
    return clamp(clamp(home, left, right), leafX(firstLeaf), leafX(lastLeaf));
  }
  const lastSeenX = leafX(timeline.moments[state.seen].newest.firstLeaf);
  return {
    goesByRow, nodeWidth, nodeHeight, rise, isRoomy, starLines, left, right, leafX, levelY, nodeX,
    markDrop: isRoomy ? (nodeHeight + MARK_HEIGHT) / 2 : MARK_HEIGHT / 2,
    // It ends soon after what has grown so far, so that it cannot be scrolled to a blank.
    width: Math.floor(Math.min(leafX(lastLeaf) + leastPitch / 2, lastSeenX + (clientWidth - GUTTER) / 2)),
    /** @param {number} depth */
    heightTo: depth => Math.floor(levelY(depth) + nodeHeight / 2 + markRoom),
  };
}

/** @typedef {ReturnType<typeof layOutTree>} Layout */

/**
 * Scrolls only if a node is out of view, and then far enough to leave room for what grows next.
 * @param {Layout} layout @param {TreeNode} node
 */
function scrollAcrossTo({nodeX, left, right}, node) {
  const x = nodeX(node);
  if (x < left || x > right) scroller.scrollLeft += x - (left + right) / 2;
}

/** @param {Layout} layout @param {TreeNode} node */
function scrollDownTo({levelY, heightTo, nodeHeight}, {depth}) {
  scroller.scrollTop = clamp(scroller.scrollTop, heightTo(depth) - scroller.clientHeight, levelY(depth) - nodeHeight);
}

/** @param {TreeNode} node @returns {"standing" | "later" | "past"} */
function standingOf(node) {
  if (node.entered > state.step) return "later";
  return node.left > state.step ? "standing" : "past";
}

/** Returns the nodes that have been seen and are in view, each after her parent. @param {Layout} layout */
function nodesInView({leafX, nodeWidth, left, right}) {
  /** @param {TreeNode} node @returns {TreeNode[]} */
  function from(node) {
    const isInView = leafX(node.lastLeaf) >= left - nodeWidth && leafX(node.firstLeaf) <= right + nodeWidth;
    return isInView && node.entered <= state.seen ? [node, ...node.children.flatMap(from)] : [];
  }
  return from(timeline.levels[0][0]);
}

/** @param {Layout} layout @param {TreeNode[]} nodes */
function edgesMarkup({nodeX, levelY, isRoomy}, nodes) {
  const edges = {later: "", past: "", standing: ""};
  const dot = isRoomy ? "" : "m-1-1h2v2h-2z"; // a crowded tree has too many nodes to give each an element
  for (const node of nodes) {
    const y = levelY(node.depth);
    for (const child of node.children.filter(({entered}) => entered <= state.seen)) {
      const childY = levelY(child.depth);
      edges[standingOf(child)] += `M${nodeX(node)} ${y}V${(y + childY) / 2}H${nodeX(child)}V${childY}${dot}`;
    }
  }
  const halo = isRoomy ? "" : edges.standing; // clears a way for the present path through the crowd
  return `<path class="edge later" d="${edges.later}"/><path class="edge past" d="${edges.past}"/>` +
    `<path class="halo" d="${halo}"/><path class="edge standing" d="${edges.standing}"/>`;
}

/** @param {Layout} layout @param {TreeNode} node @returns {{markup: string, target?: Target}[]} */
function partsOf({goesByRow, nodeWidth, nodeHeight, markDrop, starLines, isRoomy, nodeX, levelY}, node) {
  const {square, parent} = node;
  const [x, y] = [nodeX(node), levelY(node.depth)];
  const parts = [];
  if (isRoomy || standingOf(node) === "standing") {
    const [width, height] = isRoomy ? [parent ? nodeWidth : NODE_WIDTH, nodeHeight] : [NODE_GAP, NODE_GAP];
    const label = goesByRow ? square.col : `${square.row},${square.col}`;
    const markup = `<g class="node ${standingOf(node)}" data-step="${node.entered}" transform="translate(${x} ${y})">` +
      `<rect x="${-width / 2}" y="${-height / 2}" width="${width}" height="${height}" rx="${height / 2}"/>` +
      `${isRoomy && parent ? `<text>${label}</text>` : ""}</g>`;
    parts.push({markup, target: {x, y, step: node.entered}});
  } else {
    parts.push({markup: "", target: {x, y, step: node.entered, isDot: true}});
  }
  if (node.solved <= state.seen) {
    const starY = y + markDrop + timeline.moments[node.solved].found % starLines * STAR_LINES.pitch;
    const place = `translate(${x} ${starY}) scale(${isRoomy ? 7 : 4.5})`;
    const markup = `<use class="solved" href="#star" data-step="${node.solved}" transform="${place}"/>`;
    parts.push({markup, target: {x, y: starY, step: node.solved}});
  } else if (isRoomy && isDeadEnd(node) && node.left <= state.seen) {
    parts.push({markup: `<use class="dead" href="#tree-cross" x="${x}" y="${y + markDrop}"/>`});
  }
  return parts;
}

/** @param {Layout} layout @param {number} height */
function gutterMarkup({goesByRow, rise, levelY}, height) {
  const every = Math.ceil(LEVEL_PITCH.least / rise);
  const depths = [...timeline.levels.keys()].filter(depth => depth > 0 && (depth - 1) % every === 0);
  const labels = each(depths.filter(depth => levelY(depth) + LEVEL_PITCH.least / 2 <= height),
    depth => `<text y="${levelY(depth)}">${goesByRow ? `row ${depth - 1}` : `queen ${depth}`}</text>`);
  return `<rect x="-1" width="${GUTTER}" height="${height}"/>${labels}`;
}

/** @param {{follow: boolean}} how Whether to bring the present step into view. */
export function drawTree({follow}) {
  if (scroller.clientWidth === 0) return;
  const isPart = wholeTree.checked && timeline.cut;
  html("tree-part").textContent =
    isPart ? `This is only part of the tree: its first ${counted(timeline.end, "step")}.` : "";
  const {style} = html("expanse");
  const {newest} = currentMoment();
  const follows = follow && performance.now() > heldUntil;
  // Each of these changes the layout: the width can bring a scroll bar, and scrolling slides nodes.
  style.width = `${layOutTree().width}px`;
  if (follows) scrollAcrossTo(layOutTree(), newest);
  const layout = layOutTree();
  const nodes = nodesInView(layout);
  const deepest = nodes.reduce((most, node) => Math.max(most, node.depth), 0);
  const height = Math.max(layout.heightTo(deepest), scroller.clientHeight - 1);
  style.height = `${height}px`;
  if (follows) scrollDownTo(layout, newest);

  const parts = nodes.flatMap(node => partsOf(layout, node));
  targets = parts.flatMap(({target}) => target ?? []);
  const tree = svg("tree");
  tree.style.width = `${scroller.clientWidth}px`;
  tree.classList.toggle("crowded", !layout.isRoomy);
  svg("branches").setAttribute("transform", `translate(${-scroller.scrollLeft})`);
  fillWith(svg("branches"), edgesMarkup(layout, nodes) + each(parts, ({markup}) => markup));
  fillWith(svg("gutter"), gutterMarkup(layout, height));
}

/** Returns the nearest node or star, as they can overlap. @param {MouseEvent} event @returns {Target | undefined} */
function targetNear({clientX, clientY}) {
  const {left, top} = svg("tree").getBoundingClientRect();
  if (clientX - left < GUTTER) return undefined;
  /** A dot gives way to a larger node or a star that covers it. @param {Target} target */
  const distance = ({x, y, isDot}) =>
    Math.hypot(clientX - left + scroller.scrollLeft - x, clientY - top - y) + (isDot ? NODE_GAP / 2 : 0);
  return targets.filter(target => distance(target) <= REACH).sort((a, b) => distance(a) - distance(b))[0];
}

/** Shows where a click would lead. @param {Target} [target] */
function pointOut(target) {
  const tree = svg("tree");
  tree.querySelector(".pointed")?.classList.remove("pointed");
  tree.style.cursor = target ? "pointer" : "";
  if (!target) return;
  svg("aim").setAttribute("transform", `translate(${target.x - scroller.scrollLeft} ${target.y})`);
  (target.isDot ? svg("aim") : tree.querySelector(`[data-step="${target.step}"]`))?.classList.add("pointed");
}

/** @param {(node: TreeNode) => number | undefined} stepFrom */
function walkTree(stepFrom) {
  const step = stepFrom(currentMoment().node);
  if (step !== undefined && step <= timeline.end) jump(step);
}

/** @param {number} places */
const walkLevel = places => walkTree(node => {
  const level = timeline.levels[node.depth];
  return level[level.indexOf(node) + places]?.entered;
});

export function startTree() {
  const release = () => {
    heldUntil = 0;
  };
  scroller.addEventListener("pointermove", event => {
    heldUntil = performance.now() + HOLD_MILLIS;
    pointOut(targetNear(event));
  });
  scroller.addEventListener("pointerleave", () => {
    release();
    pointOut();
  });
  addEventListener("keydown", () => {
    release();
    pointOut();
  }, {capture: true});
  scroller.addEventListener("pointerdown", pause); // so that the node pressed is still there on release
  svg("tree").addEventListener("click", event => {
    const target = targetNear(event);
    heldUntil = Infinity; // what is clicked stays under the pointer
    if (target) jump(target.step);
    release();
    scroller.blur(); // the arrows walk the tree only when Tab has reached it
  });
  scroller.addEventListener("scroll", () => drawTree({follow: false}));
  wholeTree.addEventListener("change", () => drawTree({follow: true}));
  new ResizeObserver(() => drawTree({follow: true})).observe(scroller);
  bindKeys(scroller, {
    ArrowUp: () => walkTree(node => node.parent?.entered),
    ArrowDown: () => walkTree(node => node.children[0]?.entered ?? node.solved),
    ArrowLeft: () => walkLevel(-1),
    ArrowRight: () => walkLevel(1),
  });
}
