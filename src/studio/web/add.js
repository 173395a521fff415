// `add`'s questions as a form. The engine says which questions follow from the answers so far.

/** @import { Field, Panel, Written } from './types.js' */

import { h, patch } from '../../page/dom.js';
import { desk } from './engine.js';
import { openFile } from './files.js';
import { measureWorth } from './measure.js';
import { button, field, form, input, messageOf, select } from './parts.js';
import { set, state } from './state.js';
import { t } from './text.js';

const root = h('div.scroll');

const blank = () => ({
  kind: 'role',
  answers: /** @type {Record<string, string>} */ ({}),
  idea: '',
  fields: /** @type {Field[]} */ ([]),
  /** The check and the language that the fields are of. */
  asked: '',
  /** Whether it has been sent, so that an empty field is a problem. */
  wasSent: false,
  failure: '',
  written: /** @type {Written | null} */ (null),
});
let own = blank();

async function ask(writes = false) {
  const asked = own;
  try {
    const { fields, written } = await desk.ask('form', { kind: own.kind, answers: own.answers, idea: own.idea.trim() || undefined, writes });
    Object.assign(asked, { fields, failure: '', wasSent: asked.wasSent || writes });
    if (written) own = { ...blank(), kind: asked.kind, written };
    if (addedRole()) state.table.include = addedRole();
  } catch (error) {
    asked.failure = messageOf(error);
  }
  state.redraw();
  if (writes) /** @type {HTMLElement | null} */ (root.querySelector('[aria-invalid=true], #added button'))?.focus();
}

const addedRole = () => own.written?.files[0].match(/\/roles\/(.*)\.toml$/)?.[1] ?? '';

/** @param {Field} asked @param {number} at */
function question({ key, question, value, choices, range, takes_idea: takesIdea, is_optional: isOptional, note, problem }, at) {
  const [id, typed] = [`answer-${at}`, own.answers[key]];
  const answer = (/** @type {string} */ text) => {
    own.answers[key] = text;
    if (takesIdea) own.idea = '';
    ask();
  };
  const describe = (/** @type {string} */ text) => {
    own.idea = text;
    ask();
  };
  const shown = (typed || own.wasSent) && problem;
  const more = { type: range ? 'number' : 'text', min: range?.start, max: range?.end, placeholder: isOptional && t('cardUsual'), 'aria-invalid': Boolean(shown) };
  return h('div.question',
    field(question, choices.length ? select(id, value, choices, answer) : input(id, typed ?? value, answer, more)),
    h('small', choices.find((choice) => choice.id === value)?.about),
    takesIdea && input('idea', own.idea, describe, { placeholder: t('idea'), 'aria-label': t('idea') }),
    note && h('small', { id: 'idea-note', role: 'status' }, note.replace(/:$/, `: ${choices.find((choice) => choice.id === value)?.name}.`)),
    shown && h('small.problem', { role: 'alert' }, shown));
}

/** @param {Written} written */
const added = ({ files, advice }) =>
  h('div.card.done', { id: 'added' }, h('b', t('added')),
    h('div.row', addedRole() && button('measure-worth', t('measureWorth'), () => measureWorth(addedRole()), { class: 'primary' }),
      button('try-added', t('playtest'), () => set({ right: 'playtest' }))),
    files.map((path, at) => button(`added-${at}`, path, () => openFile(path), { class: 'link' })),
    h('details', h('summary', t('advice')), h('p.said', advice.join('\n'))));

function draw() {
  if (own.asked !== `${state.checked} ${state.lang}`) {
    own.asked = `${state.checked} ${state.lang}`;
    ask();
  }
  const pickKind = (/** @type {string} */ kind) => {
    own = { ...blank(), kind };
    state.redraw();
  };
  patch(root, own.written && added(own.written), form(() => ask(true),
    h('div.question', field(t('addWhat'), select('add-kind', own.kind, state.outline?.kinds ?? [], pickKind))),
    own.fields.map(question),
    own.failure && h('p.said.warning', { role: 'alert' }, own.failure),
    h('button.primary', { id: 'add' }, t('addIt'))));
}

/** @type {Panel} */
export const addPanel = { root, draw, reset: () => (own = blank()) };
