// Builds the studio: one HTML file with the page, the phone page and the engine in it. It needs Rust and Node.js 20.

import { execFileSync, execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';

const TARGET = 'wasm32-unknown-unknown';
const here = import.meta.dirname;
const root = resolve(here, '../..');

/** @param {string[]} path */
const read = (...path) => readFileSync(resolve(here, ...path), 'utf8');

/** Runs a program, and gives what it printed. @param {string} program @param {string[]} words */
const run = (program, ...words) => execFileSync(program, words, { cwd: root, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();

/** Compiles the engine, writes its bindings in generated/, and gives its bytes. */
function engine() {
  if (!existsSync(run('rustc', '--print', 'target-libdir', '--target', TARGET))) run('rustup', 'target', 'add', TARGET);
  const simd = `target.${TARGET}.rustflags=["-Ctarget-feature=+simd128"]`;
  run('cargo', 'build', '--locked', '-p', 'moonrule-studio', '--profile', 'studio', '--target', TARGET, '--config', simd);
  const built = resolve(root, process.env.CARGO_TARGET_DIR ?? 'target', TARGET, 'studio/moonrule_studio.wasm');
  run('cargo', 'run', '--locked', '--release', '-p', 'moonrule-bind', built, join(here, 'generated'));
  return readFileSync(join(here, 'generated/engine_bg.wasm'));
}

if (!existsSync(join(here, 'node_modules'))) execSync('npm ci --no-audit --no-fund', { cwd: here, stdio: 'inherit' });
const { buildSync } = await import('esbuild');

/** The npm packages whose code is in the file. @type {Set<string>} */
const packages = new Set();

/**
 * A script or a stylesheet with all that it imports.
 * @param {string} entry
 * @param {Record<string, string>} [texts] What its undeclared names stand for.
 */
function bundle(entry, texts = {}) {
  const define = Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, JSON.stringify(text)]));
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: here, entryPoints: [entry], bundle: true, minify: true, write: false, metafile: true, define, loader: { '.svg': 'dataurl' },
  });
  Object.keys(metafile.inputs).forEach((path) => packages.add(path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? ''));
  return outputFiles[0].text;
}

/** @param {string} script */
const hash = (script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`;

/** The notices that the licences of those packages ask a copy to carry. */
function notices() {
  const licence = (/** @type {string} */ folder) => read(folder, readdirSync(join(here, folder)).find((name) => /^licen[cs]e/i.test(name)) ?? '');
  const all = [...packages].filter(Boolean).map((folder) => `${folder.replace('node_modules/', '')}\n\n${licence(folder)}`);
  return [read(root, 'LICENSE-MIT'), ...all].join('\n').replaceAll('--', '');
}

const wasm = engine();
const phoneScript = bundle('web/phone-frame.js');
const phone = read('../page/index.html')
  .replace(/<link rel="icon".*>|<script.*<\/script>/g, '')
  .replace(/<link rel="stylesheet" href="(.*)">/g, (_, name) => `<style>${bundle(`../page/${name}`)}</style>`)
  .replace('</body>', () => `<script>${phoneScript}</script></body>`);
// In a script, `<!--` and `<script` together would hide its end from the browser.
const script = bundle('web/main.js', { WORKER: bundle('web/worker.js'), PHONE: phone }).replaceAll('<!--', '<\\x21--');
/** @type {Record<string, string>} */
const parts = {
  scripts: `${hash(script)} ${hash(phoneScript)}`,
  icon: `data:image/svg+xml,${encodeURIComponent(read('../page/icon.svg'))}`,
  style: bundle('web/studio.css'),
  engine: gzipSync(wasm, { level: 9 }).toString('base64'),
  script,
  notices: notices(),
};
const page = read('web/index.html').replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
mkdirSync(join(root, 'target'), { recursive: true });
writeFileSync(join(root, 'target/moonrule-studio.html'), page);
console.log(`Wrote target/moonrule-studio.html, of ${(Buffer.byteLength(page) / 1e6).toFixed(1)} MB.`);
