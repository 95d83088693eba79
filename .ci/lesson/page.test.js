// Uses the page as a reader would, and compares what it shows with `trace -format json`.
import assert from "node:assert/strict";
import {writeFileSync} from "node:fs";
import {test} from "node:test";
import {
  boxOf, countOf, desktop, follow, linkOf, PANELS, phone, pointAt, press, rewrite, skipIn, stepOf, textOf,
  travel, use, visit, waitForText,
} from "./browser.js";
import {librarySteps, puzzleOf, replayPage, trace} from "./command.js";

const six = puzzleOf(6);
const puzzle = puzzleOf(5, [[2, 2]], [[0, 2], [3, 0], [4, 4]]);
const solutionsOfSix = librarySteps(six).filter(({kind}) => kind === "solution").map(({step}) => step);
const playground = trace(six, "-format", "html");

// Presses the forward button to the end, and returns what is shown after each press.
const readEveryStep = page => page.evaluate(() => {
  const all = selector => [...document.querySelectorAll(selector)];
  const squares = selector => all(selector).map(use => ({row: use.y.baseVal.value, col: use.x.baseVal.value}));
  const route = selector => all(selector)[0].getAttribute("d");
  return Array.from({length: all("#seek")[0].max}, () => {
    all("#forward")[0].click();
    return {
      story: all("#story")[0].textContent.replaceAll("\u00a0", " "),
      queens: squares("#queens use"),
      mark: squares("#mark use"),
      shape: all("#mark use")[0]?.getAttribute("href"),
      attack: route("#attacks"),
      closed: [...route("#shading").matchAll(/(\d+) (\d+)/g)].map(([, col, row]) => ({row: +row, col: +col})),
      lit: all("#listing [aria-current]").map(line => line.textContent),
      totals: all(".count").map(total => Number(total.textContent.replaceAll(",", ""))),
      asked: ["#naive-work", "#sets-work"].map(work => all(`${work} .answer:is(.yes, .no)`).length),
      trial: all("#trial")[0].textContent,
      safeBits: all(".safe .one").length,
      safeBit: all(".safe .here.one").length > 0,
      tree: {nodes: all(".node").length, stars: all(".solved").length, deadEnds: all(".dead").length},
    };
  });
});

const has = (squares, {row, col}) => squares.some(square => square.row === row && square.col === col);

const ARROW_OF = {diagonal: " \\(↘.\\)", antidiagonal: " \\(↙.\\)"};

const SHOWN_AS = {
  placed: {verdict: "Placed", code: "place a queen"},
  rejected: {verdict: "Rejected", code: "reject it"},
  struck: {verdict: "Struck out", code: "strike out"},
  "row-empty": {verdict: "Dead end", code: "dead end"},
  backtrack: {verdict: "Backtrack", code: "take her off"},
  solution: {verdict: "Solution", code: "report a solution"},
};

for (const search of ["plain", "forward", "fewest"]) {
  for (const problem of [puzzleOf(4), puzzle]) {
    test(`board, sentence and code show each step of the ${search} search for n = ${problem.n}`, async t => {
      const page = await visit(t, trace(problem, "-format", "html", "-strategy", search));
      const steps = librarySteps(problem, search);
      const shown = await readEveryStep(page);
      assert.equal(shown.length, steps.length);
      assert.match(shown.at(-1).story, /The search is over, with \d+ solution/);
      const {mark, closed} = shown.at(-1);
      if (problem !== puzzle) assert.deepEqual([...mark, ...closed], [], "no queen is left to mark or shade a square");
      const isDone = shown.at(-1).story.includes("Done.");
      assert.equal(shown.at(-1).lit.length, isDone ? 0 : 1, "no line of code runs once the search is done");
      const queens = [];
      for (const {step, kind, square, by, line} of steps.slice(0, -1)) {
        const got = shown[step - 1];
        const where = `step ${step}: ${got.story}`;
        if (kind === "placed") queens.push(square);
        if (kind === "backtrack") queens.pop();
        assert.deepEqual(got.queens, queens.filter(queen => !has(problem.queens, queen)), where);
        assert.deepEqual(got.mark, ["solution", "row-empty"].includes(kind) ? [] : [square], where);
        assert.ok(got.story.includes(SHOWN_AS[kind].verdict), where);
        assert.ok(got.lit.length === 1 && got.lit[0].includes(SHOWN_AS[kind].code), where);
        if (line) {
          assert.match(got.story, new RegExp(`same ${line}${ARROW_OF[line] ?? ""} as .* \\(${by.row}, ${by.col}\\)`));
          assert.equal(got.attack, `M${square.col} ${square.row}L${by.col} ${by.row}`, where);
          assert.ok(has(got.closed, square), where);
        }
        const next = steps[step];
        if (next.kind === "struck") assert.ok(!has(got.closed, next.square), `shaded too early at ${where}`);
        const [, row, claim] = got.story.match(/row (\d+) (has no safe square|has no square|has been tried)/i) ?? [];
        const isRowClosed = got.closed.filter(closed => closed.row === Number(row)).length === problem.n;
        assert.equal(isRowClosed, claim?.includes("no ") ?? false, `the shading contradicts ${where}`);
      }
    });
  }
}

