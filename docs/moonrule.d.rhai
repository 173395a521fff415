module static;

/// The game in progress.
const game: Game;

/// The round, from 1
fn get round(game: Game) -> int;

/// The running phase's id
fn get phase(game: Game) -> String;

/// Who won, or `()` while the game goes on
fn get winners(game: Game) -> Seats;

/// One of its properties by its id, or one of that property's counts: `game["board.blue"]`
fn index get(game: Game, property: String) -> ?;

/// One of its properties by its id, or one of that property's counts: `game["board.blue"]`
fn index set(game: Game, property: String, value: ?) -> ();

/// A house rule's value
fn option(id: String) -> ?;

/// Sets the phase that follows this one
fn go_to(phase: String) -> ();

/// Stops waiting for choices. For an instant action or a `chose_` function
fn close_phase() -> ();

/// Opens a phase after this step, then returns to this one. The seat is `called` there
fn interrupt(phase: String, seat: Seat) -> ();

/// Opens a phase after this step, then returns to this one. The seat is `called` there
fn interrupt(phase: String, seat: Seat, data: Map) -> ();

/// The map that the running interrupt was given. A bot gets it only if it is `called`
fn interrupt_data() -> Map;

/// Ends the game, and no further step runs. With no seats it is a draw. The first call counts
fn finish(winners: ?) -> ();

/// The seat with this name or number
fn seat(name: String) -> Seat;

/// The seat with this name or number
fn seat(number: int) -> Seat;

/// Its name
fn get name(seat: Seat) -> String;

/// Its place at the table, from 1
fn get number(seat: Seat) -> int;

/// Whether it lives
fn get alive(seat: Seat) -> bool;

/// Its role's id, without any modifiers
fn get role(seat: Seat) -> String;

/// Its side's id
fn get side(seat: Seat) -> String;

/// The role or `[word]` that everyone sees for it, or `()`
fn get shown_role(seat: Seat) -> String;

/// The role or `[word]` that everyone sees for it, or `()`
fn set shown_role(seat: Seat, word: ?) -> ();

/// A property by its id, or one of its counts: `party["inventory.potion"]`
fn index get(seat: Seat, property: String) -> ?;

/// A property by its id, or one of its counts: `party["inventory.potion"]`
fn index set(seat: Seat, property: String, value: ?) -> ();

/// Whether it fits, as the acting seat
fn has(seat: Seat, selector: String) -> bool;

/// Seats compare by their place
op ==(Seat, Seat) -> bool;

/// Seats compare by their place
op !=(Seat, Seat) -> bool;

/// Seats compare by their place
op <(Seat, Seat) -> bool;

/// Seats compare by their place
op >(Seat, Seat) -> bool;

/// It dies, which triggers `on_death` and announces nothing. False if it was dead already
fn kill(seat: Seat) -> bool;

/// It lives again
fn revive(seat: Seat) -> ();

/// It takes a role, with fresh uses and without its `lasts = "role"` properties. Triggers `on_new_role`
fn change_role(seat: Seat, role: String) -> ();

/// A new seat named after its role: `wolf`, then `wolf-2`
fn add_seat(role: String) -> Seat;

/// It leaves the table, and the effects on it go too. No selector finds it
fn remove(seat: Seat) -> ();

/// Calls `function(seat, args...)` now: a modifier's, or else its role's, or else the shared one. With none, gives `()`
fn ask(seat: Seat, function: String, args: ?) -> ?;

/// Queues the reaction `on_NAME(seat, args...)`: its role's, its modifiers', then the shared one
fn trigger(seat: Seat, name: String, args: ?) -> ();

/// The seats that fit. To `tell` them or put them in a chat, it is those who believe that they do
fn seats(selector: String) -> Seats;

/// The same, with `self`, `other`, `ally` and `my.` as seen from `me`
fn seats(me: Seat, selector: String) -> Seats;

/// How many fit
fn count(selector: String) -> int;

/// Whether any fits
fn exists(selector: String) -> bool;

/// The dead who were killed during that phase, in any round
fn died_in(phase: String) -> Seats;

/// Those that fit
fn only(seats: Seats, selector: String) -> Seats;

/// Union, difference and intersection. `who` is a seat, seats, a selector or `()`
op +(Seats, ?) -> Seats;

/// Union, difference and intersection. `who` is a seat, seats, a selector or `()`
op -(Seats, ?) -> Seats;

