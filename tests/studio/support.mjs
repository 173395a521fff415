// Opens the built studio from file:// as a person would, and runs the command line beside it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { after, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';

export const ROOT = resolve(import.meta.dirname, '../..');
export const FILE = join(ROOT, 'target/moonrule-studio.html');
export const ADDRESS = pathToFileURL(FILE).href;

const require = createRequire(join(ROOT, 'src/studio/package.json'));
const [puppeteer, fflate] = [require('puppeteer-core'), require('fflate')];
const onPath = (...names) => names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

/** Each browser's program, if it is installed. */
export const BROWSERS = { chromium: onPath('chromium', 'chromium-browser', 'google-chrome'), firefox: onPath('firefox-esr', 'firefox') };

const scratch = mkdtempSync(join(tmpdir(), 'studio-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

/** A new folder with these files in it. */
export function folder(files = {}) {
  const made = mkdtempSync(join(scratch, 'folder-'));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(made, path)), { recursive: true });
    writeFileSync(join(made, path), content);
  }
  return made;
}

export const zipOf = (files) => fflate.zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)])));
export const filesIn = (zip) => Object.fromEntries(Object.entries(fflate.unzipSync(zip)).map(([path, bytes]) => [path, Buffer.from(bytes).toString()]));

/** A pack `ours` that extends a built-in game. */
export const variant = (game, toml = '', rhai = '') =>
  ({ 'content/ours/pack.toml': `extends = "${game}"\n${toml}\n`, 'rules/ours/ours.rhai': `${rhai}\n` });

/** What the command line prints. `MOONRULE` is its program. */
export const moonrule = (cwd, words, input) => execFileSync(resolve(ROOT, process.env.MOONRULE ?? 'target/debug/moonrule'), words,
  { cwd, input, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28, env: { ...process.env, LC_ALL: 'C', HOME: scratch } });

export const launch = (name, profile = folder()) => puppeteer.launch({
  browser: name === 'firefox' ? 'firefox' : 'chrome',
  executablePath: BROWSERS[name],
  userDataDir: profile,
  // Chromium's sandbox does not start as root, which CI is.
  args: name === 'chromium' && process.getuid?.() === 0 ? ['--no-sandbox'] : [],
  defaultViewport: { width: 1360, height: 820 },
  protocolTimeout: 600_000,
});

/**
 * Runs the tests that `declare` gives in each browser, or in the one that `BROWSER_NAME` names. Each test gets a tab at the
 * first screen, and fails if that has an error that it does not catch.
 */
export function inEachBrowser(declare) {
  for (const name of Object.keys(BROWSERS).filter((name) => name === (process.env.BROWSER_NAME ?? name))) {
    describe(name, { skip: !BROWSERS[name] && `${name} is not installed` }, () => {
      let browser;
      after(() => browser?.close());
      declare((title, body, options) => it(title, async () => {
        browser ??= await launch(name);
        const context = await browser.createBrowserContext();
        try {
          const studio = await Studio.open(context, options);
          await body(studio, context);
          assert.deepEqual(studio.errors, []);
        } finally {
          await context.close();
        }
      }), name);
    });
  }
}

/** One tab. */
export class Studio {
  /** Errors that the page did not catch. */
  errors = [];

  /** `before` runs in the page ahead of the studio's script. */
  static async open(browser, { address = ADDRESS, before } = {}) {
    const studio = Object.assign(new Studio(), { page: await browser.newPage() });
    studio.page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
    studio.page.on('pageerror', (error) => studio.errors.push(`${error}`));
    if (before) await studio.page.evaluateOnNewDocument(before);
    await studio.page.goto(address);
    return studio;
  }

  /** Firefox reports a worker's crash, or a refused request, as an error of the page. */
  excuse(pattern) {
    this.errors = this.errors.filter((error) => !pattern.test(error));
  }

  /** Waits until a function gives something in the page, and gives that. */
  async until(found, ...values) {
    try {
      return await (await this.page.waitForFunction(found, { polling: 10 }, ...values)).jsonValue();
    } catch (cause) {
      throw new Error(`Never true: ${found} of ${JSON.stringify(values)}\n${await this.page.evaluate(() => document.body.innerText)}`, { cause });
    }
  }

