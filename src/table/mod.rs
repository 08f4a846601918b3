//! What the readers and the writers both know about formats and columns.

#[cfg(feature = "parquet")]
pub(crate) mod arrow_schema;
pub(crate) mod columns;
pub(crate) mod format;
pub(crate) mod json;
pub(crate) mod names;
pub(crate) mod npy_header;
#[cfg(feature = "parquet")]
pub(crate) mod parquet_leaf;
