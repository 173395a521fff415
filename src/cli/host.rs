//! `moonrule host`

use super::setup::SetupFlags;
use super::{Context, Status};
use anstyle::AnsiColor;
use engine::deduction::Policy;
use include_dir::{Dir, include_dir};
use pack::{Error, Lang, Result, files, msg};
use server::{self, HostedRoom, Invite};
use std::fs::{self, File};
use std::net::SocketAddr;
use table::play::Tone;
use table::room::Settings;
use terminal::autosave::{Autosave, FrontEnd, Store, try_lock};
use terminal::out;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/page");

#[derive(Default, clap::Args)]
pub struct Options {
    /// The pack [default: the organiser picks one in the lobby]. With --resume, a saved game's number or its pack
    pub pack: Option<String>,
    #[command(flatten)]
    pub setup: SetupFlags,
    /// How bots play: sensible, weak, strong, blind or random, with SIDE=POLICY for one side
    #[arg(long, value_name = "POLICY")]
    pub bots: Option<String>,
    /// Listen on this address [default: 127.0.0.1:7770]
    #[arg(long, value_name = "ADDR", conflicts_with = "lan")]
    pub listen: Option<String>,
    /// Let phones on this computer's network join
    #[arg(long)]
    pub lan: bool,
    /// Answer to this host name too, besides addresses and localhost
    #[arg(long, value_name = "NAME")]
    pub allow_host: Vec<String>,
    /// Carry on with the latest unfinished game, or with one that `moonrule saves` lists, at the address that it had
    #[arg(long, conflicts_with_all = ["mode", "players", "names", "roles", "seed", "set", "bots"])]
    pub resume: bool,
}

pub(super) fn run(context: &Context, options: &Options) -> Result<Status> {
    let mut autosave = Autosave::new(&context.dir, FrontEnd::Host);
    let _lock = lock(&autosave.store)?;
    let mut hosted = match options.resume {
        true => {
            let session = context.resume(&mut autosave, options.pack.as_deref())?;
            let file = autosave.path().map_or_else(|| autosave.store.folder(), Into::into);
            HostedRoom::resume(session, &file, Box::new(autosave))?
        }
        false => HostedRoom::open(&context.session(), settings(context, options)?, Box::new(autosave))?,
    };
    let (listener, address) = server::bind(options.listen.as_deref(), options.lan, hosted.address())?;
    hosted.settle_at(address)?;
    let stop = super::stop_on_ctrl_c();
    let mut invites = Invite::all(address);
    let invite = invites.remove(0);
    let organiser = hosted.organiser_link(&invite.url);
    match context.json {
        true => out::json(&serde_json::json!({ "listening": address, "join": invite.url, "organiser": organiser })),
        false => announce(address, &invite, &invites, &organiser, context.lang),
    }
    hosted.remind();
    let page = |name: &str| PAGE.files().find(|file| file.path().as_os_str() == name).map(|file| file.contents());
    server::serve(hosted, listener, invite, options.allow_host.clone(), page, stop).map(|()| Status::Fine)
}

fn settings(context: &Context, options: &Options) -> Result<Settings> {
    let library = &context.packs.library;
    let pack = library.find(&options.pack.clone().or_else(|| library.ids().into_iter().next()).unwrap_or_default())?;
    let mut settings = options.setup.settings(&pack)?;
    settings.bots = options.bots.clone().unwrap_or_else(|| Policy::default().to_string());
    Ok(settings)
}

/// Keeps a second server from starting in a folder. The lock ends with the process.
fn lock(store: &Store) -> Result<File> {
    let path = store.file("lock");
    let lock = fs::create_dir_all(store.folder()).and_then(|()| try_lock(&path));
    lock.map_err(|cause| files::cannot_write(&path, &cause))?.ok_or_else(|| {
        Error::input(msg!(
            "a game is already being hosted from this folder. Stop it, or use another --dir.",
            "ya hay una partida en marcha desde esta carpeta. Detenla o usa otro --dir."
        ))
    })
}

fn announce(address: SocketAddr, invite: &Invite, others: &[Invite], organiser: &str, lang: Lang) {
    let say = |tone, text: pack::Text| out::line(tone, text.get(lang));
    say(Tone::Heading, msg!("Players join at {}", "Para jugar, entra en {}", invite.url));
    others.iter().for_each(|other| say(Tone::Faint, msg!("or at {}", "o en {}", other.url)));
    let ink = AnsiColor::BrightWhite.on(AnsiColor::Black);
    out::raw(&invite.drawing().lines().map(|row| out::paint(ink, row) + "\n").collect::<String>());
    say(Tone::Heading, msg!("The organiser's own link: {organiser}", "Enlace solo para quien organiza: {organiser}"));
    let reach = match address.ip().is_loopback() {
        true => msg!(
            "Listening on {address} (loopback): only this computer can join. Use --lan to let phones in.",
            "Escuchando en {address} (loopback): solo puede entrar este equipo. Usa --lan para que entren teléfonos."
        ),
        false => msg!(
            "Listening on {address}: anyone on this network can join, and traffic is not encrypted.",
            "Escuchando en {address}: puede entrar cualquiera de esta red, y el tráfico no va cifrado."
        ),
    };
    say(Tone::Warning, reach);
    say(
        Tone::Faint,
        msg!(
            "Ctrl-C stops the server, and `moonrule host --resume` carries on.",
            "Ctrl-C detiene el servidor y `moonrule alojar --resume` lo reanuda."
        ),
    );
}
