//! A table before its game begins.

use super::steer::set_pair;
use super::{Placement, check_name};
use crate::script::Rules;
use crate::world;
use pack::spelling::script_name;
use pack::state::{SeatId, Str, Value};
use pack::{Category, Error, GameOption, Id, Labelled, Mode, Quirk, Result, RoleList, RoleSlot, Type, limits, msg};
use std::rc::Rc;

const MADE_UP_NAMES: [&str; 20] = [
    "Ana", "Beto", "Caro", "Dani", "Eva", "Fito", "Gala", "Hugo", "Iris", "Juan", "Kira", "Leo", "Mara", "Nico",
    "Olga", "Pau", "Quim", "Rosa", "Saul", "Tina",
];

/// The choices made before a game begins. They refer to content by id, so that they survive a reload of the pack.
#[derive(Clone)]
pub struct Setup {
    pub rules: Rc<Rules>,
    pub mode: Option<Id>,
    pub seed: u64,
    pub options: Vec<(Id, Value)>,
    /// Each name, with its role if that is fixed.
    pub seats: Vec<(Str, Option<Id>)>,
    /// A role list in place of the mode's.
    pub slots: Option<String>,
    /// Roles that every deal has, at any seat.
    pub include: Vec<Id>,
    /// One of those, and a role that is dealt in its place, to see what the first is worth.
    pub stand_in: Option<[Id; 2]>,
    pub rigs: Vec<(Id, Vec<String>)>,
    pub orders: Vec<(Id, Rc<[Id]>)>,
}

impl Setup {
    pub fn new(rules: Rc<Rules>) -> Setup {
        let (options, seats, include, rigs, orders) = Default::default();
        Setup { rules, mode: None, seed: 0, options, seats, slots: None, include, stand_in: None, rigs, orders }
    }

    /// The same setup under other rules, less any option that they no longer accept.
    pub fn under(&self, rules: Rc<Rules>) -> Setup {
        let mut setup = Setup { rules, ..self.clone() };
        setup.options.retain(|(id, value)| setup.rules.content.accepts_option(*id, value));
        setup
    }

    /// The same setup with these roles in every deal, under rules that have any modified role among them.
    pub fn including(&self, roles: &[String]) -> Result<Setup> {
        let roles = roles.join(",");
        let rules = self.rules.with_roles(&roles)?;
        Ok(Setup { include: rules.content.find_role_ids(&roles)?, ..self.under(rules) })
    }

    /// The mode that was named, or else the pack's default.
    pub fn mode(&self) -> Result<Option<&Mode>> {
        let content = &self.rules.content;
        let named = self.mode.map(|id| content.modes.find(Category::Mode, &id)).transpose()?;
        Ok(named.or(content.default_mode).map(|mode| &content.modes[mode]))
    }

    /// Whether the mode seats its own characters, and so takes no players.
    pub fn has_cast(&self) -> bool {
        self.mode().is_ok_and(|mode| mode.is_some_and(|mode| !mode.cast.is_empty()))
    }

    /// How many of a role list's slots are dealt to nobody.
    pub fn spare(&self) -> usize {
        self.mode().ok().flatten().map_or(0, |mode| mode.spare)
    }

    pub fn add_seat(&mut self, name: &str, role: Option<Id>) -> Result<()> {
        if self.seats.len() == limits::SEATS {
            return Err(Error::refused(msg!(
                "a table is limited to {} seats.",
                "una mesa tiene un límite de {} asientos.",
                limits::SEATS
            )));
        }
        let name = check_name(name, self.seats.iter().map(|(name, _)| name.as_str()))?;
        self.seats.push((name.into(), role));
        Ok(())
    }

    pub fn find_seat(&self, typed: &str) -> Result<SeatId> {
        let names: Vec<_> =
            self.seats.iter().enumerate().map(|(at, (name, _))| (SeatId::new(at), vec![name.as_str()])).collect();
        world::find_name(typed, &names)
    }

    /// Adds seats with made-up names.
    pub fn add_players(&mut self, count: usize) -> Result<()> {
        let numbered = (MADE_UP_NAMES.len() + 1..).map(|number| format!("P{number}"));
        let names = MADE_UP_NAMES.into_iter().map(str::to_owned).chain(numbered);
        let taken: Vec<String> = self.seats.iter().map(|(name, _)| pack::spelling::fold(name)).collect();
        names
            .filter(|name| !taken.contains(&name.to_lowercase()))
            .take(count)
            .try_for_each(|name| self.add_seat(&name, None))
    }

    /// What was set, or else the mode's value, or else the default.
    pub fn option_value<'a>(&'a self, option: &'a GameOption) -> &'a Value {
        let mut set = self.options.iter().chain(self.mode().ok().flatten().into_iter().flat_map(|mode| &mode.set));
        set.find(|(id, _)| *id == option.id()).map_or(&option.default, |(_, value)| value)
    }

