// Summons: the key `calls-in` of a spell, an item or a battle phase.

// Those of the roles that would come if `caller` called now: they are of its side, and there is room for them.
fn roles_that_would_come(caller, roles) {
    let coming = [];
    let room = party().most_on_a_side - caller.seats("living ally").len;
    for role in roles {
        if coming.len < room && content("role", role, "side") == caller.side { coming.push(role); }
    }
    coming
}

// Each newcomer takes the last place in the turn order. It carries nothing, so that a long battle is no richer.
fn call_roles_in(caller, roles) {
    if roles.is_empty() || !caller.alive { return; }
    let party = party();
    // The fallen ones give up their seats, of which there would otherwise be no end.
    send_called_away(seats("dead was-called-in") - party.turn);
    for role in roles_that_would_come(caller, roles) {
        let newcomer = summon_monster(role);
        newcomer.was_called_in = true;
        newcomer.prize = ();
        newcomer.gold = 0;
        party.turn_order += [newcomer];
        announce("is-called-in", #{ by: caller, who: newcomer, hp: newcomer.hp });
    }
}

// The heroes' helpers stay only while a hero stands and there is a monster to fight.
fn dismiss_idle_helpers() {
    if exists("hero was-called-in") && !(exists("living hero !was-called-in") && exists("living monster")) {
        send_called_away(seats("hero was-called-in"));
    }
}

fn send_called_away(leaving) {
    let party = party();
    let order = [];
    for character in party.turn_order {
        if character !in leaving { order.push(character); }
    }
    party.turn_order = order;
    for character in leaving {
        if character.alive { announce("is-sent-away", #{ who: character }); }
        character.remove();
    }
}

// Whether calling is all that a spell or an item does.
fn does_nothing_but_call(entry) {
    !entry.calls_in.is_empty() && entry.script == () && entry.effect.is_empty() && entry.damage.is_empty()
}
