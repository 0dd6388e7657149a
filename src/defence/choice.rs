use std::fmt;
use std::str::FromStr;

use super::shield::Strength;

/// A way to hide how somebody moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defence {
    /// Firefox's `resistFingerprinting`.
    CoarseClock,
    /// Whonix's kloak.
    Kloak,
    /// Leiva, Arapakis and Iordanou's browser extension.
    MouseFaker,
    /// Our own.
    Shield(Strength),
}

impl Defence {
    /// Every defence: the existing ones, then ours from the weakest.
    pub const ALL: [Self; 6] = [
        Self::CoarseClock,
        Self::Kloak,
        Self::MouseFaker,
        Self::Shield(Strength::Light),
        Self::Shield(Strength::Standard),
        Self::Shield(Strength::Strong),
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::CoarseClock => "coarse-clock",
            Self::Kloak => "kloak",
            Self::MouseFaker => "mousefaker",
            Self::Shield(Strength::Light) => "shield-light",
            Self::Shield(Strength::Standard) => "shield",
            Self::Shield(Strength::Strong) => "shield-strong",
        }
    }
}

/// No defence has that name.
#[derive(Debug, thiserror::Error)]
#[error("the defence must be one of {}", Defence::ALL.map(Defence::name).join(", "))]
pub struct UnknownDefence;

impl FromStr for Defence {
    type Err = UnknownDefence;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|known| known.name() == name).ok_or(UnknownDefence)
    }
}

impl fmt::Display for Defence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