  /** Waits until an element is on the screen with a text that matches, and gives the text. */
  async sees(selector, pattern = /(?:)/) {
    const [text] = await this.until((selector, source, flags) => {
      const shown = [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
      const found = shown.find((node) => new RegExp(source, flags).test(node.innerText));
      return found && [found.innerText];
    }, selector, pattern.source, pattern.flags);
    return text;
  }

  async click(selector) {
    await this.sees(selector);
    await this.page.click(selector);
  }

  /** Types over what a field holds. */
  async fill(selector, text) {
    await this.sees(selector);
    await this.page.focus(selector);
    await this.chord('Control', 'a');
    await this.page.keyboard.press('Backspace');
    await this.page.keyboard.type(text);
  }

  async chord(held, key) {
    await this.page.keyboard.down(held);
    await this.page.keyboard.press(key);
    await this.page.keyboard.up(held);
  }

  /** Waits until the latest edit is checked and kept, and gives the faults. */
  async settled() {
    await this.until(() => document.querySelector('#faults[aria-busy=false]')?.checkVisibility() && !document.querySelector('#kept').innerText.endsWith('…'));
    return this.sees('#faults');
  }

  async startFrom(game) {
    await this.click(`#from-${game}`);
    await this.settled();
    return this;
  }

  /** Opens files as a zip, from the first screen. */
  async take(files) {
    await this.upload('#open-zip', 'pack.zip', zipOf(files));
    await this.settled();
    return this;
  }

  /** The work's files, as its zip has them. */
  async files() {
    await this.settled();
    return filesIn(await this.download('#zip'));
  }

  async openFile(path) {
    await this.click('#tab-files');
    await this.fill('#find-file', path);
    await this.click(`[data-path="${path}"]`);
    await this.until((path) => document.querySelector('#open-path').innerText === path && document.activeElement.matches('.cm-content'), path);
  }

  /** Pastes at the end of the open file. */
  async append(text) {
    await this.page.focus('.sheet .cm-content');
    await this.chord('Control', 'End');
    await this.page.$eval('.sheet .cm-content', (_, text) => document.execCommand('insertText', false, text), text);
    await this.until((line) => document.querySelector('.sheet .cm-content').innerText.includes(line), text.trim().split('\n').at(-1));
  }

  async newFile(path, text) {
    await this.click('#tab-files');
    await this.click('#new-file');
    await this.fill('#answer', path);
    await this.click('#yes');
    await this.until((path) => document.querySelector('#open-path').innerText === path, path);
    await this.append(text);
    return this.settled();
  }

  /** Types a line at the playtest, and gives the answer. */
  async say(line) {
    await this.click('#tab-playtest');
    await this.fill('#line', line);
    await this.page.keyboard.press('Enter');
    const [answer] = await this.until((line) => {
      const [typed, answer] = [...document.querySelector('#log').children].slice(-2);
      return answer && typed.innerText === line && [answer.innerText];
    }, line);
    return answer;
  }

  /** Fills in the Measure tab. */
  async ask(kind, fields = {}) {
    await this.click('#tab-measure');
    await this.click(`label:has(#kind-${kind})`);
    await this.page.$eval('.measure details', (details) => (details.open = true));
    for (const [name, value] of Object.entries(fields)) {
      const field = `#measure-${name}`;
      await ((await this.page.$(`select${field}`)) ? this.page.select(field, `${value}`) : this.fill(field, `${value}`));
    }
  }

  /** Runs a measurement to its end, and gives its JSON. */
  async measure(kind, fields) {
    await this.ask(kind, fields);
    await this.click('#run');
    assert.match(await this.sees('#timing, .measure .warning'), / \d+\.\d s\./);
    return JSON.parse(await this.download('#get-json'));
  }

  /** The text of the report. */
  report() {
    return this.until(() => new DOMParser().parseFromString(document.querySelector('#report').srcdoc, 'text/html').body.innerText.trim());
  }

  /** Presses a button, and gives the bytes that it offers as a file. */
  async download(selector) {
    await this.page.evaluate(() => {
      window.offered = null;
      URL.createObjectURL = (blob) => (blob.arrayBuffer().then((bytes) => (window.offered = [...new Uint8Array(bytes)])), '#');
      HTMLAnchorElement.prototype.click = () => {};
    });
    await this.click(selector);
    return Buffer.from(await this.until(() => window.offered));
  }

  async upload(selector, name, content) {
    await (await this.page.waitForSelector(selector)).uploadFile(join(folder({ [name]: content }), name));
  }

  /** Gives the message of the dialog that says what went wrong, and closes it. */
  async failure() {
    const message = await this.sees('#failure');
    await this.click('#close');
    return message;
  }
}
