// The editor: one CodeMirror, with a state and an undo history for each file.

/** @import { CompletionContext } from '@codemirror/autocomplete' */
/** @import { Fault, Suggestions } from './types.js' */

import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Annotation, Compartment, EditorState } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { desk } from './engine.js';
import { highlighting } from './languages.js';
import { state } from './state.js';
import { EDITOR_SPANISH } from './text.js';

export const view = new EditorView();

/** Marks a change that came from elsewhere, such as a form or another tab. */
const elsewhere = Annotation.define();
const phrases = new Compartment();
/** @type {Map<string, EditorState>} */
const states = new Map();
let shown = { path: '', lang: '', faults: /** @type {Fault[] | null} */ (null) };

/**
 * @param {CompletionContext} context
 * @param {Suggestions} suggestions
 */
export const completions = ({ pos }, { typed, words }) =>
  ({ from: pos - typed.length, options: words.map(([label, info]) => ({ label, info: info || undefined })) });

/** @param {string} path @param {string} text @param {(text: string) => void} onEdit */
function stateOf(path, text, onEdit) {
  /** @param {CompletionContext} context */
  async function suggest(context) {
    if (!context.explicit && !context.matchBefore(/[\p{L}.["]$/u)) return null;
    const found = await desk.ask('suggest', { path, before: context.state.sliceDoc(0, context.pos) }).catch(() => null);
    return found && { ...completions(context, found), ...(path.endsWith('.play') ? { filter: false } : { validFor: /^[\w-]+$/ }) };
  }
  return EditorState.create({
    doc: text,
    extensions: [
      lineNumbers(), lintGutter(), history(), highlightActiveLine(), bracketMatching(), closeBrackets(), indentOnInput(), indentUnit.of('    '),
      autocompletion({ override: [suggest], icons: false }), highlighting(path), phrases.of([]), EditorView.lineWrapping,
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': path }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((it) => it.annotation(elsewhere))) onEdit(state.doc.toString());
      }),
    ],
  });
}

/**
 * Makes the editor hold a file as it is now.
 * @param {string} path
 * @param {string} text
 * @param {Fault[] | null} faults Those of this very text, if it has been checked.
 * @param {(text: string) => void} onEdit
 */
export function showFile(path, text, faults, onEdit) {
  if (path !== shown.path) {
    states.set(shown.path, view.state);
    view.setState(states.get(path) ?? stateOf(path, text, onEdit));
    shown = { path, lang: '', faults: null };
  }
  const old = view.state.doc.toString();
  if (old !== text) {
    // What both texts begin with stays, and so does a cursor in it.
    let from = 0;
    while (from < old.length && old[from] === text[from]) from += 1;
    view.dispatch({ changes: { from, to: old.length, insert: text.slice(from) }, annotations: elsewhere.of(true) });
  }
  if (state.lang !== shown.lang) view.dispatch({ effects: phrases.reconfigure(EditorState.phrases.of(state.lang === 'es' ? EDITOR_SPANISH : {})) });
  if (faults && faults !== shown.faults) {
    const within = (/** @type {number} */ offset) => Math.min(offset, view.state.doc.length);
    const marks = faults.flatMap(({ severity, message, place }) => (place?.path === path ? { severity, message, from: within(place.from), to: within(place.to) } : []));
    view.dispatch(setDiagnostics(view.state, marks));
  }
  shown = { path, lang: state.lang, faults: faults ?? shown.faults };
}

/** @param {number} [offset] */
export function focusEditor(offset) {
  if (offset !== undefined) view.dispatch({ selection: { anchor: Math.min(offset, view.state.doc.length) }, scrollIntoView: true });
  view.focus();
}

export function forgetFiles() {
  states.clear();
  view.setState(EditorState.create());
  shown = { path: '', lang: '', faults: null };
}
