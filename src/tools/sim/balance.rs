//! The search for the role lists nearest a target win rate.
//!
//! It uses successive halving: many lists get a few games each, then the worse half is dropped, again and again, so
//! that the close ones get most of the games. A list that survives was partly lucky, so the finalists are measured
//! again on fresh seeds.

use super::pool::{self, Pieces, RunControl};
use super::recipe_runner::{self, Measure, RecipeRunner};
use super::space::{SlotCounts, Space};
use super::stats::Estimate;
use super::{Failure, Recipe, totals::Totals};
use engine::script::Rules;
use indexmap::IndexSet;
use pack::state::{Rng, mix};
use pack::{Error, Id, Result, msg};
use std::{ops::ControlFlow, ops::Range, rc::Rc};

/// Games that a list gets before it is first judged.
const SCREENING_GAMES: u64 = 24;
/// The most lists that are screened, whatever the budget.
const MOST_LISTS: u64 = 2000;
/// When there are too many lists to screen them all, half of the sample is drawn at random. The rest is drawn near the
/// best lists so far, in this many waves.
const WAVES: usize = 4;
/// Lists drawn for each one that is wanted, since some repeat or are refused.
const DRAWS_PER_LIST: usize = 20;

pub struct Search {
    pub recipe: Recipe,
    pub rules: Rc<Rules>,
    pub space: Space,
    /// Whether the space starts at a list that was given, which is then measured beside the finalists.
    pub has_given: bool,
    pub side: Id,
    /// The side's ideal win rate, from 0 to 1.
    pub target: f64,
    pub seed: u64,
    /// The games to spend on finding the finalists.
    pub budget: u64,
    pub finalists: usize,
    /// The games that each finalist then plays.
    pub confirming: u64,
    pub jobs: usize,
}

#[derive(Clone)]
pub struct Candidate {
    pub slots: String,
    pub totals: Totals,
    counts: SlotCounts,
}

pub struct BestLists {
    pub search: Rc<Search>,
    pub measures: IndexSet<Measure>,
    /// The nearest first.
    pub best: Vec<Candidate>,
    /// The list that the search began from.
    pub given: Option<Candidate>,
    /// Whether their figures come from the fresh seeds. They do unless the search was interrupted.
    pub is_confirmed: bool,
    /// How many lists played, and whether that is all that the pack accepts.
    pub tried: usize,
    pub is_exhaustive: bool,
    pub games: u64,
    pub errors: u64,
    /// The first list to have a game fail, and that game.
    pub failed: Option<(String, Failure)>,
}

impl BestLists {
    pub fn rate(&self, candidate: &Candidate, measure: Measure) -> Option<Estimate> {
        candidate.totals.sums[self.measures.get_index_of(&measure)?].rate()
    }
}

/// A search under way.
struct Searcher<'a> {
    search: &'a Search,
    control: RunControl<'a>,
    seen: IndexSet<SlotCounts>,
    first_refusal: Option<Error>,
    found: BestLists,
}

impl Search {
    pub fn confirming_seed(&self) -> u64 {
        self.seed.wrapping_add(1)
    }

    pub fn run(self: &Rc<Search>, control: RunControl) -> Result<BestLists> {
        let found = BestLists {
            measures: recipe_runner::measures(&self.rules.content),
            search: self.clone(),
            best: Vec::new(),
            given: None,
            is_confirmed: false,
            tried: 0,
            is_exhaustive: false,
            games: 0,
            errors: 0,
            failed: None,
        };
        let mut searcher = Searcher { search: self, control, seen: IndexSet::new(), first_refusal: None, found };
        let mut field = searcher.screen()?;
        let given = field.iter().find(|candidate| self.has_given && candidate.counts == *self.space.start()).cloned();
        searcher.halve(&mut field)?;
        searcher.confirm(field, given)
    }
}

