// Measures the page on screens of many sizes: what is in view, what overlaps, and what a click at a place reaches.
import assert from "node:assert/strict";
import {test} from "node:test";
import axe from "axe-core";
import {boxOf, desktop, follow, PANELS, phone, press, settle, skipIn, stepOf, visit} from "./browser.js";
import {librarySteps, puzzleOf, trace} from "./command.js";

const playground = trace(puzzleOf(6), "-format", "html");
const solutionsOfEight = librarySteps(puzzleOf(8)).filter(({kind}) => kind === "solution").map(({step}) => step);
const allOfEight = "n=8&seen=17868&panel=tree";

const screenOf = name => {
  const [width, height] = name.split("×").map(Number);
  return {width, height};
};

// Runs in the page, and gives it the measurements that the tests share.
function addMeasures() {
  const SLACK = 1.5; // pixels
  const all = selector => [...document.querySelectorAll(selector)].filter(found => found.checkVisibility());
  const boxOf = found => found.getBoundingClientRect();
  const common = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = ({left, right, top, bottom}) => right - left > SLACK && bottom - top > SLACK;
  const fitsAcross = (inner, outer) => inner.left > outer.left - SLACK && inner.right < outer.right + SLACK;
  const fits = (inner, outer) =>
    fitsAcross(inner, outer) && inner.top > outer.top - SLACK && inner.bottom < outer.bottom + SLACK;

  // Returns the part of the screen in which an element's content is not clipped.
  function windowOf(found) {
    if (!found) return {left: 0, top: 0, right: innerWidth, bottom: innerHeight};
    const outer = windowOf(found.parentElement);
    return getComputedStyle(found).overflow === "visible" ? outer : common(outer, boxOf(found));
  }

  function linesOfText() {
    const owners = all("body *:not(option, script)").filter(found => getComputedStyle(found).clipPath === "none");
    return owners.flatMap(owner => [...owner.childNodes].filter(node => node.data?.trim()).flatMap(node => {
      const range = document.createRange();
      range.selectNode(node);
      return [...range.getClientRects()].map(box => ({owner, box, text: node.data.trim()}));
    })).filter(({owner}) => !owner.closest(".label") || boxOf(owner.closest(".label")).width > 1);
  }

  window.isInView = selector => all(selector).length > 0 &&
    all(selector).every(found => fits(boxOf(found), windowOf(found.parentElement)));

  window.layoutFaults = () => {
    const lines = linesOfText();
    const spills = lines.filter(({owner, box}) => {
      const holder = owner.closest("button, label, td, th, dt, li, p, .answer, .cells span, .slider, article, header");
      return holder && !(fits(box, boxOf(holder)) && fitsAcross(box, boxOf(owner.closest(".card, body"))));
    });
    const shown = lines.map(line => ({...line, box: common(line.box, windowOf(line.owner))}))
      .filter(({owner, box}) => hasArea(box) && !owner.closest(".node")); // the tree's gutter covers its nodes
    const controls = all("button, select, input").filter(control => fits(boxOf(control), windowOf(control)));
    const covered = controls.filter(control => {
      const {x, y, width, height} = boxOf(control);
      return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    return [
      ...spills.map(({text}) => `“${text}” leaves its box`),
      ...shown.flatMap((a, i) => shown.slice(0, i).filter(b => a.owner !== b.owner && hasArea(common(a.box, b.box)))
        .map(b => `“${a.text}” overlaps “${b.text}”`)),
      ...shown.flatMap(({owner, box, text}) => controls
        .filter(control => !control.closest("label, button")?.contains(owner) && hasArea(common(box, boxOf(control))))
        .map(control => `“${text}” overlaps #${control.id}`)),
      ...covered.map(control => `a click misses #${control.id}`),
      ...all("html, #view, .help, [role=tabpanel]").filter(box => box.scrollWidth > box.clientWidth + SLACK)
        .map(box => `#${box.id} scrolls sideways`),
    ];
  };
}

async function visitToMeasure(t, options) {
  const page = await visit(t, playground, options);
  await page.evaluate(addMeasures);
  return page;
}

const push = (page, id) => page.$eval(id, button => button.click());
const isInView = (page, selector) => page.evaluate(selector => window.isInView(selector), selector);

test("no text overlaps or leaves its box, and every control takes its click, at any size", async t => {
  // This has the longest step counter, numbers of two digits round the board, and every kind of piece.
  const page = await visitToMeasure(t, {link: "n=11&queens=10.5&blocked=0.0&moves=0.1&step=99999"});
  const faults = [];
  for (const [screens, textSize] of [
    ["320×568 375×553 375×667 568×320 640×300 700×400 768×1024 1000×560 1280×720", "100%"],
    ["320×568 375×667 640×360 1280×720", "130%"],
    ["640×800 1280×720", "200%"],
  ]) {
    await page.$eval("html", (root, size) => root.style.setProperty("font-size", size), textSize);
    for (const screen of screens.split(" ")) {
      await page.setViewport(screenOf(screen));
      for (const view of ["#hand", "#edit", "#watch", ...PANELS.slice(1).map(name => `#${name}-tab`), "#code-tab"]) {
        await push(page, view);
        await settle(page);
        const found = await page.evaluate(() => window.layoutFaults());
        faults.push(...found.map(fault => `${screen} at ${textSize}, ${view}: ${fault}`));
      }
    }
  }
  assert.deepEqual(faults, []);
});

test("a small screen shows the board and the sentence with the main part of each panel", async t => {
  const page = await visitToMeasure(t, {link: `n=8&step=${solutionsOfEight[7]}`});
  const leastRowsOn = {"375×667": 8, "375×553": 8, "640×360": 6, "640×300": 4, "568×320": 5};
  const mainParts = {code: "h1, #listing [aria-current]", tests: ".count", tree: "#scroller"};
  for (const [screen, leastRows] of Object.entries(leastRowsOn)) {
    await page.setViewport(screenOf(screen));
    for (const [panel, mainPart] of Object.entries(mainParts)) {
      await push(page, `#${panel}-tab`);
      await settle(page);
      assert.ok(await isInView(page, `#board, #story, ${mainPart}`), `${screen}, ${panel}`);
    }
    const {top, bottom} = await boxOf(page, "#scroller");
    const rows = await page.$$eval(".standing text", labels => labels.map(label => label.getBoundingClientRect().top));
    assert.ok(rows.filter(y => top <= y && y < bottom).length >= leastRows, screen);
  }
});

test("on a phone, the whole of each panel is above the controls, however the reader came to it", async t => {
  const page = await visit(t, playground, {link: "n=8&step=9000&panel=tree", device: phone});
  const assertFits = async where => {
    await settle(page);
    await page.evaluate(addMeasures);
    assert.ok(await isInView(page, "header, #board, #story, #panels"), where);
  };
  await assertFits("by a link");
  await page.select("#size", "7");
  await assertFits("after a change of size");
  await page.reload();
  await assertFits("after a reload");
  for (const screen of ["320×568", "360×640", "375×553", "375×667", "390×750", "412×915", "568×320", "667×375"]) {
    await page.setViewport({...phone, ...screenOf(screen)});
    for (const panel of PANELS) {
      await follow(page, `n=6&step=1050&panel=${panel}`);
      await assertFits(`${screen}, ${panel}`);
    }
  }
});

test("a tap tints neither the board nor the tree", skipIn("firefox webkit", "it tints nothing"), async t => {
  const page = await visit(t, playground, {device: phone});
  const tints = await page.$$eval("#surface, #tree", surfaces =>
    surfaces.map(surface => getComputedStyle(surface).webkitTapHighlightColor));
  assert.deepEqual(tints, ["rgba(0, 0, 0, 0)", "rgba(0, 0, 0, 0)"]);
});

// Zooming in gives the page fewer pixels, and makes each of them larger.
test("zooming in enlarges all text", async t => {
  const page = await visit(t, playground, {link: "n=8&step=100"});
  const texts = ["h1", "#size", "#story", "#code-tab", "#listing", "#code-panel .note", "#play", "#position"];
  async function sizesOn({width, height}, zoom) {
    await page.setViewport({width: Math.round(width / zoom), height: Math.round(height / zoom)});
    await settle(page);
    return page.evaluate((texts, zoom) => texts.map(text =>
      zoom * Number.parseFloat(getComputedStyle(document.querySelector(text)).fontSize)), texts, zoom);
  }
  for (const [screen, leastGain] of [["2560×1440", 1.49], ["1920×1080", 1.49], ["1280×720", 1.15]]) {
    const [before, after] = [await sizesOn(screenOf(screen), 1), await sizesOn(screenOf(screen), 1.5)];
    assert.deepEqual(texts.filter((_, i) => after[i] < leastGain * before[i]), [], screen);
  }
});

test("the Tests panel is seen whole on a small laptop, with each note under its heading", async t => {
  const page = await visitToMeasure(t);
  for (const step of [0, 1, solutionsOfEight[0] - 1, solutionsOfEight[0], 9000, 17868]) {
    await follow(page, `n=8&step=${step}&panel=tests`);
    assert.ok(await isInView(page, "#tests-panel :is(p, h2, .count, .work)"), `step ${step}`);
    const gaps = await page.$$eval("#tests-panel article", articles => articles.map(article =>
      article.querySelector(".note").getBoundingClientRect().top -
      article.querySelector("h2").getBoundingClientRect().bottom));
    assert.ok(gaps.length === 3 && gaps.every(gap => gap > -1 && gap < 8), `step ${step}: ${gaps}`);
  }
});

test("a click on any star of the whole tree opens its own solution", async t => {
  const page = await visit(t, playground, {link: allOfEight});
  await page.click("#whole");
  const stars = await page.$$eval(".solved", stars => stars.map(star => {
    const {e: x, f: y} = star.getScreenCTM();
    return {x, y};
  }));
  const opened = [];
  for (const {x, y} of stars) {
    await page.mouse.click(Math.round(x), Math.round(y));
    opened.push(await stepOf(page));
  }
  assert.deepEqual(opened, solutionsOfEight);
});

for (const [name, device] of Object.entries({phone, desktop})) {
  test(`on a ${name}, the tree shows the path to every solution, and is never blank`, async t => {
    const page = await visitToMeasure(t, {link: allOfEight, device});
    await page.click("#tree-tab");
    await settle(page);
    const hidden = await page.evaluate(steps => steps.filter(() => {
      document.getElementById("next").click();
      const path = [...document.querySelectorAll(".node.standing")].map(node => node.getBoundingClientRect());
      const gutter = document.querySelector("#gutter rect").getBoundingClientRect();
      return path.length !== 9 || !window.isInView(".node.standing") || path.some(({left}) => left < gutter.right);
    }), solutionsOfEight);
    assert.deepEqual(hidden, []);

    const {x, y, width, height} = await boxOf(page, "#scroller");
    await page.mouse.move(x + width / 2, y + height / 2);
    await press(page, "Home", "n");
    assert.ok(await isInView(page, ".node.standing"), "it follows a key, though the mouse has just moved");

    for (const link of ["n=8&step=9", "n=8&step=3000", "n=30&step=40", "n=30&step=9000&search=fewest"]) {
      await follow(page, `${link}&panel=tree`);
      for (const [left, top] of [[1e6, 0], [1e6, 1e6], [0, 1e6]]) {
        await page.$eval("#scroller", (scroller, left, top) => scroller.scrollTo(left, top), left, top);
        await settle(page);
        const steps = await page.$$eval(".node", nodes => nodes.map(node => node.dataset.step)
          .filter(step => window.isInView(`.node[data-step="${step}"]`)));
        assert.ok(steps.length > 0, `${link}, scrolled to ${left}, ${top}`);
      }
    }
  });
}

const smallestText = page => page.$$eval("body *", all => Math.min(...all
  .filter(found => found.checkVisibility() && found.textContent.trim())
  .map(found => Number.parseFloat(getComputedStyle(found).fontSize))));

for (const [name, device] of Object.entries({phone, desktop})) {
  test(`the page fits a ${name}, and passes axe in light and dark`, async t => {
    const page = await visit(t, playground, {device});
    await page.evaluate(axe.source);
    const backgrounds = new Set();
    for (const view of ["mode=hand", "mode=edit", ...PANELS.map(panel => `panel=${panel}`)]) {
      await follow(page, `n=6&blocked=0.0&step=209&${view}`);
      for (const theme of ["first", "second"]) {
        backgrounds.add(await page.$eval("html", root => getComputedStyle(root).backgroundColor));
        const faults = await page.evaluate(async () =>
          (await window.axe.run()).violations.map(({id, nodes}) => `${id}: ${nodes[0].html}`));
        assert.deepEqual(faults, [], `${view}, in the ${theme} theme`);
        await page.$eval("#theme", button => button.click());
      }
      assert.ok(await smallestText(page) >= 13, view);
      const size = await page.$eval("html", ({scrollWidth, scrollHeight}) => ({scrollWidth, scrollHeight}));
      assert.ok(size.scrollWidth <= device.width, view);
      if (device === desktop) assert.equal(size.scrollHeight, device.height, view);
    }
    assert.equal(backgrounds.size, 2);
  });
}
