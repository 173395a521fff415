//! Effects that make no difference.

use super::{findings, only};

const HEX: &str = "fn before_strike() { seat(1).pend(\"hex\"); }\n";
const COMMIT: &str = "fn commit_hex(target, hex) { target.kill(); }\n";

fn with_dawn(more: &str, dawn: &str) -> Vec<serde_json::Value> {
    findings("", &format!("{HEX}{more}fn before_dawn() {{ {dawn} }}"), &[])
}

#[test]
fn an_effect_that_nothing_reads_is_found() {
    for (more, dawn, words) in [
        ("", "", "nothing reads the effect `hex`"),
        ("", "effects().commit();", "until there is a `fn commit_hex(target, effect)`"),
        ("", "effects(\"hex\").at(\"living\").commit();", "until there is a `fn commit_hex(target, effect)`"),
        ("", "effects().swap(seat(1), seat(2)); seat(2).effects(\"hex\").cancel();", "nothing reads the effect `hex`"),
        (COMMIT, "", "`commit_hex` never runs"),
        (COMMIT, "effects(\"hex\").targets.first?.kill();", "`commit_hex` never runs"),
    ] {
        let found = with_dawn(more, dawn);
        only(&found, "unused", "warning", words);
        assert_eq!((found.len(), &found[0]["file"]), (1, &"rules/bad/rules.rhai".into()));
    }
}

#[test]
fn every_way_to_read_an_effect_counts() {
    for (more, dawn) in [
        ("", "for hex in effects(\"poison|hex\") { hex.target.kill(); }"),
        ("", "if !seat(1).effects(\"hex\").is_empty { seat(1).kill(); }"),
        ("", "for any in effects() { any.target.kill(); }"),
        ("fn has_any(kind) { effects(kind).len > 0 }\n", "if has_any(\"hex\") { seat(1).kill(); }"),
        (COMMIT, "effects().commit();"),
        (COMMIT, "effects(\"hex\").by_seat().commit();"),
        (COMMIT, "let all = effects(\"hex\"); all.commit();"),
        (COMMIT, "commit(effects(\"hex\"));"),
        (COMMIT, "seats(\"spies\").pend(\"hex\").commit();"),
    ] {
        assert_eq!(with_dawn(more, dawn), [] as [serde_json::Value; 0], "{dawn}");
    }
}

#[test]
fn an_effect_that_always_comes_after_its_commit_is_found_in_play() {
    let rhai = format!(
        "fn before_count() {{ seats(\"spies\").pend(\"hex\"); }}\n{COMMIT}fn before_dawn() {{ effects().commit(); }}"
    );
    only(&findings("", &rhai, &["--play", "9"]), "unused", "warning", "the effect `hex` ended with its phase");
}
