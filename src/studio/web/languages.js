// How the editor colours TOML, Rhai and the play language. What they mean is the engine's business.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { simpleMode } from '@codemirror/legacy-modes/mode/simple-mode';
import { toml } from '@codemirror/legacy-modes/mode/toml';
import { tags } from '@lezer/highlight';

const rhai = simpleMode({
  start: [
    { regex: /\/\/.*/, token: 'comment' },
    { regex: /\/\*/, token: 'comment', next: 'comment' },
    { regex: /"(?:[^\\"]|\\.)*"?|`[^`]*`?|'(?:[^\\']|\\.)'/, token: 'string' },
    { regex: /(fn)(\s+)(\w+)/, token: ['keyword', '', 'def'] },
    { regex: /(?:let|const|if|else|switch|for|in|while|loop|do|until|break|continue|return|throw|try|catch|this)\b/, token: 'keyword' },
    { regex: /(?:true|false|\d[\d_.]*)\b/, token: 'atom' },
    { regex: /\w+/ },
    { regex: /[{[(]/, indent: true },
    { regex: /[}\])]/, dedent: true },
  ],
  comment: [{ regex: /.*?\*\//, token: 'comment', next: 'start' }, { regex: /.*/, token: 'comment' }],
  languageData: { commentTokens: { line: '//' }, indentOnInput: /^\s*\}$/ },
});

const play = simpleMode({
  start: [
    { regex: /#.*/, token: 'comment' },
    { regex: /[^:#]+:/, sol: true, token: 'def' },
    { regex: /\S+/, sol: true, token: 'keyword' },
    { regex: /"[^"]*"?/, token: 'string' },
    { regex: /[^\s"#]+/ },
  ],
  languageData: { commentTokens: { line: '#' } },
});

const LANGUAGES = new Map(Object.entries({ toml, rhai, play }).map(([extension, mode]) => [extension, StreamLanguage.define(mode)]));

const colours = syntaxHighlighting(HighlightStyle.define([
  { tag: tags.comment, class: 'is-comment' },
  { tag: tags.string, class: 'is-string' },
  { tag: tags.keyword, class: 'is-keyword' },
  { tag: [tags.atom, tags.number], class: 'is-atom' },
  { tag: [tags.propertyName, tags.definition(tags.variableName)], class: 'is-name' },
]));

/** @param {string} path */
export const highlighting = (path) => [LANGUAGES.get(path.split('.').pop() ?? '') ?? [], colours];
