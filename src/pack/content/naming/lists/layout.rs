//! What a list has around its slots: separators, bullets, numbering, titles and remarks.

use super::{Lexicon, grammar::count};
use crate::{Category, Content, Labelled, Text, join, msg, spelling};
use std::collections::BTreeMap;
use unicode_normalization::char::is_combining_mark;

/// A semicolon stands for a line's end, so that a list of many lines fits in one command.
pub const LINE_ENDS: [char; 3] = ['\n', '\r', ';'];

/// The words, numbers and signs of a line. Quotes, emoji and bold type are dropped.
pub fn words(line: &str) -> Vec<String> {
    let mut spaced = String::new();
    let line = spelling::plain(line).replace("**", "").replace('\u{fe0f}', "").replace('🔟', "10\u{20e3}");
    for (at, c) in line.char_indices() {
        match c {
            '(' | ')' | ',' | ':' | '|' | '+' | '*' | '.' | '#' | '&' => spaced.extend([' ', c, ' ']),
            '/' => spaced += " | ",
            '×' => spaced += " * ",
            '=' => spaced += " : ",
            '•' | '·' => spaced += " , ",
            '–' | '—' => spaced += " - ",
            // It makes an emoji of the digit before it, which may number a line or count. Two in a row are one number.
            '\u{20e3}' if line[at..].chars().nth(2) == Some(c) => {}
            '\u{20e3}' => spaced += " : ",
            '"' | '\'' | '`' | '[' | ']' => spaced.push(' '),
            _ if c.is_ascii() || c.is_alphanumeric() || is_combining_mark(c) => spaced.push(c),
            _ => spaced.push(' '),
        }
    }
    let split_dash = |word| match str::strip_suffix(word, '-').filter(|it| number(it).is_some()) {
        Some(number) => vec![number, "-"],
        None => vec![word],
    };
    spaced.split_whitespace().flat_map(split_dash).map(str::to_owned).collect()
}

/// A number in digits. One that is too large to hold is still too large.
pub fn number(word: &str) -> Option<usize> {
    (!word.is_empty() && word.bytes().all(|it| it.is_ascii_digit())).then(|| word.parse().unwrap_or(usize::MAX))
}

/// Whether a word is a full stop, a dash or a rule, which say nothing once the numbering has been found.
pub fn is_filler(word: &str) -> bool {
    word.chars().all(|c| ".-_".contains(c))
}

/// The words between one separator and the next. Each may hold several slots.
pub fn items(text: &str, content: &Content) -> Result<Vec<Vec<String>>, Text> {
    let is_fraction = |line: &&str| {
        line.split_once('.').is_some_and(|(whole, rest)| number(whole).is_some() && rest.starts_with(char::is_numeric))
    };
    if let Some(line) = text.split(LINE_ENDS).flat_map(|line| line.split(',')).map(str::trim).find(is_fraction) {
        return Err(msg!("in `{line}`:", "en `{line}`:").then(super::bad_count()));
    }
    let (all, lexicon) = (joined_lines(&super::markup::without_markup(text)?, content), content.catalog.lexicon());
    let words = Vec::from_iter(all.iter().map(String::as_str));
    let (markers, mut items, mut is_numbered, mut at) = (numbering(&words)?, vec![Vec::new()], false, 0);
    require_order(&Vec::from_iter(markers.values()))?;
    while at < words.len() {
        let (marker, piece) = (markers.get(&at), first_piece(&words[at..]));
        at += marker.map_or(piece.len(), |marker| marker.length);
        if marker.is_some() || piece == [";"] || piece == [","] {
            is_numbered = marker.is_some();
            let seats = marker.map_or(1, |marker| (marker.last - marker.first).saturating_add(1));
            items.push(Vec::from_iter((seats > 1).then(|| format!("{seats}x"))));
        } else if let Some(item) = items.last_mut().filter(|_| !(is_numbered && is_remark(piece, lexicon))) {
            let kept = piece.iter().filter(|word| !is_filler(word));
            item.extend(kept.map(|&word| if word == "," { "+" } else { word }.to_owned()));
        }
    }
    items.retain(|item| !item.is_empty());
    Ok(items)
}

