// Drives WebKitGTK, which Puppeteer cannot do, through the part of Puppeteer's interface that the tests use.
// It speaks WebDriver (https://www.w3.org/TR/webdriver2/) to WebKitWebDriver, and needs a display, such as xvfb-run's.
import {spawn} from "node:child_process";
import {once} from "node:events";
import {mkdirSync, writeFileSync} from "node:fs";
import {createServer} from "node:net";
import {resolve} from "node:path";
import {setTimeout as sleep} from "node:timers/promises";

const PATIENCE_MILLIS = 60_000;
const POLL_MILLIS = 50;

const KEY_CODES = {
  Tab: "\ue004", Enter: "\ue006", End: "\ue010", Home: "\ue011",
  ArrowLeft: "\ue012", ArrowUp: "\ue013", ArrowRight: "\ue014", ArrowDown: "\ue015",
};

async function until(what, isSo) {
  const deadline = Date.now() + PATIENCE_MILLIS;
  while (!await isSo()) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(POLL_MILLIS);
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const {port} = server.address();
  await once(server.close(), "close");
  return port;
}

async function call(method, url, body) {
  const request = {method, body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_MILLIS)};
  const response = await fetch(url, request).catch(cause => {
    throw new Error(`${method} ${url} ${request.body}: no answer`, {cause});
  });
  const {value} = await response.json();
  if (!response.ok) throw new Error(`${method} ${url}: ${value.error}: ${value.message}`);
  return value;
}

export async function launchWebKit() {
  // With its usual padding, the browser's toolbar keeps the window wider than a phone.
  mkdirSync("webkit/gtk-3.0", {recursive: true});
  writeFileSync("webkit/gtk-3.0/gtk.css", "* { min-width: 0; padding: 0; margin: 0; border-width: 0; }");
  const env = {...process.env, XDG_CONFIG_HOME: resolve("webkit")};
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], {stdio: "ignore", env});
  const url = `http://127.0.0.1:${port}`;
  await until("the driver", () => call("GET", `${url}/status`).catch(() => false));
  return {newPage: () => newPage(url), close: () => driver.kill()};
}

// Each page has a session of its own, and so starts with no history.
async function newPage(driver) {
  const timeouts = {script: PATIENCE_MILLIS};
  const {sessionId} = await call("POST", `${driver}/session`, {capabilities: {alwaysMatch: {timeouts}}});
  const session = `${driver}/session/${sessionId}`;
  const post = (path, body = {}) => call("POST", `${session}/${path}`, body);
  const run = (script, args) => post("execute/sync", {script, args});
  const evaluate = (code, ...args) => run(typeof code === "string" ? code : `return (${code})(...arguments)`, args);
  const $eval = (selector, code, ...args) =>
    run(`return (${code})(document.querySelector(${JSON.stringify(selector)}), ...arguments)`, args);
  const $$eval = (selector, code, ...args) =>
    run(`return (${code})([...document.querySelectorAll(${JSON.stringify(selector)})], ...arguments)`, args);

  const type = (key, ...types) => post("actions", {
    actions: [{type: "key", id: "keys", actions: types.map(type => ({type, value: KEY_CODES[key] ?? key}))}],
  });
  function point(x, y, clicks) {
    const click = [{type: "pointerDown", button: 0}, {type: "pointerUp", button: 0}];
    const actions = [{type: "pointerMove", x: Math.round(x), y: Math.round(y)}, ...Array(clicks).fill(click).flat()];
    return post("actions", {actions: [{type: "pointer", id: "mouse", actions}]});
  }
  const mouse = {move: (x, y) => point(x, y, 0), click: (x, y, {count = 1} = {}) => point(x, y, count)};

  async function click(selector, options) {
    const {x, y, width, height} = await $eval(selector, found => {
      found.scrollIntoView({block: "nearest"});
      return found.getBoundingClientRect().toJSON();
    });
    await mouse.click(x + width / 2, y + height / 2, options);
  }

  // The window takes its new size some time after the driver has answered.
  const innerSize = () => evaluate(() => ({width: innerWidth, height: innerHeight}));
  async function setViewport({width, height}) {
    await until(`a window of ${width}×${height}`, async () => {
      const inner = await innerSize();
      if (inner.width === width && inner.height === height) return true;
      const outer = await call("GET", `${session}/window/rect`);
      await post("window/rect", {width, height: height + outer.height - inner.height});
      return false;
    });
  }

  // WebDriver reports no events, so the page keeps its errors until it is left. Those of its loading are missed.
  const handlers = {};
  const reportErrors = async () => (await evaluate(() => window.errors ?? [])).forEach(handlers.pageerror);
  async function load(how, body) {
    await reportErrors();
    await post(how, body);
    await evaluate(() => {
      window.errors = [];
      addEventListener("error", ({message}) => window.errors.push({message}));
    });
  }

  return {
    evaluate, $eval, $$eval, mouse, click, setViewport,
    on(event, handler) {
      handlers[event] = handler;
    },
    goto: url => load("url", {url}),
    reload: () => load("refresh"),
    close: () => reportErrors().finally(() => call("DELETE", session)),
    screenshot: () => call("GET", `${session}/screenshot`),
    waitForFunction: (code, _options, ...args) => until(code, () => evaluate(code, ...args)),
    focus: selector => $eval(selector, found => found.focus()),
    select: (selector, value) => $eval(selector, (menu, value) => {
      menu.value = value;
      menu.dispatchEvent(new Event("change", {bubbles: true}));
    }, value),
    keyboard: {
      down: key => type(key, "keyDown"),
      up: key => type(key, "keyUp"),
      press: key => type(key, "keyDown", "keyUp"),
    },
  };
}
