//! What each action is for, so that the common bots can play it and the odds know who kills.

use super::{Hook, HookKind, Rules, compile::COMMON_LAYER};
use pack::state::ActionIx;
use pack::{ArgKind, Blind, Id, Labelled, Says, Stance, Text, msg};
use std::{cell::OnceCell, collections::BTreeSet};

type Words = BTreeSet<String>;

/// A bot with no function for an action's id or tags uses the common `sensible_` function that has this word.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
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
    pub fn word(self) -> &'static str {
        self.into()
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
        let tagged = action.tags.iter().find_map(|tag| tag.parse::<Purpose>().ok());
        let aims = matches!(action.args.first().map(|arg| &arg.kind), Some(ArgKind::Seat(_) | ArgKind::Team(..)));
        let holders = || self.content.declared_roles().filter(|(_, role)| role.actions.contains(&ix));
        let is_everyones = || action.owner.is_none() && holders().count() == self.content.declared_roles().count();
        let is_honest = || holders().all(|(role, _)| self.content.evidence.honest.fits_role(role, &self.content));
        Some(match (tagged, action.stance) {
            (Some(purpose), _) => purpose,
            _ if action.presentation.is_chat => Purpose::Chats,
            (_, Some(Stance::Against)) if action.args.is_empty() => Purpose::Condemns,
            (_, Some(Stance::For)) if action.args.is_empty() => Purpose::Acquits,
            _ if !aims || action.testify.is_some() || action.is_ruling => return None,
            (_, Some(Stance::Against)) if action.is_free() => Purpose::Accuses,
            (_, Some(Stance::For)) => Purpose::Vouches,
            (_, Some(Stance::Against)) => Purpose::Vote,
            _ if action.blind == Blind::Table || (is_by_day && is_everyones() && !action.is_free()) => Purpose::Vote,
            _ if action.is_free() || action.args.iter().any(|arg| matches!(arg.kind, ArgKind::Text { .. })) => {
                return None;
            }
            _ if (action.is_a_teams() || run.is_none()) && !is_honest() => Purpose::Kills,
            _ => return self.purpose_in(&self.words_of_action(ix, run), is_honest(), near_kills),
        })
    }

    /// The words that an action's function reaches. With no function, the steps find its acts by its id.
    fn words_of_action(&self, ix: ActionIx, run: Option<&Hook>) -> Words {
        let action = &self.content.actions[ix];
        run.map_or_else(|| [action.id().to_string()].into(), |run| self.words_from(action.owner, vec![run.index]))
    }

    /// The words of the functions that kill.
    fn words_near_kills(&self) -> Words {
        let each = self.scripts.functions.iter().map(|it| self.mentions_in_each([it.index], |_| false).words);
        each.filter(|words| words.contains("kill")).flatten().collect()
    }

    fn purpose_in(&self, words: &Words, is_honest: bool, near_kills: &OnceCell<Words>) -> Option<Purpose> {
        let has = |word: &str| words.contains(word);
        let marks_for_the_killer = || {
            let effects = self.host.script_index.effects.iter().map(|it| it.as_str());
            let mut marks = self.content.properties.ids().chain(effects).chain(self.content.actions.ids());
            marks.any(|mark| has(mark) && near_kills.get_or_init(|| self.words_near_kills()).contains(mark))
        };
        Some(match () {
            _ if self.gives_a_result(words) => Purpose::Investigates,
            _ if has("swap") => Purpose::Redirects,
            _ if has("cancel") && has("acts") => Purpose::Hinders,
            _ if has("cancel") => Purpose::Protects,
            _ if has("kill") => Purpose::Kills,
            // An honest role's mark is taken for a shield. If it is a weapon, bots find that out by trial.
            _ if marks_for_the_killer() && is_honest => Purpose::Protects,
            _ if marks_for_the_killer() => Purpose::Kills,
            _ if has("learn") || (has("tell") && (has("has") || has("role") || has("side"))) => Purpose::Investigates,
            _ => return None,
        })
    }

    fn gives_a_result(&self, words: &Words) -> bool {
        self.content.evidence.results.ids().any(|result| words.contains(result))
    }

    /// What the common bots can only guess about an action, or cannot use, because the pack does not say.
    pub fn doubt_about(&self, ix: ActionIx) -> Option<Text> {
        let (action, hooks, evidence) = (&self.content.actions[ix], self.hooks().action(ix), &self.content.evidence);
        let (id, is_honest) =
            (action.id(), action.owner.is_some_and(|it| evidence.honest.fits_role(it, &self.content)));
        let is_unread = || {
            let words = self.words_of_action(ix, hooks.run.as_ref());
            let only_tells = action.does.is_none()
                && (hooks.purpose.is_some() || !["pend", "set", "kill"].iter().any(|it| words.contains(*it)));
            is_honest
                && only_tells
                && words.contains("tell")
                && !words.contains("learn")
                && !self.gives_a_result(&words)
        };
        let mut clues = evidence.results.iter().flat_map(|it| &it.fields).flat_map(|it| &it.clues);
        let own_tags = action.tags.iter().filter(|tag| tag.parse::<Purpose>().is_err());
        let functions = |name: &Id| Vec::from_iter(self.scripts.named(&HookKind::Sensible.name(name)));
        let has_function =
            own_tags.flat_map(functions).count() > 0 || functions(&id).iter().any(|it| it.layer != COMMON_LAYER);
        match hooks.purpose {
            Some(Purpose::Investigates) | None if action.is_a_power() && !has_function && is_unread() => Some(msg!(
                "Bots learn nothing from `{id}`, since its event has no `means`: see docs/odds.md.",
                "Los bots no sacan nada de `{id}`, porque su evento no tiene `means`: mira docs/odds.md."
            )),
            _ if action.tags.contains(&"spoils-team".into()) && !clues.any(|it| matches!(it.says, Says::Spoiled)) => {
                Some(msg!(
                    "Bots learn nothing from a mission that `{id}` spoils, since no event means `spoiled`: see docs/bots.md.",
                    "Los bots no sacan nada de una misión que hunde `{id}`, porque ningún evento tiene `spoiled`: mira docs/bots.md."
                ))
            }
            _ => None,
        }
    }
}