test("the answers on show are the tests counted, and the tree grows with the steps", async t => {
  const steps = librarySteps(puzzle);
  const page = await visit(t, trace(puzzle, "-format", "html"));
  await page.click("#tree-tab");
  const trees = (await readEveryStep(page)).map(({tree}) => tree);
  await press(page, "Home");
  await page.click("#tests-tab");
  const shown = await readEveryStep(page);
  const tree = {nodes: 1, stars: 0, deadEnds: 0};
  let totals = [0, 0];
  let lastMove;
  for (const [i, {kind}] of steps.entries()) {
    if (kind === "placed") tree.nodes++;
    if (kind === "solution") tree.stars++;
    if (kind === "backtrack" && lastMove === "placed") tree.deadEnds++;
    if (kind !== "rejected") lastMove = kind;
    assert.deepEqual(trees[i], tree, `step ${i + 1}`);
    totals = totals.map((total, strategy) => total + shown[i].asked[strategy]);
    assert.deepEqual(shown[i].totals.slice(0, 2), totals, `step ${i + 1}`);
    assert.equal(shown[i].safeBit, kind === "placed", `step ${i + 1}`);
    const [, row, claim] = shown[i].story.match(/row (\d+) has (no safe square|been tried)/i) ?? [];
    if (row) assert.ok(shown[i].trial.startsWith(`Row ${row} `), `step ${i + 1} shows the row of its sentence`);
    if (row) assert.equal(shown[i].safeBits === 0, claim === "no safe square", `step ${i + 1}`);
  }
});

test("the menus choose the size and the search, and the comparison is the library's", async t => {
  const page = await visit(t, playground);
  await page.select("#size", "7");
  await page.select("#search", "fewest");
  await press(page, "End");
  assert.equal(await stepOf(page), librarySteps(puzzleOf(7), "fewest").length);
  await page.click("#compare-tab");
  await waitForText(page, "#tally-note", "Each finds 40 solutions");
  const placed = search => String(librarySteps(puzzleOf(7), search).filter(({kind}) => kind === "placed").length);
  const totals = await page.$$eval("#tallies td:last-child", cells => cells.map(cell => cell.textContent));
  assert.deepEqual(totals, ["plain", "forward", "fewest"].map(placed));
});

test("the largest board answers while it is compared, and says that it is cut short", async t => {
  const page = await visit(t, playground, {link: "n=64&panel=compare"});
  await press(page, "End");
  assert.equal(await textOf(page, "#tally-note"), "Counting…");
  assert.match(await textOf(page, "#story"), /cut short here, after 100,000 steps/);
  await page.click("#tree-tab");
  assert.ok(await countOf(page, ".node") < 1000, "only the nodes in view are drawn");
  await page.click("#compare-tab");
  await page.select("#size", "4");
  await waitForText(page, "#tally-note", "Each finds 2 solutions");
});

test("an unfinished search has no figure or bar to make it look cheap", async t => {
  const lastRow = Array.from({length: 12}, (_, col) => `11.${col}`); // which only the plain search has to reach
  const page = await visit(t, playground, {link: `n=12&blocked=${lastRow}&panel=compare`});
  await waitForText(page, "#tally-note", "too long to count");
  const inAll = await page.$$eval("#tallies td:last-child", cells => cells.map(cell => cell.innerHTML));
  assert.deepEqual(inAll, ["too long to count", "0", "0"]);
});

