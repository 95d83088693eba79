// Checks that the Tests panel and the whole tree explain themselves, and hide nothing without a sign.
import assert from "node:assert/strict";
import {test} from "node:test";
import {boxOf, countOf, follow, press, stepOf, textOf, visit} from "./browser.js";
import {librarySteps, puzzleOf, trace} from "./command.js";

const playground = trace(puzzleOf(6), "-format", "html");

test("the Tests panel always says what the three strategies are, and has no empty box", async t => {
  const page = await visit(t, playground);
  for (const link of [
    "n=4", "n=4&step=1", "n=4&step=2", "n=4&step=31", "n=4&step=32", "n=4&step=78", "n=0", "n=0&step=1", "n=1&step=1",
    "n=4&search=forward&step=3", "n=2&blocked=1.0,1.1",
  ]) {
    await follow(page, `${link}&panel=tests`);
    const text = (await textOf(page, "#tests-panel")).trim();
    assert.match(text, /^Naive, Sets and Bits are three ways to check that a square is safe/, link);
    assert.match(text, /an antidiagonal \(↙.\) down to the left/, link);
    assert.match(text, /Naive\s+Asks.*Sets\s+Keeps.*Bits\s+Keeps/s, link);
    const empty = await page.$$eval("#tests-panel :is(p, .work)", boxes =>
      boxes.filter(box => box.checkVisibility() && box.textContent === "").map(box => box.outerHTML));
    assert.deepEqual(empty, [], link);
  }
});

test("the Tests panel says why Naive asks nothing about a square that a clue rules out", async t => {
  const page = await visit(t, playground, {link: "n=4&blocked=1.2&step=4&panel=tests"});
  assert.equal(await textOf(page, "#trial"), "Is (1, 2) safe? A clue rules it out, so Naive asks no queen.");
});

test("Naive's table accounts for every queen above the square", async t => {
  const page = await visit(t, playground);
  for (const n of [8, 9, 10, 11, 30]) {
    await follow(page, `n=${n}&step=2000&panel=tests`);
    const tables = await page.evaluate(() => Array.from({length: 80}, () => {
      document.getElementById("forward").click();
      const [heads, ...lines] = [...document.querySelectorAll("#naive-work tr")]
        .map(row => [...row.cells].slice(1).map(cell => cell.textContent));
      const [trial, added] = ["#trial", "#naive-total .added"].map(part => document.querySelector(part).textContent);
      return {heads, lines, trial, added};
    }));
    const trials = tables.filter(({trial}) => /^Is \([1-9]/.test(trial));
    assert.ok(trials.length > 40);
    for (const {heads, lines, trial, added} of trials) {
      const spans = heads.map(head => head.split("–").map(Number)).map(([first, last = first]) => last - first + 1);
      const sum = counts => counts.reduce((a, b) => a + b, 0);
      assert.equal(sum(spans), Number(trial.match(/\d+/)[0]), `n = ${n}: ${trial} ${heads}`);
      const asked = sum(lines.flatMap(answers => answers.map((answer, i) => answer === "·" ? 0 : spans[i])));
      assert.equal(asked, Number(added), `n = ${n}: ${trial} ${heads}`);
    }
  }
});

test("a click on a node of the whole tree goes there, on the present path or off it", async t => {
  const page = await visit(t, playground, {link: "n=8&step=9000&seen=17868&panel=tree"});
  await page.click("#whole");
  const firstRow = librarySteps(puzzleOf(8)).filter(({kind, square}) => kind === "placed" && square.row === 0);
  const {left, right} = await boxOf(page, "#scroller");
  const label = await boxOf(page, "#gutter text");
  const y = label.top + label.height / 2;
  const reached = new Set();
  for (let x = label.right + 30; x < right - 20; x += (right - left) / 24) {
    await page.mouse.move(x, y);
    const isPointedOut = await countOf(page, "#tree .pointed") === 1;
    await page.mouse.click(x, y);
    if (isPointedOut) reached.add(await stepOf(page));
  }
  assert.deepEqual([...reached], firstRow.map(({step}) => step));
});

test("the whole tree says when it is only a part", async t => {
  const page = await visit(t, playground, {link: "n=12&panel=tree"});
  await page.click("#whole");
  await press(page, "End");
  assert.match(await textOf(page, "#tree-panel"), /only part of the tree: its first 100,000 steps/);
  await page.select("#size", "6");
  assert.doesNotMatch(await textOf(page, "#tree-panel"), /only part/);
});

// Runs in the page. The formula, and the least contrast for a drawing, 3, are those of WCAG 2.
function contrastsOfEdges() {
  const channels = colour => colour.match(/[\d.]+/g).map(Number);
  const luminance = rgb => [.2126, .7152, .0722].reduce((sum, weight, i) =>
    sum + weight * (rgb[i] <= 10 ? rgb[i] / 255 / 12.92 : ((rgb[i] / 255 + .055) / 1.055) ** 2.4), .05);
  const card = channels(getComputedStyle(document.getElementById("panels")).backgroundColor);
  return [...document.querySelectorAll("#tree .edge")].map(edge => {
    const {stroke, strokeOpacity} = getComputedStyle(edge);
    const seen = channels(stroke).map((value, i) => value * strokeOpacity + card[i] * (1 - strokeOpacity));
    return Math.max(luminance(seen) / luminance(card), luminance(card) / luminance(seen));
  });
}

test("every branch can be seen, in either view of the tree and either theme", async t => {
  const page = await visit(t, playground, {link: "n=8&step=4000&seen=17868&panel=tree"});
  for (const control of ["#whole", "#theme", "#whole", "#theme"]) {
    await page.click(control);
    const contrasts = await page.evaluate(contrastsOfEdges);
    assert.ok(contrasts.length >= 3 && Math.min(...contrasts) >= 3, String(contrasts));
  }
});
