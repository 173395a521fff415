// What the engine is asked, and what it answers. src/studio/lib.rs is the other end.

/** @import { Named, Option, View } from '../../page/types.js' */

/** @typedef {{ tone: string, text: string }} Line */
/** @typedef {{ path: string, line: number, from: number, to: number }} Place */
/** @typedef {{ severity: 'error' | 'warning', message: string, place: Place | null }} Fault */
/** @typedef {{ id: string, name: string, about?: string | null }} Entry */
/** @typedef {{ typed: string, words: [word: string, about: string][] }} Suggestions */
/** @typedef {{ files: string[], advice: string[] }} Written */

/**
 * @typedef {object} Outline
 * @property {string} name
 * @property {string | null} mode The usual one.
 * @property {{ id: string, name: string, sizes: number[], usual: number | null }[]} modes One with a cast has no sizes.
 * @property {Named[]} roles
 * @property {Entry[]} kinds What can be added.
 * @property {Option[]} options
 */

/**
 * One of `add`'s questions.
 * @typedef {object} Field
 * @property {string} key
 * @property {string} question
 * @property {string} value
 * @property {Entry[]} choices
 * @property {{ start: number, end: number } | null} range
 * @property {boolean} takes_idea
 * @property {boolean} is_optional
 * @property {string | null} note
 * @property {string | null} problem
 */

/** @typedef {{ lines: Line[], prompt: { place: string, awaited: string | null }, view: View | null, save: string | null }} Playtest */
/** @typedef {{ page: string, json: string, csv: string | null, errors: string[], kept: string[], played: number }} Report */
/** @typedef {{ pack: string, mode?: string, players?: number, roles?: string, fixed_roles?: string[], bots?: string, seed?: number }} Settings */

/**
 * @typedef {{ kind: 'sim', against?: string, vary?: string, condition?: string } | { kind: 'worth', role?: string }} Kind
 * @typedef {Kind & { settings: Settings, include: string[], games?: number }} Question
 */

/**
 * For each request, what it takes and what it gives.
 * @typedef {object} Requests
 * @property {[{}, Entry[]]} games
 * @property {[{ name: string, from?: string }, Written]} newPack
 * @property {[{}, { faults: Fault[], paths: string[] | null, base: Entry | null, outline: Outline | null }]} check
 * @property {[{ path: string }, string | null]} builtIn
 * @property {[{ path: string, before: string }, Suggestions]} suggest
 * @property {[{ id: string, value: string }, string]} houseRule
 * @property {[{ kind: string, answers: Record<string, string>, idea?: string, writes: boolean }, { fields: Field[], written: Written | null }]} form
 * @property {[{ text: string }, Playtest]} lines
 * @property {[{ line: string }, Suggestions]} complete
 * @property {[{}, Playtest]} open
 * @property {[{}, Playtest]} follow
 * @property {[{}, Line[]]} test
 * @property {[Question, string[]]} measure
 * @property {[{}, Report]} report
 * @property {[{ at: number }, string]} kept
 * @property {[{ settings: Settings, name: string }, null]} sit
 * @property {[{ passed: number, message?: string }, { messages: string[], faults: string[] }]} phone
 * @property {[{}, string]} phoneSave
 * @property {[{ settings: Settings, include: string[] }, { page: string, warnings: string[] }]} print
 * @property {[{}, string]} zip
 * @property {[{ isLink: boolean }, { files: Record<string, string>, left: string[] }]} unzip
 */

/** A worker's part of one round of a run. @typedef {{ message: Uint8Array, played: number, games: number }} Share */

/**
 * One tab of the desk.
 * @typedef {object} Panel
 * @property {HTMLElement} root
 * @property {() => void} draw
 * @property {() => void} reset Forgets all that belonged to the last piece of work.
 */

export {};
