import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { inEachBrowser, variant } from './support.mjs';

/** It runs at dawn until `stall-rounds` is changed. */
const atDawn = (body) => variant('la-mafia', '', `fn before_dawn() { if option("stall-rounds") == 10 { ${body} } }
fn deeper(n) { deeper(n + 1) }
fn again(me) { me.ask("again") }`);

const RUNAWAYS = [
  ['loop {}', /ran away/],
  ['let a = []; a.pad(4_900, 1); loop { a.sort(); }', /limit of 1.5 seconds/],
  ['deeper(0);', /limit of 64 deep/],
  ['seat(1).ask("again");', /limit of 64 deep/],
  ['let s = ""; s.pad(1 << 19, \'x\'); let m = #{}; for i in 0..300 { m[i + s] = 1; }', /memory limit of 128 MB/],
];

inEachBrowser((test) => {
  test('a runaway script stops with the usual message, and the game goes on', async (studio) => {
    for (const [body, message] of RUNAWAYS) {
      await studio.take(atDawn(body));
      await studio.click('#tab-playtest');
      await studio.click('#deal');
      await studio.sees('#seats h2');
      const answer = await studio.say('next');
      assert.match(answer, message, `${body}\n${answer}`);
      assert.match(answer, /ours\.rhai:\d/, `${body}\n${answer}`);
      await studio.say('set stall-rounds 9');
      assert.match(await studio.say('next'), /Day 1/, body);
      await studio.click('#home');
    }
  });

  test("a value nested beyond the browser's stack stops that command, and the work goes on", async (studio) => {
    await studio.take(atDawn('let f = || 0; loop { let g = f; f = || g; }'));
    await studio.click('#tab-playtest');
    await studio.click('#deal');
    await studio.say('next');
    await studio.sees('#log', /Your work is safe/);
    await studio.openFile('rules/ours/ours.rhai');
    await studio.fill('.sheet .cm-content', '// mended');
    await studio.settled();
    await studio.click('#deal');
    await studio.sees('#seats h2');
    assert.match(await studio.say('next'), /Day 1/);
    studio.excuse(/too much recursion/);
  });

  test('a runaway script ends a measurement, and its game can be opened', async (studio) => {
    await studio.take(atDawn('loop {}'));
    await studio.ask('sim');
    await studio.click('#run');
    await studio.sees('.measure .warning', /ours\.rhai:1[^]*ran away|ran away[^]*ours\.rhai:1/);
    await studio.click('#kept-0');
    await studio.sees('#seats h2');
    assert.match(await studio.say('next'), /ran away/);
  });

  test('a worker that dies is replaced, with the game that it had', async (studio) => {
    await studio.take(variant('la-mafia'));
    await studio.click('#tab-playtest');
    await studio.click('#deal');
    await studio.say('until day 1');
    assert.match(await studio.say('help crash'), /more memory[^]*Your work is safe/);
    assert.match(await studio.say('until night 2'), /Night 2/);
    studio.excuse(/is null/);
  }, { before: () => {
    // A module that is none makes a new engine fail inside the worker, as a full memory does.
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      postMessage.call(this, message.call?.includes('help crash') ? { ...message, call: null } : message);
    };
  } });

  test("a stranger's text stays text, and nothing reaches the network", async (studio) => {
    const asked = [];
    const server = createServer((request, response) => (asked.push(request.url), response.end()));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    try {
      const address = `http://127.0.0.1:${server.address().port}`;
      const markup = `<img id=planted src=${address}/picture>`;
      await studio.take(variant('la-mafia', ['name', 'role.medico.name', 'role.medico.about', 'side.mafia.name', 'option.reveal-roles.name'].map((key) => `${key} = "${markup}"`).join('\n')));
      assert.equal(await studio.sees('.bar h1'), markup);
      await studio.click('#tab-add');
      await studio.click('#tab-playtest');
      await studio.click('#deal');
      await studio.sees('#seats', /<img id=planted/);
      await studio.measure('sim', { games: 10 });
      assert.match(await studio.report(), /<img id=planted/);
      await studio.click('#print');
      await studio.sees('#paper');
      const pages = await studio.page.$$eval('iframe', (frames) => frames.map((frame) => frame.srcdoc));
      assert.ok(pages.length === 2 && pages.every((page) => !page.includes('<img id=planted')));
      assert.equal(await studio.page.$('#planted'), null);
      assert.equal(await studio.page.evaluate((address) => fetch(address, { mode: 'no-cors' }).then(() => 'sent', () => 'refused'), address), 'refused');
      assert.deepEqual(asked, []);
      studio.excuse(/Content-Security-Policy/);
    } finally {
      server.close();
    }
  });

  test('a pack reaches no other work, and no path leads out of its own', async (studio) => {
    await studio.take({ 'content/private/pack.toml': 'extends = "la-mafia"' });
    await studio.click('#home');
    await studio.take({ ...variant('private'), '../outside.toml': 'x = 1' });
    await studio.sees('.fault.error', /private/);
    await studio.say('game la-mafia');
    await studio.say('start');
    assert.match(await studio.say('save ../outside.save'), /error/);
    assert.deepEqual(await studio.files(), variant('private'));
  });
});
