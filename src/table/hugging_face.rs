//! The description of its columns that Hugging Face's `datasets` leaves in a Parquet footer.

use serde_json::{Map, Value};

/// Its key in the footer.
pub(crate) const KEY: &str = "huggingface";
const FEATURES: &str = "/info/features";

/// The names that a column's numbers stand for, at any depth. Empty if it has none.
pub(crate) fn class_labels(description: &Value, column: &str) -> Vec<Vec<u8>> {
    fn within(feature: &Value) -> Vec<Vec<u8>> {
        match feature {
            _ if feature["_type"] == "ClassLabel" => vec![feature["names"].to_string().into()],
            Value::Object(members) => members.values().flat_map(within).collect(),
            Value::Array(elements) => elements.iter().flat_map(within).collect(),
            _ => Vec::new(),
        }
    }
    description.pointer(FEATURES).map_or_else(Vec::new, |features| within(&features[column]))
}

/// `new_name` gives a column's name in the output, unless it was replaced. `None` if the text cannot be read.
pub(crate) fn fitted<'a>(text: &str, new_name: impl Fn(&str) -> Option<&'a str>) -> Option<String> {
    let mut description: Value = serde_json::from_str(text).ok()?;
    let features = description.pointer_mut(FEATURES)?.as_object_mut()?;
    if features.keys().all(|name| new_name(name) == Some(name)) {
        return Some(text.to_owned());
    }
    let renamed = |(name, feature): (String, Value)| Some((new_name(&name)?.to_owned(), feature));
    *features = std::mem::take(features).into_iter().filter_map(renamed).collect::<Map<_, _>>();
    Some(description.to_string())
}
