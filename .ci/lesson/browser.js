// Opens pages in the browser that BROWSER names: chrome or firefox.
import assert from "node:assert/strict";
import {writeFileSync} from "node:fs";
import {after} from "node:test";
import {pathToFileURL} from "node:url";
import puppeteer from "puppeteer-core";

export const isFirefox = process.env.BROWSER === "firefox";

const browser = await puppeteer.launch(isFirefox ? {browser: "firefox", executablePath: process.env.FIREFOX} : {
  executablePath: process.env.CHROMIUM,
  args: process.getuid?.() === 0 ? ["--no-sandbox"] : [], // Chromium will not start as root otherwise
  ignoreDefaultArgs: ["--hide-scrollbars"],
});
after(() => browser.close());

export const desktop = {width: 1280, height: 720};
export const phone = {width: 375, height: 667, hasTouch: true, isMobile: !isFirefox};

let files = 0;

// Fails the test if the page reports an error, or asks for anything but itself.
export async function visit(t, content, {link, device = desktop, type = "html"} = {}) {
  files++;
  const name = `visited-${process.pid}-${files}.${type}`;
  const url = pathToFileURL(name).href;
  writeFileSync(name, content);
  const page = await browser.newPage();
  const faults = [];
  page.setDefaultTimeout(120_000);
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

export const textOf = (page, selector) => page.$eval(selector, found => found.textContent.replaceAll("\u00a0", " "));
export const countOf = (page, selector) => page.$$eval(selector, found => found.length);
export const stepOf = page => page.$eval("#seek", slider => slider.valueAsNumber);
export const boxOf = (page, selector) => page.$eval(selector, found => found.getBoundingClientRect().toJSON());

export const linkOf = page => page.evaluate(() => location.hash.slice(1));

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

export const PANELS = ["code", "tree", "compare", "tests", "solutions", "help"];
