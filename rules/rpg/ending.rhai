// How an adventure ends: the heroes fall, win their last battle, retire or leave.

fn step_show_score() {
    end_adventure();
}

fn on_leave(leaver) {
    if !leaver.has("party") { refuse("nobody-deserts"); }
    end_adventure();
}

fn end_adventure() {
    tell_ending();
    announce("game-over", #{ battles_won: party().battles_won });
    finish(adventure_winners());
}

// Tells the `ending` of the encounter that won the game, if one did.
fn tell_ending() {
    let place = party().whereabouts;
    let text = if is_quest_done() && place != () { content("encounter", place).ending };
    if text != () { announce("tale", #{ text: text }); }
}

// Nobody wins an endless adventure, nor one that the party walks out of.
fn adventure_winners() {
    if is_quest_done() { return seats("hero|party"); }
    if is_endless() || exists("living hero") { seats("nobody") } else { seats("monster") }
}

// The word that tells players why the game ended.
fn why_over() {
    if !exists("living hero") { "party-has-fallen" } else if is_quest_done() { "last-battle-won" }
}

// ---- The last battle

// Whether winning the battle with this number wins the game.
fn is_final_battle(number) {
    let id = party().whereabouts;
    if id != () {
        let place = content("encounter", id);
        if place.ending != () && place.stage == number { return true; }
    }
    option("battles") > 0 && number >= option("battles")
}

fn is_quest_done() {
    exists("living hero") && is_final_battle(party().battles_won)
}

// Whether no last battle lies ahead. The party may have passed one by at a fork,
// and the option `encounter` replaces every set encounter, endings included.
fn is_endless() {
    for id in content("encounter") {
        let place = content("encounter", id);
        if place.ending != () && place.stage > party().battles_won && option("encounter").is_empty() { return false; }
    }
    option("battles") == 0
}

// ---- Retiring

fn has_earned_a_rest(party) {
    party.battles_won >= party.retires_after && is_endless()
}

fn retire_party(party) {
    go_to("game-over");
}
