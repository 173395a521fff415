//! The page of `moonrule print`, on paper.

use super::browsers::{Tab, chromium::Browser};
use crate::support::Folder;

const A4: [f64; 2] = [8.27, 11.69];
const LETTER: [f64; 2] = [8.5, 11.0];

/// The text of each card that is of another size than the first, or whose last line is pushed out of its margin.
const MISFITS: &str = "[...document.querySelectorAll('.card')].filter((card, _, [first]) => {
    const [box, model, footer] = [card, first, card.querySelector('footer')].map(it => it.getBoundingClientRect());
    return Math.hypot(box.width - model.width, box.height - model.height) > 0.1 || box.bottom - footer.bottom < 14;
}).map(card => card.innerText).join()";

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn cards_are_whole_and_the_handout_is_one_page() {
    let browser = Browser::launch();
    let folder = Folder::new();
    let (words, unbroken) = ("Mañana WWW veremos. ".repeat(2_000), "m".repeat(900));
    let roles = format!("role.mafia.about = \"{words}\"\nrole.civil.name = \"{unbroken}\"\n");
    folder.write("content/wordy/pack.toml", format!("extends = \"la-mafia\"\nabout = \"{words}\"\n{roles}"));
    let longest = "--roles=necromancer,jailor,pirate,vampire,werewolf,juggernaut,trapper,plaguebearer,hex-master";
    for (args, card_pages, warning) in [
        (&["la-mafia"][..], 1, None),
        (&["salem", "--mode=all-any"], 2, None),
        (&["salem-tos", "--mode=all-any"], 2, None),
        (&["salem", "--mode=all-any", "--players=9", longest], 1, None),
        (&["wordy", "--players=10"], 2, Some("`mafia` no cabe en una carta")),
    ] {
        let _ = std::fs::remove_file(folder.path("page.html"));
        let run = folder.run(&[&["print", "--lang=es", "--seed=1", "--out=page.html"], args].concat()).exits(0);
        assert!(warning.map_or(run.err.is_empty(), |words| run.err.contains(words)), "{args:?}: {}", run.err);
        let page = browser.open(&format!("file://{}", folder.path("page.html").display()));
        page.resize(1000, 800);
        page.wait("document.readyState == 'complete' && !!document.querySelector('.handout')");
        assert_eq!(page.eval(MISFITS), "", "{args:?}");
        for (part, pages) in [("deck", card_pages), ("handout", 1)] {
            page.eval(&format!(
                "document.querySelectorAll('section').forEach(it => it.hidden = !it.matches('.{part}'))"
            ));
            assert_eq!([A4, LETTER].map(|paper| page.printed_pages(paper)), [pages; 2], "{args:?}: {part}");
        }
    }
}
