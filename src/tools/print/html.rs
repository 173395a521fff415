//! Markup into which a pack's text can get only as text.

use pack::printable;
use std::{fmt, ops::Add};

#[derive(Clone, Default)]
pub struct Html(String);

impl Html {
    pub fn text(text: &str) -> Html {
        Html(printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;"))
    }

    pub fn markup(markup: &'static str) -> Html {
        Html(markup.to_owned())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Puts it in an element, which is written as `p` or, with a class, `p.note`.
    pub fn inside(self, element: &'static str) -> Html {
        self.wrap(element, "")
    }

    /// The same, with a font size in points.
    pub fn sized(self, element: &'static str, points: f64) -> Html {
        self.wrap(element, &format!(" style=\"font-size: {points}pt\""))
    }

    fn wrap(self, element: &str, more: &str) -> Html {
        let (name, class) = element.split_once('.').unwrap_or((element, ""));
        let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
        let end = if ["b", "i", "span", "td", "th"].contains(&name) { "" } else { "\n" };
        Html(format!("<{name}{class}{more}>{self}</{name}>{end}"))
    }
}

impl Add for Html {
    type Output = Html;

    fn add(self, more: Html) -> Html {
        Html(self.0 + more.0.as_str())
    }
}

impl FromIterator<Html> for Html {
    fn from_iter<I: IntoIterator<Item = Html>>(parts: I) -> Html {
        parts.into_iter().fold(Html::default(), Add::add)
    }
}

impl fmt::Display for Html {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
