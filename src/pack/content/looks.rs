//! A role's icon and a side's colour. Neither can hold markup, so a page may use them as they are.

use crate::state::{RoleIx, SideIx};
use crate::{Content, Text, msg};
use derive_more::Display;
use std::str::FromStr;
use unicode_segmentation::UnicodeSegmentation;

/// For roles that have no icon. None of them suggests a power or a side.
const EMBLEMS: &str = "🦉 🦊 🐻 🦌 🐝 🐢 🦋 🐬 🦔 🐙 🦢 🐘 🍀 🌻 🍄 🌵 🍁 🌊 🔔 🧭 ⚓ 🎈 🎻 💎";
/// For sides that have no colour: those whose members meet, and the others.
const TEAM_COLOURS: [u32; 4] = [0xd64545, 0x9b59d0, 0xe07b20, 0xc2569b];
const OTHER_COLOURS: [u32; 6] = [0x2e9e5b, 0x3f7fd8, 0xc79a2a, 0x1fa6a6, 0x7b8794, 0x9a6b3f];

impl Content {
    /// A role's icon, or else one that no other role has while there are enough. Modifiers never change it, since they
    /// may be hidden.
    pub fn icon_of(&self, role: RoleIx) -> Icon {
        let plain = self.roles[role].plain;
        self.roles[plain].icon.clone().unwrap_or_else(|| {
            let rank = self.declared_roles().filter(|(ix, it)| *ix < plain && it.icon.is_none()).count();
            let is_taken = |icon: &Icon| self.declared_roles().any(|(_, it)| it.icon.as_ref() == Some(icon));
            nth_free(EMBLEMS.split(' ').map(|it| Icon(it.into())).collect(), is_taken, rank)
        })
    }

    /// A side's colour, or else one that is unlike the other sides' while there are enough.
    pub fn colour_of(&self, side: SideIx) -> Colour {
        let meets = self.sides[side].meets;
        self.sides[side].colour.unwrap_or_else(|| {
            let rank = self.sides.enumerate().filter(|(ix, it)| *ix < side && it.colour.is_none() && it.meets == meets);
            let is_taken = |colour: &Colour| self.sides.iter().filter_map(|it| it.colour).any(|it| it.is_like(*colour));
            let palette = if meets { &TEAM_COLOURS[..] } else { &OTHER_COLOURS };
            let colours = palette.iter().map(|hex| Colour([16, 8, 0].map(|shift| (hex >> shift) as u8)));
            nth_free(colours.collect(), is_taken, rank.count())
        })
    }
}

/// Counts through those that are free, then through those that are taken, and then round again.
fn nth_free<T>(mut all: Vec<T>, is_taken: impl Fn(&T) -> bool, rank: usize) -> T {
    all.sort_by_key(is_taken);
    all.swap_remove(rank % all.len())
}

/// One emoji, or any other single sign outside ASCII.
#[derive(Clone, Debug, PartialEq, Display)]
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

/// Red, green and blue. It is shown as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Display)]
#[display("#{:02x}{:02x}{:02x}", _0[0], _0[1], _0[2])]
pub struct Colour(pub [u8; 3]);

impl Colour {
    fn is_like(self, other: Colour) -> bool {
        self.0.into_iter().zip(other.0).all(|(own, others)| own.abs_diff(others) < 48)
    }
}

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
