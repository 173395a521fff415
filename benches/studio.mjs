// Times the built studio in Chromium, and its `sim` against the release build of the program.

import assert from 'node:assert/strict';
import { statSync } from 'node:fs';

process.env.MOONRULE ??= 'target/release/moonrule';
const { FILE, Studio, folder, launch, moonrule, variant } = await import('../tests/studio/support.mjs');

const ROUNDS = 5;
/** A game, its form's fields, and so its flags. */
const RUNS = [
  ['la-mafia', { games: 20000, bots: 'blind', players: 15 }],
  ['la-mafia', { games: 8000, players: 9 }],
  ['salem', { games: 1500, players: 15 }],
  ['rpg', { games: 24 }],
];

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const heading = (...cells) => (console.log(), row(...cells), row(...cells.map(() => '---')));

async function seconds(action) {
  const began = performance.now();
  await action();
  return (performance.now() - began) / 1000;
}

/** Each round gets a new browser, which has compiled and stored nothing. */
async function inNewBrowser(measure) {
  const browser = await launch('chromium');
  try {
    return await measure(browser);
  } finally {
    await browser.close();
  }
}

async function waits(browser) {
  let studio;
  const opening = await seconds(async () => (studio = await Studio.open(browser)).sees('#from-salem'));
  const starting = await seconds(() => studio.startFrom('salem'));
  await studio.openFile('rules/salem/roles/town/doctor.rhai');
  await studio.append('// ');
  await studio.settled();
  await studio.page.keyboard.press('Enter');
  await studio.settled();
  return [opening, starting, await seconds(() => studio.page.keyboard.type('}').then(() => studio.sees('.cm-lint-marker-error')))];
}

async function simulate(browser, game, fields) {
  const studio = await (await Studio.open(browser)).take(variant(game));
  const threads = await studio.page.evaluate(() => navigator.hardwareConcurrency);
  const flags = Object.entries({ ...fields, seed: 1, jobs: threads }).flatMap(([name, value]) => [`--${name}`, `${value}`]);
  await studio.ask('sim', { ...fields, seed: 1 });
  const ours = await seconds(() => studio.click('#run').then(() => studio.sees('#timing')));
  let json;
  const native = await seconds(() => (json = moonrule(folder(variant(game)), ['sim', 'ours', '--json', ...flags])));
  assert.equal(JSON.stringify(JSON.parse(await studio.download('#get-json'))), JSON.stringify(JSON.parse(json)));
  return [ours, native, native / ours];
}

/** The median of each of a measure's figures. */
async function medians(measure) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round += 1) rounds.push(await inNewBrowser(measure));
  return rounds[0].map((_, at) => median(rounds.map((figures) => figures[at])).toFixed(2));
}

const [opening, starting, checking] = await medians(waits);
heading('What', 'Median', 'Aim');
row('The file', `${(statSync(FILE).size / 1e6).toFixed(1)} MB`, '6 MB');
row('From opening it to the list of games', `${opening} s`, '2 s');
row('From picking Salem to its checked pack', `${starting} s`, '');
row('From a key in a Salem script to its fault', `${checking} s`, '0.3 s');

heading('`sim`, with the same JSON', 'Studio, s', 'Program, s', 'Share of its speed');
for (const [game, fields] of RUNS) {
  const flags = Object.entries(fields).map(([name, value]) => `--${name} ${value}`);
  row(`\`${game} ${flags.join(' ')}\``, ...(await medians((browser) => simulate(browser, game, fields))));
}
