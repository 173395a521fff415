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
    /// Picked by number or by name.
    items: Vec<(Item, T)>,
    /// Picked by a key of their own, and listed on one line below. Each has a key and a name.
    pub(super) keys: Vec<(&'static str, String, T)>,
    /// The highest number that has been given, to one of these items or to one that is not on offer now.
    last_number: usize,
}

#[derive(Clone, Default)]
struct Item {
    number: usize,
    name: String,
    about: String,
    /// A further name, folded, that is not shown.
    alias: Option<String>,
    /// An empty line picks it.
    is_default: bool,
    /// What tells it apart, in a menu whose numbers are kept steady.
    tag: Option<Tag>,
}

impl<T: Clone> Menu<T> {
    pub fn new(title: impl Into<String>) -> Menu<T> {
        Menu { title: title.into(), items: Vec::new(), keys: Vec::new(), last_number: 0 }
    }

    pub fn item(&mut self, name: impl Into<String>, about: impl Into<String>, value: T) -> &mut Menu<T> {
        self.last_number += 1;
        let item = Item { number: self.last_number, name: name.into(), about: about.into(), ..Item::default() };
        self.items.push((item, value));
        self
    }

    /// Adds an entry of a pack, which its id picks too.
    pub fn entry(&mut self, label: &Label, lang: Lang, value: T) -> &mut Menu<T> {
        self.item(label.name(lang), label.about.get(lang), value).also_called(label.id.as_str())
    }

    /// Adds an item to a menu whose numbers are kept steady. Such a menu has no other items.
    pub fn tagged(&mut self, tag: Tag, name: impl Into<String>, about: impl Into<String>, value: T) -> &mut Menu<T> {
        self.item(name, about, value).with_latest(|item| item.tag = Some(tag))
    }

    pub fn tags(&self) -> Vec<Tag> {
        self.items.iter().filter_map(|(item, _)| item.tag.clone()).collect()
    }

    /// Numbers each item by the place of its tag in a list that has them all.
    pub fn number_by(&mut self, order: &[Tag]) {
        for (item, _) in &mut self.items {
            item.number = order.iter().take_while(|other| Some(*other) != item.tag.as_ref()).count() + 1;
        }
        self.last_number = order.len();
    }

    /// Makes the latest item the one that Enter picks.
    pub fn by_default(&mut self) -> &mut Menu<T> {
        self.with_latest(|item| item.is_default = true)
    }

    /// Gives the latest item a name that is not shown, such as its id.
    pub fn also_called(&mut self, alias: impl AsRef<str>) -> &mut Menu<T> {
        self.with_latest(|item| item.alias = Some(fold(alias.as_ref())))
    }

    fn with_latest(&mut self, change: impl FnOnce(&mut Item)) -> &mut Menu<T> {
        if let Some((item, _)) = self.items.last_mut() {
            change(item);
        }
        self
    }

    pub fn key(&mut self, key: &'static str, name: impl Into<String>, value: T) -> &mut Menu<T> {
        self.keys.push((key, name.into(), value));
        self
    }

    pub fn back(&mut self, console: &Console, value: T) -> &mut Menu<T> {
        self.key(BACK, console.lang.pick("back", "volver"), value)
    }

    pub fn map<U>(self, change: impl Fn(T) -> U) -> Menu<U> {
        let items = self.items.into_iter().map(|(item, value)| (item, change(value))).collect();
        let keys = self.keys.into_iter().map(|(key, name, value)| (key, name, change(value))).collect();
        Menu { title: self.title, items, keys, last_number: self.last_number }
    }

    /// What a typed line picks: a key, a number, a name, or the start of just one name.
    pub fn find(&self, typed: &str) -> Option<T> {
        let typed = if self.items.is_empty() && typed == "1" { ENTER } else { typed };
        let folded = fold(typed);
        let is_key =
            |key: &str, name: &str| key.eq_ignore_ascii_case(typed) || (!typed.is_empty() && fold(name) == folded);
        if let Some((.., value)) = self.keys.iter().find(|(key, name, _)| is_key(key, name)) {
            return Some(value.clone());
        }
        let first = |fits: &dyn Fn(&Item) -> bool| self.items.iter().find(|(item, _)| fits(item));
        let named = |fits: &dyn Fn(&str) -> bool| {
            let mut found = self.items.iter().filter(|(item, _)| fits(&fold(&item.name)));
            found.next().filter(|_| found.next().is_none())
        };
        let found = match typed.parse::<usize>() {
            _ if typed.is_empty() => first(&|item| item.is_default),
            Ok(number) => first(&|item| item.number == number),
            Err(_) => named(&|name| name == folded)
                .or_else(|| first(&|item| item.alias.as_ref() == Some(&folded)))
                .or_else(|| named(&|name| name.starts_with(&format!("{folded}-("))))
                .or_else(|| named(&|name| folded.len() > 1 && name.starts_with(&folded))),
        };
        found.map(|(_, value)| value.clone())
    }

    /// What to say of a line that picks nothing.
    fn refusal(&self, typed: &str) -> Text {
        match (typed.parse::<usize>(), &self.items[..]) {
            (_, []) => msg!("Press Enter to go on.", "Pulsa Intro para seguir."),
            (Ok(number), _) if (1..=self.last_number).contains(&number) => {
                msg!("Number {number} is not available now.", "El número {number} no está disponible ahora.")
            }
            (_, [(Item { number, .. }, _)]) => {
                msg!("That is not on the menu. Type {number}.", "Eso no está en el menú. Escribe {number}.")
            }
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
            let typed = self.read_answer()?;
            match fold(&typed).as_str() {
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
        let mut items: Vec<&Item> = menu.items.iter().map(|(item, _)| item).collect();
        items.sort_by_key(|item| item.number);
        let (count, digits) = (items.len(), items.last().map_or(1, |last| last.number.to_string().len()));
        let widest = items.iter().map(|item| width(&item.name)).max().unwrap_or(0);
        let margin = digits + widest + 6;
        let number = |at: usize| paint(Tone::Chat, &format!("  {:>digits$}  ", items[at].number));
        if count > MOST_IN_ONE_COLUMN && items.iter().all(|item| item.about.is_empty()) {
            let rows = count.div_ceil((self.size().map_or(80, |(columns, _)| columns) / margin).clamp(1, 4));
            for row in 0..rows {
                let name = |at: usize| pad(&items[at].name, if at + rows < count { widest } else { 0 });
                let cell = |at: usize| [number(at), paint(Tone::Plain, &name(at))].concat();
                self.put(&(row..count).step_by(rows).map(cell).collect::<String>());
            }
        } else {
            let described = items.iter().filter(|item| !item.about.is_empty());
            let widest = described.map(|item| width(&item.name)).max().unwrap_or(0) + 2;
            for (at, Item { name, about, .. }) in items.iter().enumerate() {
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
        let default = items.iter().find(|item| item.is_default).map(|item| format!("{enter} = {}", item.number));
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
