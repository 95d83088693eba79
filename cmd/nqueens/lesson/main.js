// Starts the page, and redraws what is on show after every change.
import {startAddress} from "./address.js";
import {drawBoard, drawLabels, drawStory, sceneOf} from "./board.js";
import {drawChoices, startChoices} from "./choices.js";
import {drawCode} from "./code.js";
import {drawComparison} from "./compare.js";
import {html} from "./dom.js";
import {drawPosition, startHand} from "./hand.js";
import {startKeys} from "./keys.js";
import {startMemory} from "./memory.js";
import {drawPlayer, startPlayer} from "./player.js";
import {drawSolutions, startSolutions} from "./solutions.js";
import {currentMoment, onChange, state, timeline} from "./state.js";
import {tellMoment} from "./story.js";
import {drawStrategies} from "./strategies.js";
import {drawTree, startTree} from "./tree.js";

function drawPage() {
  drawChoices();
  if (state.mode !== "watch") {
    drawPosition();
    return;
  }
  const moment = currentMoment();
  drawBoard(timeline.puzzle, sceneOf(timeline, moment));
  drawStory(tellMoment(timeline, moment));
  drawPlayer();
  if (state.panel === "code") drawCode(timeline, moment);
  if (state.panel === "tree") drawTree({follow: true});
  if (state.panel === "compare") drawComparison(timeline.puzzle);
  if (state.panel === "tests") drawStrategies(timeline, moment);
  if (state.panel === "solutions") drawSolutions();
}

startKeys();
startChoices();
startPlayer();
startTree();
startSolutions();
startHand();
startMemory();
onChange(drawPage);
startAddress();
new ResizeObserver(() => drawLabels(state.puzzle.n)).observe(html("columns"));
new ResizeObserver(() => drawCode(timeline, currentMoment())).observe(html("code-panel"));
