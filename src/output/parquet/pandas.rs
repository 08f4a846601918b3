//! Fits pandas's description of a Parquet input to the output's columns.

use serde_json::{Value, json};

use crate::output::field::ValueType;
use crate::output::plan::{Column, Plan};

/// Its key in the footer.
pub(super) const KEY: &str = "pandas";

/// For an output of so many rows. `None` if the description cannot be read.
pub(super) fn fitted(text: &str, plan: &Plan, rows: u64) -> Option<String> {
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

    if let Some(index) = description.get_mut("index_columns").and_then(Value::as_array_mut) {
        // A range is stored in no column, and holds only for just the rows that it was made for.
        let still_holds = |range: &Value| plan.shape.follows_one_input && length_of(range) == Some(rows);
        index.retain(|level| level.is_string() || still_holds(level));
        index.iter_mut().for_each(|level| rename(level, plan));
    }

    let entries = description.get_mut("columns")?.as_array_mut()?;
    for entry in entries.iter_mut().filter_map(Value::as_object_mut) {
        if entry.get("name") == entry.get("field_name") {
            let names = entry.iter_mut().filter(|(key, _)| key.ends_with("name"));
            names.for_each(|(_, name)| rename(name, plan));
        }
    }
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

fn rename(name: &mut Value, plan: &Plan) {
    if let Some(new_name) = name.as_str().and_then(|name| plan.kept_as(name)) {
        *name = new_name.into();
    }
}

fn length_of(range: &Value) -> Option<u64> {
    let [start, stop, step] = ["start", "stop", "step"].map(|key| range[key].as_i64());
    Some(stop?.abs_diff(start?).div_ceil(step?.unsigned_abs().max(1)))
}

/// Its type for pandas, and for NumPy.
fn types(column: &Column, may_have_nulls: bool) -> (&'static str, &'static str) {
    match column.value_type {
        ValueType::Integer if may_have_nulls => ("int64", "Int64"),
        ValueType::Integer => ("int64", "int64"),
        ValueType::Tenths => ("float64", "float64"),
        ValueType::Flag => ("bool", "bool"),
        ValueType::List => ("list[uint8]", "object"),
        ValueType::Puzzle | ValueType::Answer | ValueType::Word(_) | ValueType::Text => ("unicode", "object"),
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
