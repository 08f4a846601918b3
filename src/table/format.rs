//! The names of file formats.

use crate::support::named_enum::named_enum;

named_enum! {
    /// A file format.
    pub enum Format {
        /// One record a line, its fields joined by a space.
        Line = "line",
        /// Nine lines of nine cells.
        Grid = "grid",
        /// Comma-separated values. As input, any usual separator.
        Csv = "csv",
        /// One JSON value a line.
        Jsonl = "jsonl",
        /// A JSON array of records. Input only.
        Json = "json",
        /// One NumPy array.
        Npy = "npy",
        /// A NumPy archive, one array a field.
        Npz = "npz",
        /// Apache Parquet. Needs the `parquet` feature.
        Parquet = "parquet",
    }
}

impl Format {
    pub(crate) fn has_named_columns(self) -> bool {
        match self {
            Format::Csv | Format::Jsonl | Format::Npz | Format::Parquet => true,
            Format::Line | Format::Grid | Format::Json | Format::Npy => false,
        }
    }

    pub(crate) fn is_binary(self) -> bool {
        match self {
            Format::Npy | Format::Npz | Format::Parquet => true,
            Format::Line | Format::Grid | Format::Csv | Format::Jsonl | Format::Json => false,
        }
    }
}

#[cfg(not(feature = "parquet"))]
pub(crate) const NO_PARQUET: &str = "this build has no Parquet support; turn on the `parquet` feature";
