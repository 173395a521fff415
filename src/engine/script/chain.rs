//! `a.b(c)[d]` as a list of links. Rhai nests such a chain to the right.

use pack::state::Str;
use rhai::{ASTFlags, Expr, FnCallExpr, Position};

pub struct ChainLink<'a> {
    pub access: LinkAccess<'a>,
    /// Written `?.` or `?[`.
    pub skips_nothing: bool,
    /// The position that Rhai reports when it calls the link's method, getter or setter.
    pub position: Position,
    /// The position that Rhai reports when it calls an indexer, as it also does for a property with no getter or
    /// setter.
    pub index_position: Position,
}

#[derive(Clone, Copy)]
pub enum LinkAccess<'a> {
    Property(&'a Str),
    Method(&'a FnCallExpr),
    Index(&'a Expr),
}

/// What a chain begins with, and its links. An expression that is no chain has none.
pub fn split(chain: &Expr) -> (&Expr, Vec<ChainLink<'_>>) {
    let (Expr::Dot(whole, ..) | Expr::Index(whole, ..)) = chain else { return (chain, Vec::new()) };
    let (mut links, mut node) = (Vec::new(), chain);
    while let Expr::Dot(parts, flags, index_position) | Expr::Index(parts, flags, index_position) = node {
        // `BREAK` marks an index that is a chain of its own, as in `a[b.c]`.
        let rest = match &parts.rhs {
            Expr::Dot(rest, ..) | Expr::Index(rest, ..) if !flags.contains(ASTFlags::BREAK) => Some(rest),
            _ => None,
        };
        let (access, position) = match (node, rest.map_or(&parts.rhs, |rest| &rest.lhs)) {
            (Expr::Dot(..), Expr::Property(property, position)) => (LinkAccess::Property(&property.2), *position),
            (Expr::Dot(..), Expr::MethodCall(call, position)) => (LinkAccess::Method(call), *position),
            (_, index) => (LinkAccess::Index(index), *index_position),
        };
        let skips_nothing = flags.contains(ASTFlags::NEGATED);
        links.push(ChainLink { access, skips_nothing, position, index_position: *index_position });
        if rest.is_none() {
            break;
        }
        node = &parts.rhs;
    }
    (&whole.lhs, links)
}
