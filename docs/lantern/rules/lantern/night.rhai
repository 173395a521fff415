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
        me.tell("sensed", #{ about: about, found: truth });
    }
}

fn mislead(me, found) {
    me.tell("sensed", #{ about: interrupt_data().about, found: found });
}

// With nobody to referee, the lie is the nearest one.
fn nearest_lie(me) {
    if interrupt_data().truth == 1 { pick("lie", [0, 2]) } else { 1 }
}

fn haunt(me, target) {
    target.kill();
}

fn step_morning() { check_win(); }
