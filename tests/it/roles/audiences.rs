//! However a script picks a team to speak to, a member who does not know it hears nothing.

use super::table;
use crate::pitfalls::variant;

const TOML: &str = "role.sleeper = { side = 'mafia', thinks = 'civil' }\nevent.plot.en = 'We are {team}.'\n\
    property.armed = { name = 'armed', default = false }";

/// Ana is Mafia, and so is Beto, who does not know it.
fn after(body: &str, expected: &str) {
    let helpers = "fn team() { seats(\"mafia\") }\nfn warn(some) { some.tell(\"plot\", #{ team: some }); }";
    let folder = variant("la-mafia", TOML, &format!("{helpers}\nfn before_dawn() {{\n{body}\n}}"));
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
        r#"seats("mafia").last.tell("plot", #{ team: seat(1) });"#,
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
    let arms = r#"for one in seats("mafia") { one.armed = true; one.tell("plot", #{ team: one }); }"#;
    after(arms, "expect Beto armed true\nexpect told Beto plot");
    let asks = r#"for one in seats("living") { if one.has("mafia") { one.armed = true; } }"#;
    after(asks, "expect Beto armed true");
}
