fn order_night() { ["poison", "sense", "haunt", "morning"] }
fn order_false_vision() { [] }

fn poison(me, target) {
    target.poisoned = true;
}

fn gaze(me, pair) {
    sense(me, pair);
}

// What the drunk and the poisoned sense is up to the storyteller.
fn sense(me, about) {
    let truth = about.only("dark").len;
    if me.has("drunk|poisoned") {
        interrupt("false-vision", me, #{ about: about, truth: truth });
    } else {
        me.pend("vision", #{ about: about, found: truth });
    }
}

fn mislead(me, found) {
    me.pend("vision", #{ about: interrupt_data().about, found: found }).keep();
}

// With nobody to referee, the lie is the nearest one.
fn nearest_lie(me) {
    if interrupt_data().truth == 1 { pick("lie", [0, 2]) } else { 1 }
}

fn haunt(me, target) {
    target.kill();
}

// Visions all come together, or a late one would be known for a lie.
fn step_morning() {
    for vision in effects("vision") {
        vision.target.tell("sensed", #{ about: vision.about, found: vision.found });
        vision.cancel();
    }
    check_win();
}
