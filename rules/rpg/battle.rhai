// The phases, from one rest to the next. The step `summon` is in encounters.rhai, and `show-score` in ending.rhai.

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

// Nothing is secret in this game. A hero's role may begin with `conditions`.
fn on_start() {
    require_monsters();
    for member in seats("anyone") { member.shown_role = member.role; }
    for hero in seats("hero conditions") { settle_conditions(hero); }
    put_up_shop_prices();
}

// Vitality and magic grow by half. A dead hero comes back with a tenth of their maximum vitality.
fn step_recover() {
    let cause = #{ kind: "recovery" };
    for hero in seats("hero") {
        let source = if option("mp-recovery") == "own" { hero.mp } else { hero.hp };
        let magic = source * 3 / 2 - hero.mp;
        let vitality = if hero.alive { hero.hp / 2 } else { max(hero.max_hp / 10, 1) };
        hero.mp += after_stat_hook(hero, "mp", magic, cause);
        hero.hp += after_stat_hook(hero, "hp", vitality, cause);
        live_or_die(hero);
        announce("recovers", #{ who: hero, hp: hero.hp, mp: hero.mp });
    }
}

// The most agile go first. Ties go to the heroes, by seat, and then to the monsters as they appeared.
fn step_line_up() {
    let party = party();
    let waiting = seats("hero|monster");
    if party.turn_order.is_empty() { party.lined_up_monsters = seats("monster"); }
    party.turn_order = [];
    while !waiting.is_empty {
        let fastest = waiting.most("agility").least("arrival").first;
        party.turn_order += [fastest];
        waiting -= fastest;
    }
    party.turn = ();
    announce("ordered", #{ order: party.turn_order });
}

// The turn passes to the next living character, going round the order.
fn step_begin_turn() {
    let party = party();
    let order = party.turn_order;
    let last = order.index_of(party.turn); // -1 before the first turn.
    for ahead in 1..=order.len {
        let character = order[(last + ahead) % order.len];
        if character.alive {
            party.turn = character;
            count_hero_turn(character);
            tick_conditions(character);
            return;
        }
    }
}

// A hero's choice has just run, if it was a hero's turn. What monsters and helpers do is in monsters.rhai.
fn step_act() {
    let character = party().turn;
    if character == () || !character.has("living monster|was-called-in !sits-out") { return; }
    if opposing_seats(character).is_empty { return; }
    if character.has("monster") { play_monster(character); } else { cast_or_attack(character); }
}

fn step_check_sides() {
    settle_lives();
    begin_due_battle_phases();
    dismiss_idle_helpers();
    if !exists("living hero") {
        report_battle();
        go_to("game-over");
    } else if !exists("living monster") {
        report_battle();
        go_to("loot");
    }
}

// The battle is won: conditions end, and the monsters leave their gold and their prizes.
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
    if !exists("living hero") || is_quest_done() { go_to("game-over"); }
    collect_gold();
    for monster in seats("monster") {
        if monster.prize != () {
            stock(monster.prize, 1);
            announce("looted", #{ who: monster, item: monster.prize });
        }
        monster.remove();
    }
}

// Each living hero gains a level, and the `growth` of their role. That may hold a price as well as a gain.
fn step_grow() {
    let outer = swap_cause(#{ kind: "growth" });
    for hero in seats("living hero") {
        hero.level += 1;
        let growth = if option("hero-growth") { hero.growth } else { #{} };
        for stat in maxima_first(growth) { add_to(hero, stat, growth[stat]); }
        announce("levels-up", #{ who: hero, level: hero.level, max_hp: hero.max_hp, max_mp: hero.max_mp });
        live_or_die(hero);
    }
    swap_cause(outer);
    if exists("living hero") { put_up_shop_prices(); } else { go_to("game-over"); }
}
