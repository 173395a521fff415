//! The tables that a pack asks `sim` for.

use crate::{Id, Label};
use std::rc::Rc;

#[derive(Debug)]
pub struct SimReport {
    pub label: Rc<Label>,
    /// The figures that its columns use.
    pub figures: Vec<Id>,
    pub columns: Vec<ReportColumn>,
}

/// One figure's total divided by another's. Both are positions among the report's figures.
#[derive(Debug)]
pub struct ReportColumn {
    pub label: Rc<Label>,
    pub of: usize,
    /// None for the number of games.
    pub per: Option<usize>,
    pub is_percent: bool,
}
