//! Which vector instructions this machine has.

/// A set of instructions that this machine is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Processor(Instructions);

/// Each set includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Sse41,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Processor {
    /// Every set that this machine has, the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            (Instructions::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Sse41, is_x86_feature_detected!("sse4.1")),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (
                Instructions::Avx512,
                is_x86_feature_detected!("avx512dq")
                    && is_x86_feature_detected!("avx512vbmi")
                    && is_x86_feature_detected!("avx512bitalg"),
            ),
        ];
        sets.into_iter()
            .take_while(|(_, is_present)| *is_present)
            .map(|(set, _)| Self(set))
    }

    /// The fastest set that this machine has.
    pub fn detect() -> Self {
        Self::available()
            .last()
            .unwrap_or(Self(Instructions::Portable))
    }

    pub fn instructions(self) -> Instructions {
        self.0
    }
}
