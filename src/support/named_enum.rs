//! Enums whose variants have a fixed name on the command line and in files.
//!
//! `strum` would add 7 s to a cold build, and its error does not list the names.

/// The word is not the name of any variant of the enum that it was parsed as.
///
/// ```
/// use sudoku_batch::Solver;
///
/// assert_eq!("lanes".parse(), Ok(Solver::Lanes));
/// let error = "fast".parse::<Solver>().unwrap_err();
/// assert!(error.to_string().starts_with("solver must be one of lanes, backtrack"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} must be one of {}, not {word:?}", kind.to_lowercase(), names.join(", "))]
#[non_exhaustive]
pub struct ParseNameError {
    pub(crate) kind: &'static str,
    pub(crate) names: &'static [&'static str],
    pub(crate) word: String,
}

/// Declares an enum with `ALL`, `name`, `FromStr` and `Display`, from one list of names.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        $visibility enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $name {
            pub(crate) const ALL: &'static [$name] = &[$($name::$variant),+];
            #[allow(dead_code, reason = "only some of these enums need it")]
            pub(crate) const NAMES: &'static [&'static str] = &[$($word),+];

            /// The word for it on the command line and in files.
            #[must_use]
            pub fn name(self) -> &'static str {
                match self {
                    $($name::$variant => $word,)+
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::support::named_enum::ParseNameError;

            fn from_str(word: &str) -> std::result::Result<$name, Self::Err> {
                let unknown = || Self::Err { kind: stringify!($name), names: &[$($word),+], word: word.to_owned() };
                Self::ALL.iter().copied().find(|value| value.name() == word).ok_or_else(unknown)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

pub(crate) use named_enum;
