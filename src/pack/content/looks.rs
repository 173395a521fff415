//! A role's icon and a side's colour. Neither can hold markup, so a page may use them as they are.

use crate::{Text, msg};
use std::{fmt, str::FromStr};
use unicode_segmentation::UnicodeSegmentation;

/// One emoji, or any other single sign outside ASCII.
#[derive(Clone, Debug, PartialEq)]
pub struct Icon(String);

impl FromStr for Icon {
    type Err = Text;

    fn from_str(text: &str) -> Result<Icon, Text> {
        let text = text.trim();
        let is_markup = |c: char| c.is_control() || "<>&\"'".contains(c);
        if text.graphemes(true).count() == 1 && !text.is_ascii() && !text.contains(is_markup) {
            return Ok(Icon(text.to_owned()));
        }
        Err(msg!(
            "an icon is one emoji, pasted between the quotes: \"🔍\"",
            "un icono es un solo emoji, pegado entre las comillas: \"🔍\""
        ))
    }
}

impl fmt::Display for Icon {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// Red, green and blue. It is shown as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub [u8; 3]);

impl FromStr for Colour {
    type Err = Text;

    /// Reads any of CSS's four hex forms, and drops the opacity.
    fn from_str(text: &str) -> Result<Colour, Text> {
        let digit = |c: char| c.to_digit(16).map(|digit| digit as u8);
        let digits: Option<Vec<u8>> = text.trim().strip_prefix('#').and_then(|hex| hex.chars().map(digit).collect());
        match digits.as_deref() {
            Some(short @ ([_, _, _] | [_, _, _, _])) => Ok(Colour([0, 1, 2].map(|at| short[at] * 17))),
            Some(long) if [6, 8].contains(&long.len()) => Ok(Colour([0, 2, 4].map(|at| long[at] * 16 + long[at + 1]))),
            _ => Err(msg!(
                "a colour is written in hex, as \"#c0392b\" or \"#c32\"",
                "un color se escribe en hexadecimal, como \"#c0392b\" o \"#c32\""
            )),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}
