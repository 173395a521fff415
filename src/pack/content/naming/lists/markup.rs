//! Takes a forum's BBCode and Markdown tables out of a list.

use super::grammar;
use crate::{Text, msg, spelling};

const TAGS: &str = "b i u color size font list ul ol li quote code spoiler center url area indent hr";
const ROLE_HEADINGS: &str = "role roles rol card carta character personaje slot puesto name nombre";
const COUNT_HEADINGS: &str =
    "count n no num qty quantity amount number total copies players cant cantidad numero copias jugadores";
const MODIFIER_HEADINGS: &str = "modifier modifiers mod mods modificador modificadores";
const NONE: [&str; 5] = ["none", "no", "n/a", "ninguno", "nada"];

pub fn without_markup(text: &str) -> Result<String, Text> {
    if ["[s]", "[strike]", "~~"].iter().any(|mark| text.to_lowercase().contains(mark)) {
        return Err(msg!(
            "a part of the list is struck out. Take it out, or write it plainly.",
            "una parte de la lista está tachada. Quítala, o escríbela sin tachar."
        ));
    }
    without_tables(&without_tags(text))
}

fn without_tags(text: &str) -> String {
    let mut pieces = text.split('[');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |plain, piece| {
        let (tag, rest) = piece.split_once(']').unwrap_or_default();
        match tag.trim_start_matches('/').split('=').next().unwrap_or_default().to_lowercase().as_str() {
            "*" | "li" => format!("{plain}\n- {rest}"),
            name if TAGS.split(' ').any(|known| known == name) => plain + rest,
            _ => format!("{plain}[{piece}"),
        }
    })
}

/// A table whose headings say which column has the roles becomes a line for each row. Any other is left as it is.
fn without_tables(text: &str) -> Result<String, Text> {
    fn cells(line: &str) -> Vec<&str> {
        line.trim().trim_matches('|').split('|').map(str::trim).collect()
    }
    let is_rule = |line: &&str| line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: \r".contains(c));
    let (mut lines, mut plain) = (text.split(['\n', ';']).peekable(), Vec::new());
    while let Some(line) = lines.next() {
        let headings = cells(line);
        let bare = |cell: &str| spelling::fold(cell.trim_matches(|c: char| !c.is_alphabetic() || "º°".contains(c)));
        let column = |words: &str| words.split(' ').find_map(|word| headings.iter().position(|it| bare(it) == word));
        let Some(role) = column(ROLE_HEADINGS).filter(|_| lines.next_if(is_rule).is_some()) else {
            plain.push(line.to_owned());
            continue;
        };
        let rows = Vec::from_iter(std::iter::from_fn(|| lines.next_if(|row| row.contains('|')).map(cells)));
        // A column headed `#` may count or number the rows. A list with both readings is refused later.
        let count = column(COUNT_HEADINGS).or(headings.iter().position(|it| *it == "#"));
        // Other numbers may be counts too, and a second column of roles has slots.
        let may_matter = |&at: &usize| {
            let filled = Vec::from_iter(rows.iter().filter_map(|row| row.get(at)).filter(|cell| !cell.is_empty()));
            let numbers: Option<Vec<_>> = filled.iter().map(|cell| Some(grammar::count(&[cell])?.0)).collect();
            let is_numbering = |all: &Vec<usize>| at < role && all.iter().copied().eq(1..=rows.len());
            (at != role && bare(headings[at]) == bare(headings[role]))
                || (count.is_none() && numbers.is_some_and(|all| !all.is_empty() && !is_numbering(&all)))
        };
        if let Some(heading) = (0..headings.len()).find(may_matter).map(|at| headings[at]) {
            return Err(msg!(
                "the column `{heading}` may be part of the list. Keep one column `Role` and one `Count`, and take out the rest.",
                "la columna `{heading}` puede ser parte de la lista. Deja una columna `Rol` y una `Cantidad`, y quita las demás."
            ));
        }
        for row in &rows {
            let cell = |at: Option<usize>| row.get(at?).filter(|cell| cell.contains(char::is_alphanumeric));
            let modifiers = cell(column(MODIFIER_HEADINGS)).filter(|it| !NONE.contains(&&bare(it)[..]));
            let modifiers = modifiers.map_or(String::new(), |it| format!("({it})"));
            plain.push(format!("{} {} {modifiers}", cell(count).unwrap_or(&""), row.get(role).unwrap_or(&"")));
        }
    }
    Ok(plain.join("\n"))
}
