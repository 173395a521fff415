// Bots play many games, and the report is the one that the command line writes with `--html`.

/** @import { Kind, Panel, Report } from './types.js' */

import { h, patch } from '../../page/dom.js';
import { endRun, lead, startRun } from './crew.js';
import { attempt, button, download, field, form, input, messageOf, select } from './parts.js';
import { openSave } from './playtest.js';
import { set, state, work } from './state.js';
import { picked, settings, tableFields } from './table.js';
import { t } from './text.js';

const KINDS = /** @type {const} */ (['compare', 'sim', 'sweep', 'worth']);
const SKILLS = /** @type {const} */ (['sensible', 'weak', 'strong', 'blind', 'random']);

const [controls, extras] = [h('div.controls'), h('div.extras')];
const page = h('iframe.report', { id: 'report', sandbox: '' });
const root = h('div.measure', controls, page, extras);

const blank = () => ({
  /** What is typed or picked in the form. */
  typed: { kind: 'compare', games: '', seed: '', bots: 'sensible', roles: '', condition: '', key: 'players', values: '' },
  run: /** @type {{ stop: () => void, played: number, games: number } | null} */ (null),
  report: /** @type {Report | null} */ (null),
  /** What the report is of, and how long it took. */
  measured: { revision: 0, lang: '', seconds: 0 },
  notes: /** @type {string[]} */ ([]),
  failure: '',
});
let own = blank();

const kind = () => (own.typed.kind === 'compare' && !state.base ? 'sim' : own.typed.kind);

/** @returns {Kind} */
function asked() {
  const { key, values, condition } = own.typed;
  if (kind() === 'worth') return { kind: 'worth', role: picked().include[0] };
  const [against, vary] = [kind() === 'compare' ? state.base?.id : undefined, kind() === 'sweep' ? `${key}=${values}` : undefined];
  return { kind: 'sim', against, vary, condition: condition.trim() || undefined };
}

async function run() {
  if (own.run) return own.run.stop();
  const [mine, { games, seed, bots, roles, key }, { revision }, began] = [own, own.typed, work(), performance.now()];
  const table = { ...settings(), bots, roles: roles.trim() || undefined, seed: seed ? Number(seed) : Math.floor(Math.random() * 1e6) };
  // A role list, like a sweep of `players`, says itself how many play.
  if (table.roles || (kind() === 'sweep' && key === 'players')) delete table.players;
  const question = { ...asked(), settings: table, include: kind() === 'worth' ? [] : picked().include, games: games ? Number(games) : undefined };
  const { notes, stop } = startRun(question, (played, games) => {
    mine.run = { stop, played, games };
    state.redraw();
  });
  Object.assign(mine, { run: { stop, played: 0, games: 0 }, report: null, notes: [], failure: '' });
  state.redraw();
  try {
    mine.notes = await notes;
    mine.measured = { revision, lang: state.lang, seconds: (performance.now() - began) / 1000 };
    mine.report = await lead.ask('report', {});
  } catch (error) {
    mine.failure = messageOf(error) || t('stoppedEarly');
  }
  mine.run = null;
  state.redraw();
}

/** @param {string} kind */
function runAs(kind) {
  own.typed.kind = kind;
  set({ right: 'measure' });
  return own.run ? undefined : run();
}

export const measureChange = () => runAs('compare');

/** @param {string} role */
export function measureWorth(role) {
  state.table.include = role;
  return runAs('worth');
}

/** @param {keyof typeof own.typed} key */
const keep = (key) => (/** @type {string} */ value) => {
  own.typed[key] = value;
  state.redraw();
};

/** @param {Exclude<keyof typeof own.typed, 'kind'>} key @param {Record<string, unknown>} [more] */
const box = (key, more) => field(t(key), input(`measure-${key}`, own.typed[key], keep(key), more));

function sweepFields() {
  const options = state.outline?.options.filter((option) => !option.clock) ?? [];
  const option = options.find(({ id }) => id === own.typed.key);
  const example = typeof option?.value === 'boolean' ? 'true,false' : option?.choices.map(({ id }) => id).join() || '6..10';
  return [
    box('key', { list: 'sweep-keys', required: true }),
    h('datalist', { id: 'sweep-keys' }, [{ id: 'players', name: t('players') }, ...options].map(({ id, name }) => h('option', { value: id }, name))),
    box('values', { placeholder: example, required: true }),
  ];
}

function status() {
  const { run, report, measured } = own;
  if (run) return [h('progress', { max: run.games || null, value: run.played, 'aria-label': t('games') }), h('small', run.games > 0 && t('played', run.played))];
  if (!report) return null;
  return h('small', { id: 'timing', role: 'status' }, t('timing', report.played, measured.seconds.toFixed(1)), measured.revision !== work().revision && h('b', ` ${t('stale')}`));
}

/** @param {Report} report */
const takeaways = ({ kept, page, json, csv }) => [
  kept.length > 0 && h('div.row', h('small', t('openGame')),
    kept.map((name, at) => button(`kept-${at}`, name, async () => openSave(await lead.ask('kept', { at })), { class: 'chip' }))),
  h('div.row', h('small', t('download')), Object.entries({ html: page, json, csv }).map(([extension, text]) =>
    text && button(`get-${extension}`, extension.toUpperCase(), () => download(`${work().pack}-${t('reportFile')}.${extension}`, text), { class: 'chip' }))),
];

function draw() {
  const [mine, { run: running, report, notes, failure }] = [own, own];
  if (report && own.measured.lang !== state.lang) {
    own.measured.lang = state.lang;
    attempt(async () => {
      const again = await lead.ask('report', {});
      if (mine.report === report) mine.report = again;
      state.redraw();
    });
  }
  const choice = (/** @type {typeof KINDS[number]} */ id) =>
    h('label.chip', h('input.unseen', { id: `kind-${id}`, type: 'radio', name: 'kind', checked: kind() === id, onchange: () => keep('kind')(id) }), t(id, state.base?.name));
  patch(controls,
    form(run,
      h('div.row', { role: 'radiogroup', 'aria-label': t('measure') }, KINDS.filter((id) => id !== 'compare' || state.base).map(choice)),
      h('div.row.fields', tableFields('measure', kind() === 'worth' ? ['role', 'eachRole'] : undefined), kind() === 'sweep' && sweepFields()),
      h('div.row', h('button.primary', { id: 'run', formnovalidate: Boolean(running) }, t(running ? 'stop' : 'measure')), status()),
      h('details', h('summary', t('more')), h('div.row.fields',
        box('games', { type: 'number', min: 1, max: 1e9 }), box('seed', { type: 'number', min: 0, max: Number.MAX_SAFE_INTEGER }),
        field(t('bots'), select('measure-bots', own.typed.bots, SKILLS.map((id) => ({ id, name: t(id) })), keep('bots'))),
        box('roles'), kind() !== 'worth' && box('condition', { placeholder: 'game.round <= 2' })))),
    [failure, ...notes, ...(report?.errors ?? [])].map((text) => text && h('p.said.warning', { role: 'alert' }, text)),
    !report && !running && !failure && h('p.hint', t('measureHint')));
  patch(extras, report && takeaways(report));
  [page.hidden, page.title] = [!report, t('report')];
  if (page.srcdoc !== (report?.page ?? '')) page.srcdoc = report?.page ?? '';
}

/** @type {Panel} */
export const measurePanel = {
  root,
  draw,
  reset() {
    endRun();
    own = blank();
  },
};
