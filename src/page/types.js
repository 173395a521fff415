// The shapes of what the server sends. docs/hosting.md describes the messages.

/**
 * @typedef {{ id: string, name: string, about: string }} Named
 * @typedef {{ word: string, name: string, about: string, seat: number | null }} Answer
 * @typedef {{ prompt: string, optional: boolean, text: number | null, answers: Answer[] }} Question
 * @typedef {{ id: string, text: string, bar: [number, number] | null }} Fact
 * @typedef {{ action: string, slot: string, target: number | null, targets?: number[], text: string, weight?: number }} Choice
 * @typedef {{ winners: number[], text: string, why?: string, score?: string }} Outcome
 * @typedef {{ kind: 'phase' | 'event' | 'chat' | 'end', id: string, text: string, secret: boolean, heard_by?: string }} Line
 */

/**
 * @typedef {object} Offer
 * @property {Named} action
 * @property {string} slot
 * @property {boolean} optional
 * @property {boolean} instant
 * @property {number | null} uses
 * @property {Question | null} first
 * @property {true} [awaited]
 * @property {true} [required]
 * @property {true} [talk]
 * @property {true} [tap]
 * @property {string} [channel]
 * @property {string} [kept]
 */

/**
 * @typedef {object} Seat
 * @property {number} number
 * @property {string} name
 * @property {boolean} alive
 * @property {Named | null} role
 * @property {Named | null} side
 * @property {true} [ally]
 * @property {Fact[]} facts
 * @property {Choice[]} choices
 */

/**
 * @typedef {object} View
 * @property {number | null} me
 * @property {Named} phase
 * @property {string} title
 * @property {Seat[]} seats
 * @property {Fact[]} facts
 * @property {Offer[]} offers
 * @property {number} [votes_needed]
 * @property {Outcome | null} outcome
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} phase
 * @property {string} cue
 * @property {View} view
 * @property {number[]} holders
 * @property {boolean} cast
 * @property {boolean} briefing
 * @property {true} [referee]
 * @property {string} [lost_seat]
 * @property {boolean} secret
 * @property {boolean} ends_on_choice
 * @property {boolean} shows_pass
 * @property {boolean} paused
 * @property {boolean} failed
 * @property {[number, number] | null} clock
 * @property {boolean} passing
 * @property {number | null} held
 * @property {number[]} choosing
 * @property {boolean} awaited
 * @property {number[]} ready
 * @property {Record<string, { args: number, writes: boolean, open: boolean }>} actions
 * @property {string | null} talk
 * @property {string[]} channels
 * @property {{ seats: number[], queue: number[], turn: [number, number, number] | null } | null} phone
 */

/**
 * @typedef {Named & { value: string | number | boolean, choices: Named[], items?: Named[], min?: number, max?: number, changed: boolean }} Option
 * @typedef {{ name: string, rate: number, low: number, high: number }} SideRate
 * @typedef {{ state: 'running' | 'failed' } | { state: 'done', games: number, margin: number | null, sides: SideRate[] }} Fairness
 */

/**
 * @typedef {object} Lobby
 * @property {string} pack
 * @property {string[]} packs
 * @property {string[]} pack_names
 * @property {Named | null} mode
 * @property {boolean} cast
 * @property {number} players
 * @property {boolean} custom_roles
 * @property {boolean} follows
 * @property {string} bots
 * @property {boolean} [referee]
 * @property {Option[]} options
 * @property {string | null} problem
 * @property {string | null} warning
 * @property {Fairness | null} fairness
 */

/**
 * @typedef {{ name: string, mine: boolean, online: boolean, bot: boolean, open: boolean }} Member
 * @typedef {{ id: string, name: string, count: number, fills: boolean }} Slot
 * @typedef {{ organiser: boolean, members: Member[], slots: Slot[], lists?: string[], lobby: Lobby | null, game: Game | null }} Screen
 * @typedef {{ url: string, qr: string[], local: boolean }} Invite
 * @typedef {Named & { side: string, dealt: boolean, actions: Named[], modifiers: string[] }} Role
 * @typedef {{ id: string, seats: number[], cast: boolean, view: View, story: Line[], sides: Named[] }} Ending
 */

/**
 * @typedef {object} Guide
 * @property {Named} pack
 * @property {string[]} languages
 * @property {boolean} rtl
 * @property {Named[]} modes
 * @property {Named[]} sides
 * @property {(Named & { roles: string[] })[]} groups
 * @property {Role[]} roles
 * @property {Named[]} modifiers
 * @property {string[]} secret_phases
 * @property {Invite} invite
 * @property {Invite | null} organiser_invite
 */

/**
 * @typedef {{ op: 'add' | 'remove' | 'replace', path: string, value?: unknown }} Edit
 * @typedef {{ type: 'update', time: number, guide?: Guide, screen?: Screen, patch?: Edit[], story?: { keep: number, add: Line[] }, ending?: Ending | null }} Update
 * @typedef {{ type: 'done', id: number, token?: string, question?: Question, taken?: number[] }} Done
 * @typedef {{ type: 'refused', id: number | null, reason: string, text: string }} Refused
 * @typedef {{ pack?: string, mode?: string, players?: number, roles?: string | null, follow?: string | null, bots?: string, referee?: boolean, option?: { id: string, value: string } }} Change
 */

export {};
