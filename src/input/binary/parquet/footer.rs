//! Takes from a Parquet file what an output needs to keep its columns as they are.

use std::collections::HashSet;

use parquet::errors::Result;
use polars_arrow_format::ipc as arrow;

use super::nesting::Nesting;
use super::pages::Pages;
use super::scalar::is_string;
use crate::table::arrow_schema::{self, is_narrow, is_ordered};
use crate::table::columns::{Columns, NativeType};
use crate::table::hugging_face;

/// Empty if the file has no schema of Arrow's.
pub(super) fn arrow_fields(pages: &Pages) -> Vec<arrow::Field> {
    let mut pairs = pages.metadata.file_metadata().key_value_metadata().into_iter().flatten();
    let encoded = pairs.find(|pair| pair.key == arrow_schema::KEY).and_then(|pair| pair.value.as_deref());
    encoded.and_then(arrow_schema::fields).unwrap_or_default()
}

/// Fills in the types, the metadata and the categories.
pub(super) fn describe(pages: &Pages, nestings: &[Nesting], columns: &mut Columns) -> Result<()> {
    let footer = pages.metadata.file_metadata();
    let pairs = footer.key_value_metadata().into_iter().flatten();
    columns.metadata = pairs.map(|pair| (pair.key.clone(), pair.value.clone())).collect();
    let value_of = |wanted| columns.metadata.iter().find(|(key, _)| key == wanted)?.1.as_deref();
    let arrow_fields = arrow_fields(pages);
    let features = serde_json::from_str(value_of(hugging_face::KEY).unwrap_or_default()).unwrap_or_default();
    let pandas_categoricals = categoricals(value_of("pandas").unwrap_or_default());

    for (column, own_type) in footer.schema().get_fields().iter().enumerate() {
        let field = arrow_fields.get(column);
        let leaf = nestings[column].leaves.start;
        let is_flat_text = own_type.is_primitive() && {
            let descriptor = &pages.descriptors()[leaf];
            descriptor.max_rep_level() == 0 && is_string(descriptor)
        };
        let has_order = field.is_some_and(is_ordered);
        let is_categorical =
            has_order || field.is_some_and(is_narrow) || pandas_categoricals.contains(own_type.name());
        let mut categories = Vec::new();
        if is_flat_text && is_categorical {
            // They are listed only in the dictionaries, and a later row group may add to them.
            let groups = pages.metadata.num_row_groups().min(if has_order { usize::MAX } else { 1 });
            let mut seen = HashSet::new();
            for group in 0..groups {
                categories.extend(
                    pages.dictionary(group, leaf)?.into_iter().filter(|name| seen.insert(name.clone())),
                );
            }
            columns.categories.push((column, categories.clone()));
        }
        let mut meaning = field.map(|field| arrow_schema::meaning(field, &categories)).unwrap_or_default();
        meaning.extend(hugging_face::class_labels(&features, own_type.name()));
        columns.native_types.push(Some(NativeType::Parquet(own_type.clone(), meaning)));
    }
    Ok(())
}

/// Their names, from pandas's description.
fn categoricals(description: &str) -> HashSet<String> {
    let description: serde_json::Value = serde_json::from_str(description).unwrap_or_default();
    let entries = description["columns"].as_array().into_iter().flatten();
    let categorical = entries.filter(|entry| entry["pandas_type"] == "categorical");
    categorical.filter_map(|entry| entry["field_name"].as_str().map(str::to_owned)).collect()
}
