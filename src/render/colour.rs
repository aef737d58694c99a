//! The colours of charts and of pictures of boards.

use std::fmt;

use plotters::style::RGBColor;

/// A colour, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    /// Nearly black, for text and lines.
    pub const INK: Self = Self(0x1f2933);
    /// For the text of a document.
    pub const BLACK: Self = Self(0x000000);
    /// The page.
    pub const WHITE: Self = Self(0xffffff);
    /// For less important lines and text.
    pub const GREY: Self = Self(0x7b8794);
    /// For what went wrong.
    pub const RED: Self = Self(0xd1342f);
    /// For the squares that a walk missed.
    pub const MISSED: Self = Self(0xf58fb0);
    /// For a hole in a board.
    pub const HOLE: Self = Self(0x9aa5b1);
    /// For the light squares.
    pub const LIGHT_SQUARE: Self = Self(0xf7f4ed);
    /// For the dark squares.
    pub const DARK_SQUARE: Self = Self(0xe3ddcf);

    /// The Okabe–Ito palette, which colour-blind readers can tell apart. Darker and lighter colours
    /// alternate. A grey replaces the palette's yellow, which is too faint for a line.
    pub const SERIES: [Self; 8] = [
        Self(0x0072b2),
        Self(0xe69f00),
        Self(0x000000),
        Self(0x56b4e9),
        Self(0xd55e00),
        Self(0x009e73),
        Self(0xcc79a7),
        Self(0x777777),
    ];

    /// The colour at `share` along a scale from purple through blue and green to gold.
    ///
    /// The scale gets steadily lighter, so it also works when printed in grey.
    pub fn graded(share: f64) -> Self {
        const STOPS: [u32; 5] = [0x46106b, 0x34559b, 0x1a9190, 0x58b647, 0xe3b505];
        let place = share.clamp(0.0, 1.0) * (STOPS.len() - 1) as f64;
        let stop = (place as usize).min(STOPS.len() - 2);
        Self(STOPS[stop]).towards(Self(STOPS[stop + 1]), place - stop as f64)
    }

    /// This colour as plotters knows it.
    pub fn for_plotters(self) -> RGBColor {
        let [_, red, green, blue] = self.0.to_be_bytes();
        RGBColor(red, green, blue)
    }

    /// The colour that lies `share` of the way from this one to `other`.
    #[must_use]
    pub fn towards(self, other: Self, share: f64) -> Self {
        let mut channels = self.0.to_be_bytes();
        for (channel, target) in channels.iter_mut().zip(other.0.to_be_bytes()) {
            let mixed = f64::from(*channel) * (1.0 - share) + f64::from(target) * share;
            *channel = mixed.round() as u8;
        }
        Self(u32::from_be_bytes(channels))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}
