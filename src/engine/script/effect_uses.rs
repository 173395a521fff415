//! What the scripts do with each kind of effect, as far as their text shows.

use super::Rules;
use super::index::{self, CallSite};
use pack::{Id, Place};
use rhai::{ASTNode, Expr, Position};
use rustc_hash::FxHashSet;

/// The calls that give part of a list of records, or all of it in another order.
const FILTERS: [&str; 4] = ["at", "from", "having", "by_seat"];

/// How the scripts use one kind of effect. Where their text leaves it unclear, it counts as queried or committed.
pub struct EffectUse {
    pub kind: Id,
    /// The last `pend` that records it.
    pub place: Option<Place>,
    /// Whether a script looks at such effects, other than to move, cancel or commit them.
    pub is_queried: bool,
    /// Whether they reach a `commit()`.
    pub is_committed: bool,
}

#[derive(Default)]
struct KindsUsed {
    all: bool,
    named: FxHashSet<Id>,
}

impl KindsUsed {
    /// With no names, every kind.
    fn add(&mut self, names: Option<&str>) {
        self.all |= names.is_none();
        self.named.extend(names.into_iter().flat_map(|names| names.split('|')).map(Id::from));
    }

    fn has(&self, kind: Id) -> bool {
        self.all || self.named.contains(&kind)
    }
}

#[derive(Default)]
struct Uses {
    pends: Vec<(Id, Position)>,
    queried: KindsUsed,
    committed: KindsUsed,
    /// The kinds whose list is stored in a variable, passed as an argument or returned, where this analysis loses it.
    handed_on: KindsUsed,
    /// For the current function: the kinds that it records, and whether it commits a list of unknown origin.
    here: (Vec<Id>, bool),
    commits_what_is_handed_on: bool,
    /// The calls that have been read as part of a longer chain.
    read: FxHashSet<Position>,
}

impl Rules {
    /// Each kind of effect that a function in force records.
    pub fn effect_uses(&self) -> Vec<EffectUse> {
        let mut uses = Uses::default();
        for function in &self.scripts.functions {
            index::walk(&function.def, &mut |node| uses.visit(node));
            // A game that looks at every effect does not thereby give a later pack's a meaning.
            if std::mem::take(&mut uses.queried.all) {
                let layer = self.scripts.functions.iter().filter(|other| other.layer <= function.layer);
                layer.for_each(|other| index::walk(&other.def, &mut |node| uses.queried.add(Some(pended(node)))));
            }
            if let (recorded, true) = std::mem::take(&mut uses.here) {
                uses.committed.named.extend(recorded);
                uses.commits_what_is_handed_on = true;
            }
        }
        uses.pends.sort_by_key(|(_, position)| *position);
        let latest: indexmap::IndexMap<Id, Position> = uses.pends.iter().copied().collect();
        let describe = |(kind, position)| EffectUse {
            kind,
            place: self.scripts.lines.place(position),
            is_queried: uses.queried.has(kind),
            is_committed: uses.committed.has(kind) || (uses.commits_what_is_handed_on && uses.handed_on.has(kind)),
        };
        latest.into_iter().map(describe).collect()
    }
}

/// The kind of effect that a node records, or else nothing.
fn pended<'a>(node: &ASTNode<'a>) -> &'a str {
    CallSite::of(node).filter(|site| site.call.name == "pend").and_then(|site| site.literal(1)).map_or("", |it| it.0)
}

/// The parts of `a.b().c`, in order.
fn links(expr: &Expr) -> Vec<ASTNode<'_>> {
    match expr {
        Expr::Dot(chain, ..) | Expr::Index(chain, ..) => [links(&chain.lhs), links(&chain.rhs)].concat(),
        single => vec![ASTNode::Expr(single)],
    }
}

fn call_name<'a>(link: &ASTNode<'a>) -> Option<&'a str> {
    CallSite::of(link).map(|site| site.call.name.as_str())
}

impl Uses {
    fn visit(&mut self, node: &ASTNode) {
        let chain = if let ASTNode::Expr(expr) = node { links(expr) } else { vec![*node] };
        let mut has_source = false;
        for (at, link) in chain.iter().enumerate() {
            let Some(site) = CallSite::of(link).filter(|site| self.read.insert(site.position)) else { continue };
            let end = chain[at + 1..].iter().find(|link| !call_name(link).is_some_and(|name| FILTERS.contains(&name)));
            let end = end.map(|link| call_name(link).unwrap_or_default());
            match (site.call.name.as_str(), site.literal(1)) {
                ("effects", _) => {
                    let kinds = site.arity().checked_sub(1).and_then(|last| site.literal(last));
                    self.follow(kinds.map(|(kinds, _)| kinds.as_str()), end);
                    has_source = true;
                }
                ("pend", Some((kind, position))) => {
                    let kind = Id::from(kind.as_str());
                    self.pends.push((kind, position));
                    self.here.0.push(kind);
                    if end == Some("commit") {
                        self.committed.named.insert(kind);
                    }
                    has_source = true;
                }
                ("commit", _) if !has_source => self.here.1 = true,
                _ => {}
            }
        }
    }

    /// Notes how a list of effects is used. `end` is the first call after its filters, if anything follows them.
    fn follow(&mut self, kinds: Option<&str>, end: Option<&str>) {
        match end {
            Some("commit") => self.committed.add(kinds),
            Some("cancel" | "swap") => {}
            Some(_) => self.queried.add(kinds),
            None => [&mut self.queried, &mut self.handed_on].into_iter().for_each(|uses| uses.add(kinds)),
        }
    }
}
