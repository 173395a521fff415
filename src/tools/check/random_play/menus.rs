//! Checks whether an action's menu gives a secret away, by changing each secret that the menu may read and comparing
//! the options for each argument.

use super::inputs::Inputs;
use super::secrecy::{Leak, leak, menu_changes, offered_in_one};
use super::twins::{Holder, Secret, Twins};
use engine::game::{Args, Game, category};
use engine::script::Options;
use pack::state::{ActionIx, PhaseIx, Rng, SeatId, mix};
use pack::{Labelled, Result, Text, join, msg};
use rustc_hash::FxHashMap;

/// How many seats' menus of one action are looked at in one phase of one round.
const LOOKS: usize = 2;
/// How many of an argument's values are followed to the next argument.
const MOST_FOLLOWED: usize = 4;

/// Each list of options, with the arguments that lead to it. None if the action is not offered.
type OptionLists = Option<Vec<(Args, Options)>>;

/// How often each action has been looked at in each phase of each round of one game.
#[derive(Default)]
pub struct Menus(FxHashMap<(ActionIx, PhaseIx, i64), usize>);

impl Menus {
    pub fn probe(&mut self, game: &Game, inputs: &[Inputs], dice: &mut Rng) -> Vec<Leak> {
        let (state, salt) = (game.state(), dice.below(usize::MAX) as u64);
        let (phase, mut leaks) = (state.frame().phase, Vec::new());
        let mut seats: Vec<SeatId> = state.present.iter().collect();
        Rng::new(salt).shuffle(&mut seats);
        seats.sort_by_key(|&seat| !state.living.contains(seat));
        for me in seats {
            let twins = Twins { game, me, dice: Rng::new(mix(salt, me.index() as u64)) };
            for &action in &game.rules().repertoire(state, me).offered {
                let looks = self.0.entry((action, phase, state.round)).or_default();
                if *looks < LOOKS && !game.content().actions[action].automatic {
                    *looks += 1;
                    leaks.extend(find_leaks(&twins, action, &inputs[usize::from(action)]));
                }
            }
        }
        leaks
    }
}

/// The secrets that a menu may depend on.
fn suspects(game: &Game, inputs: &Inputs) -> Vec<Secret> {
    let uses = |word| inputs.mentions.may_use(word);
    let mut secrets = Vec::new();
    if uses("acts") || uses("effects") {
        secrets.extend([Secret::Choices, Secret::EffectsOnMe]);
    }
    for &(ix, is_of_others) in &inputs.properties {
        if game.content().properties[ix].on_game {
            secrets.push(Secret::Value(ix, Holder::Game));
            continue;
        }
        let of_others = [Secret::Property(Some(ix)), Secret::Value(ix, Holder::Others)];
        secrets.extend(of_others.into_iter().filter(|_| is_of_others).chain([Secret::Value(ix, Holder::Me)]));
    }
    let by_words: [(&[&str], Secret); 4] = [
        (&["uses"], Secret::Uses),
        (&["told", "told-since", "times-told", "unreported", "unwritten"], Secret::Events),
        (&["called"], Secret::Called),
        (&["spare-card-at", "spare-face-at"], Secret::Spare),
    ];
    secrets.extend(by_words.into_iter().filter(|(words, _)| words.iter().any(|it| uses(it))).map(|(_, secret)| secret));
    if inputs.reads_roles {
        secrets.extend([Secret::Roles, Secret::Deal]);
    }
    secrets
}

fn find_leaks(twins: &Twins, action: ActionIx, inputs: &Inputs) -> Vec<Leak> {
    let Twins { game, me, dice } = twins;
    let menu = |game: &Game| game.rules().fast_first(|_| menu(game, *me, action, dice.clone())).0.ok();
    let real = std::cell::LazyCell::new(|| menu(game));
    // Made-up secrets may contradict each other, so a script that fails on them proves nothing.
    let differs = |twin: &Game| difference(game, action, real.as_ref()?, &menu(twin)?);
    let mut leaks = Vec::new();
    for secret in suspects(game, inputs) {
        // Moving roles also moves their hidden properties, so a leak that was already found would be reported twice.
        if matches!(secret, Secret::Roles | Secret::Deal) && !leaks.is_empty() {
            break;
        }
        let how = twins.of(secret, &inputs.mentions).iter().find_map(differs);
        leaks.extend(how.map(|how| leak(game, *me, secret, Some(game.content().actions[action].id()), &how)));
    }
    leaks
}

fn menu(game: &Game, me: SeatId, action: ActionIx, mut dice: Rng) -> Result<OptionLists> {
    if game.rules().obstacle(game.state(), me, action)?.is_some() {
        return Ok(None);
    }
    let args = &game.content().actions[action].args;
    let (mut lists, mut waiting) = (Vec::new(), vec![Args::new()]);
    while let Some(earlier) = waiting.pop() {
        let Some(options) = game.options(me, action, &earlier)? else { continue };
        let mut values = options.examples(&mut dice);
        if earlier.is_empty() && !args[0].optional && !options.has_any() {
            return Ok(None);
        }
        if earlier.len() + 1 < args.len() {
            dice.shuffle(&mut values);
            values.truncate(if earlier.len() < 2 { MOST_FOLLOWED } else { 1 });
            waiting.extend(values.into_iter().map(|value| earlier.iter().cloned().chain([value]).collect::<Args>()));
        }
        lists.push((earlier, options));
    }
    Ok(Some(lists))
}

fn difference(game: &Game, action: ActionIx, one: &OptionLists, other: &OptionLists) -> Option<Text> {
    let action = &game.content().actions[action];
    let id = action.id();
    let (Some(one), Some(other)) = (one, other) else {
        return (one != other).then(|| offered_in_one(&id));
    };
    let ((earlier, one), (_, other)) = one.iter().zip(other).find(|(one, other)| one != other)?;
    let arg = &action.args[earlier.len()];
    let lists = [one, other].map(|list| {
        Text::each(|lang| join(list.values().iter().map(|value| game.words(lang).value(value, category(arg)))))
    });
    let menu = if earlier.is_empty() {
        format!("`{id}`").into()
    } else {
        msg!("`{id}` for `{}`", "`{id}` para `{}`", arg.name)
    };
    Some(menu_changes(&menu, lists))
}