/// Union, difference and intersection. `who` is a seat, seats, a selector or `()`
op &(Seats, ?) -> Seats;

/// Union, difference and intersection. `who` is a seat, seats, a selector or `()`
op +(Seat, Seat) -> Seats;

/// Union, difference and intersection. `who` is a seat, seats, a selector or `()`
op +(Seat, Seats) -> Seats;

/// Whether it is one of them. `()` never is
fn contains(seats: Seats, seat: Seat) -> bool;

/// Whether they are the same seats
op ==(Seats, Seats) -> bool;

/// Whether they are the same seats
op !=(Seats, Seats) -> bool;

/// How many
fn get len(seats: Seats) -> int;

/// Whether there are none
fn get is_empty(seats: Seats) -> bool;

/// The lowest or the highest seat, or `()`
fn get first(seats: Seats) -> Seat;

/// The lowest or the highest seat, or `()`
fn get last(seats: Seats) -> Seat;

/// The seats as an array
fn get list(seats: Seats) -> Array;

/// The total of a number
fn sum(seats: Seats, property: String) -> int;

/// Those with the highest or the lowest value
fn most(seats: Seats, property: String) -> Seats;

/// Those with the highest or the lowest value
fn least(seats: Seats, property: String) -> Seats;

/// The seats as an array, highest value first, ties in seat order
fn ranked(seats: Seats, property: String) -> Array;

/// Assigns it on each
fn set(seats: Seats, property: String, value: ?) -> ();

/// Queues the reaction for each
fn trigger(seats: Seats, name: String, args: ?) -> ();

/// The ids of its actions that fit, available or not
fn actions(seat: Seat, query: String) -> Array;

/// Those who have an action that fits
fn having_action(seats: Seats, query: String) -> Seats;

/// Whether it has the action and nothing but the phase could keep it from it
fn can(seat: Seat, action: String) -> bool;

/// How many uses are left: 0 if it lacks the action, a billion if there is no limit
fn uses(seat: Seat, action: String) -> int;

/// Sets how many uses are left
fn set_uses(seat: Seat, action: String, count: int) -> ();

/// Ends its cooldown
fn recharge(seat: Seat, action: String) -> ();

/// It spends a use though it does not run, as an order does that another carries out
fn spend(act: Record) -> ();

/// Those that were `automatic` and found nothing to do get their use back, once
fn refund(acts: Records) -> ();

/// Makes this its act in the action's slot, legal or not, dead or alive. It runs if its step is still to come, unless a modifier forbids it
fn force(seat: Seat, action: String, args: ?) -> Record;

/// Its role with the modifiers that are not hidden, `"cop+one-shot"`, for a sentence or `change_role`
fn card(seat: Seat) -> String;

/// The card that its own player takes it to have: what to tell them
fn believed_card(seat: Seat) -> String;

/// Whether `change_side` has brought it over to its side
fn is_convert(seat: Seat) -> bool;

/// It joins a side and keeps its role. It stays there when its role changes, unless the new one is a team's
fn change_side(seat: Seat, side: String) -> ();

/// It gains an action, and loses none: any role's, an ability, or `"OWNER.ACTION"` for one role's or modifier's
fn grant(seat: Seat, action: String) -> ();

/// It gains an action, and loses none: any role's, an ability, or `"OWNER.ACTION"` for one role's or modifier's
fn grant(seat: Seat, action: String, uses: int) -> ();

/// It loses the actions that fit
fn revoke(seat: Seat, query: String) -> ();

/// It cannot take the actions that fit until that round begins: `target.suspend("vote", game.round + 1)`
fn suspend(seat: Seat, query: String, round: int) -> ();

/// From now on it knows the `"roles"` or the `"sides"` of those seats, or with `"among"` which roles they have between them
fn learn(me: Seat, who: ?, what: String) -> ();

/// How many cards were dealt to nobody
fn count_spare_cards() -> int;

/// That card, with any hidden modifier. A bot gets `()`
fn spare_card_at(number: int) -> String;

/// The same as a player would see it, with none
fn spare_face_at(number: int) -> String;

/// Puts another in its place
fn set_spare_card_at(number: int, role: String) -> ();

/// From now on its odds take that card for that role
fn learn_spare_card(me: Seat, number: int, role: String) -> ();

