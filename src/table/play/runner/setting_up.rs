//! The commands that prepare a game. Some of them also work once it has begun.

use super::Runner;
use crate::play::journal::{write_placement, write_rig};
use crate::play::syntax::{Cursor, quote};
use crate::play::{Stage, Verb};
use engine::game::{Move, Placement, Setup, check_name, find_step};
use pack::state::RoleIx;
use pack::{Category, Error, Id, Labelled, Result, RoleSlot, join, msg, spelling};

impl Runner<'_> {
    pub(super) fn pick_game(&mut self, words: &mut Cursor) -> Result<()> {
        let pack = words.required(Verb::Game)?.text;
        let sources = self.sources.cloned().map_or_else(|| self.packs.read(&pack), Ok)?;
        let mut setup = Setup::new(self.packs.rules(&sources, &[])?);
        setup.mode =
            words.word()?.map(|mode| setup.rules.content.catalog.find(Category::Mode, &mode.text)).transpose()?;
        let mode = setup.mode.map_or(String::new(), |mode| format!(" {mode}"));
        self.moves.push(format!("game {}{mode}", quote(sources.id())));
        (self.stage, self.mark) = (Stage::Setup(Box::new(setup)), 0);
        Ok(())
    }

    pub(super) fn seed(&mut self, words: &mut Cursor) -> Result<()> {
        let seed = words.number(Verb::Seed)?.ok_or_else(|| Verb::Seed.misused())?;
        self.stage.setup_mut()?.seed = seed;
        self.moves.push(format!("seed {seed}"));
        Ok(())
    }

    pub(super) fn seat(&mut self, words: &mut Cursor) -> Result<()> {
        self.stage.setup()?;
        let name = words.required(Verb::Seat)?;
        if name.is_all() || name.is_none() {
            let name = name.text;
            return Err(Error::refused(msg!(
                "`{name}` is a keyword. As a name it needs quotes: \"{name}\".",
                "`{name}` es una palabra reservada. Como nombre va entre comillas: \"{name}\"."
            )));
        }
        let quotes = || msg!("A name with spaces needs quotes.", "Un nombre con espacios va entre comillas.");
        let typed = words.value()?;
        self.load_roles(&typed)?;
        let setup = self.stage.setup_mut()?;
        let content = &setup.rules.content;
        let role =
            (!typed.is_empty()).then(|| content.find_held_role(&typed).map(|it| content.roles[it].id())).transpose();
        let role = role.map_err(|error| {
            if typed.starts_with(char::is_uppercase) && !name.quoted { error.then(quotes()) } else { error }
        })?;
        setup.add_seat(&name.text, role)?;
        let seated = setup.seats.last().map_or(String::new(), |(name, _)| quote(name));
        self.moves.push(format!("seat {seated}{}", role.map_or(String::new(), |role| format!(" {role}"))));
        Ok(())
    }

    pub(super) fn players(&mut self, words: &mut Cursor) -> Result<()> {
        let count: std::num::NonZeroUsize = words.number(Verb::Players)?.ok_or_else(|| Verb::Players.misused())?;
        self.stage.setup_mut()?.add_players(count.get())?;
        self.moves.push(format!("players {count}"));
        Ok(())
    }

    pub(super) fn roles(&mut self, words: &mut Cursor) -> Result<()> {
        self.stage.setup()?;
        // In a list that is numbered `#1`, `#2` and so on, the sign begins no comment.
        let typed = if words.clone().verbatim().starts_with("#1") { words.verbatim().into() } else { words.value()? };
        self.load_roles(&typed)?;
        let setup = self.stage.setup_mut()?;
        let slots = RoleSlot::write_list(&RoleSlot::parse_list(&typed, &setup.rules.content)?);
        if slots.is_empty() {
            return Err(Verb::Roles.misused());
        }
        self.moves.push(format!("roles {slots}"));
        setup.slots = Some(slots);
        Ok(())
    }

    pub(super) fn include(&mut self, words: &mut Cursor) -> Result<()> {
        let typed: Vec<String> =
            self.stage.setup().and_then(|_| words.words())?.into_iter().map(|it| it.text).collect();
        if typed.is_empty() {
            return Err(Verb::Include.misused());
        }
        self.load_roles(&typed.join(","))?;
        let setup = self.stage.setup_mut()?;
        let roles = setup.rules.content.find_role_ids(&typed.join(", "))?;
        self.moves.push(format!("include {}", pack::join_by(" ", &roles)));
        setup.include.extend(roles);
        Ok(())
    }

    pub(super) fn start(&mut self, words: &mut Cursor) -> Result<()> {
        self.stage.setup()?;
        self.load_roles(&join(words.clone().words()?.into_iter().map(|word| word.text)))?;
        let setup = self.stage.setup_mut()?;
        let (plan, content) = (setup.plan()?, &setup.rules.content);
        let is_seated = |role: &&Id| setup.seats.iter().any(|(_, fixed)| fixed.as_ref() == Some(role));
        if let Some(role) = setup.include.iter().find(|role| plan.slots().is_empty() && !is_seated(role)) {
            return Err(Error::refused(msg!(
                "`{role}` cannot be included, since every seat has a fixed role. Add a seat that has none.",
                "no se puede incluir `{role}`, porque todos los asientos tienen un rol fijo. Añade uno que no lo tenga."
            )));
        }
        let given: Option<Vec<RoleIx>> = match words.clone().word()? {
            Some(word) if word.is(&["as", "como"]) => {
                Some(words.words()?[1..].iter().map(|role| content.find_held_role(&role.text)).collect::<Result<_>>()?)
            }
            _ => None,
        };
        self.line = given.is_none().then(|| "start".to_owned());
        let is_dealt = given.is_some() || !plan.slots().is_empty();
        let game = plan.start(setup.seed, &given.map_or_else(|| plan.deal(setup.seed), Ok)?, true)?;
        let roles: Vec<_> = game.deal().roles.iter().chain(&game.deal().spare).map(Id::as_str).collect();
        self.moves.push(if is_dealt { format!("start as {}", roles.join(" ")) } else { "start".into() });
        self.stage = Stage::Playing(game);
        Ok(())
    }

    pub(super) fn rig(&mut self, words: &mut Cursor) -> Result<()> {
        let (labels, typed) = (self.stage.rules()?.dice_labels(), words.required(Verb::Rig)?.text);
        let Some(&label) = labels.iter().find(|label| spelling::fold(label) == spelling::fold(&typed)) else {
            let unknown = msg!("no draw has the label `{typed}`.", "ninguna tirada lleva la etiqueta `{typed}`.");
            return Err(Error::input(unknown.then(spelling::hint(&typed, labels))));
        };
        let values: Vec<String> = words.words()?.into_iter().map(|word| word.text).collect();
        let Stage::Setup(setup) = &mut self.stage else { return self.apply(Move::Rig { label, values }) };
        self.moves.push(write_rig(&label, &values));
        setup.rigs.push((label, values));
        Ok(())
    }

    pub(super) fn order(&mut self, words: &mut Cursor) -> Result<()> {
        let rules = self.stage.rules()?;
        let phases = &rules.content.phases;
        let phase = phases[phases.find(Category::Phase, &words.required(Verb::Order)?.text)?].id();
        let [step, side, other] = [(); 3].map(|()| words.required(Verb::Order));
        let side = side?;
        let is_after = side.is(&["after", "despues", "tras"]);
        if !is_after && !side.is(&["before", "antes"]) {
            return Err(Verb::Order.misused());
        }
        let placement =
            Placement { phase, step: find_step(rules, &step?.text), is_after, other: find_step(rules, &other?.text) };
        let Stage::Setup(setup) = &mut self.stage else { return self.apply(Move::Order(placement)) };
        self.moves.push(write_placement(&placement));
        setup.reorder(&placement)
    }

    pub(super) fn rename(&mut self, words: &mut Cursor) -> Result<()> {
        let (who, name) = (words.required(Verb::Rename)?.text, words.value()?);
        let Stage::Setup(setup) = &mut self.stage else { return self.apply(Move::Rename(self.find_seat(&who)?, name)) };
        let at = setup.find_seat(&who)?.index();
        let others = setup.seats.iter().enumerate().filter(|(other, _)| *other != at);
        let name = check_name(&name, others.map(|(_, (other, _))| other.as_str()))?;
        self.moves.push(format!("rename {} {}", quote(&setup.seats[at].0), quote(&name)));
        setup.seats[at].0 = name.into();
        Ok(())
    }
}