/// Numbers that fall, or that begin late and skip, may be counts, unless each part of the list runs 1, 2, 3.
fn require_order(markers: &[&Marker]) -> Result<(), Text> {
    let skips = |pair: &[&Marker]| markers[0].first > 1 && pair[1].first - 1 > pair[0].last;
    let falls = markers.windows(2).any(|pair| pair[1].first <= pair[0].last || skips(pair));
    let runs = |(at, it): (usize, &&Marker)| it.first == 1 || (at > 0 && it.first - 1 == markers[at - 1].last);
    if !falls || markers.iter().enumerate().all(|it| it.1.first == 0 || runs(it)) {
        return Ok(());
    }
    Err(out_of_order(markers))
}

fn out_of_order(markers: &[&Marker]) -> Text {
    let numbers = join(markers.iter().map(|it| it.first));
    msg!(
        "the numbers {numbers} are out of order. If they are counts, write them as `2x`. If not, take them out.",
        "los números {numbers} no van en orden. Si son cantidades, escríbelos como `2x`. Si no, quítalos."
    )
}

/// The words of all the lines, with `;` after each and no bullets or comments. A title gets the colon that it lacks.
fn joined_lines(text: &str, content: &Content) -> Vec<String> {
    let is_bullet = |c: char| c.is_whitespace() || "-–—*+>•·◦▪".contains(c);
    let is_listed = |line: &str| {
        let words = words(line);
        line.replace("**", "").starts_with(is_bullet)
            || Marker::at(&Vec::from_iter(words.iter().map(String::as_str))).is_some()
    };
    let is_bold = |line: &str| line.starts_with("**") && line.ends_with("**");
    let is_comment = |line: &str| line.starts_with('#') && !line.starts_with("##") && !is_listed(line);
    let lines = text.split(LINE_ENDS).map(str::trim).filter(|line| !line.is_empty() && !is_comment(line));
    let lines = Vec::from_iter(lines);
    let mut all = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let bare = line.trim_start_matches(is_bullet);
        let is_marked = bare.starts_with("##");
        let mut own = words(if is_marked { bare.trim_start_matches('#') } else { bare });
        // Further stars on such a line are bullets or italics, unless they multiply.
        if line.starts_with('*') {
            let is_kept = |at: usize| own[at] != "*" || own.get(at + 1).is_some_and(|next| number(next).is_some());
            own = (0..own.len()).filter(|&at| is_kept(at)).map(|at| own[at].clone()).collect();
        }
        let stands_over = |next: &&str| {
            let stands_out = is_listed(next) || (is_bold(line) && !is_bold(next));
            stands_out && !is_listed(line) && may_head(&own, &words(next), content)
        };
        let (stands_out, lexicon) =
            (is_marked || lines.get(at + 1).is_some_and(stands_over), content.catalog.lexicon());
        if stands_out && lexicon.is_title(&own) && !lexicon.is_misspelt_role(&own) {
            own.push(":".into());
        }
        all.extend(own.into_iter().chain([";".into()]));
    }
    all
}

/// A line that names both a side and a role is a title only over a role of that side.
fn may_head(line: &[String], next: &[String], content: &Content) -> bool {
    let [own, next] = [line, next].map(|words| content.catalog.lexicon().find(words).concat());
    let side = own.iter().find(|it| it.category == Category::Side).map(|it| it.id);
    let roles = next.iter().find(|it| it.is_slot()).map_or(Vec::new(), |it| content.roles_of(it.category, it.id));
    own.iter().all(|it| !it.is_slot()) || roles.iter().all(|&role| Some(content.side_of(role).id()) == side)
}

/// If an item begins with a side's heading that has a count, such as `Town (5):`, those words and the count.
pub fn counted_heading<'a>(item: &'a [String], content: &Content) -> Option<(&'a [String], usize)> {
    let heading = &item[..=item.iter().position(|word| word == ":")?];
    let words = Vec::from_iter(heading.iter().map(String::as_str));
    let [side @ .., "(", seats, ")", ":"] = &words[..] else { return None };
    number(seats).filter(|_| content.catalog.lexicon().is_side(side)).map(|seats| (heading, seats))
}

/// Some words as a message quotes them.
pub fn quoted(words: &[impl AsRef<str>]) -> String {
    let spaced = Vec::from_iter(words.iter().map(AsRef::as_ref)).join(" ");
    spaced.replace("( ", "(").replace(" )", ")").replace(" :", ":").replace(" ,", ",")
}

