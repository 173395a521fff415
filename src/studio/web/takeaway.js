// The ways out of the studio: paper, a zip and a link.

import { h } from '../../page/dom.js';
import { desk, fromBase64 } from './engine.js';
import { button, download, field, show } from './parts.js';
import { work } from './state.js';
import { picked, settings } from './table.js';
import { t } from './text.js';

/** Chats and mail programs cut longer ones. */
const LINK_CHARACTERS = 16_000;

async function print() {
  const { page, warnings } = await desk.ask('print', { settings: settings(), include: picked().include });
  const frame = h('iframe.paper', { id: 'paper', title: t('print'), sandbox: 'allow-same-origin allow-modals', srcdoc: page });
  await show(t('print'), [h('p.hint', t('printHint')), warnings.map((text) => h('p.said.warning', text)), frame,
    h('div.row', button('print-now', t('print'), () => frame.contentWindow?.print(), { class: 'primary' }),
      button('print-file', t('downloadPage'), () => download(`${work().pack}.html`, page)))]);
}

async function zip() {
  download(`${work().pack}.zip`, fromBase64(await desk.ask('zip', {})));
}

async function link() {
  const packed = (await desk.ask('zip', {})).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  if (packed.length > LINK_CHARACTERS) throw new Error(t('tooLongForLink'));
  const box = h('textarea', { id: 'link-text', readonly: true, rows: 5 }, `${location.href.split('#')[0]}#pack=${packed}`);
  const copy = () => (box.select(), navigator.clipboard?.writeText(box.value));
  await show(t('link'), [field(t('linkAbout'), box), button('copy', t('copy'), copy, { class: 'primary' })]);
}

/** The zip in a link, if it is one. @param {string} link */
export function zipIn(link) {
  const packed = link.replace(/\s/g, '').match(/#pack=([\w-]*)/)?.[1].replaceAll('-', '+').replaceAll('_', '/');
  // No Base64 is one character over a multiple of four, but a link that was cut may be.
  return packed === undefined ? null : fromBase64(packed.length % 4 === 1 ? packed.slice(0, -1) : packed);
}

export const takeaways = () => [button('print', t('print'), print), button('zip', t('zip'), zip), button('link', t('link'), link)];
