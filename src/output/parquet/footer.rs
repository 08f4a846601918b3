//! Carries a Parquet input's footer to the output. Arrow and pandas keep there what Parquet's own
//! types cannot say: durations, time zones, categories and the index.

use parquet::file::metadata::KeyValue;
use polars_arrow_format::ipc as arrow;

use super::pandas;
use crate::output::field::ValueType;
use crate::output::plan::{Column, Plan};
use crate::table::{arrow_schema, hugging_face};

/// Under keys that start so, other programs leave a schema of their own. Their readers would miss our
/// columns with it, and go by Parquet's schema without it.
const OTHER_SCHEMAS: [&str; 7] = [
    "org.apache.spark.sql.parquet.row.metadata",
    "parquet.avro.schema",
    "avro.schema",
    "parquet.proto.",
    "thrift.",
    "iceberg.schema",
    "writer.model.name",
];

fn is_other_schema(key: &str) -> bool {
    OTHER_SCHEMAS.iter().any(|start| key.starts_with(start))
}

/// For an output of so many rows. `has_known_categories` says whether a column had only the categories
/// that its first input lists.
pub(super) fn carried(plan: &Plan, rows: u64, has_known_categories: impl Fn(usize) -> bool) -> Vec<KeyValue> {
    if !plan.shape.keep {
        return Vec::new();
    }
    let carry = |(key, value): &(String, Option<String>)| {
        let value = match value {
            Some(encoded) if key == arrow_schema::KEY => Some(arrow_schema::changed(encoded, |schema| {
                fit_schema(schema, (plan, rows), &has_known_categories)
            })?),
            Some(text) => Some(fitted(key, text, plan, rows)?),
            None => None,
        };
        Some(KeyValue { key: key.clone(), value })
    };
    plan.input.metadata.iter().filter_map(carry).collect()
}

/// `None` for a description that would no longer fit, and so is left out.
fn fitted(key: &str, text: &str, plan: &Plan, rows: u64) -> Option<String> {
    match key {
        pandas::KEY => pandas::fitted(text, plan, rows),
        hugging_face::KEY => hugging_face::fitted(text, |name| plan.kept_as(name)),
        _ => (!is_other_schema(key)).then(|| text.to_owned()),
    }
}

/// Arrow ignores a schema that does not match the columns, so it must learn of ours.
fn fit_schema(
    schema: &mut arrow::Schema,
    (plan, rows): (&Plan, u64),
    has_known_categories: impl Fn(usize) -> bool,
) -> Option<()> {
    let own_fields = schema.fields.take()?;
    let mut fields = Vec::new();
    for (position, column) in plan.columns.iter().enumerate() {
        let mut field =
            if column.native.is_some() { own_fields.get(position)?.clone() } else { arrow_field(column) };
        field.name = Some(column.name.clone());
        if !has_known_categories(position) {
            loosen_categories(&mut field);
        }
        fields.push(field);
    }
    schema.fields = Some(fields);
    if let Some(pairs) = &mut schema.custom_metadata {
        pairs.retain_mut(|pair| {
            let key = pair.key.as_deref().unwrap_or_default();
            pair.value = fitted(key, pair.value.as_deref().unwrap_or_default(), plan, rows);
            pair.value.is_some()
        });
    }
    Some(())
}

/// For categories that were written in the order in which they came. That order means nothing, and rows from
/// several inputs or row groups may have more of them than a narrow index can number.
fn loosen_categories(field: &mut arrow::Field) {
    let may_overflow = arrow_schema::is_narrow(field) && !arrow_schema::lists_categories(field);
    if let Some(dictionary) = &mut field.dictionary {
        dictionary.is_ordered = false;
        if may_overflow {
            dictionary.index_type = Some(Box::new(arrow::Int { bit_width: 32, is_signed: true }));
        }
    }
    field.children.iter_mut().flatten().for_each(loosen_categories);
}

fn arrow_field(column: &Column) -> arrow::Field {
    let integer = |bit_width, is_signed| arrow::Type::Int(Box::new(arrow::Int { bit_width, is_signed }));
    let (type_, children) = match column.value_type {
        ValueType::Integer => (integer(64, true), Vec::new()),
        ValueType::Tenths => {
            let double = arrow::FloatingPoint { precision: arrow::Precision::Double };
            (arrow::Type::FloatingPoint(Box::new(double)), Vec::new())
        }
        ValueType::Flag => (arrow::Type::Bool(Box::default()), Vec::new()),
        ValueType::Puzzle | ValueType::Answer | ValueType::Word(_) | ValueType::Text => {
            (arrow::Type::Utf8(Box::default()), Vec::new())
        }
        ValueType::List => {
            (arrow::Type::List(Box::default()), vec![nullable("element", integer(8, false), Vec::new())])
        }
    };
    nullable(&column.name, type_, children)
}

fn nullable(name: &str, type_: arrow::Type, children: Vec<arrow::Field>) -> arrow::Field {
    let name = Some(name.to_owned());
    let children = Some(children);
    arrow::Field {
        name,
        nullable: true,
        type_: Some(type_),
        dictionary: None,
        children,
        custom_metadata: None,
    }
}
