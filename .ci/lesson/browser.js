// Opens pages in the browser that BROWSER names: chrome, firefox or webkit.
import assert from "node:assert/strict";
import {writeFileSync} from "node:fs";
import {after} from "node:test";
import {fileURLToPath, pathToFileURL} from "node:url";
import puppeteer from "puppeteer-core";
import {launchWebKit} from "./webkit.js";

const browserName = process.env.BROWSER;

const LAUNCHERS = {
  chrome: () => puppeteer.launch({
    executablePath: process.env.CHROMIUM,
    args: process.getuid?.() === 0 ? ["--no-sandbox"] : [], // Chromium will not start as root otherwise
    ignoreDefaultArgs: ["--hide-scrollbars"],
  }),
  firefox: () => puppeteer.launch({browser: "firefox", executablePath: process.env.FIREFOX}),
  webkit: launchWebKit,
};

const browser = await LAUNCHERS[browserName]();
after(() => browser.close());

// Returns the options of a test that some browsers cannot run.
export const skipIn = (browsers, why) => ({skip: browsers.includes(browserName) && `${browserName}: ${why}`});

export const desktop = {width: 1280, height: 720};
export const phone = {width: 375, height: 667, hasTouch: true, isMobile: browserName === "chrome"};

let files = 0;

// Fails the test if the page reports an error, or asks for anything but itself.
export async function visit(t, content, {link, device = desktop, type = "html"} = {}) {
  files++;
  const name = `visited-${process.pid}-${files}.${type}`;
  const url = pathToFileURL(name).href;
  writeFileSync(name, content);
  const page = await browser.newPage();
  const faults = [];
  page.setDefaultTimeout?.(120_000);
  page.on("pageerror", error => faults.push(error.message));
  page.on("console", message => faults.push(message.text()));
  page.on("request", request => {
    const isOwn = request.url().startsWith(url) || request.url().startsWith("data:");
    if (!isOwn) faults.push(request.url());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.setViewport(device);
  await page.goto(link ? `${url}#${link}` : url);
  return page;
}

// Writes other content to the file that the page came from, and reloads it.
export async function rewrite(page, content) {
  writeFileSync(fileURLToPath(await page.evaluate(() => location.href)), content);
  await page.reload();
}

export const textOf = (page, selector) => page.$eval(selector, found => found.textContent.replaceAll("\u00a0", " "));
export const countOf = (page, selector) => page.$$eval(selector, found => found.length);
export const stepOf = page => page.$eval("#seek", slider => slider.valueAsNumber);
export const boxOf = (page, selector) => page.$eval(selector, found => found.getBoundingClientRect().toJSON());

// After many quick changes the address lags, until the reader leaves the page to copy it.
export const linkOf = page => page.evaluate(() => {
  dispatchEvent(new Event("blur"));
  return location.hash.slice(1);
});

// Waits until the page has answered a scroll or a change of size.
export const settle = page =>
  page.evaluate(() => new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve))));

export const waitForText = (page, selector, text) => page.waitForFunction(
  (selector, text) => document.querySelector(selector).textContent.includes(text), {}, selector, text);

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key === "Space" ? " " : key);
}

// Changes the address, as when a link is pasted into it, and waits until the page has followed.
export const follow = (page, link) => page.evaluate(link => new Promise(resolve => {
  addEventListener("hashchange", () => resolve(), {once: true});
  location.hash = link;
}), link);

// Goes through the browser's history, back if the distance is negative, and waits until the page has followed.
export const travel = (page, distance) => page.evaluate(distance => new Promise((resolve, reject) => {
  addEventListener("hashchange", () => resolve(), {once: true});
  setTimeout(() => reject(new Error("the page has no such entry in the history")), 60_000);
  history.go(distance);
}), distance);

// Waits until a press cannot be taken for the second half of a double click.
const waitForShield = page => page.waitForFunction(() => !document.querySelector("#shield:not([hidden])"));

// Clicks or taps each control in turn, as a reader would who means every press.
export async function use(page, controls, how = "click") {
  for (const control of controls.split(" ")) {
    await page[how](control);
    await waitForShield(page);
  }
}

export async function pointAt(page, row, col, how = "click") {
  const {left, top, width} = await boxOf(page, "#board");
  const side = width / await page.$eval("#size", menu => Number(menu.value));
  const [x, y] = [left + (col + .5) * side, top + (row + .5) * side];
  await (how === "tap" ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
}

export const PANELS = ["code", "tree", "compare", "tests", "solutions", "help"];
