//! Numbered menus.

use super::console::paint;
use super::layout::{pad, width};
use super::numbering::Tag;
use super::{Console, Flow, Stop};
use pack::{Label, Lang, Text, msg, spelling::fold};
use table::play::Tone;

/// A list of bare names longer than this is set in columns.
const MOST_IN_ONE_COLUMN: usize = 6;
/// The key that goes back, or chooses nothing.
pub const BACK: &str = "0";
/// The key that an empty line stands for.
pub const ENTER: &str = "";

#[derive(Clone)]
pub struct Menu<T> {
    title: String,
    /// Picked by number or by name. Each has a name and a description.
    items: Vec<(String, String, T)>,
    /// Picked by a key of their own, and listed on one line below. Each has a key and a name.
    keys: Vec<(&'static str, String, T)>,
    /// The item that an empty line picks.
    default: Option<usize>,
    /// Further names, each with the item that it picks.
    aliases: Vec<(String, usize)>,
    /// Each item's number.
    numbers: Vec<usize>,
    /// The highest number that has been given, to one of these items or to one that is not on offer now.
    last_number: usize,
    /// What tells each item apart, in a menu whose numbers are kept steady.
    tags: Vec<Tag>,
}

impl<T: Clone> Menu<T> {
    pub fn new(title: impl Into<String>) -> Menu<T> {
        Menu {
            title: title.into(),
            items: Vec::new(),
            keys: Vec::new(),
            default: None,
            aliases: Vec::new(),
            numbers: Vec::new(),
            last_number: 0,
            tags: Vec::new(),
        }
    }

    pub fn item(&mut self, name: impl Into<String>, about: impl Into<String>, value: T) -> &mut Menu<T> {
        self.items.push((name.into(), about.into(), value));
        self.last_number += 1;
        self.numbers.push(self.last_number);
        self
    }

    /// Adds an entry of a pack, which its id picks too.
    pub fn entry(&mut self, label: &Label, lang: Lang, value: T) -> &mut Menu<T> {
        self.item(label.name(lang), label.about.get(lang), value).also_called(label.id.as_str())
    }

    /// Adds an item to a menu whose numbers are kept steady. Such a menu has no other items.
    pub(crate) fn tagged(
        &mut self,
        tag: Tag,
        name: impl Into<String>,
        about: impl Into<String>,
        value: T,
    ) -> &mut Menu<T> {
        self.tags.push(tag);
        self.item(name, about, value)
    }

    pub(crate) fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// Numbers each item by the place of its tag in a list that has them all.
    pub(crate) fn number_by(&mut self, order: &[Tag]) {
        for (number, tag) in self.numbers.iter_mut().zip(&self.tags) {
            *number = order.iter().take_while(|other| *other != tag).count() + 1;
        }
        self.last_number = order.len();
    }

    /// Makes the latest item the one that Enter picks.
    pub fn by_default(&mut self) -> &mut Menu<T> {
        self.default = self.items.len().checked_sub(1);
        self
    }

    /// Gives the latest item a name that is not shown, such as its id.
    pub fn also_called(&mut self, alias: impl AsRef<str>) -> &mut Menu<T> {
        self.aliases.extend(self.items.len().checked_sub(1).map(|at| (fold(alias.as_ref()), at)));
        self
    }

    pub fn key(&mut self, key: &'static str, name: impl Into<String>, value: T) -> &mut Menu<T> {
        self.keys.push((key, name.into(), value));
        self
    }

    pub fn back(&mut self, console: &Console, value: T) -> &mut Menu<T> {
        self.key(BACK, console.lang.pick("back", "volver"), value)
    }

    pub(crate) fn map<U>(self, change: impl Fn(T) -> U) -> Menu<U> {
        Menu {
            title: self.title,
            items: self.items.into_iter().map(|(name, about, value)| (name, about, change(value))).collect(),
            keys: self.keys.into_iter().map(|(key, name, value)| (key, name, change(value))).collect(),
            default: self.default,
            aliases: self.aliases,
            numbers: self.numbers,
            last_number: self.last_number,
            tags: self.tags,
        }
    }

    /// What a typed line picks: a key, a number, a name, or the start of just one name.
    pub fn find(&self, typed: &str) -> Option<T> {
        let typed = if self.items.is_empty() && typed == "1" { ENTER } else { typed };
        let folded = fold(typed);
        let is_key =
            |key: &str, name: &str| key.eq_ignore_ascii_case(typed) || (!typed.is_empty() && fold(name) == folded);
        let named = |fits: &dyn Fn(&str) -> bool| {
            let mut found = self.items.iter().enumerate().filter(|(_, (name, ..))| fits(&fold(name)));
            found.next().filter(|_| found.next().is_none()).map(|(at, _)| at)
        };
        let key = self.keys.iter().find(|(key, name, _)| is_key(key, name));
        let at = match typed.parse::<usize>() {
            _ if key.is_some() => return key.map(|(.., value)| value.clone()),
            _ if typed.is_empty() => self.default,
            Ok(number) => self.numbers.iter().position(|it| *it == number),
            Err(_) => named(&|name| name == folded)
                .or_else(|| self.aliases.iter().find(|(alias, _)| *alias == folded).map(|(_, at)| *at))
                .or_else(|| named(&|name| name.starts_with(&format!("{folded}-("))))
                .or_else(|| named(&|name| folded.len() > 1 && name.starts_with(&folded))),
        };
        self.items.get(at?).map(|(.., value)| value.clone())
    }

