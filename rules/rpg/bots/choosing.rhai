// Bots that reason start here. A bot plans one move, by trying moves on a copy of the game, and each function below
// takes its action only if the plan has it. A move is a map of an `action` and its `args`.
//
//   battle.rhai      a hero's plan for a turn
//   outlook.rhai     how a battle stands, and whom to strike first
//   shortlist.rhai   whom a spell or an item is worth trying on
//   trials.rhai      what a move gains at once
//   rounds.rhai      what it gains in the rounds that follow, played through the pack's own steps
//   budget.rhai      what magic is worth keeping for
//   scores.rhai      what counts as a good result
//   tricks.rhai      leaning on one spell or item
//   rest.rhai        the party's plan between battles
//   errands.rhai     what is worth buying
//   sparring.rhai    how things are tried when there is no battle

fn sensible_attack(me, options) { arguments_for("attack", best_move(me)) }
fn sensible_cast(me, options) { arguments_for("cast", best_move(me)) }

fn sensible_use(me, options) {
    if me.has("party") { best_use_at_rest(me) } else { arguments_for("use", best_move(me)) }
}

// The party fights, or does whatever else it planned, once it has no more items to use.
fn sensible_fight(me, options) {
    if best_use_at_rest(me) != () { return false; }
    arguments_for("fight", me.foresee("plan_rest"))
}

// The move's arguments if it takes this action. A move whose action has no function above is handed over whole.
fn arguments_for(action, move) {
    if move.action == action { move.args } else if move.action !in ["attack", "cast", "use", ()] { move }
}

fn best_move(me) {
    me.foresee("plan_turn")
}

// The arguments of `use`, or () if the party has other plans.
fn best_use_at_rest(me) {
    let move = me.foresee("plan_rest");
    if move.action == "use" { move.args }
}
