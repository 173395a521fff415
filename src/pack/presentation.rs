//! How front ends present an action. None of it changes a rule.

use super::Spanned;
use crate::state::PropertyIx;

#[derive(Debug, Default)]
pub struct Presentation {
    /// It is something that players say, and not one of their moves.
    pub is_talk: bool,
    /// A chat box sends it.
    pub is_chat: bool,
    /// The actor's property that says where it is heard.
    pub channel: Option<PropertyIx>,
    /// The actor's property that holds the text last written, so that it can be edited.
    pub keeps: Option<PropertyIx>,
    /// The actor's property that says how many votes it counts for.
    pub weight: Option<PropertyIx>,
    /// `majority`, or a function.
    pub votes_needed: Option<Spanned>,
}
