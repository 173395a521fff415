//! An address that people are given.

use qrcode::{Color, EcLevel, QrCode, render::unicode::Dense1x2};
use serde::Serialize;

/// An address to open, with its QR code.
#[derive(Clone, Serialize)]
pub struct Invite {
    pub url: String,
    /// Only this computer can open it.
    pub local: bool,
    /// Rows of `0` and `1`.
    qr: Vec<String>,
}

fn code(url: &str) -> Option<QrCode> {
    QrCode::with_error_correction_level(url, EcLevel::L).ok()
}

impl Invite {
    pub(super) fn to(url: String, local: bool) -> Invite {
        let row = |row: &[Color]| row.iter().map(|color| color.select('1', '0')).collect();
        let qr = code(&url).map(|code| code.to_colors().chunks(code.width()).map(row).collect());
        Invite { url, local, qr: qr.unwrap_or_default() }
    }

    /// The code in half blocks, for light ink on a dark ground.
    pub fn drawing(&self) -> String {
        let draw = |code: QrCode| code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        code(&self.url).map(draw).unwrap_or_default()
    }
}
