import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, expect } from 'vitest';
import { findProgram } from '../../common/programs.js';

export const MARKUP = '<img src=x onerror=alert(1)>';
export const LAPTOP = { width: 1366, height: 768 };
const PHONE = { width: 375, height: 700 };
const QUIET_BROWSER = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-gpu',
  '--no-pings',
];

/** Errors in the console, and requests that leave the service or show the key. Each test must end with none. */
export const faults = [];
export let page;
let browser;

afterAll(() => browser?.close());

afterEach(async () => {
  expect(faults.splice(0)).toEqual([]);
  expect((await page?.locator('img[src=x]').count()) ?? 0).toBe(0);
});

export async function openBrowser({ url: origin, key }, providerOrigin = origin) {
  browser = await chromium.launch({ executablePath: findProgram('chromium'), args: QUIET_BROWSER });
  const context = await browser.newContext({ viewport: LAPTOP });
  context.setDefaultTimeout(60_000);
  page = await context.newPage();
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('request', (request) => {
    const url = request.url();
    const isLocal = url.startsWith('data:') || [origin, providerOrigin].includes(new URL(url).origin);
    if (!isLocal || url.includes(key)) faults.push(`Asked for ${url}`);
  });
}

export const named = (role, name, within = page) =>
  within.getByRole(role, { name, exact: typeof name === 'string' });
export const press = (name, within) => named('button', name, within).click();
export const follow = (name, within) => named('link', name, within).click();
export const sees = (text, within = page) => within.getByText(text).first().waitFor();
export const region = (name) => named('region', name);
export const dialog = () => page.getByRole('dialog');
export const rows = () => named('table', 'Variants').locator('tbody tr');

export async function signIn({ url, key }) {
  await page.goto(url);
  await page.getByLabel('API key').fill(key);
  await press('Sign in');
  await named('button', 'Sign out').waitFor();
}

/** The browser logs each refusal as an error. This takes the one that the step was meant to cause. */
export async function seesRefusal(status, text) {
  await sees(text, page.getByRole('alert'));
  expect(faults.splice(0)).toEqual([expect.stringContaining(`status of ${status}`)]);
}

export async function drop(paths) {
  const contents = paths.map((path) => [basename(path), readFileSync(path, 'base64')]);
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of files)
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    return transfer;
  }, contents);
  await page.locator('.drop-zone:visible').dispatchEvent('drop', { dataTransfer });
}

export async function downloaded(action, encoding = 'utf8') {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return readFileSync(await download.path(), encoding);
}

export async function filterBy(label, text) {
  await named('textbox', label).fill(text);
  await page.keyboard.press('Enter');
}

export async function addTerm(label, typed, suggestion) {
  await named('combobox', label).fill(typed);
  await named('option', suggestion).click();
}

export async function settled() {
  await expect.poll(() => page.locator('[aria-busy=true], .loading').count(), { timeout: 60_000 }).toBe(0);
}

/** The screen breaks none of axe's rules, and fits a phone without scrolling sideways. */
export async function expectUsable() {
  await settled();
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => {
    const { violations } = await globalThis.axe.run({ resultTypes: ['violations'] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  });
  expect(violations).toEqual([]);
  await page.setViewportSize(PHONE);
  const widths = await page.locator('html, main').evaluateAll((boxes) => boxes.map((box) => box.scrollWidth));
  await page.setViewportSize(LAPTOP);
  expect(Math.max(...widths)).toBeLessThanOrEqual(PHONE.width);
}
