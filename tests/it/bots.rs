//! The common bots: in packs that have no bot script, and at a table with people.

use crate::pitfalls::variant;
use crate::sim::{json, number, run};
use crate::support::Folder;
use serde_json::{Value, json};

fn sim(folder: &Folder, line: &str, more: &[&str]) -> Value {
    json(&run(folder, &format!("sim {line} --seed 1 --json"), more).exits(0))
}

#[test]
fn each_side_of_a_werewolf_with_no_bot_script_gains_over_blind_play() {
    let folder = Folder::copy_of("examples/werewolf");
    let play = |bots: &str| {
        sim(
            &folder,
            &format!("werewolf --players 9 --roles werewolf*3,seer,witch,hunter --games 300 --bots {bots}"),
            &[],
        )
    };
    let sensible = play("sensible");
    assert_eq!(sensible["unguided"], json!([]));
    for side in ["village", "wolves"] {
        let rate = |report: &Value| number(&report["sides"][side]["rate"]);
        assert!(rate(&sensible) > rate(&play(&format!("sensible,{side}=blind"))) + 0.1, "{side}");
    }
}

#[test]
fn a_loner_helps_the_crew_and_a_stowaway_harms_it() {
    let folder = Folder::copy_of("examples/expedition");
    let crew = |saboteurs: &str| {
        let line = format!("expedition --players 5 --roles navigator,lookout,sailor,decoy,{saboteurs} --games 700");
        number(&sim(&folder, &line, &[])["sides"]["crew"]["rate"])
    };
    let [stowaway, spy, loner] = ["stowaway", "spy", "loner"].map(crew);
    assert!(stowaway < spy && spy < loner, "{stowaway}, {spy}, {loner}");
}

#[test]
fn an_action_that_nothing_guides_is_named_until_it_has_a_tag() {
    let bard = "[role.bard]\nside = \"civil\"\naction.sing = { step = \"protect\", target = \"living other\"";
    for (tags, unguided) in [("", json!(["sing"])), (", tags = [\"helps\"]", json!([]))] {
        let folder = variant("la-mafia", &format!("{bard}{tags} }}"), "fn sing(me, target) {}");
        let line = "ours --players 7 --roles mafia,bard --games 5";
        assert_eq!(sim(&folder, line, &[])["unguided"], unguided);
        let warnings = run(&folder, &format!("sim {line}"), &[]).exits(0).err;
        assert_eq!(warnings.contains("at random for `sing`"), tags.is_empty(), "{warnings}");
    }
}

#[test]
fn the_shipped_games_guide_every_action() {
    for table in ["la-mafia --players 11", "salem --mode all-any --players 15", "forum --mode matrix6"] {
        assert_eq!(sim(&Folder::new(), &format!("{table} --games 40"), &[])["warnings"], json!([]), "{table}");
    }
}

/// How often the Goon is executed on the first day, when reads cannot miss and these seats are bots.
fn goons_found(bots: &str) -> usize {
    let game = |seed| {
        format!(
            "game ours\nseed {seed}\nplayers 7\nroles goon\nstart\nbot {bots}\nnext\nexpect that exists(\"dead goon\")\n"
        )
    };
    let folder = variant("forum", "deal.bots.read = 1000", "");
    (0..12).filter(|&seed| folder.play(&game(seed)).status == 0).count()
}

#[test]
fn bots_have_reads_only_when_no_person_plays() {
    assert_eq!(goons_found("all"), 12);
    assert!(goons_found("1,2,3,4,5,6") < 6);
}

#[test]
fn a_bot_does_not_investigate_one_player_twice() {
    let twice = "let seen = []; let twice = false; for it in seats(\"cop\").first.told(\"checked\") \
                 { twice = twice || it.target in seen; seen.push(it.target); } twice && game.round < 5";
    let report = sim(&Folder::new(), "forum --players 13 --roles goon*2,cop --games 40", &["--where", twice]);
    assert_eq!(report["matches"], 0);
}

