//! Carries a Parquet input's footer to the output. Arrow and pandas keep there what Parquet's own
//! types cannot say: durations, time zones, categories and the index.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use parquet::file::metadata::KeyValue;
use polars_arrow_format::ipc as arrow;
use polars_arrow_format::ipc::planus::{Builder, ReadAsRoot};
use serde_json::{Value, json};

use crate::output::field::ValueType;
use crate::output::plan::{Column, Plan};

const ARROW: &str = "ARROW:schema";
const PANDAS: &str = "pandas";
/// An Arrow message starts with this, and then its length.
const CONTINUATION: [u8; 4] = [0xff; 4];

pub(super) fn carried(plan: &Plan) -> Option<Vec<KeyValue>> {
    let is_native = plan.is_native();
    let pairs = plan.input.metadata.iter().filter(|_| is_native).filter_map(|(key, value)| {
        let value = match (key.as_str(), value) {
            // A schema that cannot be read would no longer fit, and so is left out.
            (ARROW, Some(schema)) => Some(
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                    arrow_schema(schema, &plan.columns)
                }))
                .ok()??,
            ),
            (PANDAS, Some(description)) => Some(pandas_description(description, &plan.columns)?),
            _ => value.clone(),
        };
        Some(KeyValue { key: key.clone(), value })
    });
    Some(pairs.collect::<Vec<_>>()).filter(|pairs| !pairs.is_empty())
}

/// Arrow ignores a schema that does not match the columns, so it must learn of ours.
fn arrow_schema(encoded: &str, columns: &[Column]) -> Option<String> {
    let bytes = BASE64_STANDARD.decode(encoded).ok()?;
    let buffer = bytes.strip_prefix(&CONTINUATION).unwrap_or(&bytes).get(4..)?;
    let mut message = arrow::Message::try_from(arrow::MessageRef::read_as_root(buffer).ok()?).ok()?;
    let Some(arrow::MessageHeader::Schema(schema)) = &mut message.header else { return None };
    let own = schema.fields.take()?;
    let field = |(position, column): (usize, &Column)| match column.native {
        Some(_) => {
            own.get(position).map(|own| arrow::Field { name: Some(column.name.clone()), ..own.clone() })
        }
        None => Some(arrow_field(column)),
    };
    schema.fields = Some(columns.iter().enumerate().map(field).collect::<Option<_>>()?);
    for pair in schema.custom_metadata.iter_mut().flatten().filter(|pair| pair.key.as_deref() == Some(PANDAS))
    {
        pair.value = pandas_description(pair.value.as_ref()?, columns);
    }
    let mut builder = Builder::new();
    let mut buffer = builder.finish(&message, None).to_vec();
    buffer.resize(buffer.len().next_multiple_of(8), 0);
    Some(
        BASE64_STANDARD
            .encode([&CONTINUATION, &u32::try_from(buffer.len()).ok()?.to_le_bytes(), &buffer[..]].concat()),
    )
}

fn arrow_field(column: &Column) -> arrow::Field {
    let integer = |bit_width, is_signed| arrow::Type::Int(Box::new(arrow::Int { bit_width, is_signed }));
    let (type_, children) = match column.value_type {
        ValueType::Integer => (integer(64, true), Vec::new()),
        ValueType::Flag => (arrow::Type::Bool(Box::default()), Vec::new()),
        ValueType::Grid | ValueType::Text => (arrow::Type::Utf8(Box::default()), Vec::new()),
        ValueType::List => {
            (arrow::Type::List(Box::default()), vec![nullable("element", integer(8, false), Vec::new())])
        }
    };
    nullable(&column.name, type_, children)
}

fn nullable(name: &str, type_: arrow::Type, children: Vec<arrow::Field>) -> arrow::Field {
    let (name, children) = (Some(name.to_owned()), Some(children));
    arrow::Field {
        name,
        nullable: true,
        type_: Some(type_),
        dictionary: None,
        children,
        custom_metadata: None,
    }
}

/// Where a field has taken a column's place, pandas must not cast it to the old type.
fn pandas_description(text: &str, columns: &[Column]) -> Option<String> {
    let mut description: Value = serde_json::from_str(text).ok()?;
    let fields: Vec<&Column> = columns.iter().filter(|column| column.native.is_none()).collect();
    for entry in description.get_mut("columns")?.as_array_mut()? {
        if let Some(field) = fields.iter().find(|field| entry["field_name"] == field.name.as_str()) {
            let (pandas_type, numpy_type) = match field.value_type {
                ValueType::Integer => ("int64", "int64"),
                ValueType::Flag => ("bool", "bool"),
                ValueType::List => ("list[uint8]", "object"),
                ValueType::Grid | ValueType::Text => ("unicode", "object"),
            };
            *entry = json!({
                "name": entry["name"], "field_name": field.name, "pandas_type": pandas_type, "numpy_type": numpy_type, "metadata": null
            });
        }
    }
    Some(description.to_string())
}
