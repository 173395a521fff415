//! The RPG's boosts, begun and ended in every order.

use moonrule::Pack;

#[derive(Clone, Copy)]
enum Turn {
    Begin(&'static str, i64),
    End(&'static str),
    /// A lasting change to the stat, and one to its maximum.
    Lasting(i64, i64),
}

const TURNS: [Turn; 6] = [
    Turn::Begin("shielded", 30),
    Turn::Begin("exposed", -30),
    Turn::End("shielded"),
    Turn::End("exposed"),
    Turn::Lasting(2, 2),
    Turn::Lasting(-25, 0),
];

/// A Rhai expression that plays the turns on the mage. It is true if her resistance is right whenever a boost ends.
fn claim(mut own: i64, mut most: i64, turns: &[Turn]) -> String {
    let mut script = format!("mage.max_resistance = {most}; mage.resistance = {own}; let right = true;");
    let mut boosts: Vec<(&str, i64)> = Vec::new();
    for &turn in turns {
        match turn {
            Turn::Begin(id, amount) => {
                script += &format!("begin_condition(mage, {id:?}, 3);");
                if !boosts.contains(&(id, amount)) {
                    boosts.push((id, amount));
                }
            }
            Turn::End(id) if boosts.iter().any(|(running, _)| *running == id) => {
                boosts.retain(|(running, _)| *running != id);
                let value = boosts.iter().fold(own, |value, (_, amount)| (value + amount).clamp(1, most));
                script += &format!("wear_off(mage, {id:?}); right &= mage.resistance == {value};");
            }
            Turn::End(_) => {}
            Turn::Lasting(amount, to_most) => {
                script += &format!(r#"apply(mage, #{{ resistance: {amount}, "max-resistance": {to_most} }});"#);
                most = (most + to_most).min(100);
                own = (own + amount).clamp(1, most);
            }
        }
    }
    format!("({{ {script} end_conditions(mage); right && mage.resistance == {own} }})")
}

#[test]
fn a_stat_comes_back_whatever_the_order_of_its_boosts() {
    let mut game = Pack::built_in("rpg").unwrap().start(None, &[]).unwrap();
    for (own, most) in [(20, 60), (50, 60), (90, 100)] {
        // Nothing but a boost is worth beginning with.
        let orders = (0..6usize.pow(4)).filter(|order| order % 6 < 2);
        let turns = orders.map(|order| [0, 1, 2, 3].map(|place| TURNS[order / 6usize.pow(place) % 6]));
        let claims: Vec<_> = turns.map(|turns| claim(own, most, &turns)).collect();
        for some in claims.chunks(12) {
            game.apply(&format!("expect that {}", some.join(" && ")))
                .unwrap_or_else(|error| panic!("{some:#?} {error}"));
        }
    }
}

/// Only an elixir changes a hero's resistance for good, and it raises the maximum just as much.
#[test]
fn random_battles_leave_no_trace_of_a_boost() {
    let pack = Pack::built_in("rpg").unwrap();
    let claims = [("knight", 35), ("mage", 40), ("rogue", 40)].map(|(hero, gap)| {
        format!(r#"({hero}.effects("boost").len > 0 || {hero}.resistance == {hero}.max_resistance - {gap})"#)
    });
    let claim = format!("expect that {}", claims.join(" && "));
    // With boosts for free and the other spells out of reach, they overlap all the time.
    let dear = ["fireball", "lightning", "firestorm", "wither", "drain", "mind-leech", "plague", "heal", "regenerate"];
    let costs = dear.iter().map(|spell| (*spell, 999)).chain([("shield", 0), ("expose", 0)]);
    let costs: Vec<_> = costs.map(|(spell, cost)| format!("spell.{spell}.cost={cost}")).collect();
    for seed in 0..6 {
        let mut game = pack.start(None, &[&format!("seed {seed}"), &format!("set {costs:?}")]).unwrap();
        game.apply("put party inventory.elixir-resistance 4").unwrap();
        game.apply("bot all random").unwrap();
        for _ in 0..60 {
            if !game.is_over() {
                game.apply("next").unwrap();
                game.apply(&claim).unwrap_or_else(|error| panic!("{seed}: {error}"));
            }
        }
    }
}