test("a key that is held down toggles once", skipIn("webkit", "its driver cannot repeat a key"), async t => {
  const page = await visit(t, playground);
  async function hold(key) {
    for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down(key);
    await page.keyboard.up(key);
  }
  await hold(" ");
  assert.equal(await textOf(page, "#play-label"), "Pause");
  await page.focus("#play");
  await hold("Enter");
  assert.equal(await textOf(page, "#play-label"), "Play");
  await follow(page, "n=4&mode=hand");
  await page.focus("#surface");
  await hold(" ");
  await hold("ArrowRight");
  await hold("Enter");
  assert.match(await linkOf(page), /moves=0\.0,0\.3&/);
});

test("the keys work, whichever control was last clicked", async t => {
  const page = await visit(t, playground);
  const end = librarySteps(six).length;
  for (const [key, want] of Object.entries({ArrowLeft: 0, ArrowRight: 1, n: solutionsOfSix[0], End: end, Home: 0})) {
    await press(page, key);
    assert.equal(await stepOf(page), want, key);
  }
  for (const control of ["#forward", "#next", "#tree-tab", "#whole", "#watch", "#speed"]) {
    await page.click(control);
    const [step, rate] = [await stepOf(page), await textOf(page, "#rate")];
    await press(page, "ArrowRight");
    assert.deepEqual([await stepOf(page), await textOf(page, "#rate")], [step + 1, rate], control);
    await page.click(control);
    await press(page, "Space");
    assert.equal(await textOf(page, "#play-label"), "Pause", control);
    await press(page, "Space");
    assert.equal(await textOf(page, "#play-label"), "Play", control);
  }
  await press(page, "Home", "Tab");
  await page.focus("#forward");
  await press(page, "Space");
  assert.deepEqual([await stepOf(page), await textOf(page, "#play-label")], [1, "Play"], "a button reached by Tab");
});

const cursorOf = page => page.$eval("#cursor", ring =>
  getComputedStyle(ring).stroke === "none" ? "unseen" : ring.getAttribute("transform"));

test("the cursor can be seen after a click on the board", async t => {
  const page = await visit(t, playground, {link: "n=8&mode=hand"});
  await pointAt(page, 2, 3);
  await press(page, "ArrowLeft");
  assert.equal(await cursorOf(page), "translate(2 2)");
});

test("by hand, the arrows move the cursor, whatever was last clicked", async t => {
  const page = await visit(t, playground, {link: "n=8"});
  await page.click("#watch");
  await press(page, "ArrowDown", "ArrowUp", "ArrowUp");
  assert.equal(await page.$eval("body", body => body.dataset.mode), "watch");
  for (const [i, control] of ["#hand", "#undo", "#edit", "#block-tool", "#stop-editing"].entries()) {
    await use(page, control);
    const link = await linkOf(page);
    await press(page, "ArrowRight", "ArrowDown");
    assert.deepEqual([await cursorOf(page), await linkOf(page)], [`translate(${i + 1} ${i + 1})`, link], control);
  }
  assert.ok(await page.$eval("#block-tool", tool => tool.checked));
  await press(page, "Tab");
  await page.focus("#hand");
  await press(page, "ArrowLeft");
  assert.equal(await page.$eval("body", body => body.dataset.mode), "watch", "a switch reached by Tab keeps its keys");
});