    pub fn set_option(&mut self, option: Id, value: Value) {
        set_pair(&mut self.options, option, value);
    }

    pub fn reorder(&mut self, placement: &Placement) -> Result<()> {
        let (phase, steps) = placement.apply(&self.rules, &self.orders)?;
        set_pair(&mut self.orders, self.rules.content.phases[phase].id(), steps.into());
        Ok(())
    }

    /// The role list for a table size: the one given, or the mode's.
    pub fn role_list(&self, players: usize) -> Result<RoleList> {
        let content = &self.rules.content;
        if let Some(slots) = &self.slots {
            return Ok(RoleList { slots: RoleSlot::parse_list(slots, content)?, ..RoleList::default() });
        }
        let Some(mode) = self.mode()? else {
            return Err(Error::refused(msg!(
                "this pack has no mode: give each seat a role, or list some with `roles`.",
                "este paquete no tiene modos: da un rol a cada asiento o indica una lista con `roles`.",
            )));
        };
        if !mode.table_sizes().contains(&players) {
            let (id, sizes) = (mode.id(), mode.describe_sizes());
            return Err(Error::refused(msg!(
                "the mode `{id}` is for {sizes} players, not {players}.",
                "el modo `{id}` es para {sizes} jugadores, no {players}."
            )));
        }
        let mut list = mode.sizes.get(&players).unwrap_or(&mode.list).clone();
        if list.len() == 0 {
            (list.slots, list.one_of) = (mode.list.slots.clone(), mode.list.one_of.clone());
        }
        if let Some(build) = mode
            .build
            .as_ref()
            .filter(|_| list.slots.is_empty())
            .and_then(|build| self.rules.hook(None, &script_name("", &build.id), 1))
        {
            let built = self.rules.query(&Rc::default(), &build, &[Value::Int(players as i64)])?;
            let text = built.items().iter().map(|slot| slot.as_str().map(str::to_owned)).collect::<Option<Vec<_>>>();
            let text = text.ok_or_else(|| {
                self.rules.error_in(
                    &build,
                    msg!(
                        "it must give the slots, as a string or an array of strings",
                        "debe dar los puestos, como un texto o una lista de textos"
                    ),
                )
            })?;
            let text = text.join(if content.keeps(Quirk::RunOnLists) { " " } else { ";" });
            list.slots = RoleSlot::parse_list(&text, content).map_err(|error| self.rules.error_in(&build, error))?;
        }
        Ok(list)
    }

    /// One list that covers all those for a table size. A single list has no slots for the seats that the mode fills.
    pub fn covering_list(&self, players: usize) -> Result<Vec<RoleSlot>> {
        let (mut lists, fill) = (self.role_list(players)?.lists(), self.mode()?.and_then(|mode| mode.fill.as_ref()));
        let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
        lists.iter_mut().for_each(|list| list.extend(fill.into_iter().cycle().take(longest - list.len()).cloned()));
        Ok(RoleSlot::cover(&lists, &self.rules.content))
    }

    /// The table size to use when nobody has been seated.
    pub fn default_players(&self) -> Result<usize> {
        let mode = self.mode()?;
        let sizes = mode.map(Mode::table_sizes).unwrap_or_default();
        let listed = || Ok::<_, Error>(self.role_list(0)?.slots.len().saturating_sub(self.spare()));
        Ok(match (&self.slots, mode.and_then(|mode| mode.fill.as_ref())) {
            (Some(_), None) => listed()?,
            (Some(_), Some(_)) => listed()?.max(sizes.first().copied().unwrap_or(0)),
            (None, _) => mode.and_then(|mode| mode.default_players).or(sizes.last().copied()).unwrap_or(0),
        })
    }
}

impl Rules {
    /// An option and its value, from what a person typed.
    pub fn parse_option(&self, name: &str, typed: &str) -> Result<(Id, Value)> {
        let content = &self.content;
        let option = &content.options[content.options.find(Category::Option, name)?];
        let value = world::parse_value(typed, &option.ty, content, &|name| world::find_name(name, &[]))
            .map_err(|error| error.at(option.id()))?;
        if let (Type::Int { min, max }, Value::Int(number)) = (&option.ty, &value)
            && !(min..=max).contains(&number)
        {
            let (id, bound) = (option.id(), if number < min { format!(">= {min}") } else { format!("<= {max}") });
            return Err(Error::input(msg!(
                "{id} must be {bound}, not {number}.",
                "{id} debe ser {bound}, no {number}."
            )));
        }
        Ok((option.id(), value))
    }
}
