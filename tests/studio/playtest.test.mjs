import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder, inEachBrowser, moonrule, variant } from './support.mjs';

const TABLE = ['game ours', 'seat Ana mafia', 'seat Beto medico', 'seat Caro policia', 'seat Dani civil', 'seat Eva civil', 'start'];

async function seated(studio) {
  await studio.take(variant('la-mafia'));
  for (const line of TABLE) assert.doesNotMatch(await studio.say(line), /error/);
}

inEachBrowser((test) => {
  test('the REPL completes, explains and undoes, with the table beside it', async (studio) => {
    await seated(studio);
    await studio.fill('#line', 'Ana: kill Da');
    await studio.sees('.cm-completionLabel', /^Dani$/);
    await studio.page.keyboard.press('Tab');
    await studio.page.keyboard.press('Enter');
    await studio.sees('#seats .chosen', /Dani/);
    await studio.say('next');
    await studio.sees('#seats .dead', /Dani/);
    await studio.click('#why-4');
    await studio.sees('#log', /Dani dies because of Ana's `kill`/);
    await studio.click('#undo');
    await studio.until(() => !document.querySelector('#seats .dead'));
  });

  test('an edit reaches the game in progress, and a broken one leaves it as it was', async (studio) => {
    await seated(studio);
    await studio.openFile('rules/ours/ours.rhai');
    await studio.append('fn before_dawn() { seat(5).kill(); }');
    await studio.settled();
    await studio.append('fn oops(');
    await studio.sees('.fault.error');
    await studio.say('next');
    await studio.sees('#seats .dead', /Eva/);
  });

  test('a playtest is kept as a scenario, which fails once the rule changes', async (studio) => {
    await seated(studio);
    for (const line of ['Ana: kill Dani', 'Beto: protect Dani', 'next']) await studio.say(line);
    await studio.click('#record');
    await studio.fill('#answer', 'a save');
    await studio.click('#yes');
    await studio.click('#tab-scenarios');
    await studio.sees('#results[aria-busy=false]', /1 passed/);
    assert.match(moonrule(folder(await studio.files()), ['test']), /1 passed/);
    await studio.openFile('rules/ours/ours.rhai');
    await studio.append('fn before_dawn() { seat(5).kill(); }');
    await studio.sees('#results[aria-busy=false]', /1 failed/);
  });

  test('a save goes to the command line and comes back', async (studio) => {
    await seated(studio);
    for (const line of ['Ana: kill Dani', 'next']) await studio.say(line);
    const away = folder({ 'here.save': await studio.download('#save') });
    moonrule(away, ['play'], 'load here.save\nexpect dead Dani\nuntil night 2\nAna: kill Eva\nnext\nsave there.save\n');
    await studio.upload('#open-save', 'there.save', readFileSync(join(away, 'there.save')));
    await studio.click('#yes');
    await studio.sees('#seats .dead', /Eva/);
    await studio.upload('#open-save', 'cut.save', readFileSync(join(away, 'there.save')).subarray(0, 900));
    assert.match(await studio.failure(), /^cut\.save: /);
    await studio.sees('#seats .dead', /Eva/);
  });

  test("a report's game takes the place of a playtest only after a question", async (studio) => {
    await seated(studio);
    await studio.say('rename 1 Zelda');
    await studio.measure('sim', { games: 10 });
    await studio.click('#kept-0');
    await studio.sees('#dialog-title', /Replace your playtest/);
    await studio.click('#close');
    await studio.page.reload();
    await studio.click('#tab-playtest');
    await studio.sees('#seats', /Zelda/);
    await studio.measure('sim', { games: 10 });
    await studio.click('#kept-0');
    await studio.click('#yes');
    await studio.sees('#seats .dead');
  });

  test('a seat is played against bots on the phone page, to the end', async (studio) => {
    await studio.take(variant('la-mafia', ['night', 'day', 'vote'].map((phase) => `option.${phase}-seconds.default = 5`).join('\n')));
    await studio.click('#tab-phone');
    await studio.page.select('#phone-players', '4');
    await studio.page.select('#phone-role', 'mafia');
    await studio.click('#sit');
    const phone = await (await studio.page.waitForSelector('#phone')).contentFrame();
    const tap = (selector, after) => phone.waitForFunction((selector, after) => document.querySelector(after) || document.querySelector(selector)?.click(), { polling: 700 }, selector, after);
    await tap('#reveal', '#role-card');
    assert.equal(await phone.$eval('#role-card h2', (name) => name.innerText), 'Mafia');
    await tap('#ready', '#ending');
    assert.match(moonrule(folder({ 'seat.save': await studio.download('#phone-save') }), ['play'], 'load seat.save\nlog\n'), /Alex/);
  });

  test('cards are printed from the pack as it is now', async (studio) => {
    await studio.take(variant('la-mafia', 'role.medico.name = "Barber-Surgeon"'));
    await studio.click('#print');
    assert.match(`${await studio.download('#print-file')}`, /Barber-Surgeon/);
  });
});
