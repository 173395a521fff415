//! Languages: the program's own two, and any other that a pack has text in.

use super::Error;
use crate::msg;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{fmt, str::FromStr};

/// The two-letter codes of ISO 639-1.
const CODES: &str = "aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz \
    ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it iu ja \
    jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng \
    nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw \
    ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu";

/// A language that players can read the game in.
///
/// Any language can be parsed from its ISO 639 code. What a pack has no text for, and the program's own words, are then
/// in English.
///
/// A region is ignored, so `"es-AR".parse()` gives [`Lang::Es`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{}", self.code())]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Spanish.
    Es,
    /// A language that only packs have text in.
    Other(LangCode),
}

/// The code of a language other than English and Spanish. It is made by parsing a [`Lang`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LangCode([u8; 3]);

impl LangCode {
    fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end()
    }
}

impl Lang {
    /// The languages of the program's own words.
    #[doc(hidden)]
    pub const OWN: [Lang; 2] = [Lang::En, Lang::Es];

    /// Its ISO 639 code, which is also its key in a pack.
    pub fn code(&self) -> &str {
        match self {
            Lang::En => "en",
            Lang::Es => "es",
            Lang::Other(code) => code.as_str(),
        }
    }

    /// The language that has exactly this code.
    pub(crate) fn with_code(code: &str) -> Option<Lang> {
        match (code, code.as_bytes()) {
            ("en", _) => Some(Lang::En),
            ("es", _) => Some(Lang::Es),
            // These would be taken for other languages than the two that they mean.
            ("eng" | "ing" | "spa" | "esp", _) => None,
            (_, &[a, b]) if CODES.split(' ').any(|known| known == code) => Some(Lang::Other(LangCode([a, b, b' ']))),
            (_, &[a, b, c]) if [a, b, c].iter().all(u8::is_ascii_lowercase) => Some(Lang::Other(LangCode([a, b, c]))),
            _ => None,
        }
    }

    #[doc(hidden)]
    pub fn is_spanish(self) -> bool {
        self == Lang::Es
    }

    /// Whichever of the two belongs to this language. Any other language gets the English.
    #[doc(hidden)]
    pub fn pick<T>(self, en: T, es: T) -> T {
        if self == Lang::Es { es } else { en }
    }
}

impl FromStr for Lang {
    type Err = Error;

    /// From a code in any letter case. A region after it, as in `pt-BR` or `pt_BR`, is ignored.
    fn from_str(typed: &str) -> Result<Lang, Error> {
        let code = typed.split(['-', '_']).next().unwrap_or_default().to_lowercase();
        Lang::with_code(&code).ok_or_else(|| {
            Error::input(msg!(
                "`{typed}` is not a language's code, such as `en`, `es` or `fr`.",
                "`{typed}` no es el código de un idioma, como `es`, `en` o `fr`."
            ))
        })
    }
}

/// For a program's own command line. It offers the languages of Moonrule's own words.
#[cfg(feature = "clap")]
impl clap::ValueEnum for Lang {
    fn value_variants<'a>() -> &'a [Lang] {
        &Lang::OWN
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Lang::OWN.contains(self).then(|| clap::builder::PossibleValue::new(self.pick("en", "es")))
    }
}

impl fmt::Debug for LangCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for Lang {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

impl<'de> Deserialize<'de> for Lang {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Lang, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
