//! Saves that grow by a line for each change.

use super::{SaveWriter, settle};
use crate::play::{PackCache, Session};
use pack::{Lang, state::Rng};

fn started() -> Session {
    let mut session = Session::new(PackCache::frozen(system::testing::library()), Lang::En);
    for line in ["game la-mafia", "players 9", "start", "until day"] {
        session.execute(line).unwrap();
    }
    session
}

/// Runs the lines, and gives the save's text with the length of each line that was added to it.
fn grown(session: &mut Session, lines: impl IntoIterator<Item = String>) -> (String, Vec<usize>) {
    let ((mut writer, mut text), mut lengths) = (SaveWriter::begin(session).unwrap(), Vec::new());
    for line in lines {
        let _ = session.execute(&line);
        let added;
        (writer, added) = writer.update(session).unwrap();
        lengths.push(added.len());
        text += &added;
    }
    (text, lengths)
}

#[test]
fn a_move_adds_as_much_at_the_end_of_a_long_game_as_at_its_start() {
    let (_, lengths) = grown(&mut started(), (0..2_000).map(|_| "Ana: say Hola".to_owned()));
    assert!(lengths[0] < 300 && lengths[1_999] <= lengths[0] + 6, "{} and {}", lengths[0], lengths[1_999]);
}

#[test]
fn whatever_is_undone_redone_or_amended_the_lines_come_to_the_whole_save() {
    let commands =
        ["next", "Ana: say ¿Yo?", "undo", "undo 3", "redo", "redo 2", "amend 5 next", "bot 2", "all: vote 3"];
    for seed in 0..20 {
        let (mut session, mut dice) = (started(), Rng::new(seed));
        let (text, _) = grown(&mut session, (0..40).map(|_| commands[dice.below(commands.len())].to_owned()));
        let game = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap()["game"].take();
        assert_eq!(game(&settle(&text).unwrap()), game(&session.to_text().unwrap()), "seed {seed}");
    }
}

#[test]
fn a_last_line_that_was_cut_is_left_out_with_a_warning_and_any_other_damage_is_refused() {
    let (text, lengths) = grown(&mut started(), ["Ana: say one", "Ana: say two"].map(str::to_owned));
    let open = |text: &str| {
        let mut session = started();
        session.restore(text).map(|warning| (session.entries().last().unwrap().line.clone(), warning.is_some()))
    };
    assert_eq!(open(&text.trim_end().replace('\n', "\r\n")).unwrap(), ("Ana: say two".into(), false));
    assert_eq!(open(&text[..text.len() - 9]).unwrap(), ("Ana: say one".into(), true));
    let (start, last) = (&text[..text.len() - lengths[0] - lengths[1]], &text[text.len() - lengths[1]..]);
    for damaged in [text.replace("say one", "say won"), format!("{start}{last}")] {
        assert!(open(&damaged).unwrap_err().to_string().contains("edited or damaged"));
    }
}