/// Records an effect on the seat, or on each. Write the kind in the call itself. The field `by` is its source
fn pend(target: Seat, kind: String) -> Record;

/// Records an effect on the seat, or on each. Write the kind in the call itself. The field `by` is its source
fn pend(target: Seat, kind: String, fields: Map) -> Record;

/// Records an effect on the seat, or on each. Write the kind in the call itself. The field `by` is its source
fn pend(seats: Seats, kind: String) -> Records;

/// Records an effect on the seat, or on each. Write the kind in the call itself. The field `by` is its source
fn pend(seats: Seats, kind: String, fields: Map) -> Records;

/// Records an effect with the same `by` and `target` for each that has a target
fn pend(records: Records, kind: String) -> Records;

/// All acts, or those whose action fits a query, in seat order
fn acts() -> Records;

/// All acts, or those whose action fits a query, in seat order
fn acts(query: String) -> Records;

/// The acts by this seat
fn acts(seat: Seat) -> Records;

/// The acts by this seat
fn acts(seat: Seat, query: String) -> Records;

/// All effects, or those of some kinds (`"check|kill"`), oldest first
fn effects() -> Records;

/// All effects, or those of some kinds (`"check|kill"`), oldest first
fn effects(kinds: String) -> Records;

/// The effects aimed at this seat
fn effects(seat: Seat) -> Records;

/// The effects aimed at this seat
fn effects(seat: Seat, kinds: String) -> Records;

/// Its action's id, or its kind
fn get kind(record: Record) -> String;

/// Its source, or `()`
fn get by(record: Record) -> Seat;

/// Its source, or `()`
fn set by(record: Record, seat: ?) -> ();

/// Whom it is aimed at, or `()`
fn get target(record: Record) -> Seat;

/// Whom it is aimed at, or `()`
fn set target(record: Record, seat: ?) -> ();

/// Whether it is an act whose action fits
fn has(record: Record, query: String) -> bool;

/// It will not run or be committed, and an act spends no use
fn cancel(record: Record) -> ();

/// Whether it was cancelled
fn get cancelled(record: Record) -> bool;

/// It outlasts its phase and `commit`, until it is cancelled
fn keep(record: Record) -> Record;

/// Whether they are the same one
op ==(Record, Record) -> bool;

/// Whether they are the same one
op !=(Record, Record) -> bool;

/// How many
fn get len(records: Records) -> int;

/// Whether there are none
fn get is_empty(records: Records) -> bool;

/// One of them, or `()`
fn get first(records: Records) -> Record;

/// One of them, or `()`
fn get last(records: Records) -> Record;

/// One of them, or `()`
fn index get(records: Records, index: int) -> Record;

/// The seats that they come from
fn get sources(records: Records) -> Seats;

/// The seats that they are aimed at
fn get targets(records: Records) -> Seats;

/// Their targets, and the seats in their other fields
fn get named(records: Records) -> Seats;

/// Those aimed at these seats
fn at(records: Records, who: ?) -> Records;

/// Those that come from these seats
fn from(records: Records, who: ?) -> Records;

/// Those where the field is true, not zero or not empty; or has this value
fn having(records: Records, field: String) -> Records;

/// Those where the field is true, not zero or not empty; or has this value
fn having(records: Records, field: String, value: ?) -> Records;

/// The same, in their sources' seat order. Those with no source come last
fn by_seat(records: Records) -> Records;

/// Cancels each
fn cancel(records: Records) -> ();

/// Those aimed at one seat are aimed at the other instead
fn swap(records: Records, a: Seat, b: Seat) -> ();

/// Calls `commit_KIND(target, effect)` for each effect that has such a function and still stands. Unless kept, it is then gone
fn commit(records: Records) -> ();

/// Counts them as ballots for their targets, each by a property's weight if one is named. Those from or for the dead do not count
fn tally(records: Records) -> Tally;

/// Counts them as ballots for their targets, each by a property's weight if one is named. Those from or for the dead do not count
fn tally(records: Records, weight: String) -> Tally;

/// The same, with those from and for the dead
fn tally_all(records: Records) -> Tally;

/// The same, with those from and for the dead
fn tally_all(records: Records, weight: String) -> Tally;

/// Those with the most votes
fn get leaders(tally: Tally) -> Seats;

/// The most votes that anyone has
fn get top(tally: Tally) -> int;

