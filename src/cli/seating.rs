//! From flags to a started game, for the front ends that seat people at one terminal.

mod interview;
mod roles;

pub use interview::pack_menu;

use super::setup::{SetupFlags, random_seed};
use super::{Context, Status};
use crate::base::{Error, Id, Result, msg};
use crate::game::{Bots, Setup};
use crate::party::{Console, Flow, Stop, Table};
use crate::play::{Session, quote};
use crate::term::autosave::{Autosave, FrontEnd};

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
}

/// A table as the flags and the answers so far describe it.
#[derive(Clone)]
struct Draft<'a> {
    context: &'a Context,
    pack: String,
    flags: SetupFlags,
    way: Way,
}

/// Seats the table or resumes its game, and hands it to a front end.
pub(super) fn run(context: &Context, flags: &TableFlags, way: Way, play: fn(&mut Table) -> Flow<()>) -> Result<Status> {
    let (mut console, mut autosave) = (Console::new(context.lang), Autosave::new(&context.dir, way.front_end()));
    let session = match flags.resume {
        true => resume(context, flags, &mut autosave)?,
        false => match begin(context, flags, way, &mut console) {
            Ok(session) => session,
            Err(Stop::Failed(error)) => return Err(error),
            Err(_) => return Ok(Status::Fine),
        },
    };
    let is_sound = Table::new(session, console, autosave).run(play)?;
    Ok(if is_sound { Status::Fine } else { Status::Failed })
}

fn resume(context: &Context, flags: &TableFlags, autosave: &mut Autosave) -> Result<Session> {
    let mut session = context.resume(autosave, flags.pack.as_deref())?;
    let rules = session.game()?.rules().clone();
    if let Some((typed, held)) = flags.bots.as_ref().zip(session.bots.all.as_mut()) {
        *held = Bots::parse(typed, &rules.content)?;
    }
    Ok(session)
}

fn begin(context: &Context, given: &TableFlags, way: Way, console: &mut Console) -> Flow<Session> {
    let pack = match &given.pack {
        Some(pack) => pack.clone(),
        None => console.pick(&pack_menu(context, |pack| pack))?,
    };
    let mut draft = Draft { context, pack, flags: given.setup.clone(), way };
    // As at the REPL, piped input plays the same game each time unless it has a seed.
    draft.flags.seed = draft.flags.seed.or_else(|| console.is_terminal().then(random_seed));
    let rules = draft.setup()?.rules;
    let bots = given.bots.as_ref().map(|typed| Bots::parse(typed, &rules.content)).transpose()?;
    draft.complete(console)?;
    if draft.has_cast()? {
        if let Way::Solo { role: Some(_) } | Way::Narrate { cards: true } = draft.way {
            return Err(Stop::Failed(Error::input(msg!(
                "this game seats its own cast, so it has no roles to pick or cards to deal.",
                "este juego trae su propio reparto: no hay roles que elegir ni cartas que repartir."
            ))));
        }
        return Ok(draft.start(&[])?);
    }
    let cards = if let Way::Narrate { cards: true } = draft.way { draft.ask_cards(console)? } else { Vec::new() };
    let mut session = draft.start(&cards)?;
    let people = match (&draft.way, draft.flags.names.len()) {
        (Way::Solo { .. }, _) => 1,
        (_, 0) => usize::MAX,
        (_, named) => named,
    };
    session.bots.seats = session.game()?.state().present.iter().take(people).map(|seat| (seat, None)).collect();
    session.bots.all = Some(bots.unwrap_or_default());
    Ok(session)
}

impl Draft<'_> {
    /// The setup that the flags alone make.
    fn setup(&self) -> Result<Setup> {
        self.flags.session(self.context, &self.pack, None)?.stage().setup().cloned()
    }

    fn has_cast(&self) -> Result<bool> {
        Ok(self.setup()?.has_cast())
    }

    /// The session just before `start`, with the cards, or the role that a solo player asked for, in their seats.
    fn seated(&self, cards: &[Id]) -> Result<Session> {
        let mut roles: Vec<String> = cards.iter().map(Id::to_string).collect();
        if let Way::Solo { role } = &self.way {
            roles.extend(role.as_deref().map(quote));
        }
        let names = self.setup()?.seats.iter().map(|(name, _)| name.to_string()).collect();
        let (mut session, mut roles) = (self.context.session(), roles.into_iter());
        for line in (SetupFlags { names, ..self.flags.clone() }).commands(&self.pack)? {
            let role = line.starts_with("seat ").then(|| roles.next()).flatten();
            session.execute(&role.map_or(line.clone(), |role| format!("{line} {role}")))?;
        }
        Ok(session)
    }

    fn start(&self, cards: &[Id]) -> Result<Session> {
        let mut session = self.seated(cards)?;
        session.execute("start")?;
        Ok(session)
    }
}
