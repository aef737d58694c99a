//! Experiments: a definition, validated once into a lazy plan of runs.
//!
//! ```
//! use knightlab::experiment::{Definition, Experiment, Plan};
//!
//! let text = r#"
//!     boards = "5..7"
//!     heuristics = ["corner-distance", "warnsdorff"]
//! "#;
//! if let Experiment::Tours(plan) = Experiment::new(&mut Definition::new("small", text))? {
//!     assert_eq!(plan.run_count(), 2 * (13 + 36 + 25));
//! }
//! # Ok::<(), knightlab::mistake::Mistake>(())
//! ```

mod boards;
mod cover;
mod definition;
pub mod games;
mod plan;
pub mod tours;

pub use cover::Cover;
pub use definition::Definition;
pub use plan::{Blocks, MAX_RUNS, MAX_SERIES, Plan, RunKey, Series, Stretch};

use crate::mistake::Mistake;
use crate::setting::{self, Settings};

/// A validated experiment of either kind.
#[derive(Debug)]
pub enum Experiment {
    /// Heuristics that search for tours.
    Tours(tours::TourPlan),
    /// Searches that play the knight game.
    Games(games::GamePlan),
}

impl Experiment {
    /// Validates `definition`, which keeps a copy of every file that it names.
    pub fn new(definition: &mut Definition) -> Result<Self, Mistake> {
        let (label, text) = (definition.label(), definition.text.clone());
        Self::read(&text, definition).map_err(|mistake| mistake.in_text(label, &text))
    }

    /// The broken files in its folders of rules, which are left out.
    pub fn rejected(&self) -> &[tours::Rejected] {
        match self {
            Self::Tours(plan) => &plan.rejected,
            Self::Games(_) => &[],
        }
    }

    fn read(text: &str, definition: &mut Definition) -> Result<Self, Mistake> {
        type Reader = fn(&Settings, &mut Definition) -> Result<Experiment, Mistake>;
        let tours: Reader =
            |settings, definition| tours::read(settings, definition).map(Self::Tours);
        let games: Reader =
            |settings, definition| games::read(settings, definition).map(Self::Games);
        let document = setting::parse(text)?;
        let settings = Settings::of_document(&document, text)?;
        let kinds = [("tour", tours), ("game", games)];
        let kind = settings.read("kind", |kind| kind.choice("kind", &kinds))?;
        if kind.is_none()
            && let Some(pawns) = settings.get("pawns")
        {
            let help = "a game experiment starts with `kind = \"game\"`; a single game goes to `knightlab game solve`";
            return Err(pawns.blame(Mistake::new("a tour experiment has no pawns").help(help)));
        }
        kind.unwrap_or(tours)(&settings, definition)
    }
}
