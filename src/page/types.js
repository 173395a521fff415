// The shapes of what the server sends. docs/hosting.md describes the messages.

/**
 * @typedef {{ id: string, name: string, about: string }} Named
 * @typedef {{ word: string, name: string, about: string, seat: number | null, unlikely?: true }} Answer
 * @typedef {{ prompt: string, optional: boolean, text: number | null, answers: Answer[] }} Question
 * @typedef {{ question: Question, then: Record<string, Step | { again: true } | null> }} Step
 * @typedef {{ id: string, name: string, text: string, bar: [number, number] | null, counts?: Record<string, number>, secret?: true }} Fact
 * @typedef {{ action: string, slot: string, target: number | null, targets?: number[], text: string, weight?: number, secret?: true }} Choice
 * @typedef {{ role: { id: string, name: string } | null, side: { id: string } | null }} Card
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
 * @property {true} [secret]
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
 * @property {boolean} morning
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
 * @property {Record<string, { args: number, writes: boolean, open: boolean, telling: boolean }>} actions
 * @property {string | null} talk
 * @property {string[]} channels
 * @property {string} [overheard]
 * @property {{ seats: number[], queue: number[], turn: number[] | null, turn_shape: number[] | null } | null} phone
 * @property {Card[]} [spare_cards]
 */

/**
 * @typedef {Named & { value: string | number | boolean, choices: Named[], items?: Named[], min?: number, max?: number, changed: boolean, edited: boolean, clock: boolean }} Option
 * @typedef {{ id: string, name: string, beside: boolean, rate: number, low: number, high: number }} SideRate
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
 * @property {number} bot_count
 * @property {number[]} sizes
 * @property {boolean} custom_roles
 * @property {boolean} follows
 * @property {string | null} fill
 * @property {string | null} filler
 * @property {string[][]} drawn_from
 * @property {string[]} removed
 * @property {string} bots
 * @property {boolean} [referee]
 * @property {Option[]} options
 * @property {boolean} dealable
 * @property {string | null} problem
 * @property {string | null} warning
 * @property {Fairness | null} fairness
 */

/**
 * @typedef {{ name: string, mine: boolean, online: boolean, bot: boolean, open: boolean }} Member
 * @typedef {{ id: string, name: string, count: number, fills: boolean }} Slot
 * @typedef {{ organiser: boolean, members: Member[], slots: Slot[], spare: number, lists?: string[], lobby: Lobby | null, game: Game | null }} Screen
 * @typedef {{ url: string, qr: string[], local: boolean }} Invite
 * @typedef {Named & { side: string, dealt: boolean, actions: Named[], modifiers: string[] }} Role
 * @typedef {{ sides: (Named & { colour?: string })[], icons?: Record<string, string> }} Looks
 * @typedef {Looks & { id: string, seats: number[], cast: boolean, view: View, story: Line[], spare_cards?: Card[] }} Ending
 */

/**
 * @typedef {object} Guide
 * @property {Named} pack
 * @property {string[]} languages
 * @property {boolean} rtl
 * @property {Named[]} modes
 * @property {(Named & { colour: string })[]} sides
 * @property {Record<string, string>} icons
 * @property {(Named & { roles: string[] })[]} groups
 * @property {Role[]} roles
 * @property {(Named & { clashes: string[] })[]} modifiers
 * @property {string[]} secret_phases
 * @property {Invite} invite
 * @property {Invite | null} organiser_invite
 */

/**
 * @typedef {{ op: 'add' | 'remove' | 'replace', path: string, value?: unknown }} Edit
 * @typedef {{ screen?: Screen, patch?: Edit[], ahead?: Record<string, Step['then']>, story?: { keep: number, add: Line[] } }} Changes
 * @typedef {Changes & { type: 'update', time: number, guide?: Guide, ending?: Ending | null, copies?: Record<number, Changes> }} Update
 * @typedef {{ type: 'done', id: number, token?: string, question?: Question, taken?: number[] }} Done
 * @typedef {{ type: 'refused', id: number | null, reason: string, text: string }} Refused
 * @typedef {{ pack?: string, mode?: string, bot_count?: number, list?: string, roles?: null, follow?: null, bots?: string, referee?: boolean, option?: { id: string, value: string | null } }} Change
 */

export {};
