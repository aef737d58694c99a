//! Which vector instructions this machine has, and which the walker uses.

use std::sync::LazyLock;

use crate::input::diagnostic::Diagnostic;

/// The environment variable that names the instructions to use, in place of the fastest.
const SWITCH: &str = "KNIGHTLAB_INSTRUCTIONS";

/// A set of instructions that this machine is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Processor {
    instructions: Instructions,
    /// What [`SWITCH`] calls the set.
    name: &'static str,
}

/// A set of instructions. Each set includes the sets before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Sse41,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Processor {
    /// Every set that this machine has, the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            (Instructions::Portable, "portable", true),
            #[cfg(target_arch = "x86_64")]
            (
                Instructions::Sse41,
                "sse4.1",
                is_x86_feature_detected!("sse4.1"),
            ),
            #[cfg(target_arch = "x86_64")]
            (
                Instructions::Avx2,
                "avx2",
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("popcnt"),
            ),
            #[cfg(target_arch = "x86_64")]
            (
                Instructions::Avx512,
                "avx512",
                is_x86_feature_detected!("avx512dq")
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512vl"),
            ),
            #[cfg(target_arch = "aarch64")]
            (Instructions::Neon, "neon", cfg!(target_feature = "neon")),
            #[cfg(target_feature = "simd128")]
            (Instructions::Simd128, "simd128", true),
        ];
        sets.into_iter()
            .take_while(|&(_, _, is_present)| is_present)
            .map(|(instructions, name, _)| Self { instructions, name })
    }

    /// The set that the environment names, or else the fastest.
    pub fn from_environment() -> Result<Self, Diagnostic> {
        let name = std::env::var_os(SWITCH).unwrap_or_default();
        Self::named(&name.to_string_lossy())
    }

    /// What [`Self::from_environment`] gave when it was first asked.
    ///
    /// # Panics
    /// If that was an error.
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<Processor> =
            LazyLock::new(|| Processor::from_environment().unwrap_or_else(|why| panic!("{why}")));
        *CHOSEN
    }

    fn named(name: &str) -> Result<Self, Diagnostic> {
        let name = name.trim();
        let is_named = |set: &Self| name.is_empty() || set.name.eq_ignore_ascii_case(name);
        Self::available().filter(is_named).last().ok_or_else(|| {
            let names = Vec::from_iter(Self::available().map(|set| set.name)).join(", ");
            Diagnostic::new(format!("{SWITCH} is `{name}`, which this machine lacks"))
                .help(format!("unset it, or set it to one of: {names}"))
        })
    }

    pub fn instructions(self) -> Instructions {
        self.instructions
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_set_that_the_machine_has_can_be_named_and_no_other() {
        for set in Processor::available() {
            assert_eq!(Processor::named(&set.name.to_uppercase()).ok(), Some(set));
        }
        assert_eq!(Processor::named("").ok(), Processor::available().last());
        assert!(Processor::named("mmx").is_err());
    }

    #[test]
    #[cfg(target_arch = "aarch64")]
    fn arm_walks_with_neon() {
        assert_eq!(Processor::named("").unwrap().name, "neon");
    }
}
