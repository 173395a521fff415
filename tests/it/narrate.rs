//! `narrate`: a person runs the table.

use crate::keyboard::{Keyboard, first_item};
use crate::support::{Folder, Run};

const TABLE: &str = "narrate la-mafia --cards --names Ana,Beto,Caro,Dani,Eva,Fito,Gala";
const CARDS: &str = "mafia\nmafia\nmedico\npolicia\ncivil\ncivil\ncivil\n\n";

fn narrate(folder: &Folder, args: &str, answers: &str) -> Run {
    folder.pipe(&args.split(' ').collect::<Vec<_>>(), answers).exits(0)
}

fn aloud(run: &Run) -> Vec<&str> {
    run.out.lines().filter_map(|line| line.strip_prefix("SAY     │ ")).collect()
}

fn woken(run: &Run) -> Vec<&str> {
    aloud(run).into_iter().filter_map(|line| line.strip_suffix(", wake up.")).collect()
}

#[test]
fn a_whole_game_is_narrated_at_a_terminal() {
    for args in ["la-mafia --names Ana,Beto,Caro,Dani,Eva", "salem --names Ana,Beto,Caro,Dani,Eva,Fito,Gala --lang es"]
    {
        let folder = Folder::new();
        Keyboard::open(&folder, &format!("narrate {args} --seed 1")).play_out(first_item).sees("moonrule replay");
    }
}

#[test]
fn roles_wake_in_the_packs_order_and_results_stay_secret() {
    let run = narrate(&Folder::new(), TABLE, &format!("{CARDS}Caro\nAna\nEva\n\n\n\n"));
    assert_eq!(woken(&run), ["Doctor", "Cop", "Mafia"]);
    let said = aloud(&run).join("\n");
    assert!(said.contains("Eva") && !said.contains("Ana") && !said.contains("looks bad"), "{said}");
    run.says("secret  │ For Dani: Ana looks bad.");
}

#[test]
fn a_dead_role_is_still_called() {
    let run = narrate(&Folder::new(), TABLE, &format!("{CARDS}0\n0\nCaro\n\n\n\nend\n\n"));
    assert_eq!(woken(&run), ["Doctor", "Cop", "Mafia", "Doctor", "Cop"]);
    run.says("Nobody chooses here");
}

#[test]
fn a_slip_is_undone_even_after_dawn_and_a_resume() {
    let folder = Folder::new();
    narrate(&folder, TABLE, &format!("{CARDS}0\n0\nEva\n\n\n")).says("Day 1.").says("Eva");
    let run = narrate(&folder, "narrate --resume", "u\nu\nu\nFito\n\n\n").says("Undone");
    let said = aloud(&run).join("\n");
    assert!(said.contains("Fito") && !said.contains("Eva"), "{said}");
}

#[test]
fn a_card_can_be_corrected_or_be_off_the_list() {
    let answers = "medico\n0\nmafia\n42\nkamikaze\ncivil\ncivil\n";
    let run = narrate(&Folder::new(), "narrate la-mafia --cards --names Ana,Beto,Caro,Dani", answers);
    run.says("not on the menu").says("Ana (Mafia)").says("Beto (Kamikaze)");
}

#[test]
fn roles_that_do_not_know_each_other_wake_apart_and_undealt_ones_are_called_too() {
    let table = "narrate salem --cards --names Ana,Beto,Caro,Dani,Eva,Fito";
    let answers = format!("doctor\nbodyguard\ngodfather\nframer\nsheriff\njester\n{}", "\n0\n".repeat(120));
    let run = narrate(&Folder::new(), table, &answers);
    for call in ["Mafia", "Bodyguard", "Doctor", "Sheriff", "Crusader"] {
        assert!(woken(&run).contains(&call), "no {call} in {:?}", woken(&run));
    }
}

#[test]
fn real_cards_from_an_open_list_are_not_given_away_by_the_calls() {
    let table = "narrate la-mafia --cards --names Ana,Beto,Caro,Dani";
    let answers = format!("mafia\nmedico\ncivil\ncivil\n{}", "\n0\n".repeat(30));
    for (flags, calls_the_cop) in [("", false), (" --bluff", true), (" --roles mafia,policia|medico", true)] {
        let run = narrate(&Folder::new(), &format!("{table}{flags}"), &answers);
        assert_eq!(woken(&run).contains(&"Cop"), calls_the_cop, "{flags}: {:?}", woken(&run));
    }
}

#[test]
fn q_at_the_names_leaves() {
    let folder = Folder::new();
    let run = folder.pipe(&["narrate", "la-mafia", "--players", "6"], "q\n").exits(0).says("Who is playing?");
    assert!(run.out.trim_end().ends_with("> q") && !folder.path(".moonrule").exists(), "{}", run.out);
}

fn tavern() -> Folder {
    let toml = "role.drunk = { name = 'Drunk', side = 'civil', thinks = 'policia|medico' }\n\
        mode.ours = { name = 'Ours', slots = 'mafia drunk kamikaze espejo civil*3', spare = 2 }";
    crate::pitfalls::variant("la-mafia", toml, "")
}

#[test]
fn the_narrator_is_told_what_to_tell_a_player_who_must_not_know() {
    let run = narrate(&Folder::new(), "narrate forum --roles goon,cop+insane,townie*3 --names A,B,C,D,E", "");
    assert_eq!(run.out.matches("must not know").count(), 1, "{}", run.out);
    run.says("must not know. Tell them: Cop\n");
}

#[test]
fn real_spare_cards_and_a_drawn_belief_are_asked_for() {
    for (spare, belief, order, told) in [
        ("kamikaze\nespejo", "policia", "1 Kamikaze, 2 Mirror", "Cop"),
        ("espejo\nkamikaze", "medico", "1 Mirror, 2 Kamikaze", "Doctor"),
    ] {
        let answers = format!("drunk\nmafia\ncivil\ncivil\ncivil\n{spare}\n{belief}\n");
        let run = narrate(&tavern(), "narrate ours --mode ours --cards --names A,B,C,D,E", &answers);
        run.says("Which is spare card 2?").says(order).says(&format!("A must not know. Tell them: {told}"));
    }
}

#[test]
fn holders_of_one_role_who_do_not_meet_are_woken_one_at_a_time() {
    let table = |roles| format!("narrate la-mafia --roles {roles} --names Ana,Beto,Caro,Dani,Eva --seed 1");
    let night = |roles| narrate(&Folder::new(), &table(roles), "\n1\n1\n");
    let run = night("mafia,policia*2,civil*2").says("Wake one at a time");
    let said = aloud(&run);
    assert!(said.windows(2).any(|it| it == ["For this call, wait until I touch you.", "Cop, wake up."]), "{said:?}");
    assert!(!night("mafia,policia,medico,civil*2").out.contains("touch"));
    // With cards that the table does not know, the calls are the same whoever holds what.
    let bluffed = |cards: &str| aloud(&narrate(&Folder::new(), &format!("{TABLE} --bluff"), cards)).join("\n");
    assert_eq!(bluffed(CARDS), bluffed(&CARDS.replacen("civil", "medico", 1)));
}
