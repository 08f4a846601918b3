//! Fits pandas's description of a Parquet input to the output's columns.

use serde_json::{Value, json};

use crate::output::field::ValueType;
use crate::output::plan::{Column, Plan};

/// Its key in the footer.
pub(super) const KEY: &str = "pandas";

/// `None` if the description cannot be read.
pub(super) fn fitted(text: &str, plan: &Plan) -> Option<String> {
    let mut description: Value = serde_json::from_str(text).ok()?;
    let (own_columns, new_columns) = plan.columns.split_at_checked(plan.input.names.len())?;

    let mut levels = 0;
    for level in description.get_mut("column_indexes").and_then(Value::as_array_mut).into_iter().flatten() {
        levels += 1;
        // Our columns have names, so labels such as numbers must become text beside them.
        if !new_columns.is_empty() && level["pandas_type"] != "unicode" {
            *level = entry(&level["name"], &level["field_name"], ("unicode", "object"));
        }
    }

    let entries = description.get_mut("columns")?.as_array_mut()?;
    for replaced in own_columns.iter().filter(|column| column.native.is_none()) {
        // Pandas must not cast it to the old type.
        for old in entries.iter_mut().filter(|old| old["field_name"] == replaced.name.as_str()) {
            let had_nulls = old["numpy_type"].as_str().is_some_and(|name| name.starts_with(['I', 'U']));
            *old = entry(&old["name"], &old["field_name"], types(replaced, had_nulls));
        }
    }
    if levels > 1 {
        for column in new_columns {
            // With several levels, each label is the text of a Python tuple.
            let label = format!("({}{})", json!(column.name), r#", """#.repeat(levels - 1));
            entries.push(entry(&json!(label), &json!(column.name), types(column, false)));
        }
    }
    Some(description.to_string())
}

/// Its type for pandas, and for NumPy.
fn types(column: &Column, may_have_nulls: bool) -> (&'static str, &'static str) {
    match column.value_type {
        ValueType::Integer if may_have_nulls => ("int64", "Int64"),
        ValueType::Integer => ("int64", "int64"),
        ValueType::Tenths => ("float64", "float64"),
        ValueType::Flag => ("bool", "bool"),
        ValueType::List => ("list[uint8]", "object"),
        ValueType::Grid | ValueType::Text => ("unicode", "object"),
    }
}

fn entry(label: &Value, field_name: &Value, (pandas_type, numpy_type): (&str, &str)) -> Value {
    json!({
        "name": label,
        "field_name": field_name,
        "pandas_type": pandas_type,
        "numpy_type": numpy_type,
        "metadata": null,
    })
}
