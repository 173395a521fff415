import assert from 'node:assert/strict';
import { folder, inEachBrowser, moonrule, variant } from './support.mjs';

inEachBrowser((test) => {
  test('a newcomer changes a rule and reads its effect, with the keyboard alone', async (studio) => {
    const press = async (selector, key) => {
      await studio.sees(selector);
      for (let tabs = 0; !(await studio.page.evaluate((selector) => document.activeElement.matches(selector), selector)); tabs += 1) {
        assert.ok(tabs < 40, `Tab never reaches ${selector}`);
        await studio.page.keyboard.press('Tab');
      }
      await studio.page.keyboard.press(key);
    };
    await press('#from-la-mafia', 'Enter');
    await press('#option-reveal-roles', ' ');
    await press('#measure-change', 'Enter');
    assert.match(await studio.report(), /The change helps Mafia: \+\d\d/);
    assert.match((await studio.files())['content/la-mafia-variant/pack.toml'], /reveal-roles\]\ndefault = false/);
  });

  test('every game starts with no faults, and its scenarios pass', async (studio) => {
    await studio.sees('.game');
    for (const id of await studio.page.$$eval('.game', (cards) => cards.map((card) => card.id))) {
      await studio.click(`#${id}`);
      assert.equal(await studio.settled(), 'No faults', id);
      await studio.click('#tab-scenarios');
      assert.match(await studio.sees('#results[aria-busy=false]', /passed/), /\b0 failed/, id);
      await studio.click('#home');
    }
  });

  test('a fault is marked on its line, in the words of the command line', async (studio) => {
    await studio.take(variant('la-mafia', '# ñ 🌙'));
    await studio.openFile('content/ours/pack.toml');
    await studio.append('[role.medico]\nsdie = "mafia"');
    const fault = await studio.sees('.fault.error', /content\/ours\/pack\.toml:4/);
    assert.equal(await studio.sees('.cm-lintRange-error'), 'sdie');
    const words = fault.replace(/^Error: /, '').replace(/ content\/.*$/, '');
    const files = await studio.files();
    assert.throws(() => moonrule(folder(files), ['check', 'ours']), ({ stdout, stderr }) => (stdout + stderr).includes(words));

    await studio.page.focus('.sheet .cm-content');
    await studio.chord('Control', 'z');
    await studio.sees('.fault.good');
  });

  test('completion knows the keys and the API', async (studio) => {
    await studio.take(variant('la-mafia', '[role.medico]', 'fn before_dawn() {'));
    for (const [path, typed, offered] of [['content/ours/pack.toml', 'abil', /^abilities$/], ['rules/ours/ours.rhai', 'annou', /^announce$/]]) {
      await studio.openFile(path);
      await studio.chord('Control', 'End');
      await studio.page.keyboard.type(typed);
      await studio.sees('.cm-completionLabel', offered);
    }
  });

  test('an edit to a built-in file is a copy, which can be dropped', async (studio) => {
    await studio.take(variant('la-mafia'));
    await studio.openFile('rules/la-mafia/night.rhai');
    await studio.append('fn before_dawn() { print("my own dawn"); }');
    const files = await studio.files();
    assert.match(moonrule(folder(files), ['play'], 'game ours\nstart\nnext\n'), /my own dawn/);
    await studio.click('#remove-file');
    await studio.click('#yes');
    assert.deepEqual(await studio.files(), variant('la-mafia'));
  });

  test('a first role needs no TOML', async (studio) => {
    await studio.startFrom('la-mafia');
    await studio.click('#tab-add');
    await studio.click('#add');
    await studio.sees('.problem');
    await studio.fill('#answer-0', 'Night Nurse');
    await studio.fill('#idea', 'heals someone');
    await studio.sees('#idea-note', /Protect/);
    await studio.click('#add');
    await studio.sees('#added');
    const files = await studio.files();
    assert.match(files['content/la-mafia-variant/roles/night-nurse.toml'], /does = "protect"/);
    assert.match(moonrule(folder(files), ['test']), /\b2 passed, 0 failed/);

    await studio.ask('sim', { games: 60 });
    await studio.click('#measure-worth');
    assert.match(await studio.report(), /Night Nurse/);
  });

  test('it speaks Spanish, and remembers that', async (studio) => {
    await studio.click('#language');
    await studio.sees('h2', /Elige un juego/);
    await studio.startFrom('salem');
    await studio.page.reload();
    assert.equal(await studio.settled(), 'Sin fallos');
    await studio.click('#tab-playtest');
    await studio.click('#deal');
    await studio.click('#let-bots');
    await studio.sees('#seats h2', /Noche|Día/);
    for (const verb of ['acciones', 'deshacer', 'porque 1', 'ayuda']) await studio.say(verb);
    assert.doesNotMatch(await studio.sees('#log'), /error/);
    await studio.measure('sim', { games: 20 });
    assert.match(await studio.report(), /partidas/i);
    await studio.click('#language');
    await studio.until(() => document.querySelector('#report').srcdoc.includes('lang="en"'));
  });
});
