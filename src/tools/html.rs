//! Pages that need no other file and run no script, in markup into which a pack's text can get only as text.

use pack::{Lang, printable};
use std::ops::Add;

/// Whether a language is usually written from right to left.
pub fn is_right_to_left(lang: Lang) -> bool {
    const CODES: &str = "ar dv fa he ks ps sd ug ur yi \
        ara arb arc ary arz azb bal ckb div fas glk heb kas lrc mzn nqo pes pnb prs pus rhg skr snd syr uig urd yid";
    CODES.split(' ').any(|code| code == lang.code())
}

/// What surrounds one sort of page.
pub struct Shell {
    /// The doctype, and any comment after it.
    pub start: &'static str,
    /// Its own elements in the head.
    pub head: &'static str,
    pub style: &'static str,
}

impl Shell {
    pub fn around(&self, title: &str, body: Html, lang: Lang) -> String {
        let (Shell { start, head, style }, code, title) = (self, lang.code(), Html::text(title));
        let dir = if is_right_to_left(lang) { " dir=\"rtl\"" } else { "" };
        format!(
            "{start}<html lang=\"{code}\"{dir}>\n<head>\n<meta charset=\"utf-8\">\n{head}\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n{body}</body>\n</html>\n"
        )
    }
}

#[derive(Clone, Default, derive_more::Display)]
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
        self.with(element, "")
    }

    /// The same, with a font size in points.
    pub fn sized(self, element: &'static str, points: f64) -> Html {
        self.with(element, &format!("style=\"font-size: {points}pt\""))
    }

    /// The same, with attributes. They are written as they are, so any text in them must be [`Html::text`] already.
    pub fn with(self, element: &'static str, attributes: &str) -> Html {
        let (name, class) = element.split_once('.').unwrap_or((element, ""));
        let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
        let gap = if attributes.is_empty() { "" } else { " " };
        let end = if ["b", "i", "small", "span", "td", "th"].contains(&name) { "" } else { "\n" };
        Html(format!("<{name}{class}{gap}{attributes}>{self}</{name}>{end}"))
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
