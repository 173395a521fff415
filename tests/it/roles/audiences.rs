//! However a script picks a team to speak to, a member who does not know it hears nothing.

use super::table;
use crate::pitfalls::variant;

const TOML: &str = "role.sleeper = { side = 'mafia', thinks = 'civil' }\nevent.plot.en = 'We are {team}.'\n\
    property.armed = { name = 'armed', default = false }";

const HELPERS: &str = r#"fn is_evil(one) { one.has("mafia") }
    fn team() { seats("mafia") }
    fn warn(some) { some.tell("plot", #{ team: some }); }
    fn warn_if_mafia(one) { if !one.has("mafia") { return; } one.tell("plot", #{ team: team() }); }"#;

/// Ana is Mafia, and so is Beto, who does not know it.
fn after(body: &str, expected: &str) {
    let folder = variant("la-mafia", TOML, &format!("{HELPERS}\nfn before_dawn() {{\n{body}\n}}"));
    let game = table("ours", "mafia sleeper civil civil civil civil civil");
    folder.play(&format!("# {}\n{game}next\n{expected}", body.replace('\n', " "))).exits(0);
    let sim = ["sim", "ours", "--roles", "mafia sleeper civil*5", "--games", "4", "--bots", "blind", "--jobs", "1"];
    folder.run(&sim).exits(0);
}

#[test]
fn every_way_to_tell_a_team_goes_by_belief() {
    for body in [
        r#"let all = seats("mafia"); if !all.is_empty { all.tell("plot", #{ team: all }); }"#,
        r#"let all = seats("mafia") - "dead"; all.tell("plot", #{ team: all - "civil" });"#,
        r#"let all = seats("living") & "mafia"; if all.len == 0 { return; } all.tell("plot", #{ team: all });"#,
        r#"warn(team().only("living"));"#,
        r#"warn([seats("living") - "civil"][0]);"#,
        r#"for one in seats("mafia") - "dead" { if !one.alive { continue; } one.tell("plot", #{ team: one }); }"#,
        r#"let all = seats("mafia"); for one in all { one.tell("plot", #{ team: all }); }"#,
        r#"for one in seats("living") { if one.has("mafia") { one.tell("plot", #{ team: one }); } }"#,
        r#"for one in seats("living") { if !one.has("mafia") { continue; } one.tell("plot", #{ team: one }); }"#,
        r#"seats("mafia").tell("plot", #{ team: seats("mafia") });"#,
        r#"for one in seats("mafia") { let n = 3; one.tell("plot", #{ team: seats("mafia") - seat(n) }); }"#,
        r#"let all = team(); if all.len > 1 { game.last_death = 1; } all.tell("plot", #{ team: all.only("living") });"#,
        r#"seats("mafia").first.tell("plot", #{ team: team() }); seats("mafia").last.tell("plot", #{ team: 1 });"#,
        r#"for one in team() { one.tell("plot", #{ team: team() }); }"#,
        r#"for one in team() { warn(one); }"#,
        r#"for one in team().list { warn(one); }"#,
        r#"team().list.for_each(|| warn(this));"#,
        r#"for one in shuffle("order", team()) { warn(one); }"#,
        r#"for (one, at) in team() { game.last_death = at; warn(one); }"#,
        r#"for one in seats("living") { warn_if_mafia(one); }"#,
        r#"for one in seats("living") { if one in team() { warn(one); } }"#,
        r#"for one in seats("living") { if one.ask("is_evil") { warn(one); } }"#,
        r#"for one in team() { one.ask("warn_if_mafia"); }"#,
        r#"for one in team() { one.tell("plot", #{ team: team().list }); }"#,
        r#"let all = []; for one in seats("living") { if is_evil(one) { all.push(one); } } for one in all { warn(one); }"#,
        r#"warn_if_mafia(seat(1)); warn_if_mafia(seat(2));"#,
    ] {
        after(body, "expect told Ana plot team=Ana\nexpect untold Beto plot");
    }
}

#[test]
fn one_set_acts_by_the_truth_and_speaks_by_belief() {
    let body = r#"let all = team(); all.set("armed", all.len == 2); warn(all);"#;
    after(body, "expect Beto armed true\nexpect told Ana plot team=Ana\nexpect untold Beto plot");
}

#[test]
fn a_result_goes_by_the_truth() {
    after(r#"seat(3).tell("plot", #{ team: seats("mafia") });"#, "expect told Caro plot team=Ana,Beto");
    after(r#"for one in team() { seat(3).tell("plot", #{ team: one }); }"#, "expect told Caro plot team=Beto");
    after(r#"seat(2).tell("plot", #{ team: seat(2).side });"#, "expect told Beto plot team=mafia");
    let scouts = r#"for one in team() { if seat(2).has("mafia") { one.tell("plot", #{ team: seat(2) }); } }"#;
    after(scouts, "expect told Ana plot team=Beto\nexpect untold Beto plot");
}

#[test]
fn a_loop_acts_by_the_truth_and_speaks_by_belief() {
    let untold = "expect told Ana plot team=Ana\nexpect untold Beto plot";
    after("for one in team() { one.armed = true; warn(one); }", &format!("expect Beto armed true\n{untold}"));
    let skips = r#"for one in seats("living") { if one.has("mafia") { warn(one); continue; } one.armed = true; }"#;
    after(skips, &format!("expect Beto armed false\nexpect Caro armed true\n{untold}"));
    let counts = "let n = 0; for one in team() { n += 1; warn(one); } let nth = seat(n); nth.armed = true;";
    after(counts, &format!("expect Beto armed true\n{untold}"));
}

#[test]
fn a_believer_hears_what_the_loop_tells_and_nothing_is_done_to_them() {
    let body = r#"let n = 0; for one in seats("civil") { n += 1; one.armed = true; warn(one); }
        let nth = seat(n); nth.tell("plot", #{ team: seat(1) });"#;
    after(body, "expect told Beto plot team=Beto\nexpect Beto armed false\nexpect told Eva plot team=Ana");
    let fails = r#"for one in seats("civil") { warn(one); if one.role == "sleeper" { throw "no"; } }"#;
    after(fails, "expect told Beto plot team=Beto\nexpect told Caro plot team=Caro");
}

#[test]
fn a_seat_that_the_truth_kills_or_changes_is_told_so() {
    after(r#"for one in team() { one.change_role("mafia"); warn(one); }"#, "expect told Beto plot");
    after(r#"for one in team() - seat(1) { warn(one); one.kill(); }"#, "expect told Beto plot");
    after(r#"for one in seats("civil") & seat(2) { warn(one); one.kill(); }"#, "expect untold Beto plot");
}

#[test]
fn what_others_are_told_too_stays_true() {
    let each = |told: &str| format!(r#"for one in seats("living") {{ one.tell("plot", #{{ team: {told} }}); }}"#);
    let counts = r#"let n = 0; for one in seats("living") { if one.has("mafia") { n += 1; } }"#;
    let expected = "expect told Beto plot team=Beto\nexpect untold Beto plot team=Ana";
    after(&format!("{counts} {}", each("seat(n)")), expected);
    after(&format!(r#"{counts} seats("living").tell("plot", #{{ team: seat(n) }});"#), expected);
    let first = r#"let boss = (team() - seat(1)).first; if exists("mafia") && seat(2).role == "sleeper" { boss.armed = true; }"#;
    after(&format!("{first} {}", each("seat(3)")), "expect Beto armed true\nexpect told Beto plot team=Caro");
}

#[test]
fn a_draw_is_made_once_and_by_the_truth() {
    let draws = r#"for one in team() { warn(one); } let won = pick("won", seats("living civil")); won.kill();
        won.tell("plot", #{ team: seat(1) + won });"#;
    let folder = variant("la-mafia", TOML, &format!("{HELPERS}\nfn before_dawn() {{\n{draws}\n}}"));
    for seed in 0..12 {
        let game = table("ours", "mafia sleeper civil civil civil civil civil")
            .replace("start", &format!("seed {seed}\nstart"));
        folder.play(&format!("{game}next\nexpect untold Beto plot\nexpect alive Beto")).exits(0);
    }
}

#[test]
fn a_team_is_not_told_of_a_member_who_does_not_know_it() {
    let introduces = r#"for a in team() { for b in team() { a.tell("plot", #{ team: b }); } }"#;
    after(introduces, "expect told Ana plot team=Ana\nexpect untold Ana plot team=Beto\nexpect untold Beto plot");
}

#[test]
fn a_second_run_that_never_ends_stops_nothing() {
    let body = r#"let all = []; while all.len < 2 { let one = pick("one", team()); if one !in all { all.push(one); } }
        seat(3).tell("plot", #{ team: all });"#;
    let folder = variant("la-mafia", TOML, &format!("{HELPERS}\nfn before_dawn() {{\n{body}\n}}"));
    folder
        .play(&format!("{}next\nexpect told Caro plot team=Ana,Beto", table("ours", "mafia sleeper civil civil civil")))
        .exits(0);
}

#[test]
fn a_seat_that_a_script_has_just_made_a_traitor_hears_nothing() {
    let body = r#"seat(2).change_role("civil"); seat(3).change_role("sleeper"); for one in team() { warn(one); }"#;
    after(body, "expect told Ana plot\nexpect untold Caro plot");
}

#[test]
fn what_a_loop_teaches_goes_by_belief() {
    let teach = r#"fn before_dawn() { for one in seats("mafia") { one.learn(seats("mafia") + seat(3), "roles"); } }"#;
    let folder = variant("la-mafia", TOML.lines().next().unwrap(), teach);
    let view = |who| folder.play(&format!("{}next\nview {who}", table("ours", "mafia sleeper medico civil civil")));
    let row = |who, of| view(who).exits(0).out.lines().rfind(|line| line.contains(of)).unwrap().to_owned();
    assert!(row("Ana", "Caro").contains("Doctor"));
    assert!(!row("Ana", "Beto").contains("Sleeper") && !row("Ana", "Beto").contains("Civilian"));
    assert!(!row("Beto", "Caro").contains("Doctor") && !row("Beto", "Ana").contains("Mafia"));
}

#[test]
fn a_group_hears_the_truth_of_other_seats() {
    after(r#"team().tell("plot", #{ team: seat(1) + seat(2) });"#, "expect told Ana plot team=Ana,Beto");
    after(r#"(seat(3) + seat(4)).tell("plot", #{ team: team() });"#, "expect told Caro plot team=Ana,Beto");
}

#[test]
fn a_false_result_is_picked_by_the_truth_and_an_impostor_is_never_told_that_they_are_honest() {
    let toml = "role.drunk = { side = 'civil', thinks = 'policia', impaired = true }\n\
        role.fake = { side = 'civil', thinks = 'mafia' }\nproperty.impaired = { name = 'impaired', default = false }\n\
        event.yes = { en = 'Yes.' }\nevent.no = { en = 'No.' }";
    let with = |body: &str, expected: &str| {
        let game = table("ours", "mafia drunk fake civil civil civil civil");
        let both = "seats(\"nobody\").tell(\"yes\"); seats(\"nobody\").tell(\"no\");";
        let folder = variant("la-mafia", toml, &format!("fn before_dawn() {{\n{both}\n{body}\n}}"));
        folder.play(&format!("{game}next\n{expected}")).exits(0);
    };
    let asks = |what| format!(r#"if one.has("{what}") {{ one.tell("yes"); }} else {{ one.tell("no"); }}"#);
    with(&format!("let one = seat(2); {}", asks("impaired")), "expect told Beto yes");
    with(&format!(r#"for one in seats("policia") {{ {} }}"#, asks("impaired")), "expect told Beto yes");
    with(r#"seats("impaired").tell("yes");"#, "expect told Beto yes");
    with(
        &format!(r#"for one in seats("living") {{ {} }}"#, asks("mafia")),
        "expect untold Caro no\nexpect untold Caro yes",
    );
    with(r#"(seats("living") - "mafia").tell("no");"#, "expect untold Caro no\nexpect told Dani no");
}