/// Tells everyone
fn announce(event: String) -> ();

/// Tells everyone
fn announce(event: String, fields: Map) -> ();

/// Tells only this seat, or these
fn tell(seat: Seat, event: String) -> ();

/// Tells only this seat, or these
fn tell(seat: Seat, event: String, fields: Map) -> ();

/// Tells only this seat, or these
fn tell(seats: Seats, event: String) -> ();

/// Tells only this seat, or these
fn tell(seats: Seats, event: String, fields: Map) -> ();

/// The events with this id or tag that it heard, oldest first: maps of their fields, with `event` and `round`
fn told(seat: Seat, event: String) -> Array;

/// The same, from that round on
fn told_since(seat: Seat, event: String, round: int) -> Array;

/// How many events with this id or tag there have been
fn times_told(event: String) -> int;

/// Stops the command with this sentence, and nothing changes
fn refuse(event: String) -> ();

/// Stops the command with this sentence, and nothing changes
fn refuse(event: String, fields: Map) -> ();

/// How likely it is to fit, from public knowledge
fn chance(seat: Seat, selector: String) -> int;

/// The same, from all that `me` knows
fn chance(me: Seat, seat: Seat, selector: String) -> int;

/// Those whose chance is at least that
fn likely(seats: Seats, selector: String, percent: int) -> Seats;

/// Those whose chance is at least that
fn likely(me: Seat, seats: Seats, selector: String, percent: int) -> Seats;

/// Those within so many points of the highest chance among them
fn likeliest(seats: Seats, selector: String, margin: int) -> Seats;

/// Those within so many points of the highest chance among them
fn likeliest(me: Seat, seats: Seats, selector: String, margin: int) -> Seats;

/// The selectors `honest` and `threat` of `[deal.odds]`
fn honest() -> String;

/// The selectors `honest` and `threat` of `[deal.odds]`
fn threat() -> String;

/// The role that it claims in public, without any modifiers, or `()`
fn claimed(seat: Seat) -> String;

/// The seats whose claimed role fits
fn claimants(selector: String) -> Seats;

/// The card that its will claims, or `()`
fn claimed_in_will(me: Seat) -> String;

/// Its oldest real result that it has not reported, or `()`
fn unreported(me: Seat) -> ?;

/// The same, of those that are not in its will either
fn unwritten(me: Seat) -> ?;

/// How far the table would believe it if it claimed that role now, as a percentage
fn credence(seat: Seat, role: String) -> int;

/// Whether its claimed role gets results, and a night has passed since its latest report
fn owes_result(seat: Seat) -> bool;

/// If that role learns of the dead, whoever was last executed, as seats. Otherwise `()`
fn owed_spirit(seat: Seat) -> Seats;

/// The result that it owes, made up so that the target seems to fit. `()` if it owes none, or none would do
fn invent(seat: Seat, target: Seat, selector: String) -> ?;

/// Tells everyone the claim and the results in the will of `writer`, as the body's own. That will is then empty
fn read_will(body: Seat, writer: Seat) -> ();

/// The same, for one reader alone
fn read_will(body: Seat, writer: Seat, reader: Seat) -> ();

/// How likely it takes the seat to be a threat, as a percentage
fn suspicion_of(me: Seat, seat: Seat) -> int;

/// The one that it suspects most, or `()`
fn top_suspect_of(me: Seat, seats: Seats) -> Seat;

/// The seats as an array, the least suspect first
fn by_trust_in(me: Seat, seats: Seats) -> Array;

/// The one whom the threats would most want gone, or `()`. A whole side picks alike
fn most_feared_of(me: Seat, seats: Seats) -> Seat;

/// How ready it is to send a team that so many threats would spoil, as a percentage
fn liking_for(me: Seat, team: Seats, enough: int) -> int;

/// True with that chance. It is the same all game for its whole side, for the same number `key`
fn side_draws(me: Seat, percent: int, key: int) -> bool;

/// A number of `[deal.bots]`
fn bot_habit(name: String) -> int;

/// How many threats the table expects among the living, rounded
fn threats_alive() -> int;

/// 2 for a role that gets results, 1 for any other power or a name that only one seat can have, and 0 for the rest or for `()`
fn role_rank(role: ?) -> int;

/// Whether the list has room for only one seat with it
fn is_one_of_a_kind(role: String) -> bool;

