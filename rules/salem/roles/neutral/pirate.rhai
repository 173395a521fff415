fn duel(me, target) {
    me.last_rival = target;
    if !can_meet(me, target) {
        if me.alive { me.tell("duel-off"); }
        return;
    }
    me.rival = target;
    target.challenged = true;
    me.tell("duel-begun", #{ who: target });
    target.tell("challenged");
}

fn weapon(me, weapon) {
    let rival = me.rival;
    let beats = #{ scimitar: "sidestep", rapier: "chainmail", pistol: "backpedal" };
    let won = beats[weapon] == rival.stance;
    rival.pend("visit", #{ by: me });
    let block = roleblock(me, rival, rival.has("roleblock-immune !yields-to-duels"));
    block.won = won;
    pair(me, rival).tell("duel-fought", #{ weapon: weapon, stance: rival.stance, won: won });
    if won { rival.pend("reaction", #{ by: me }); }
}

fn commit_reaction(rival, victory) {
    let me = victory.by;
    direct_attack(me, rival, "pirate");
    me.duels_won += 1;
    if me.duels_won == 2 {
        me.won = true;
        me.tell("goal-reached");
    }
}

// In a duel, chance is the best play.
fn sensible_weapon(me, options) {
    true
}
