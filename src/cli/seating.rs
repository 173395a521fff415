//! From flags to a started game, for the front ends that seat people at one terminal.

mod interview;
mod roles;

pub use interview::pack_menu;

use super::setup::{SetupFlags, random_seed};
use super::{Context, Status};
use engine::game::Setup;
use pack::{Error, Result, msg};
use table::room::{Pace, Room, Settings};
use terminal::autosave::{Autosave, FrontEnd};
use terminal::menus::{Console, Flow, Stop, Terminal};

#[derive(Clone, Default, clap::Args)]
pub struct TableFlags {
    /// The game [default: ask]. With --resume, a saved game's number or its pack
    pub pack: Option<String>,
    #[command(flatten)]
    pub setup: SetupFlags,
    /// How bots play the seats that have no name: sensible, blind or random
    #[arg(long, value_name = "POLICY")]
    pub bots: Option<String>,
    /// Go on with the latest unfinished game, or with one that `moonrule saves` lists
    #[arg(long, conflicts_with_all = ["mode", "players", "names", "roles", "seed", "set"])]
    pub resume: bool,
}

/// Who sits at the table, and how they come by their roles.
#[derive(Clone)]
pub enum Way {
    /// One person in the first seat, with this role or a dealt one.
    Solo {
        role: Option<String>,
    },
    Party,
    /// With `cards`, the roles were dealt at the table.
    Narrate {
        cards: bool,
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

/// Seats the table or resumes its game, and hands it to a front end.
pub(super) fn run(
    context: &Context,
    flags: &TableFlags,
    way: Way,
    play: fn(&mut Terminal) -> Flow<()>,
) -> Result<Status> {
    let (mut console, mut autosave) = (Console::new(context.lang), Autosave::new(&context.dir, way.front_end()));
    let room = if flags.resume {
        let mut room = Room::resume(context.resume(&mut autosave, flags.pack.as_deref())?, way.pace())?;
        flags.bots.iter().try_for_each(|policies| room.set_bots(policies)).map(|()| room)?
    } else {
        match begin(context, flags, way, &mut console) {
            Ok(room) => room,
            Err(Stop::Failed(error)) => return Err(error),
            Err(_) => return Ok(Status::Fine),
        }
    };
    Ok(if Terminal::new(room, console, autosave).run(play)? { Status::Fine } else { Status::Failed })
}

fn begin(context: &Context, flags: &TableFlags, way: Way, console: &mut Console) -> Flow<Room> {
    let pack = flags.pack.clone().map_or_else(|| console.pick(&pack_menu(context, |pack| pack)), Ok)?;
    let mut settings = flags.setup.settings(&pack)?;
    settings.bots = flags.bots.clone().unwrap_or_default();
    // As at the REPL, piped input plays the same game each time unless it has a seed.
    settings.seed.get_or_insert_with(|| if console.is_terminal() { random_seed() } else { 0 });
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
        draft.settings.fixed_roles = draft.ask_cards(console)?;
    }
    Ok(draft.start()?)
}

impl Draft<'_> {
    /// The setup with no role fixed, which can be made before the table has any seats.
    fn setup(&self) -> Result<Setup> {
        let mut settings = self.settings.clone();
        settings.fixed_roles.clear();
        settings.prepare(&self.context.session())?.stage().setup().cloned()
    }

    fn has_cards(&self) -> bool {
        matches!(self.way, Way::Narrate { cards: true })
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