/// Whether the table expects some role that protects to be alive
fn may_be_protected() -> bool;

/// On how many days the table has been able to talk
fn days_talked() -> int;

/// Whether the running phase is secret
fn is_by_night() -> bool;

/// Those whom it has aimed this action at, from that round on
fn picked_since(me: Seat, round: int) -> Seats;

/// The targets of its own results
fn studied_seats(me: Seat) -> Seats;

/// The acts that it sees of the action that it is deciding
fn same_acts() -> Records;

/// Whom its standing choice of an action that kills is aimed at, or `()`
fn intended_victim(me: Seat) -> Seat;

/// How many open votes stand against it now
fn votes_against(seat: Seat) -> int;

/// The two with the most votes, and any who tie with the second
fn get front_runners(tally: Tally) -> Seats;

/// The seat that `about` in `[deal.claims]` names now, or `()`
fn seat_on_trial() -> Seat;

/// Whether everyone has had their say, so that a vote may settle the matter
fn is_last_call() -> bool;

/// Whether the table has anyone but bots
fn has_people() -> bool;

/// An event's sentence as a text, in the table's language
fn bot_phrase(event: String, fields: Map) -> String;

/// A whole number from `low` to `high`, both included
fn roll(label: String, low: int, high: int) -> int;

/// One of some seats, records or array items, or `()` if there are none
fn pick(label: String, items: ?) -> ?;

/// The items as an array in random order. Rigged values come first
fn shuffle(label: String, items: ?) -> ?;

/// As `ask`, on a copy of the game that the function may change. The copy has only what `me` sees, and its own dice
fn foresee(me: Seat, function: String, args: ?) -> ?;

/// Whether `foresee` is running this, so that a report or a message would be wasted
fn is_on_a_copy() -> bool;

/// The legal ways to take the actions that fit, now, as maps of `action` and `args`. At most 100 for each action
fn choices(me: Seat, query: String) -> ?;

/// On a copy, runs the action at once with an array of arguments, then its reactions. False if it fails or is refused
fn attempt(seat: Seat, action: String, args: ?) -> bool;

/// On a copy, makes the choice, closes the phase and runs the steps until someone must choose. False if it is illegal or fails
fn play_ahead(seat: Seat, action: String, args: ?) -> bool;

/// The same, with no choice made
fn play_ahead() -> bool;

/// On a copy, whether anything has changed but these properties and who lives: another property, a seat or an effect
fn copy_differs_beyond(properties: ?) -> bool;

/// How well the deciding bot is to play: `"weak"`, `"sensible"` or `"strong"`
fn bot_skill() -> String;

/// Whether any script has one of these ids in a text or as a name, and so may give it rules that its data does not show
fn scripts_mention(ids: ?) -> bool;

/// On a copy, runs the reactions that are waiting. False if one fails
fn run_reactions() -> bool;

/// On a copy, makes every draw with this label fall that far through its range: 100 is the highest
fn assume(label: String, percent: int) -> ();

/// Adds a map of numbers to a row. A row is an entry or its id, a seat (for its role), a text, or an array of those
fn measure(report: String, row: ?, figures: Map) -> ();

/// The ids of its entries
fn content(kind: String) -> Array;

/// An entry as a map: `id`, `tags` and its fields. A role, which may have modifiers, has `side`, `groups` and its property values too
fn content(kind: String, id: String) -> Map;

/// One field of that map. It is quicker than making the map
fn content(kind: String, id: String, field: String) -> ?;

/// The ids of the roles that fit
fn roles(selector: String) -> Array;

/// The same, and those with modifiers that are not hidden
fn cards(selector: String) -> Array;

/// Whether a role fits. False for `()` and for a word that is no role
fn role_has(role: ?, selector: String) -> bool;

/// Calls a shared function by name, as a `function` field holds it
fn run(function: String, args: ?) -> ?;

/// The steps with one inserted or moved
fn place_before(steps: Array, step: String, other: String) -> Array;

/// The steps with one inserted or moved
fn place_after(steps: Array, step: String, other: String) -> Array;

/// The steps with one dropped. Its actions are no longer offered
fn without(steps: Array, step: String) -> Array;

/// Makes `check` report an error at that entry
fn fault(kind: String, id: String, message: String) -> ();

/// The same in each language: `#{ en: "...", es: "..." }`
fn fault(kind: String, id: String, messages: Map) -> ();
