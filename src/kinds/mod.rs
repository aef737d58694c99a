//! Experiments: a definition, validated once into a lazy plan of runs.
//!
//! ```
//! use knightlab::kinds::Experiment;
//! use knightlab::lab::{Definition, Plan};
//!
//! let text = r#"
//!     boards = "5..7"
//!     heuristics = ["corner-distance", "warnsdorff"]
//! "#;
//! if let Experiment::Tours(plan) = Experiment::new(&mut Definition::new("small", text))? {
//!     assert_eq!(plan.run_count(), 2 * (13 + 36 + 25));
//! }
//! # Ok::<(), knightlab::input::diagnostic::Diagnostic>(())
//! ```

mod boards;
pub mod games;
pub mod tours;

use crate::input::diagnostic::Diagnostic;
use crate::input::setting::{self, Settings};
use crate::lab::Definition;

/// A validated experiment of either kind.
#[derive(Debug)]
pub enum Experiment {
    /// Heuristics that search for tours.
    Tours(tours::plan::TourPlan),
    /// Searches that play the knight game.
    Games(games::plan::GamePlan),
}

impl Experiment {
    /// Validates `definition`, which keeps a copy of every file that it names.
    pub fn new(definition: &mut Definition) -> Result<Self, Diagnostic> {
        let (label, text) = (definition.label(), definition.text.clone());
        Self::read(&text, definition).map_err(|diagnostic| diagnostic.in_text(label, &text))
    }

    /// The broken files in its folders of rules, which are left out.
    pub fn rejected(&self) -> &[tours::plan::Rejected] {
        match self {
            Self::Tours(plan) => &plan.rejected,
            Self::Games(_) => &[],
        }
    }

    fn read(text: &str, definition: &mut Definition) -> Result<Self, Diagnostic> {
        type Reader = fn(&Settings, &mut Definition) -> Result<Experiment, Diagnostic>;
        let tours: Reader =
            |settings, definition| tours::plan::read(settings, definition).map(Self::Tours);
        let games: Reader =
            |settings, definition| games::plan::read(settings, definition).map(Self::Games);
        let document = setting::parse(text)?;
        let settings = Settings::of_document(&document, text)?;
        let kinds = [("tour", tours), ("game", games)];
        let kind = settings.read("kind", |kind| kind.choice("kind", &kinds))?;
        if kind.is_none()
            && let Some(pawns) = settings.get("pawns")
        {
            let help = "a game experiment starts with `kind = \"game\"`; a single game goes to `knightlab game solve`";
            return Err(pawns.blame(Diagnostic::new("a tour experiment has no pawns").help(help)));
        }
        kind.unwrap_or(tours)(&settings, definition)
    }
}
