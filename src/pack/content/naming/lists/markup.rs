//! Takes a forum's BBCode and Markdown tables out of a list.

use crate::spelling;

const TAGS: &str = "b i u s color size font list ul ol li quote code spoiler center url area indent hr";
const ROLE_HEADINGS: &str = "role roles rol name nombre character personaje slot puesto card carta";
const COUNT_HEADINGS: &str = "count n no qty quantity amount number copies players cantidad numero copias jugadores";

pub fn without_markup(text: &str) -> String {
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
fn without_tables(text: &str) -> String {
    fn cells(line: &str) -> Vec<&str> {
        line.trim().trim_matches('|').split('|').map(str::trim).collect()
    }
    let is_rule = |line: &&str| line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: \r".contains(c));
    let (mut lines, mut plain) = (text.split(['\n', ';']).peekable(), Vec::new());
    while let Some(line) = lines.next() {
        let is_among =
            |cell: &str, words: &str| words.split(' ').any(|it| it == spelling::fold(cell.trim_matches('*')));
        let column = |words| cells(line).iter().position(|cell| is_among(cell, words));
        let Some(role) = column(ROLE_HEADINGS).filter(|_| lines.next_if(is_rule).is_some()) else {
            plain.push(line.to_owned());
            continue;
        };
        while let Some(row) = lines.next_if(|row| row.contains('|')).map(cells) {
            // A column headed `#` may count or number the rows. A list with both readings is refused later.
            let count =
                column(COUNT_HEADINGS).or(cells(line).iter().position(|it| *it == "#")).and_then(|at| row.get(at));
            plain.push(format!("{} {}", count.unwrap_or(&""), row.get(role).unwrap_or(&"")));
        }
    }
    plain.join("\n")
}
