// The phases, from one rest to the next.

fn order_rest() { ["camp"] }
fn order_setup() { ["summon", "recover"] }
fn order_order() { ["line-up"] }
fn order_turn() { ["begin-turn", "act", "check-sides"] }
fn order_loot() { ["collect"] }
fn order_level_up() { ["grow"] }
fn order_game_over() { ["show-score"] }

// The seat that holds the inventory, the score and the turn.
fn party() {
    seats("party").first
}

// Nothing is secret in this game.
fn on_start() {
    for member in seats("anyone") { member.shown_role = member.role; }
}

fn step_summon() {
    let extra_percent = option("monster-growth") * party().battles_won;
    for i in 0..roll("monster-count", 1, 3) {
        let monster = add_seat(pick("monster", roles("monster")));
        monster.shown_role = monster.role;
        monster.arrival = i + 1;
        let extra = monster.max_hp * extra_percent / 100;
        monster.max_hp += extra;
        monster.hp += extra;
        monster.prize = pick("prize", content("item"));
        announce("appears", #{ who: monster, hp: monster.hp, prize: monster.prize });
    }
}

fn step_recover() {
    for hero in seats("hero") {
        let source = if option("mp-recovery") == "own" { hero.mp } else { hero.hp };
        hero.mp = source * 3 / 2;
        hero.hp = if hero.alive { hero.hp * 3 / 2 } else { max(hero.max_hp / 10, 1) };
        live_or_die(hero);
        announce("recovers", #{ who: hero, hp: hero.hp, mp: hero.mp });
    }
}

// Ties go to the heroes, by seat, and then to the monsters as they appeared.
fn step_line_up() {
    let party = party();
    let waiting = seats("hero|monster");
    party.turn_order = [];
    while !waiting.is_empty {
        let fastest = waiting.most("agility").least("arrival").first;
        party.turn_order += [fastest];
        waiting -= fastest;
    }
    party.turn = ();
    announce("ordered", #{ order: party.turn_order });
}

fn step_begin_turn() {
    let party = party();
    let order = party.turn_order;
    let last = order.index_of(party.turn); // -1 before the first turn.
    for ahead in 1..=order.len {
        let character = order[(last + ahead) % order.len];
        if character.alive {
            party.turn = character;
            tick_conditions(character);
            return;
        }
    }
}

// A hero's choice has just run, if it was a hero's turn.
fn step_act() {
    let character = party().turn;
    if character != () && character.has("living monster") { character.ask("take_turn"); }
}

// A monster with a tactic of its own defines this again in its role's file.
fn take_turn(me) {
    attack_at_random(me);
}

fn attack_at_random(me) {
    attack(me, pick("monster-target", seats("living hero")));
}

fn step_check_sides() {
    if !exists("living hero") {
        go_to("game-over");
    } else if !exists("living monster") {
        go_to("loot");
    }
}

fn step_collect() {
    let party = party();
    party.battles_won += 1;
    party.turn = ();
    party.turn_order = [];
    announce("victory", #{ battles_won: party.battles_won });
    for hero in seats("living hero") {
        end_conditions(hero);
        live_or_die(hero);
    }
    if !exists("living hero") { go_to("game-over"); }
    for monster in seats("monster") {
        stock(monster.prize, 1);
        announce("looted", #{ who: monster, item: monster.prize });
        monster.remove();
    }
}

fn step_grow() {
    for hero in seats("living hero") {
        hero.level += 1;
        let growth = hero.growth;
        for stat in maxima_first(growth) { add_to(hero, stat, growth[stat]); }
        announce("levels-up", #{ who: hero, level: hero.level, max_hp: hero.max_hp, max_mp: hero.max_mp });
    }
}

fn step_show_score() {
    end_adventure();
}

fn on_leave(leaver) {
    if !leaver.has("party") { refuse("nobody-deserts"); }
    end_adventure();
}

fn end_adventure() {
    announce("game-over", #{ battles_won: party().battles_won });
    finish(seats("nobody"));
}

private fn why_over() {
    if !exists("living hero") { "party-has-fallen" }
}

fn metric_battles_won() {
    party().battles_won
}
