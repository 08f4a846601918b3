//! The schema that Arrow leaves in a Parquet footer. It says what Parquet's own types cannot:
//! durations, time zones and categories.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use polars_arrow_format::ipc as arrow;
use polars_arrow_format::ipc::planus::{Builder, ReadAsRoot};

/// Its key in the footer.
pub(crate) const KEY: &str = "ARROW:schema";
/// An Arrow message starts with this, and then its length.
const CONTINUATION: [u8; 4] = [0xff; 4];
/// Polars lists the categories of an `Enum` under a key that starts so.
const POLARS_ENUM: &str = "_PL_ENUM";

fn message(encoded: &str) -> Option<arrow::Message> {
    let bytes = BASE64_STANDARD.decode(encoded).ok()?;
    let buffer = bytes.strip_prefix(&CONTINUATION).unwrap_or(&bytes).get(4..)?;
    // The crate may panic on a damaged buffer.
    std::panic::catch_unwind(|| arrow::MessageRef::read_as_root(buffer).ok()?.try_into().ok()).ok()?
}

/// By column.
pub(crate) fn fields(encoded: &str) -> Option<Vec<arrow::Field>> {
    let arrow::MessageHeader::Schema(schema) = message(encoded)?.header? else { return None };
    schema.fields
}

/// `None` if it cannot be read, or if `change` fails.
pub(crate) fn changed(
    encoded: &str,
    change: impl FnOnce(&mut arrow::Schema) -> Option<()>,
) -> Option<String> {
    let mut message = message(encoded)?;
    let Some(arrow::MessageHeader::Schema(schema)) = &mut message.header else { return None };
    change(schema)?;
    let mut buffer = Builder::new().finish(&message, None).to_vec();
    buffer.resize(buffer.len().next_multiple_of(8), 0);
    let length = u32::try_from(buffer.len()).ok()?.to_le_bytes();
    Some(BASE64_STANDARD.encode([&CONTINUATION, &length, &buffer[..]].concat()))
}

pub(crate) fn is_ordered(field: &arrow::Field) -> bool {
    field.dictionary.as_ref().is_some_and(|dictionary| dictionary.is_ordered)
}

/// Polars's `Enum`, whose categories stand in the schema.
pub(crate) fn lists_categories(field: &arrow::Field) -> bool {
    let mut keys = field.custom_metadata.iter().flatten().filter_map(|pair| pair.key.as_deref());
    keys.any(|key| key.starts_with(POLARS_ENUM))
}

/// For each of Parquet's leaves under these fields: its unit, if it is a duration.
pub(crate) fn duration_units(fields: &[arrow::Field]) -> Vec<Option<&'static str>> {
    let of_field = |field: &arrow::Field| match (field.children.as_deref(), &field.type_) {
        (Some(children @ [_, ..]), _) => duration_units(children),
        (_, Some(arrow::Type::Duration(duration))) => vec![Some(match duration.unit {
            arrow::TimeUnit::Second => "s",
            arrow::TimeUnit::Millisecond => "ms",
            arrow::TimeUnit::Microsecond => "us",
            arrow::TimeUnit::Nanosecond => "ns",
        })],
        _ => vec![None],
    };
    fields.iter().flat_map(of_field).collect()
}

/// Whether it has categories, and numbers them in fewer than 32 bits.
pub(crate) fn is_narrow(field: &arrow::Field) -> bool {
    let index = field.dictionary.as_ref().and_then(|dictionary| dictionary.index_type.as_ref());
    index.is_some_and(|index| index.bit_width < 32)
}

/// What gives a column's stored values their sense. Two inputs can share a column only if they agree on it.
pub(crate) fn meaning(field: &arrow::Field, categories: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let mut facts = Vec::new();
    if let Some(arrow::Type::Duration(duration)) = &field.type_ {
        facts.push(format!("{:?}", duration.unit).into_bytes());
    }
    for pair in field.custom_metadata.iter().flatten() {
        let key = pair.key.as_deref().unwrap_or_default();
        if key.starts_with("ARROW:extension:") || key.starts_with(POLARS_ENUM) {
            facts.push(pair.value.clone().unwrap_or_default().into_bytes());
        }
    }
    if is_ordered(field) && !lists_categories(field) {
        facts.extend_from_slice(categories);
    }
    for child in field.children.iter().flatten() {
        facts.extend(meaning(child, &[]));
    }
    facts
}
