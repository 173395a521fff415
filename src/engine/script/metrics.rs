//! A pack's metrics: numbers about a finished game.

use super::{Hook, HookKind, Rules};
use pack::state::{State, Value};
use pack::{Result, limits, msg};
use std::rc::Rc;

impl Rules {
    /// The function of the metric with this id.
    pub fn metric(&self, id: &str) -> Option<Hook> {
        self.hook(None, &HookKind::Metric.name(id), 0)
    }

    /// A metric's value, or none for a game that it leaves out.
    pub fn measure(&self, state: &Rc<State>, metric: &Hook) -> Result<Option<i64>> {
        let most = limits::METRIC;
        match self.query(state, metric, &[])? {
            Value::Nothing => Ok(None),
            Value::Bool(value) => Ok(Some(value.into())),
            Value::Int(value) if (-most..=most).contains(&value) => Ok(Some(value)),
            _ => {
                let problem = msg!(
                    "a metric must give a whole number from -{most} to {most}, true, false or nothing",
                    "una métrica debe dar un número entero de -{most} a {most}, true, false o nada"
                );
                Err(self.error_in(metric, problem))
            }
        }
    }
}