    /// What to say of a line that picks nothing.
    fn refusal(&self, typed: &str) -> Text {
        match (typed.parse::<usize>(), &self.numbers[..]) {
            (_, []) => msg!("Press Enter to go on.", "Pulsa Intro para seguir."),
            (Ok(number), _) if (1..=self.last_number).contains(&number) => {
                msg!("Number {number} is not available now.", "El número {number} no está disponible ahora.")
            }
            (_, [only]) => msg!("That is not on the menu. Type {only}.", "Eso no está en el menú. Escribe {only}."),
            (_, all) if all.len() < self.last_number => msg!(
                "That is not on the menu. Type one of its numbers, or a name.",
                "Eso no está en el menú. Escribe uno de sus números, o un nombre."
            ),
            _ => msg!(
                "That is not on the menu. Type a number from 1 to {}, or a name.",
                "Eso no está en el menú. Escribe un número del 1 al {}, o un nombre.",
                self.last_number
            ),
        }
    }
}

impl Console {
    /// Shows a menu and asks until something on it is picked.
    pub fn pick<T: Clone>(&mut self, menu: &Menu<T>) -> Flow<T> {
        self.pick_or(menu, |_| None)
    }

    /// The same, where `otherwise` may make something of a line that is not on the menu.
    pub fn pick_or<T: Clone>(&mut self, menu: &Menu<T>, otherwise: impl Fn(&str) -> Option<T>) -> Flow<T> {
        self.show(menu);
        loop {
            let typed = self.read()?;
            match fold(&typed).as_str() {
                "q" | "quit" | "exit" | "salir" => return Err(Stop::Quit),
                "u" | "undo" | "d" | "deshacer" if self.can_undo => return Err(Stop::Undo),
                "?" => self.show(menu),
                _ => match menu.find(&typed).or_else(|| otherwise(&typed)) {
                    Some(value) => return Ok(value),
                    None => self.say(Tone::Warning, &menu.refusal(&typed)),
                },
            }
        }
    }

    fn show<T>(&self, menu: &Menu<T>) {
        if !menu.title.is_empty() {
            self.gap();
            self.line(Tone::Heading, &menu.title);
        }
        let mut items: Vec<_> = menu.numbers.iter().zip(&menu.items).collect();
        items.sort_by_key(|(number, _)| **number);
        let (numbers, items): (Vec<usize>, Vec<_>) = items.into_iter().unzip();
        let (count, digits) = (items.len(), numbers.last().map_or(1, |last| last.to_string().len()));
        let widest = menu.items.iter().map(|(name, ..)| width(name)).max().unwrap_or(0);
        let margin = digits + widest + 6;
        let number = |at: usize| paint(Tone::Chat, &format!("  {:>digits$}  ", numbers[at]));
        if count > MOST_IN_ONE_COLUMN && menu.items.iter().all(|(_, about, _)| about.is_empty()) {
            let rows = count.div_ceil((self.size().map_or(80, |(columns, _)| columns) / margin).clamp(1, 4));
            for row in 0..rows {
                let name = |at: usize| pad(&items[at].0, if at + rows < count { widest } else { 0 });
                let cell = |at: usize| [number(at), paint(Tone::Plain, &name(at))].concat();
                self.put(&(row..count).step_by(rows).map(cell).collect::<String>());
            }
        } else {
            let described = menu.items.iter().filter(|(_, about, _)| !about.is_empty());
            let widest = described.map(|(name, ..)| width(name)).max().unwrap_or(0) + 2;
            for (at, (name, about, _)) in items.iter().enumerate() {
                match about.is_empty() {
                    true => self.hang(&number(at), digits + 4, Tone::Plain, name),
                    false => {
                        let head = [number(at), paint(Tone::Plain, &pad(name, widest))].concat();
                        self.hang(&head, digits + 4 + widest, Tone::Faint, about);
                    }
                }
            }
        }
        let (lang, enter) = (self.lang, self.lang.pick("Enter", "Intro"));
        let default = menu.default.map(|at| format!("{enter} = {}", menu.numbers[at]));
        let keys = menu.keys.iter().map(|(key, name, _)| match *key {
            ENTER => format!("{enter} = {name}"),
            key => format!("{key} {name}"),
        });
        let undo = self.can_undo.then(|| lang.pick("u undo", "d deshacer").to_owned());
        let all: Vec<_> =
            default.into_iter().chain(keys).chain(undo).chain([lang.pick("q quit", "q salir").into()]).collect();
        self.hang("  ", 2, Tone::Faint, &all.join(" · "));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_by_number_key_name_or_the_start_of_one_name() {
        let mut menu = Menu::new("");
        menu.item("Ana (Mafia)", "", 1).item("Anabel", "", 2).item("Íñigo", "", 3).by_default().key(BACK, "back", 0);
        let found = ["2", "0", "BACK", "", "ana", "anab", "inigo"].map(|typed| menu.find(typed));
        assert_eq!(found, [2, 0, 0, 3, 1, 2, 3].map(Some));
        for wrong in ["4", "-1", "an", "i", "99999999999999999999999"] {
            assert_eq!(menu.find(wrong), None, "{wrong}");
        }
    }
}
