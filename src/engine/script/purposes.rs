//! What each action is for, so that the common bots can play it and the odds know who kills.

use super::{Hook, Rules};
use pack::state::ActionIx;
use pack::{Action, ArgKind, Blind, Labelled, Stance};
use std::{cell::OnceCell, collections::BTreeSet};

type Words = BTreeSet<String>;

/// A bot with no function for an action's id or tags uses the common `sensible_` function that has this word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Vote,
    Accuses,
    Vouches,
    Condemns,
    Acquits,
    Chats,
    Kills,
    Protects,
    Investigates,
    Hinders,
    Redirects,
}

impl Purpose {
    const ALL: [(&str, Purpose); 11] = [
        ("vote", Purpose::Vote),
        ("accuses", Purpose::Accuses),
        ("vouches", Purpose::Vouches),
        ("condemns", Purpose::Condemns),
        ("acquits", Purpose::Acquits),
        ("chats", Purpose::Chats),
        ("kills", Purpose::Kills),
        ("protects", Purpose::Protects),
        ("investigates", Purpose::Investigates),
        ("hinders", Purpose::Hinders),
        ("redirects", Purpose::Redirects),
    ];

    pub fn word(self) -> &'static str {
        Purpose::ALL[self as usize].0
    }
}

impl Rules {
    /// What one of an action's tags says that it is for, or else what its keys and its script suggest.
    pub(super) fn purpose(
        &self,
        ix: ActionIx,
        run: Option<&Hook>,
        is_by_day: bool,
        near_kills: &OnceCell<Words>,
    ) -> Option<Purpose> {
        let action = &self.content.actions[ix];
        let tagged = action.tags.iter().find_map(|tag| Purpose::ALL.iter().find(|(word, _)| tag == word));
        let aims = matches!(action.args.first().map(|arg| &arg.kind), Some(ArgKind::Seat(_) | ArgKind::Team(..)));
        Some(match (tagged, action.stance) {
            (Some((_, purpose)), _) => *purpose,
            _ if action.presentation.is_chat => Purpose::Chats,
            (_, Some(Stance::Against)) if action.args.is_empty() => Purpose::Condemns,
            (_, Some(Stance::For)) if action.args.is_empty() => Purpose::Acquits,
            _ if !aims || action.testify.is_some() || action.is_ruling => return None,
            (_, Some(Stance::Against)) if action.is_free() => Purpose::Accuses,
            (_, Some(Stance::For)) => Purpose::Vouches,
            (_, Some(Stance::Against)) => Purpose::Vote,
            _ if action.blind == Blind::Table || (action.owner.is_none() && is_by_day && run.is_none()) => {
                Purpose::Vote
            }
            _ if action.is_free() || action.args.iter().any(|arg| matches!(arg.kind, ArgKind::Text { .. })) => {
                return None;
            }
            _ if action.is_a_teams() || run.is_none() => Purpose::Kills,
            _ => {
                return self.purpose_in(
                    action,
                    &self.words_from(action.owner, Vec::from_iter(run.map(|it| it.index))),
                    near_kills,
                );
            }
        })
    }

    /// The words of the functions that kill.
    fn words_near_kills(&self) -> Words {
        let each = self.scripts.functions.iter().map(|it| self.mentions_in_each([it.index], |_| false).words);
        each.filter(|words| words.contains("kill")).flatten().collect()
    }

    /// `words` are those that the action's function reaches.
    fn purpose_in(&self, action: &Action, words: &Words, near_kills: &OnceCell<Words>) -> Option<Purpose> {
        let has = |word: &str| words.contains(word);
        // A mark that the rules look at where they kill is a shield in honest hands, and a weapon in any others.
        let marks_for_the_killer = || {
            let effects = self.host.script_index.effects.iter().map(|it| it.as_str());
            let mut marks = self.content.properties.ids().chain(effects);
            marks.any(|mark| has(mark) && near_kills.get_or_init(|| self.words_near_kills()).contains(mark))
        };
        let is_honest = action.owner.is_some_and(|it| self.content.evidence.honest.fits_role(it, &self.content));
        Some(match () {
            _ if self.content.evidence.results.iter().any(|result| has(&result.id())) => Purpose::Investigates,
            _ if has("swap") => Purpose::Redirects,
            _ if has("cancel") && has("acts") => Purpose::Hinders,
            _ if has("cancel") => Purpose::Protects,
            _ if has("kill") => Purpose::Kills,
            _ if marks_for_the_killer() => {
                if is_honest {
                    Purpose::Protects
                } else {
                    Purpose::Kills
                }
            }
            _ if has("learn") || (has("tell") && (has("has") || has("role") || has("side"))) => Purpose::Investigates,
            _ => return None,
        })
    }
}