test("all of n = 8 plays to the end, and Tab then passes its solutions in one press", async t => {
  const page = await visit(t, playground, {link: "n=8&panel=solutions"});
  await press(page, ..."=".repeat(9), "Space");
  await waitForText(page, "#story", "The search is over, with 92 solutions");
  assert.equal(await textOf(page, "#play-label"), "Play");
  assert.equal(await textOf(page, "#tally"), "92 solutions in all.");
  await page.focus("#solutions-tab");
  await press(page, "Tab", "Home", "ArrowRight");
  assert.match(await textOf(page, "#story"), /Solution 2\./);
  await press(page, "Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "restart");
  await press(page, "End");
  await page.click("#tests-tab");
  const totals = await page.$$eval(".count", counts => counts.map(count => count.textContent));
  assert.deepEqual(totals, ["122,630", "47,160", "1,965"], "the figures in docs/lesson.md");
});

test("what has been found stays, and the tree keeps still under the pointer", async t => {
  const page = await visit(t, playground, {link: "n=4&step=78&panel=tree"});
  // These are centres, as Firefox counts the thicker outline under the pointer as part of a node's box.
  const places = () => page.$$eval("#tree [data-step]", nodes => nodes
    .map(node => node.getBoundingClientRect())
    .map(({left, right}) => Math.round(left + right) / 2));
  const before = await places();
  const solutions = librarySteps(puzzleOf(4)).filter(({kind}) => kind === "solution");
  for (const [target, want] of [
    [".solved", solutions[0].step], [`.node[data-step="${solutions[1].step - 1}"]`, solutions[1].step - 1],
    [".node", 0],
  ]) {
    await page.click(target);
    assert.equal(await stepOf(page), want, target);
    assert.deepEqual(await places(), before, target);
  }
  await press(page, "ArrowDown", "ArrowRight", "ArrowRight");
  assert.equal(await stepOf(page), 2, "after a click, the arrows still step");
  await page.click("#solutions-tab");
  await page.click("#solutions button");
  assert.deepEqual([await stepOf(page), await countOf(page, "#solutions button")], [solutions[0].step, 2]);
});

test("the keyboard walks the tree, and a hidden node takes no click", async t => {
  const page = await visit(t, playground, {link: "n=8&seen=5000&panel=tree"});
  await page.focus("#tree-tab");
  await press(page, "Tab", "Tab", "ArrowDown", "ArrowRight", "ArrowDown");
  assert.match(await textOf(page, "#story"), /No queen attacks \(1, 3\)/);
  await press(page, "ArrowUp");
  assert.match(await textOf(page, "#story"), /No queen attacks \(0, 1\)/);
  const step = await stepOf(page);
  const node = await boxOf(page, `.node[data-step="${step + 4}"]`);
  const labelsAt = (await boxOf(page, "#scroller")).left + 30;
  await page.$eval("#scroller", (scroller, distance) => new Promise(resolve => {
    scroller.scrollBy(distance, 0);
    requestAnimationFrame(() => requestAnimationFrame(resolve));
  }), node.left + node.width / 2 - labelsAt);
  await page.mouse.click(labelsAt, node.top + node.height / 2);
  assert.equal(await stepOf(page), step);
});

for (const [hand, device, push] of [["mouse", desktop, "click"], ["touch", phone, "tap"]]) {
  const options = push === "tap" ? skipIn("webkit", "its driver cannot touch") : {};
  test(`a puzzle is played by ${hand}, and the search goes on from the moves`, options, async t => {
    const page = await visit(t, trace(puzzleOf(4, [[1, 3]], [[3, 0]]), "-format", "html"), {device});
    const clues = "n=4&queens=1.3&blocked=3.0";
    const assertMoves = async moves =>
      assert.equal(await linkOf(page), `${clues}${moves && `&moves=${moves}`}&search=plain&step=0&mode=hand`);
    await use(page, "#hand", push);
    assert.deepEqual([await countOf(page, '#givens [href="#given"]'), await countOf(page, "#queens use")], [1, 0]);
    for (const [row, col, answer] of [[1, 3, /is given, so she stays/], [3, 0, /is blocked/]]) {
      await pointAt(page, row, col, push);
      assert.match(await textOf(page, "#story"), answer);
      await assertMoves("");
    }
    await pointAt(page, 0, 0, push);
    await pointAt(page, 0, 1, push);
    assert.match(await textOf(page, "#story"), /are in the same row/);
    assert.equal(await countOf(page, '#queens [href="#clashing"]'), 2);
    await pointAt(page, 0, 1, push);
    await use(page, "#check", push);
    await waitForText(page, "#story", "cannot be completed");
    await use(page, "#start-again", push);
    for (const moves of ["", "0.0", "0.0,0.1", "0.0", "", ""]) {
      await assertMoves(moves);
      await use(page, "#undo", push);
    }
    await pointAt(page, 2, 0, push);
    await use(page, "#check", push);
    await waitForText(page, "#story", "can be completed");
    await use(page, "#go-on", push);
    await waitForText(page, "#play-label", "Pause");
    await use(page, "#restart #next", push);
    const want = librarySteps(puzzleOf(4, [[1, 3], [2, 0]], [[3, 0]])).find(({kind}) => kind === "solution").step;
    assert.equal(await linkOf(page), `${clues}&moves=2.0&from=moves&search=plain&step=${want}`);
    assert.equal(await countOf(page, '#givens [href="#yours"]'), 1);
    await use(page, "#hand", push);
    await assertMoves("2.0");
    await page.reload();
    await use(page, "#undo", push);
    await assertMoves("");
  });
}

test("a puzzle is edited and solved by keyboard, and Undo and Back restore its clues", async t => {
  const page = await visit(t, playground, {link: "n=4&mode=hand"});
  await page.focus("#surface");
  await press(page, "b");
  assert.equal(await countOf(page, "#blocks use"), 0, "only editing sets a clue");
  await use(page, "#edit");
  await page.focus("#surface");
  await press(page, "b", "ArrowRight", "Enter", "ArrowDown");
  assert.equal(await textOf(page, "#spoken"), "(1, 1): attacked");
  await use(page, "#stop-editing");
  await page.focus("#surface");
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight", "Space", "ArrowDown", "ArrowDown", "ArrowLeft", "q");
  await press(page, "ArrowUp", "ArrowLeft", "ArrowLeft", "Enter");
  assert.match(await textOf(page, "#story"), /Solved!/);
  const solved = "n=4&queens=0.1&blocked=0.0&moves=1.3,3.2,2.0&search=plain&step=0&mode=";
  assert.equal(await linkOf(page), `${solved}hand`);
  await use(page, "#edit #clear #undo");
  assert.equal(await linkOf(page), `${solved}edit`);
  await page.click("#clear");
  assert.equal(await countOf(page, "#board g use"), 0);
  await travel(page, -1);
  assert.match(await textOf(page, "#story"), /Solved!/);
});

test("a reload loses nothing, however quick the changes", async t => {
  const page = await visit(t, playground);
  await page.select("#search", "forward");
  await page.click("#solutions-tab");
  await page.click("#theme");
  await press(page, "End", "Home", "n", "ArrowRight");
  const look = async () => [await textOf(page, "#story"), await stepOf(page), await textOf(page, "#tally"),
    await page.$eval("html", root => getComputedStyle(root).backgroundColor)];
  const before = await look();
  await page.reload();
  assert.deepEqual(await look(), before);
  await page.$eval("#forward", forward => {
    window.setTimeout = () => 1; // so that no late write comes in time
    for (let clicks = 0; clicks < 150; clicks++) forward.click();
  });
  await page.reload();
  assert.equal(await stepOf(page), before[1] + 150);
  await page.evaluate(() => localStorage.clear());
});

test("a pause writes the address at once, and nothing passes Safari's limit on that", async t => {
  const page = await visit(t, playground);
  const {afterPause, writes} = await page.evaluate(() => {
    let writes = 0;
    const write = history.replaceState.bind(history);
    history.replaceState = (...details) => {
      writes++;
      write(...details);
    };
    const click = (...ids) => {
      for (const id of ids) document.getElementById(id).click();
    };
    for (let clicks = 0; clicks < 120; clicks++) click("forward");
    click("play", "play");
    const afterPause = location.hash;
    for (let clicks = 0; clicks < 120; clicks++) click("play", "forward");
    return {afterPause, writes};
  });
  assert.match(afterPause, /step=120$/);
  assert.ok(writes <= 100, `${writes} writes`);
});

test("a damaged link is explained, and its text stays text", async t => {
  const page = await visit(t, playground, {link: "n=4&search=<img src=x onerror=alert(1)>"});
  assert.match(await textOf(page, "#complaint"), /damaged: search is “<img src=x onerror=alert\(1\)>”/);
  assert.equal(await countOf(page, "img"), 0);
  await follow(page, "n=6&search=replay");
  assert.match(await textOf(page, "#complaint"), /does not hold/);
  await follow(page, "n=4&step=79");
  assert.match(await textOf(page, "#complaint"), /step 79, but there are only 78 steps/);
  await press(page, "Home");
  assert.equal(await textOf(page, "#complaint"), "");
});

test("a replay shows the solver's own steps, and can be left and chosen again", async t => {
  const moves = [["placed", 3, 2], ["placed", 1, 2], ["backtrack", 1, 2], ["rejected", 1, 0], ["placed", 1, 3]];
  const page = await visit(t, replayPage(puzzleOf(4), moves));
  const shown = await readEveryStep(page);
  assert.deepEqual(shown.slice(0, 2).map(({shape}) => shape), ["#placed", "#clashing"]);
  assert.match(shown[1].story, /although the queen on \(3, 2\) attacks her/);
  assert.match(shown[3].lit[0], /"step":4, "kind":"rejected"/);
  assert.match(shown[4].story, /steps end here, with 0 solutions/);
  const search = async () =>
    [await page.$eval("#search", menu => menu.value), await countOf(page, "#set-aside[hidden]")];
  await page.click("#hand");
  await pointAt(page, 0, 0);
  assert.deepEqual(await search(), ["replay", 1], "a move leaves the steps alone");
  await use(page, "#edit");
  await pointAt(page, 1, 2);
  assert.deepEqual(await search(), ["plain", 0], "a new clue sets them aside, and says so");
  await page.click("#undo");
  assert.deepEqual(await search(), ["replay", 1]);
  await page.click("#watch");
  await page.select("#size", "5");
  assert.deepEqual(await search(), ["plain", 0]);
  await page.select("#search", "replay");
  assert.deepEqual(await readEveryStep(page), shown);
});

test("a replay that ends on a backtrack shows it like any other", async t => {
  const steps = [["placed", 0, 0], ["rejected", 1, 1], ["backtrack", 0, 0]]; // as in docs/lesson.md
  const page = await visit(t, replayPage(puzzleOf(4), steps));
  const last = (await readEveryStep(page))[2];
  await rewrite(page, replayPage(puzzleOf(4), [...steps, ["placed", 0, 1]]));
  const followed = (await readEveryStep(page))[2];
  assert.deepEqual({...last, story: ""}, {...followed, story: ""});
  assert.equal(last.shape, "#backtrack");
  assert.match(last.story, /Backtrack\. .* comes off\. Your solver’s steps end here/);
});

test("Search from here runs the page's own search, and never a replay", async t => {
  const page = await visit(t, replayPage(puzzleOf(4), [["placed", 0, 0]]));
  await use(page, "#hand #go-on");
  await press(page, "End");
  assert.match(await textOf(page, "#story"), /The search is over, with 2 solutions/);
  await travel(page, -1);
  assert.equal(await linkOf(page), "n=4&search=replay&step=0&mode=hand");
});

test("a solution that a replay repeats is counted once", async t => {
  writeFileSync("steps.jsonl", trace(puzzleOf(4), "-format", "json").repeat(3));
  const page = await visit(t, trace(puzzleOf(4), "-replay", "steps.jsonl", "-format", "html"));
  await page.click("#solutions-tab");
  const verdicts = (await readEveryStep(page)).flatMap(({story}) => story.match(/Solution \d[^.]*/) ?? []);
  const again = ["Solution 1 again", "Solution 2 again"];
  assert.deepEqual(verdicts, ["Solution 1", "Solution 2", ...again, ...again]);
  assert.equal(await textOf(page, "#tally"), "2 solutions in all.");
});

test("odd problems say how they end, in every panel", async t => {
  const page = await visit(t, trace(puzzleOf(8), "-format", "html", "-limit", "100"), {device: phone});
  for (const [link, ending] of [
    ["n=8", /cut short here, after 100 steps/], ["n=7", /over, with 40 solutions/],
    ["n=0", /no rows needs no queens/], ["n=1", /over, with 1 solution\./], ["n=3", /over, with 0 solutions/],
    ["n=4&queens=0.0,1.1", /given queen on \(1, 1\) is in the same diagonal .* as the given queen/],
    ["n=2&queens=1.0&blocked=1.0", /stands on a blocked square/],
    ["n=2&blocked=1.0,1.1&search=fewest", /Row 1 has no square left. .* cannot be completed/],
  ]) {
    for (const panel of PANELS) {
      await follow(page, `${link}&panel=${panel}&step=1000000`);
      assert.match(await textOf(page, "#story"), ending);
    }
  }
});

test("the picture moves inside an img", async t => {
  const picture = trace(puzzleOf(5), "-format", "svg", "-strategy", "forward");
  const page = await visit(t, `<!DOCTYPE html><meta charset="utf-8">
    <img src="data:image/svg+xml,${encodeURIComponent(picture)}">`);
  const frames = new Set();
  for (let tries = 0; frames.size < 4; tries++) {
    assert.ok(tries < 100, "it stands still");
    frames.add(await page.screenshot({encoding: "base64"}));
    await new Promise(resolve => setTimeout(resolve, 150));
  }
});

const ifMotionCanBeReduced = skipIn("firefox webkit", "its driver cannot ask for less motion");
test("the picture is still for a reader who asks for less motion", ifMotionCanBeReduced, async t => {
  const page = await visit(t, trace(puzzleOf(5), "-format", "svg"), {type: "svg"});
  const display = () => page.$eval("#moving", moving => getComputedStyle(moving).display);
  assert.notEqual(await display(), "none");
  await page.emulateMediaFeatures([{name: "prefers-reduced-motion", value: "reduce"}]);
  assert.equal(await display(), "none");
});
