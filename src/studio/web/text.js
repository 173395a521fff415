// The studio's own words, in English and Spanish. Whatever is said of a pack comes from the engine.

import { h } from '../../page/dom.js';
import { store } from '../../page/storage.js';
import { set, state } from './state.js';

const TEXT = {
  studio: ['Moonrule Studio', 'Estudio Moonrule'],
  pitch: ['Change a rule, play it, and measure what it does to the game.', 'Cambia una regla, juégala y mide qué le hace al juego.'],
  startFrom: ['Pick a game to change', 'Elige un juego para cambiarlo'],
  blank: ['A game of your own', 'Un juego propio'],
  blankAbout: ['A tiny game with all its rules in view, to grow into yours.', 'Un juego mínimo, con todas sus reglas a la vista, para convertirlo en el tuyo.'],
  myGame: ['{0} variant', '{0} variante'],
  myOwn: ['My game', 'Mi juego'],
  yourWork: ['Your work in this browser', 'Tu trabajo en este navegador'],
  someoneElses: ['Or open a pack', 'O abre un paquete'],
  openZip: ['Open a zip', 'Abrir un zip'],
  openLink: ['Open a link', 'Abrir un enlace'],
  pasteLink: ['Paste the link that you were sent', 'Pega el enlace que te enviaron'],
  notALink: ['That is not a link to a pack: it has no “#pack=”.', 'Eso no es un enlace a un paquete: no lleva «#pack=».'],
  noPackInZip: ['there is no content/PACK/pack.toml in it.', 'no contiene ningún content/PAQUETE/pack.toml.'],
  leftOut: ['These files were left out', 'Estos archivos se dejaron fuera'],
  deleteWorkAbout: ['All the files of “{0}” will be deleted from this browser, for good.', 'Se borrarán de este navegador, para siempre, todos los archivos de «{0}».'],

  otherLanguage: ['Español', 'English'],
  ok: ['OK', 'Aceptar'],
  cancel: ['Cancel', 'Cancelar'],
  close: ['Close', 'Cerrar'],
  delete: ['Delete', 'Borrar'],
  couldNot: ['That did not work', 'No se pudo'],
  crashed: [
    'This run was stopped: it needed more memory, or deeper calls, than the browser allows ({0}). Your work is safe.',
    'Se detuvo esta ejecución: necesitaba más memoria, o llamadas más profundas, de lo que permite el navegador ({0}). Tu trabajo está a salvo.',
  ],
  unkept: [
    'This browser is not keeping your work ({0}). Download it as a zip before you close this page.',
    'Este navegador no está guardando tu trabajo ({0}). Descárgalo como zip antes de cerrar esta página.',
  ],
  home: ['All games and your work', 'Todos los juegos y tu trabajo'],
  pack: ['Pack', 'Paquete'],
  kept: ['Kept in this browser', 'Guardado en este navegador'],
  keeping: ['Keeping…', 'Guardando…'],
  checking: ['Checking…', 'Comprobando…'],
  noFaults: ['No faults', 'Sin fallos'],
  error: ['Error:', 'Error:'],
  warning: ['Warning:', 'Aviso:'],

  rules: ['House rules', 'Reglas de la casa'],
  rulesHint: ['Change a rule here, then press Measure to see who gains.', 'Cambia aquí una regla y pulsa Medir para ver quién sale ganando.'],
  noRules: ['This game has no options. Add something to it, or edit its files.', 'Este juego no tiene opciones. Añádele algo o edita sus archivos.'],
  clocks: ['Clocks, for games with people', 'Relojes, para partidas con personas'],
  measureChange: ['Measure this change', 'Medir este cambio'],
  seeFile: ['See it in {0}', 'Verlo en {0}'],

  add: ['Add', 'Añadir'],
  addWhat: ['What do you want to add?', '¿Qué quieres añadir?'],
  idea: ['Or describe it in your own words', 'O descríbelo con tus palabras'],
  cardUsual: ['Leave it empty to have it written for you', 'Déjalo vacío para que se redacte solo'],
  addIt: ['Add it', 'Añadirlo'],
  added: ['Added, with a scenario that shows it at work.', 'Añadido, con un escenario que lo muestra en acción.'],
  measureWorth: ['Measure what it is worth', 'Medir cuánto vale'],
  advice: ['Notes, and the same on the command line', 'Notas, y lo mismo en la línea de órdenes'],

  files: ['Files', 'Archivos'],
  findFile: ['Find a file', 'Buscar un archivo'],
  yourFiles: ['Your files', 'Tus archivos'],
  filesOf: ['Files of {0}', 'Archivos de {0}'],
  newFile: ['New file', 'Archivo nuevo'],
  newFileName: ['more', 'mas'],
  newFileAbout: ['Its path: TOML goes under content/{0}/, scripts under rules/{0}/, and scenarios under tests/', 'Su ruta: el TOML va en content/{0}/, los guiones en rules/{0}/ y los escenarios en tests/'],
  badPath: ['“{0}” cannot be a path. Put / between its names, and begin each with a letter.', '«{0}» no sirve como ruta. Separa sus nombres con / y empieza cada uno por una letra.'],
  pathTaken: ['There is already a file or a folder “{0}”.', 'Ya hay un archivo o una carpeta «{0}».'],
  builtIn: ['Built in. An edit makes your own copy.', 'De serie. Al editarlo se crea tu copia.'],
  yourCopy: ['Your copy, in place of the built-in file.', 'Tu copia, en lugar del archivo de serie.'],
  restore: ['Restore', 'Restaurar'],
  restoreAbout: ['Your changes to {0} will be dropped.', 'Se descartarán tus cambios en {0}.'],
  deleteFileAbout: ['{0} will be deleted.', 'Se borrará {0}.'],

  mode: ['Mode', 'Modo'],
  players: ['Players', 'Jugadores'],
  include: ['Always deal', 'Repartir siempre'],
  noRole: ['The usual roles', 'Los roles de siempre'],
  role: ['Role', 'Rol'],
  eachRole: ['Each, ranked', 'Todos, en orden'],

  measure: ['Measure', 'Medir'],
  measureHint: ['Bots play many games, and the report says who wins, by how much, and why.', 'Los bots juegan muchas partidas, y el informe dice quién gana, por cuánto y por qué.'],
  compare: ['Compare with {0}', 'Comparar con {0}'],
  sim: ['Who wins', 'Quién gana'],
  sweep: ['Sweep a setting', 'Barrer un ajuste'],
  worth: ['What a role is worth', 'Cuánto vale un rol'],
  key: ['Setting', 'Ajuste'],
  values: ['Values', 'Valores'],
  more: ['More settings', 'Más ajustes'],
  games: ['Games', 'Partidas'],
  seed: ['Seed', 'Semilla'],
  roles: ['Role list', 'Lista de roles'],
  condition: ['Count the games in which', 'Contar las partidas en que'],
  bots: ['Bots', 'Bots'],
  sensible: ['Sensible', 'Con cabeza'],
  weak: ['Weak', 'Flojos'],
  strong: ['Strong', 'Fuertes'],
  blind: ['Blind', 'A ciegas'],
  random: ['Random', 'Al azar'],
  stop: ['Stop', 'Detener'],
  played: ['{0} games', '{0} partidas'],
  timing: ['{0} games in {1} s.', '{0} partidas en {1} s.'],
  stale: ['The files have changed since.', 'Los archivos han cambiado desde entonces.'],
  stoppedEarly: ['Stopped, with nothing to report yet.', 'Detenido, sin nada que contar todavía.'],
  report: ['Report', 'Informe'],
  reportFile: ['report', 'informe'],
  openGame: ['Open a game:', 'Abrir una partida:'],
  download: ['Download:', 'Descargar:'],

  playtest: ['Playtest', 'Probar'],
  playtestHint: ['Here you choose for every seat, and see every secret. An edit reaches the game at once.', 'Aquí eliges por todos los asientos y ves todos los secretos. Cada cambio llega enseguida a la partida.'],
  newGame: ['New game', 'Partida nueva'],
  keepScenario: ['Keep as a scenario', 'Guardar como escenario'],
  scenarioName: ['What does it show? A few words, for its file', '¿Qué demuestra? Unas palabras, para su archivo'],
  scenarioFile: ['playtest', 'prueba'],
  saveGame: ['Download the save', 'Descargar la partida'],
  openSave: ['Open a save', 'Abrir una partida'],
  replaceGame: ['Replace your playtest?', '¿Sustituir tu partida de prueba?'],
  replaceGameHint: ['The studio keeps one game. To keep yours, cancel and download its save first.', 'El estudio guarda una sola partida. Para conservar la tuya, cancela y descárgala antes.'],
  replaceIt: ['Replace it', 'Sustituirla'],
  letBots: ['bots choose', 'eligen los bots'],
  dead: [' (dead)', ' (sin vida)'],
  whyLabel: ['why?', '¿por qué?'],
  // Words of the play language.
  actions: ['actions', 'acciones'],
  next: ['next', 'siguiente'],
  undo: ['undo', 'deshacer'],
  help: ['help', 'ayuda'],
  why: ['why', 'porque'],
  gameVerb: ['game', 'juego'],
  playersVerb: ['players', 'jugadores'],
  includeVerb: ['include', 'incluir'],
  startVerb: ['start', 'empezar'],
  recordVerb: ['record', 'grabar'],
  letBotsLines: ['bot all\nnext\nbot all off', 'bot todos\nsiguiente\nbot todos no'],

  scenarios: ['Scenarios', 'Escenarios'],
  scenariosHint: ['A scenario is a short game that proves a rule. They run again after each edit. To make one, keep a playtest.', 'Un escenario es una partida corta que demuestra una regla. Se repiten tras cada cambio. Para crear uno, guarda una prueba.'],

  phone: ['Play', 'Jugar'],
  phoneHint: ['You take one seat, as on a phone, and bots take the rest. Each new game has your latest rules.', 'Ocupas un asiento, como desde un teléfono, y los bots los demás. Cada partida nueva lleva tus últimas reglas.'],
  yourRole: ['Your role', 'Tu rol'],
  anyRole: ['By lot', 'Por sorteo'],
  yourName: ['Your name', 'Tu nombre'],

  print: ['Print', 'Imprimir'],
  printHint: ['One deal, for the mode and the players that are picked on the Measure tab.', 'Un reparto, para el modo y los jugadores elegidos en la pestaña Medir.'],
  downloadPage: ['Download the page', 'Descargar la página'],
  zip: ['Download zip', 'Descargar zip'],
  link: ['Link', 'Enlace'],
  linkAbout: ['The whole pack is in this link. Someone with their own copy of the studio pastes it in “Open a link”.', 'Todo el paquete va en este enlace. Quien tenga su propia copia del estudio lo pega en «Abrir un enlace».'],
  copy: ['Copy', 'Copiar'],
  tooLongForLink: ['This pack is too large for a link. Download it as a zip.', 'Este paquete es demasiado grande para un enlace. Descárgalo como zip.'],
};

/** CodeMirror's own words. */
export const EDITOR_SPANISH = {
  Find: 'Buscar', Replace: 'Sustituir', next: 'siguiente', previous: 'anterior', all: 'todos', 'match case': 'mayúsculas', regexp: 'expresión regular',
  'by word': 'palabras enteras', replace: 'sustituir', 'replace all': 'sustituir todo', close: 'cerrar', 'Go to line': 'Ir a la línea', go: 'ir',
  Diagnostics: 'Fallos', 'No diagnostics': 'Sin fallos', Completions: 'Sugerencias',
};

/** @typedef {keyof typeof TEXT} Word */

/** @param {Word} key @param {unknown[]} values */
export const t = (key, ...values) => TEXT[key][state.lang === 'es' ? 1 : 0].replace(/\{(\d)\}/g, (_, at) => `${values[at]}`);

export function languageButton() {
  const lang = state.lang === 'es' ? 'en' : 'es';
  return h('button', { id: 'language', lang, onclick: () => (store('studio-lang', lang), set({ lang })) }, t('otherLanguage'));
}
