//! The studio's engine: what its page may ask of Moonrule, in WebAssembly. Each of the page's workers has one [`Studio`].
//!
//! The page owns the designer's files. It sends what has changed with each call, and is told what the call wrote.

mod archive;
mod browser;
#[path = "../built_in.rs"]
mod built_in;
#[cfg(target_family = "wasm")]
#[path = "../counted.rs"]
mod counted;
mod form;
mod measuring;
mod outline;
mod playtest;

use browser::PLATFORM;
use engine::{game::Setup, script::Rules};
use pack::{Error, Lang, Result, Text, files, limits, msg};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use server::LoneSeat;
use std::{collections::BTreeMap, rc::Rc};
use table::play::{PackCache, Session};
use table::room::{Millis, Settings};
use tools::editing::{self, Suggestions};
use tools::{print::PrintRequest, scaffold, scenarios};
use wasm_bindgen::prelude::wasm_bindgen;

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: counted::Counted<talc::wasm::WasmDynamicTalc> =
    counted::Counted(talc::wasm::new_wasm_dynamic_allocator());

#[derive(Deserialize)]
struct Call {
    lang: Lang,
    /// The pack that is being worked on.
    pack: String,
    /// The files that have changed since the last call. One with no text is gone.
    files: BTreeMap<String, Option<String>>,
    request: Request,
}

/// `web/types.js` has what each of these gives.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
enum Request {
    Games,
    NewPack {
        name: String,
        from: Option<String>,
    },
    Check,
    BuiltIn {
        path: String,
    },
    Suggest {
        path: String,
        before: String,
    },
    HouseRule {
        id: String,
        value: String,
    },
    Form(form::Filled),

    Lines {
        text: String,
    },
    Complete {
        line: String,
    },
    /// Opens the save that the call's bytes are.
    Open,
    /// Brings an edit into the playtest.
    Follow,
    Test,

    Measure(measuring::Question),
    Report,
    Kept {
        at: usize,
    },

    Sit {
        settings: Settings,
        name: String,
    },
    Phone {
        passed: Millis,
        message: Option<String>,
    },
    PhoneSave,

    Print {
        settings: Settings,
        include: Vec<String>,
    },
    Zip,
    Unzip {
        #[serde(rename = "isLink")]
        is_link: bool,
    },
}

#[wasm_bindgen]
pub struct Studio {
    packs: Rc<PackCache>,
    /// The pack as it last loaded, which completion goes by while an edit has it broken.
    rules: Option<Rc<Rules>>,
    playtest: playtest::Playtest,
    measured: Option<measuring::Measured>,
    seat: Option<LoneSeat>,
}

#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(constructor)]
    #[allow(clippy::new_without_default, reason = "only the page makes one")]
    pub fn new() -> Studio {
        let packs = PackCache::new(built_in::library().with_dir(""));
        Studio { playtest: playtest::Playtest::new(&packs), packs, rules: None, measured: None, seat: None }
    }

    /// Takes a [`Call`] as JSON. Gives its `value` or its `error`, and the files that it has `written`.
    pub async fn call(&mut self, call: String, bytes: Vec<u8>, crew: measuring::Crew) -> String {
        let reply = match serde_json::from_str(&call) {
            Ok(Call { lang, pack, files, request }) => {
                browser::take_changes(files);
                self.playtest.session.lang = lang;
                let like = Session::new(self.packs.clone(), lang);
                self.answer(&like, &pack, request, &bytes, crew).await.map_err(|error| error.message(lang).to_owned())
            }
            Err(cause) => Err(cause.to_string()),
        };
        let (value, error) = (reply.as_ref().ok(), reply.as_ref().err());
        json!({ "value": value, "error": error, "written": browser::written() }).to_string()
    }

    async fn answer(
        &mut self,
        like: &Session,
        pack: &str,
        request: Request,
        bytes: &[u8],
        crew: measuring::Crew,
    ) -> Result<Json> {
        let (library, lang) = (&like.packs.library, like.lang);
        let nothing = || Error::input(msg!("there is nothing to show yet.", "todavía no hay nada que mostrar."));
        Ok(match request {
            Request::Games => outline::games(lang),
            Request::NewPack { name, from } => scaffold::new_pack(library, &name, from.as_deref(), lang)?.json,
            Request::Check => outline::check(library, pack, &mut self.rules, lang)?,
            Request::BuiltIn { path } => {
                let layer = library.built_in().layer(path.split('/').nth(1).unwrap_or_default())?;
                json!(layer.files.iter().find(|file| file.path == path).map(|file| &file.text))
            }
            Request::Suggest { path, before } => {
                json!(editing::suggest(like, self.rules.as_ref().map(|rules| &*rules.content), &path, &before))
            }
            Request::HouseRule { id, value } => {
                editing::set_house_rule(library, &Setup::new(like.packs.load(pack)?), &id, &value)?.into()
            }
            Request::Form(filled) => filled.answer(library, &*like.packs.load(pack)?, lang)?,

            Request::Lines { text } => self.playtest.run(&text)?,
            Request::Complete { line } => json!(Suggestions::in_game(&self.playtest.session, &line)),
            Request::Open => self.playtest.open(&decode_save(bytes)?)?,
            Request::Follow => self.playtest.follow_edit()?,
            Request::Test => {
                let (mut lines, paths) = (Vec::new(), scenarios::locate(library, &[]));
                scenarios::run(like, &paths, false, &mut |part| lines.extend(part.text.lines))?;
                json!(lines)
            }

            Request::Measure(question) => self.measured.insert(question.play(like, crew).await?).notes(lang),
            Request::Report => self.measured.as_ref().ok_or_else(nothing)?.show(lang),
            Request::Kept { at } => {
                self.measured.as_ref().and_then(|it| it.save(library, at)).ok_or_else(nothing)??.into()
            }

            Request::Sit { settings, name } => {
                self.seat = Some(LoneSeat::start(like, settings, &name)?);
                Json::Null
            }
            Request::Phone { passed, message } => {
                let seat = self.seat.as_mut().ok_or_else(nothing)?;
                let messages = seat.exchange(passed, message.as_deref())?;
                json!({ "messages": messages, "faults": texts(seat.faults().iter().map(Error::text), lang) })
            }
            Request::PhoneSave => self.seat.as_mut().ok_or_else(nothing)?.session().to_text()?.into(),

            Request::Print { settings, include } => {
                let printed = PrintRequest { settings, include, out: Some(browser::SCRATCH.into()) }.write(like)?;
                json!({ "page": browser::take_scratch(), "warnings": texts(&printed.warnings, lang) })
            }
            Request::Zip => archive::zip()?.into(),
            Request::Unzip { is_link } => archive::unzip(bytes, is_link)?,
        })
    }
}

fn texts<'a>(texts: impl IntoIterator<Item = &'a Text>, lang: Lang) -> Json {
    texts.into_iter().map(|text| text.get(lang)).collect()
}

fn decode_save(bytes: &[u8]) -> Result<String> {
    let most = limits::GAME_FILE_BYTES >> 20;
    if bytes.len() as u64 > limits::GAME_FILE_BYTES {
        return Err(Error::input(msg!("this is over the limit of {most} MB", "esto supera el límite de {most} MB")));
    }
    files::decode(bytes)
}
