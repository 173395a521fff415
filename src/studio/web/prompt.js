// The line that the playtest is typed on, with completion and the lines typed before.

/** @import { CompletionContext } from '@codemirror/autocomplete' */

import { acceptCompletion, autocompletion, currentCompletions, moveCompletionSelection, selectedCompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { EditorView, keymap } from '@codemirror/view';
import { completions } from './editor.js';
import { desk } from './engine.js';
import { highlighting } from './languages.js';

/** @param {CompletionContext} context */
async function complete(context) {
  const line = context.state.sliceDoc(context.state.doc.lineAt(context.pos).from, context.pos);
  const found = (line || context.explicit) && (await desk.ask('complete', { line }).catch(() => null));
  return found ? { ...completions(context, found), filter: false } : null;
}

/** With nothing on offer, Tab leaves the line as it leaves any field. @param {EditorView} view */
function takeOffer(view) {
  if (!currentCompletions(view.state).length) return false;
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** @param {(text: string) => void} enter */
export function promptLine(enter) {
  /** @type {string[]} */
  const earlier = [];
  let at = 0;
  /** @param {EditorView} view @param {number} place */
  function recall(view, place) {
    at = Math.max(0, Math.min(place, earlier.length));
    const insert = earlier[at] ?? '';
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, selection: { anchor: insert.length } });
    return true;
  }
  /** @param {EditorView} view */
  function send(view) {
    const text = view.state.doc.toString().trim();
    if (text && text !== earlier.at(-1)) earlier.push(text);
    if (text) enter(text);
    return recall(view, earlier.length);
  }
  const keys = [
    { key: 'Enter', run: send },
    { key: 'Tab', run: takeOffer },
    { key: 'ArrowUp', run: (/** @type {EditorView} */ view) => recall(view, at - 1) },
    { key: 'ArrowDown', run: (/** @type {EditorView} */ view) => recall(view, at + 1) },
  ];
  return new EditorView({
    extensions: [
      autocompletion({ override: [complete], icons: false, selectOnOpen: false, aboveCursor: true, interactionDelay: 0 }),
      history(), highlighting('.play'), keymap.of([...keys, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ id: 'line', 'aria-labelledby': 'prompt' }),
    ],
  });
}
