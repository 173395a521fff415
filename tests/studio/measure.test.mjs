import assert from 'node:assert/strict';
import { folder, inEachBrowser, moonrule, variant } from './support.mjs';

/** The JSON's text is compared, so that order and every digit count. */
async function agrees(studio, files, kind, fields, words) {
  const ours = await studio.measure(kind, { seed: 7, ...fields });
  const theirs = JSON.parse(moonrule(folder(files), [...words, '--seed', '7', '--games', `${fields.games}`, '--json']));
  assert.equal(JSON.stringify(ours, null, 1), JSON.stringify(theirs, null, 1));
}

inEachBrowser((test) => {
  for (const [game, games] of [['la-mafia', 300], ['forum', 200], ['salem', 60], ['rpg', 4], ['campaign', 6]]) {
    test(`sim of ${game} gives the command line's JSON`, async (studio) => {
      await studio.take(variant(game));
      await agrees(studio, variant(game), 'sim', { games }, ['sim', 'ours']);
    });
  }

  test("a comparison, a sweep and a role's worth give the command line's JSON", async (studio) => {
    const files = variant('la-mafia', 'option.reveal-roles.default = false');
    await studio.take(files);
    await agrees(studio, files, 'compare', { games: 200 }, ['sim', 'ours', '--against', 'la-mafia']);
    await agrees(studio, files, 'sweep', { games: 50, key: 'players', values: '6..8' }, ['sim', 'ours', '--vary', 'players=6..8']);
    assert.ok(await studio.page.$eval('#report', (frame) => frame.srcdoc.includes('<svg')));
    await agrees(studio, files, 'worth', { games: 100, role: 'medico' }, ['worth', 'ours', 'medico']);
  });

  test('Stop gives the games so far, and a kept game opens in the REPL', async (studio) => {
    await studio.take(variant('la-mafia'));
    await studio.ask('sim', { games: 900_000_000, condition: 'game.round == 2' });
    await studio.click('#run');
    await studio.until(() => document.querySelector('.measure progress')?.value > 200);
    await studio.click('#run');
    await studio.sees('#timing');
    assert.ok(JSON.parse(await studio.download('#get-json')).games > 200);
    await studio.click('#kept-0');
    await studio.sees('#seats .good');
    assert.match(await studio.sees('#log'), /Night 2/);
    assert.doesNotMatch(await studio.sees('#log'), /Night 3/);
  });

  test('a question that cannot be measured says why, and the next one runs', async (studio) => {
    await studio.take(variant('la-mafia'));
    await studio.ask('sim', { roles: 'mafia, medcio, civil*4' });
    await studio.click('#run');
    await studio.sees('.measure .warning', /medcio[^]*medico/);
    assert.equal((await studio.measure('sim', { roles: 'mafia, medico, civil*4', games: 30 })).games, 30);
  });
});