/// The first word, or all that is in the brackets that it opens.
fn first_piece<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    let inside = || words.iter().skip(1).take_while(|word| ![";", "("].contains(word)).position(|word| *word == ")");
    &words[..(words[0] == "(").then(inside).flatten().map_or(1, |length| length + 2)]
}

/// Whether brackets only comment on a slot. A count, a side or a modifier, even a misspelt one, is never passed over.
fn is_remark(piece: &[&str], lexicon: &Lexicon) -> bool {
    let ["(", inside @ .., ")"] = piece else { return false };
    count(piece).is_none()
        && !lexicon.is_side(inside)
        && !inside.split(|word| *word == ",").any(|part| lexicon.suggests_modifier(part))
}

/// What may be a line's number: `1.`, `1)`, `#1`, `1 -`, or `4-6:` for three lines in one.
struct Marker {
    length: usize,
    first: usize,
    last: usize,
    /// Nobody writes a count this way.
    is_firm: bool,
}

impl Marker {
    fn at(words: &[&str]) -> Option<Marker> {
        let (typed, length, is_firm) = match words {
            ["#", typed, ":" | ")", ..] => (typed, 3, true),
            ["#", typed, ..] | [typed, "." | ")", ..] => (typed, 2, true),
            [typed, "-" | ":", ..] => (typed, 2, typed.contains('-')),
            ["(", typed, ")", ..] => (typed, 3, false),
            _ => return None,
        };
        let (first, last) = typed.split_once('-').unwrap_or((typed, typed));
        let (first, last) = (number(first)?, number(last)?);
        let is_followed = words.get(length).is_some_and(|next| ![";", ","].contains(next));
        (is_followed && first <= last).then_some(Marker { length, first, last, is_firm })
    }
}

/// The markers that number the list, by their positions: all of them if they run 1, 2, 3, from the start or from each
/// heading, and otherwise the firm ones that begin an item.
fn numbering(words: &[&str]) -> Result<BTreeMap<usize, Marker>, Text> {
    let (mut markers, mut at, mut next, mut may_restart, mut is_a_run) = (BTreeMap::new(), 0, None, true, true);
    let begins_item = |at: usize| at == 0 || [";", ","].contains(&words[at - 1]);
    while at < words.len() {
        let Some(marker) = Marker::at(&words[at..]) else {
            may_restart |= words[at] == ":";
            at += first_piece(&words[at..]).len();
            continue;
        };
        let restarts = marker.first == 1 && may_restart && (begins_item(at) || words[at - 1] == ":");
        is_a_run &= restarts || next == Some(marker.first);
        (next, may_restart) = (marker.last.checked_add(1), false);
        let length = marker.length;
        markers.insert(at, marker);
        at += length;
    }
    is_a_run &= markers.values().any(|marker| marker.last > 1);
    // Numbers that count up but for one gap may be a numbering with a line taken out.
    let loose = Vec::from_iter(markers.iter().filter(|(at, it)| !it.is_firm && begins_item(**at)).map(|(_, it)| it));
    let is_near = |(at, it): (usize, &&Marker)| [at + 1, at + 2].contains(&it.first);
    if !is_a_run && loose.len() > 3 && loose.iter().enumerate().all(is_near) {
        return Err(out_of_order(&loose));
    }
    markers.retain(|&at, marker| is_a_run || (marker.is_firm && begins_item(at)));
    Ok(markers)
}

/// How far the bare numbers of a list count up from 1, if they do and so might be its numbering.
pub fn counts_up(items: &[Vec<String>]) -> usize {
    let is_bare = |item: &[String], at: usize| {
        let is_times = |at: usize| item.get(at).is_some_and(|word| ["*", "x", "X", "("].contains(&word.as_str()));
        at + 1 < item.len() && !is_times(at + 1) && !is_times(at.wrapping_sub(1)) && !item.ends_with(&[":".into()])
    };
    let bare = items.iter().flat_map(|item| (0..item.len()).filter(|&at| is_bare(item, at)).map(|at| &item[at]));
    let numbers = Vec::from_iter(bare.filter_map(|word| number(word)));
    if numbers.iter().copied().eq(1..=numbers.len()) { numbers.len() } else { 0 }
}
