// Magic that is spent now cannot be spent later. So a move is worth its own gain, and the best that the magic left
// over can do in the hero's turns to come.
//
// A budget is a map of the hero's `spare` magic, their `turns` to come, and its `uses`. Each use is a map of its
// `cost`, its `lead` over a blow, and the turns that it is `good_for`. Those that give most for their cost come first.

// A budget whose uses are the hero's cures, for which there will be a need every other turn.
// A weak bot takes no thought for later turns.
fn budget_for_cures(me, spells, blow, outlook) {
    let uses = [];
    for id in spells {
        let spell = content("spell", id);
        if spell.cost == 0 || spell.target == "dead" { continue; }
        let reach = if spell.whole_side { 2 } else { 1 };
        let cure = min(swing(spell, outlook.patient), outlook.patient.max_hp / 2) * reach;
        let lead = cure * 3 * outlook.care / 100 - blow.gain;
        if cure > 0 && lead > 0 { uses = with_use_added(uses, spell.cost, lead, 2); }
    }
    let turns = if bot_skill() == "weak" { 0 } else { outlook.own_turns };
    #{ spare: spare_magic(me, outlook), turns: turns, uses: uses }
}

fn empty_budget() {
    #{ spare: 0, turns: 0, uses: [] }
}

fn spare_magic(me, outlook) {
    if outlook.saves { max(me.mp - recovery_reserve(me.max_mp), 0) } else { me.mp }
}

// The points that later turns lose if so much magic is spent now.
fn price_of_spending(cost, budget) {
    if cost <= 0 || budget.uses.is_empty() { return 0; }
    worth_of_magic(budget.spare, budget) - worth_of_magic(budget.spare - cost, budget)
}

// What some magic brings, if it goes to the first uses first.
// It counts for eight tenths, since the hero may not live to spend it.
fn worth_of_magic(magic, budget) {
    let turns = budget.turns;
    let worth = 0;
    for each in budget.uses {
        if magic < each.cost || turns <= 0 { continue; }
        let times = (turns + each.good_for - 1) / each.good_for;
        let spent = min(magic, times * each.cost);
        worth += each.lead * spent / each.cost;
        magic -= spent;
        turns -= spent / each.cost;
    }
    worth * 8 / 10
}

// The best of the moves, or else `free`. What a spell gains now, it is taken to gain in later turns too.
// An item, too, would do as well later, so most of its lead counts only when a hero is in danger.
fn best_within_budget(free, moves, budget, outlook) {
    for move in moves {
        if move.cost > 0 && move.gain > free.gain {
            budget.uses = with_use_added(budget.uses, move.cost, move.gain - free.gain, max(move.turns, 1));
        }
    }
    // Keeping a monster down may well keep the hero alive to the end.
    for move in moves {
        if holds_a_monster(move, free, budget) && bot_skill() != "weak" { budget.turns = outlook.rounds - 1; }
    }
    let is_urgent = outlook.patient.hp * 2 <= outlook.patient.max_hp || budget.turns < 2;
    let best = free;
    let most = free.gain;
    for move in moves {
        // A turn in which a monster runs free cannot be had back.
        let price = price_of_spending(move.cost, budget);
        let worth = move.gain - if holds_a_monster(move, free, budget) { price / 3 } else { price };
        if move.action == "use" && !is_urgent { worth = free.gain + (worth - free.gain + 9) / 10; }
        if worth > most && !move.is_later { best = move; most = worth; }
    }
    best
}

// Whether a spell does something lasting to a monster, as a stun does, and is nearly the best use for magic.
fn holds_a_monster(move, free, budget) {
    if move.rounds < 2 || move.cost <= 0 || move.gain <= free.gain || !move.args[1].has("monster") { return false; }
    let best = budget.uses[0];
    (move.gain - free.gain) * 30 / move.cost >= best.lead * 20 / best.cost
}

fn with_use_added(uses, cost, lead, good_for) {
    let at = 0;
    while at < uses.len && uses[at].lead * 10 / uses[at].cost >= lead * 10 / cost { at += 1; }
    uses.insert(at, #{ cost: cost, lead: lead, good_for: good_for });
    uses
}