impl Searcher<'_> {
    fn blank_totals(&self) -> Totals {
        Totals::new(&self.search.rules.content, self.found.measures.len())
    }

    /// A list as a candidate, if it is new and the pack accepts it.
    fn admit(&mut self, counts: SlotCounts) -> Option<Candidate> {
        let slots = self.seen.insert(counts.clone()).then(|| self.search.space.write(&counts))?;
        let checked = RecipeRunner::new(&self.search.recipe.with_list(&slots), &self.search.rules)
            .and_then(|mut runner| runner.check_deal());
        if let Err(refusal) = checked {
            self.first_refusal.get_or_insert(refusal.at(slots));
            return None;
        }
        Some(Candidate { slots, totals: self.blank_totals(), counts })
    }

    /// Gathers the candidates and gives each its first games.
    fn screen(&mut self) -> Result<Vec<Candidate>> {
        let (search, space) = (self.search, &self.search.space);
        let most = (search.budget * 2 / 5 / SCREENING_GAMES).clamp(1, MOST_LISTS) as usize;
        let games = 0..SCREENING_GAMES.min(search.budget);
        let mut field: Vec<Candidate> = Vec::new();
        if let Some(all) = space.all(most) {
            self.found.is_exhaustive = true;
            field.extend(all.into_iter().filter_map(|counts| self.admit(counts)));
            self.play(&mut field, search.seed, games)?;
        } else {
            let mut dice = Rng::labelled(search.seed, "the search");
            let mut fresh = Vec::from_iter(self.admit(space.start().clone()));
            for wave in 0..=WAVES {
                let wanted = if wave == 0 { most.div_ceil(2) } else { (most - field.len()) / (WAVES + 1 - wave) };
                for _ in 0..(wanted * DRAWS_PER_LIST).max(100) {
                    if fresh.len() >= wanted || self.control.is_stopped() {
                        break;
                    }
                    let counts = match field.get(dice.below(field.len().div_ceil(10))) {
                        Some(good) => space.wander(&good.counts, 1 + dice.below(2), &mut dice),
                        None => space.draw(&mut dice),
                    };
                    fresh.extend(self.admit(counts));
                }
                self.play(&mut fresh, search.seed, games.clone())?;
                field.append(&mut fresh);
                self.rank(&mut field);
            }
        }
        if let Some(refusal) = self.first_refusal.take().filter(|_| field.is_empty()) {
            let problem = msg!(
                "the pack accepts none of these lists. For example,",
                "el paquete no admite ninguna de estas listas. Por ejemplo,"
            );
            return Err(Error::input(problem.then(refusal.text().clone())));
        }
        field.retain(|candidate| candidate.totals.games > 0);
        self.found.tried = field.len();
        self.rank(&mut field);
        Ok(field)
    }

    /// Narrows the field to the finalists. Each cut gets an equal part of what is left of the budget.
    fn halve(&mut self, field: &mut Vec<Candidate>) -> Result<()> {
        let (search, mut played) = (self.search, SCREENING_GAMES);
        while field.len() > search.finalists && !self.control.is_stopped() {
            let cuts = u64::from((field.len().div_ceil(search.finalists)).next_power_of_two().ilog2());
            let more = search.budget.saturating_sub(self.found.games) / cuts / field.len() as u64;
            self.play(field, search.seed, played..played + more)?;
            played += more;
            self.rank(field);
            field.truncate(field.len().div_ceil(2).max(search.finalists));
        }
        field.truncate(search.finalists);
        Ok(())
    }

    fn confirm(mut self, mut best: Vec<Candidate>, mut given: Option<Candidate>) -> Result<BestLists> {
        let is_given = |candidate: &Candidate| candidate.counts == *self.search.space.start();
        let outsider = given.iter().filter(|_| !best.iter().any(is_given));
        let anew = |candidate: &Candidate| Candidate { totals: self.blank_totals(), ..candidate.clone() };
        let mut finalists: Vec<_> = best.iter().chain(outsider).map(anew).collect();
        self.play(&mut finalists, self.search.confirming_seed(), 0..self.search.confirming)?;
        self.found.is_confirmed = finalists.iter().all(|finalist| finalist.totals.games == self.search.confirming);
        if self.found.is_confirmed {
            given = given.and_then(|given| finalists.iter().find(|finalist| finalist.counts == given.counts).cloned());
            self.rank(&mut finalists);
            finalists.truncate(best.len());
            best = finalists;
        }
        Ok(BestLists { best, given, ..self.found })
    }

    /// Puts the nearest first. Ties keep their order.
    fn rank(&self, field: &mut [Candidate]) {
        let miss = |candidate: &Candidate| {
            let rate = self.found.rate(candidate, Measure::Side(self.search.side));
            rate.map_or(f64::INFINITY, |rate| (rate.value - self.search.target).abs())
        };
        field.sort_by(|a, b| miss(a).total_cmp(&miss(b)));
    }

    /// Has each candidate play the games with these numbers, in the run that `seed` gives.
    fn play(&mut self, field: &mut [Candidate], seed: u64, games: Range<u64>) -> Result<()> {
        let (search, each, blank) = (self.search, games.end - games.start, self.blank_totals());
        let lists: Vec<String> = field.iter().map(|candidate| candidate.slots.clone()).collect();
        let (recipe, lists, blank, crosscheck) = (&search.recipe, &lists, &blank, self.control.crosscheck);
        let make_worker = || {
            let rules = recipe.load()?;
            Ok(move |pieces: &mut Pieces| {
                let mut played: Vec<(usize, RecipeRunner, Totals)> = Vec::new();
                for piece in pieces {
                    let list = (piece / each) as usize;
                    if played.last().is_none_or(|(last, ..)| *last != list) {
                        played.push((list, RecipeRunner::new(&recipe.with_list(&lists[list]), &rules)?, blank.clone()));
                    }
                    if let Some((_, runner, totals)) = played.last_mut() {
                        let ending = runner.play(mix(seed, games.start + piece % each), piece, crosscheck)?;
                        totals.add(&runner.sheet, ending);
                    }
                }
                Ok(played.into_iter().map(|(list, _, totals)| (list, totals)).collect::<Vec<_>>())
            })
        };
        let (control, found) = (self.control, &mut self.found);
        let collect = |all_totals: Vec<(usize, Totals)>| {
            for (list, totals) in all_totals {
                (control.progress)(totals.games);
                found.games += totals.games;
                found.errors += totals.errors;
                if let Some(failure) = totals.failures.first() {
                    found.failed.get_or_insert_with(|| (lists[list].clone(), failure.clone()));
                }
                field[list].totals.merge(totals);
            }
            ControlFlow::Continue(())
        };
        pool::in_order((recipe.platform, search.jobs), each * lists.len() as u64, control.stop, make_worker, collect)
    }
}
