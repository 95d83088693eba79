// Tries the ways in which a reader could lose a puzzle, or a place in it.
import assert from "node:assert/strict";
import {test} from "node:test";
import {
  boxOf, countOf, desktop, follow, linkOf, phone, pointAt, press, rewrite, textOf, travel, use, visit,
} from "./browser.js";
import {puzzleOf, replayPage, trace} from "./command.js";

const pageOf = (...puzzle) => trace(puzzleOf(...puzzle), "-format", "html");
const playground = pageOf(6);
const byHand = position => `${position}&search=plain&step=0&mode=hand`;

test("a file that is written again shows its new puzzle, and Undo shows the old one", async t => {
  const page = await visit(t, pageOf(5, [[0, 0]]));
  await use(page, "#hand");
  await pointAt(page, 1, 2);
  await rewrite(page, pageOf(5, [[0, 0]]));
  assert.equal(await linkOf(page), byHand("n=5&queens=0.0&moves=1.2"), "the same puzzle keeps its moves");
  assert.equal(await textOf(page, "#complaint"), "");

  await rewrite(page, pageOf(5, [[4, 4]], [[1, 1]]));
  assert.equal(await linkOf(page), byHand("n=5&queens=4.4&blocked=1.1"));
  assert.equal(await countOf(page, "#blocks use"), 1);
  assert.match(await textOf(page, "#complaint"), /has been written again/);
  await use(page, "#undo");
  assert.equal(await linkOf(page), byHand("n=5&queens=0.0&moves=1.2"));
  await pointAt(page, 2, 4);
  await page.reload();
  assert.equal(await linkOf(page), byHand("n=5&queens=0.0&moves=1.2,2.4"), "the old puzzle can be played on");
});

test("a link wins over the file's puzzle, until the file is written again", async t => {
  const page = await visit(t, playground, {link: "n=8&step=5"});
  await page.reload();
  assert.equal(await textOf(page, "#position"), "5 of 17,868");
  await rewrite(page, pageOf(4));
  assert.equal(await textOf(page, "#position"), "0 of 78");
});

test("a replay that is written again is shown from its start, at any size", async t => {
  const page = await visit(t, replayPage(puzzleOf(4), [["placed", 0, 0], ["placed", 1, 2]]));
  for (const n of [4, 5]) {
    await press(page, "End");
    await rewrite(page, replayPage(puzzleOf(n), [["placed", 0, 1]]));
    assert.equal(await linkOf(page), `n=${n}&search=replay&step=0`);
    assert.match(await textOf(page, "#complaint"), /has been written again/);
  }
  await follow(page, "n=4&queens=0.1&search=replay&step=2");
  assert.match(await textOf(page, "#complaint"), /does not hold/);
  assert.equal(await countOf(page, "#givens use"), 1, "a link to steps that are not here still gives its puzzle");
});

test("each size keeps its puzzle, its moves and its step, even over a reload", async t => {
  const [five, seven] = ["n=5&queens=0.0&blocked=4.4&moves=1.2&search=plain&step=9", "n=7&search=plain&step=1"];
  const page = await visit(t, pageOf(6, [[0, 1]]), {link: five});
  await page.select("#size", "7");
  await press(page, "ArrowRight");
  for (const [size, want] of [["5", five], ["6", "n=6&queens=0.1&search=plain&step=0"], ["7", seven]]) {
    await page.select("#size", size);
    assert.equal(await linkOf(page), want);
  }
  await page.reload();
  await page.select("#search", "fewest");
  await page.select("#size", "5");
  assert.equal(await linkOf(page), five.replace("plain&step=9", "fewest&step=0"), "the chosen search stays chosen");
});

test("Undo takes back the latest change, whatever made it", async t => {
  const page = await visit(t, playground, {link: "n=5&moves=4.4&mode=hand"});
  await pointAt(page, 0, 1);
  await use(page, "#edit");
  await pointAt(page, 2, 0);
  await use(page, "#stop-editing #start-again");
  await page.select("#size", "4");
  await use(page, "#watch #hand");
  await page.reload();
  const positions = ["n=5&queens=2.0", "n=5&queens=2.0&moves=4.4,0.1", "n=5&moves=4.4,0.1", "n=5&moves=4.4", "n=5"];
  for (const position of positions) {
    assert.equal(await countOf(page, "#undo[aria-disabled=false]"), 1, position);
    await use(page, "#undo");
    assert.equal(await linkOf(page), byHand(position));
  }
  assert.equal(await countOf(page, "#undo[aria-disabled=true]"), 1);
  await travel(page, -1);
  assert.equal(await linkOf(page), byHand("n=5&queens=2.0&moves=4.4,0.1"), "Back returns a clue that Undo took");
});

test("Back returns from a search and from a change of size, however quick the changes before", async t => {
  const page = await visit(t, playground, {link: "n=8&mode=hand"});
  await page.select("#size", "6");
  await travel(page, -1);
  assert.equal(await page.$eval("#size", menu => menu.value), "8");
  await page.$eval("#surface", board => {
    for (let clicks = 0; clicks < 41; clicks++) board.click(); // on the first square
  });
  await page.$eval("#go-on", button => button.click());
  await travel(page, -1);
  assert.equal(await linkOf(page), byHand("n=8&moves=0.0"));
  assert.match(await textOf(page, "#story"), /7 queens to go/);
  assert.equal(await textOf(page, "#play-label"), "Play");
});

for (const [name, device] of Object.entries({desktop, phone})) {
  test(`on a ${name}, a double click does not press what takes the button's place`, async t => {
    const page = await visit(t, playground, {device});
    const look = () => page.evaluate(() => [document.body.dataset.mode, location.hash.match(/moves=[^&]*/)?.[0],
      ...["#rate", "#play-label"].map(label => document.querySelector(label).textContent)]);
    // The page's short timers wait for the test, so that a busy machine cannot stretch a double click into two.
    await page.evaluate(() => {
      const start = window.setTimeout;
      window.timers = [];
      window.setTimeout = (timer, millis) => millis > 1000 ? start(timer, millis) : window.timers.push(timer);
    });
    await follow(page, "n=8&moves=0.0&mode=hand");
    for (const [button, mode] of [["#edit", "edit"], ["#stop-editing", "hand"], ["#go-on", "watch"]]) {
      const {x, y, width, height} = await boxOf(page, button);
      await page.mouse.click(x + width * .8, y + height * .7, {count: 2});
      assert.deepEqual(await look(), [mode, "moves=0.0", "2/s", mode === "watch" ? "Pause" : "Play"], button);
      await page.evaluate(() => {
        for (const timer of window.timers.splice(0)) timer();
      });
    }
  });
}
