//! One thing that `check` has to say.

use pack::{Fault, Lang, Place, Severity, Text, msg};
use serde::Serialize;
use serde_json::json;

/// The check that found something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    Load,
    Audit,
    Deal,
    Text,
    Unused,
    Script,
    Endless,
    Repeat,
    Undo,
    Save,
    Record,
    ChoiceOrder,
    SeatOrder,
    Belief,
    Copy,
    Limit,
    IdleStep,
    Secrecy,
    Bot,
    FastPath,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub check: Check,
    pub fault: Fault,
    /// The first random game that showed it.
    pub game: Option<Witness>,
}

/// How to see a finding again.
#[derive(Clone, Debug, Serialize)]
pub struct Witness {
    pub seed: u64,
    /// The shell command that checks this game alone.
    pub command: String,
    /// Lines of the play language that lead to the spot.
    pub play: Vec<String>,
}

impl Finding {
    /// Says that random play leaves something out, since the rules that it made for that do not load.
    pub fn untried(check: Check, what: Text, cause: &pack::Error) -> Finding {
        let message = pack::msg!(
            "`--play` cannot try {what}, since the pack does not load with them: {cause}",
            "`--play` no puede probar {what}, porque con ellos el paquete no carga: {cause}",
            what = what,
            cause = cause.text()
        );
        Finding::warning(check, None, message)
    }

    pub fn error(check: Check, place: Option<&Place>, message: impl Into<Text>) -> Finding {
        Finding::of(check, Fault { severity: Severity::Error, message: message.into(), place: place.cloned() })
    }

    pub fn warning(check: Check, place: Option<&Place>, message: impl Into<Text>) -> Finding {
        Finding::of(check, Fault { severity: Severity::Warning, message: message.into(), place: place.cloned() })
    }

    pub fn of(check: Check, fault: Fault) -> Finding {
        Finding { check, fault, game: None }
    }

    pub fn is_error(&self) -> bool {
        self.fault.severity == Severity::Error
    }

    pub fn to_json(&self, lang: Lang) -> serde_json::Value {
        let Fault { severity, message, place } = &self.fault;
        json!({
            "severity": severity,
            "check": self.check,
            "message": message.get(lang),
            "file": place.as_ref().map(|place| &place.file.path),
            "line": place.as_ref().map(Place::line),
            "game": self.game,
        })
    }

    /// The fault, and how to see it again.
    pub fn render(&self, lang: Lang) -> String {
        let Fault { severity, message, place } = &self.fault;
        let fault = match place {
            Some(_) => self.fault.render(lang),
            None => format!("{}: {}", severity.label(lang), message.get(lang)),
        };
        let Some(Witness { seed, command, play }) = &self.game else { return fault };
        let again = msg!(
            "Seed {seed}. Check that game alone with `{command}`, or get there in `moonrule play`:",
            "Semilla {seed}. Revisa solo esa partida con `{command}`, o llega hasta ahí en `moonrule jugar`:"
        );
        play.iter().fold(format!("{fault}\n  {}", again.get(lang)), |text, line| format!("{text}\n    {line}"))
    }
}
