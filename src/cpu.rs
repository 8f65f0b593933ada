//! Runs safe code with the instructions that this processor has beyond the target's baseline.
//!
//! The one condition for soundness: a [`Cpu`] is made only after its features were detected.
#![allow(unsafe_code)]

/// A set of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(Level);

/// Each level has all the instructions of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Cpu {
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Level::Portable))
    }

    /// From the portable one to the best.
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [
            (Level::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, x86::has_avx512()),
        ];
        levels.into_iter().filter(|&(_, detected)| detected).map(|(level, _)| Self(level))
    }

    pub fn level(self) -> Level {
        self.0
    }

    /// Only the code that is inlined into `work` gains, so mark it `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Level::Portable => work(),
            // SAFETY: `available` makes this level only if `has_avx2`.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::with_avx2(work) },
            // SAFETY: `available` makes this level only if `has_avx512`.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::with_avx512(work) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    macro_rules! level {
        ($detect:ident, $run:ident: $($feature:tt)+) => {
            pub fn $detect() -> bool {
                $(is_x86_feature_detected!($feature))&&+
            }

            $(#[target_feature(enable = $feature)])+
            pub fn $run<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
        };
    }

    level!(has_avx2, with_avx2: "popcnt" "bmi1" "bmi2" "avx2");
    level! {
        has_avx512, with_avx512: "popcnt" "bmi1" "bmi2" "avx2" "avx512f" "avx512vl" "avx512bw"
        "avx512vpopcntdq" "avx512bitalg" "avx512vbmi" "avx512vnni"
    }
}
