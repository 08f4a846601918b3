//! What the readers and the writers both know about formats and columns.

#[cfg(feature = "parquet")]
pub(crate) mod arrow_schema;
pub(crate) mod columns;
pub(crate) mod format;
#[cfg(feature = "parquet")]
pub(crate) mod hugging_face;
pub(crate) mod json;
pub(crate) mod names;
pub(crate) mod npy_header;
#[cfg(feature = "parquet")]
pub(crate) mod parquet_leaf;
pub(crate) mod python_literal;
