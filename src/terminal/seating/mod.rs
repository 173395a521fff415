//! From settings to a started game, for the front ends that seat people at one terminal.

mod interview;
mod roles;

pub(crate) use interview::pack_menu;

use crate::autosave::{Autosave, FrontEnd};
use crate::menus::{Console, Flow, Stop, Terminal};
use crate::{Context, narrate, party, solo};
use engine::game::Setup;
use pack::{Error, Result, msg};
use system::SYSTEM;
use table::play::Tone;
use table::room::{Pace, Room, Settings};
use tools::sim::Recipe;

/// Who sits at the table, and how they come by their roles.
#[derive(Clone)]
pub enum Way {
    /// One person in the first seat, with this role or a dealt one.
    Solo {
        role: Option<String>,
    },
    Party,
    /// With `cards`, the roles were dealt at the table. With `bluffs`, roles that were not dealt are called too.
    Narrate {
        cards: bool,
        bluffs: bool,
    },
}

impl Way {
    fn front_end(&self) -> FrontEnd {
        match self {
            Way::Solo { .. } => FrontEnd::Solo,
            Way::Party => FrontEnd::Party,
            Way::Narrate { .. } => FrontEnd::Narrate,
        }
    }

    fn pace(&self) -> Pace {
        if let Way::Party = self { Pace::OneDevice } else { Pace::Led }
    }
}

/// A table as the flags and the answers so far describe it.
struct Draft<'a> {
    context: &'a Context,
    settings: Settings,
    way: Way,
}

/// Seats a table and plays its game. Gives false if a rule script failed on the way.
///
/// The game is asked for if `settings` name no pack. With `resumes`, their pack picks a saved game as
/// [`Context::resume`] does.
pub fn play(context: &Context, settings: Settings, resumes: bool, way: Way) -> Result<bool> {
    let (mut console, mut autosave) = (Console::new(context.lang), Autosave::new(&context.dir, way.front_end()));
    let pack = Some(settings.pack.as_str()).filter(|pack| !pack.is_empty());
    if matches!(way, Way::Party) && !console.is_terminal() {
        // A mistake in the settings is the more useful error.
        if pack.is_some() && !resumes {
            settings.prepare(&context.session())?;
        }
        return Err(party::needs_terminal());
    }
    let mut room = if resumes {
        let mut room = Room::resume(context.resume(&mut autosave, pack)?, way.pace())?;
        if !settings.bots.is_empty() {
            room.set_bots(&settings.bots)?;
        }
        room
    } else {
        let Some(room) = Stop::settle(begin(context, settings, way.clone(), &mut console))? else { return Ok(true) };
        room
    };
    if let Some(recipe) = Recipe::to_teach(room.session()).filter(|_| room.members().iter().any(|it| it.bot)) {
        console.say(
            Tone::Faint,
            &msg!("The bots are trying out the new powers…", "Los bots están probando los poderes nuevos…"),
        );
        let jobs = std::thread::available_parallelism().map_or(1, usize::from);
        room.teach(&recipe.taught(jobs, &Default::default())?.ways());
    }
    Terminal::new(room, console, autosave).run(|terminal| match way {
        Way::Solo { .. } => solo::play(terminal),
        Way::Party => party::play(terminal),
        Way::Narrate { bluffs, .. } => narrate::play(terminal, bluffs),
    })
}

fn begin(context: &Context, mut settings: Settings, way: Way, console: &mut Console) -> Flow<Room> {
    if settings.pack.is_empty() {
        settings.pack = console.pick(&pack_menu(context, |pack| pack))?;
    }
    // As at the REPL, piped input plays the same game each time unless it has a seed.
    settings.seed.get_or_insert_with(|| if console.is_terminal() { tools::random_seed(SYSTEM) } else { 0 });
    if let Way::Solo { role } = &way {
        settings.fixed_roles.extend(role.clone());
    }
    settings.referee = matches!(way, Way::Narrate { .. });
    let mut draft = Draft { context, settings, way };
    draft.complete(console)?;
    if draft.setup()?.has_cast() && (draft.has_cards() || !draft.settings.fixed_roles.is_empty()) {
        return Err(Stop::Failed(Error::input(msg!(
            "this game seats its own cast, so it has no roles to pick or cards to deal.",
            "este juego trae su propio reparto: no hay roles que elegir ni cartas que repartir."
        ))));
    }
    if draft.has_cards() {
        draft.ask_cards(console)?;
    }
    Ok(draft.start()?)
}

impl Draft<'_> {
    /// The setup with no role fixed, which can be made before the table has any seats.
    fn setup(&self) -> Result<Setup> {
        let mut settings = self.settings.clone();
        settings.fixed_roles.clear();
        settings.set_up(&self.context.session())
    }

    fn has_cards(&self) -> bool {
        matches!(self.way, Way::Narrate { cards: true, .. })
    }

    fn is_solo(&self) -> bool {
        matches!(self.way, Way::Solo { .. })
    }

    fn start(&self) -> Result<Room> {
        let people = match self.settings.names.len() {
            _ if self.is_solo() => 1,
            0 => usize::MAX,
            named => named,
        };
        Room::start(&self.context.session(), self.settings.clone(), people, self.way.pace())
    }
}
