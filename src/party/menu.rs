//! Numbered menus.

use super::console::paint;
use super::layout::{pad, width};
use super::{Console, Flow, Stop};
use crate::base::{msg, spelling::fold};
use crate::play::Tone;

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
}

impl<T: Clone> Menu<T> {
    pub fn new(title: impl Into<String>) -> Menu<T> {
        Menu { title: title.into(), items: Vec::new(), keys: Vec::new(), default: None, aliases: Vec::new() }
    }

    pub fn item(&mut self, name: impl Into<String>, about: impl Into<String>, value: T) -> &mut Menu<T> {
        self.items.push((name.into(), about.into(), value));
        self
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

    pub(super) fn map<U>(self, change: impl Fn(T) -> U) -> Menu<U> {
        Menu {
            title: self.title,
            items: self.items.into_iter().map(|(name, about, value)| (name, about, change(value))).collect(),
            keys: self.keys.into_iter().map(|(key, name, value)| (key, name, change(value))).collect(),
            default: self.default,
            aliases: self.aliases,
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
            Ok(number) => number.checked_sub(1),
            Err(_) => named(&|name| name == folded)
                .or_else(|| self.aliases.iter().find(|(alias, _)| *alias == folded).map(|(_, at)| *at))
                .or_else(|| named(&|name| name.starts_with(&format!("{folded}-("))))
                .or_else(|| named(&|name| folded.len() > 1 && name.starts_with(&folded))),
        };
        self.items.get(at?).map(|(.., value)| value.clone())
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
                    None => self.say(
                        Tone::Warning,
                        &match menu.items.len() {
                            0 => msg!("Press Enter to go on.", "Pulsa Intro para seguir."),
                            1 => msg!("That is not on the menu. Type 1.", "Eso no está en el menú. Escribe 1."),
                            count => msg!(
                                "That is not on the menu. Type a number from 1 to {count}, or a name.",
                                "Eso no está en el menú. Escribe un número del 1 al {count}, o un nombre."
                            ),
                        },
                    ),
                },
            }
        }
    }

    fn show<T>(&self, menu: &Menu<T>) {
        if !menu.title.is_empty() {
            self.gap();
            self.line(Tone::Heading, &menu.title);
        }
        let (count, digits) = (menu.items.len(), menu.items.len().to_string().len());
        let widest = menu.items.iter().map(|(name, ..)| width(name)).max().unwrap_or(0);
        let margin = digits + widest + 6;
        let number = |at: usize| paint(Tone::Chat, &format!("  {:>digits$}  ", at + 1));
        if count > MOST_IN_ONE_COLUMN && menu.items.iter().all(|(_, about, _)| about.is_empty()) {
            let rows = count.div_ceil((self.size().map_or(80, |(columns, _)| columns) / margin).clamp(1, 4));
            for row in 0..rows {
                let name = |at: usize| pad(&menu.items[at].0, if at + rows < count { widest } else { 0 });
                let cell = |at: usize| [number(at), paint(Tone::Plain, &name(at))].concat();
                self.put(&(row..count).step_by(rows).map(cell).collect::<String>());
            }
        } else {
            let described = menu.items.iter().filter(|(_, about, _)| !about.is_empty());
            let widest = described.map(|(name, ..)| width(name)).max().unwrap_or(0) + 2;
            for (at, (name, about, _)) in menu.items.iter().enumerate() {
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
        let default = menu.default.map(|at| format!("{enter} = {}", at + 1));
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
