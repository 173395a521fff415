import assert from 'node:assert/strict';
import { it } from 'node:test';
import { ADDRESS, Studio, folder, inEachBrowser, launch, variant, zipOf } from './support.mjs';

const SCRIPT = 'rules/ours/ours.rhai';

async function typed(studio, text, path = SCRIPT) {
  await studio.openFile(path);
  await studio.append(text);
  await studio.settled();
}

inEachBrowser((test, name) => {
  test('the work and its playtest survive a reload', async (studio) => {
    await studio.take(variant('la-mafia'));
    await typed(studio, '// half a thought');
    await studio.click('#tab-playtest');
    await studio.click('#deal');
    await studio.say('until day 1');
    await studio.page.reload();
    assert.match((await studio.files())[SCRIPT], /half a thought/);
    await studio.click('#tab-playtest');
    await studio.sees('#seats h2', /Day 1/);
  });

  it('the work survives a crash of the browser', async () => {
    const profile = folder();
    let browser = await launch(name, profile);
    try {
      await typed(await (await Studio.open(browser)).take(variant('la-mafia')), '// the last thing typed');
      const gone = new Promise((resolve) => browser.process().once('exit', resolve));
      process.kill(-browser.process().pid, 'SIGKILL');
      await gone;
      browser = await launch(name, profile);
      const studio = await Studio.open(browser);
      await studio.click('#works a');
      assert.match((await studio.files())[SCRIPT], /the last thing typed/);
    } finally {
      await browser.close();
    }
  });

  test('two tabs keep the edits of both', async (first, context) => {
    await first.take(variant('la-mafia'));
    const second = await Studio.open(context, { address: await first.page.evaluate(() => location.href) });
    await typed(second, '// from the second');
    await first.page.bringToFront();
    await typed(first, '# from the first', 'content/ours/pack.toml');
    await typed(first, '// and the first again');
    await second.page.bringToFront();
    await second.sees('.sheet .cm-content', /from the second[^]*the first again/);
    assert.match((await second.files())['content/ours/pack.toml'], /from the first/);
  });

  test('a text that another tab changed unseen is not written over', async (first, context) => {
    await first.take(variant('la-mafia'));
    await first.openFile(SCRIPT);
    const second = await Studio.open(context, { address: await first.page.evaluate(() => location.href) });
    await typed(second, '// from the second');
    await first.page.bringToFront();
    await first.append('// from the first');
    const texts = Object.values(await first.files()).join();
    assert.ok(texts.includes('from the first') && texts.includes('from the second'), texts);
  }, { before: () => {
    BroadcastChannel.prototype.postMessage = () => {};
    Object.defineProperty(BroadcastChannel.prototype, 'onmessage', { set() {} });
    addEventListener('focus', (event) => event.target === window && event.stopImmediatePropagation());
  } });

  test('with no storage it says so, and still works', async (studio) => {
    await studio.startFrom('la-mafia');
    await studio.sees('#banner', /not keeping your work[^]*zip/);
    await studio.click('#option-reveal-roles');
    await studio.sees('#rule-written');
    await studio.click('#home');
    await studio.click('#works a');
    assert.match((await studio.files())['content/la-mafia-variant/pack.toml'], /reveal-roles\]\ndefault = false/);
  }, { before: () => ['indexedDB', 'localStorage'].forEach((name) =>
    Object.defineProperty(window, name, { get() { throw new DOMException('denied', 'SecurityError'); } })) });

  test('a link opens as new work, and leaves the work of the same name alone', async (studio) => {
    await studio.take(variant('la-mafia', '', '// as it was sent, señor'));
    await studio.click('#link');
    await studio.sees('#link-text');
    const link = await studio.page.$eval('#link-text', (box) => box.value);
    await studio.click('#close');
    await typed(studio, '// mine');
    const mine = await studio.page.evaluate(() => location.hash);

    await studio.page.evaluate((link) => location.assign(link), link);
    await studio.until((mine) => location.hash.startsWith('#work') && location.hash !== mine, mine);
    assert.deepEqual(await studio.files(), variant('la-mafia', '', '// as it was sent, señor'));
    await studio.click('#home');
    await studio.click('#open-link');
    await studio.fill('#answer', link.slice(0, -41).replace(ADDRESS, 'file:///elsewhere.html'));
    await studio.click('#yes');
    assert.match(await studio.failure(), /cut short/);
    await studio.click(`#works a[href="${mine}"]`);
    assert.match((await studio.files())[SCRIPT], /mine/);
  });

  test('a zip as people make it gives the same files', async (studio) => {
    const clean = variant('la-mafia', 'name = "Peña"', '// año');
    await studio.take({
      'My packs\\content\\ours\\pack.toml': `\ufeff${clean['content/ours/pack.toml'].replaceAll('\n', '\r\n')}`,
      'My packs/rules/ours/ours.rhai': Buffer.from(`\ufeff${clean[SCRIPT]}`, 'utf16le'),
      'My packs/.DS_Store': Buffer.from([0, 0, 1, 255]),
      '__MACOSX/My packs/content/ours/._pack.toml': Buffer.from([0, 5, 22, 7, 255]),
    });
    assert.deepEqual(await studio.files(), clean);
  });

  test('a zip opens though its pack and its top folder are named like content/', async (studio) => {
    const [path, text] = ['content/extra-content/pack.toml', 'extends = "la-mafia"\n'];
    await studio.take({ [`content/${path}`]: text });
    assert.deepEqual(await studio.files(), { [path]: text });
  });

  test('a damaged or oversized zip gets a message', async (studio) => {
    const good = zipOf(variant('la-mafia'));
    for (const [content, message] of [
      ['no zip at all', /not a zip/],
      [good.subarray(0, 150), /damaged/],
      [good.map((byte, at) => (at === 56 ? byte ^ 85 : byte)), /pack\.toml[^]*damaged/],
      [zipOf({ 'notes.txt': 'hello' }), /no content\//],
      [zipOf({ 'content/ours/pack.toml': Buffer.alloc(65 << 20, ' ') }), /over the limit/],
      [zipOf({ 'content/ours/pack.toml': Buffer.from('name = "Peña"', 'latin1') }), /pack\.toml[^]*UTF-8/],
    ]) {
      await studio.upload('#open-zip', 'sent.zip', content);
      assert.match(await studio.failure(), message);
    }
    assert.equal(await studio.page.$('#works'), null);
  });
});