#[test]
fn with_people_bots_tell_partners_their_victim_answer_a_jailor_and_leave_wills() {
    let lines = "game salem\nplayers 7\nstart as jailor sheriff doctor escort godfather mafioso jester\nbot 2,3,4,5,7\n\
                 Ana: jail Beto\nuntil night\nnext\n";
    Folder::new().play(lines).exits(0).says("My role: Sheriff.").says("I'm going for ").says("will");
}

#[test]
fn one_vote_from_a_person_does_not_settle_the_day() {
    let folder = Folder::new();
    let game = |seed| {
        format!("game forum\nseed {seed}\nplayers 9\nroles goon*2\nstart\nbot 2,3,4,5,6,7,8,9\n1: vote 7\nnext\n")
    };
    let hanged = (0..20).filter(|&seed| folder.play(&game(seed)).exits(0).out.contains("Gala is dead")).count();
    assert!(hanged < 12, "{hanged}");
}

#[test]
fn sim_says_what_bots_could_only_guess_or_not_use() {
    let toml = "[role.owl]\nside = \"town\"\naction.peer = { step = \"investigate\", target = \"living other\" }\n\
                [role.warden]\nside = \"town\"\naction.ward = { step = \"protect\", run = false, target = \"living other\" }\n\
                [event.peered]\nen = \"{evil?Evil|Good}.\"\nes = \"{evil?Malo|Bueno}.\"";
    let rhai = "fn peer(me, target) { me.tell(\"peered\", #{ evil: target.has(\"mafia\") }); }\n\
                fn before_dawn() { if acts(\"ward\").len > 9 { seat(1).kill(); } }";
    let (folder, line) = (variant("forum", toml, rhai), "sim ours --players 9 --roles goon*2,owl,warden --games 5");
    run(&folder, line, &[]).exits(0).says("learn nothing from `peer`").says("ward (warden)");
    run(&folder, line, &["--set", "deal.odds.honest=role:cop"]).exits(0).says("Bots trust nobody");
}

#[test]
fn a_secret_choice_in_the_slot_of_the_vote_does_not_move_the_bots() {
    let folder = Folder::new();
    folder.run(&["new", "tiny"]).exits(0);
    let hum = "action.hum = { name = \"hum\", step = \"count\", run = false, target = \"living\" }";
    folder.write("content/ours/pack.toml", format!("extends = \"tiny\"\n[role.guest]\n{hum}"));
    run(&folder, "check ours --play 100", &[]).exits(0);
}

#[test]
fn no_bot_claims_a_role_that_its_holder_cannot_know() {
    let game = |seed| format!("game lantern\nseed {seed}\nplayers 7\nstart\nbot all\nauto\n");
    let told = Folder::copy_of("examples/lantern").play(&(1..=20).map(game).collect::<String>()).exits(0).out;
    assert!(told.contains("claims Oracle") && !told.contains("claims Drunk"));
}

#[test]
fn a_liars_charge_is_not_cited_in_its_targets_favour() {
    let lines = "game la-mafia\nplayers 7\nroles policia mafia*2\nstart as policia mafia mafia civil civil civil civil\n\
                 next\nBeto: claim mafia\nBeto: report checked target=Dani bad=true\nodds\n";
    let told = Folder::new().play(lines).exits(0).out;
    assert!(told.contains("admits to being") && !told.contains("speaks for them"), "{told}");
}

#[test]
fn a_secret_result_by_day_does_not_change_what_others_may_report() {
    let rhai = "fn chose_vote(me, target) { me.tell(\"checked\", #{ target: target, bad: true }); }";
    let lines = "game ours\nplayers 7\nstart\n1: vote 2\nexpect refused 3: report checked target=2 bad=true round=1\n\
                 1: report checked target=2 bad=true round=1\n3: report checked target=2 bad=false round=1\n";
    variant("forum", "", rhai).play(lines).exits(0);
}
