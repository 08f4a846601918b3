//! Puts a column's value together again from its leaves, as JSON.

use std::ops::Range;

use parquet::basic::{ConvertedType, Repetition};
use parquet::schema::types::{ColumnDescPtr, Type};

use super::scalar::{Scalar, is_string, scalar};
use crate::table::parquet_leaf::Leaf;

/// A node of the schema.
pub(super) struct Nesting {
    pub leaves: Range<usize>,
    /// The least definition level at which it is not null.
    defined: i16,
    form: Form,
}

enum Form {
    /// With its unit, if it is a duration.
    Scalar(Option<&'static str>),
    Object(Vec<(String, Nesting)>),
    /// With the repetition level of each element after the first.
    List(i16, Box<Nesting>),
}

impl Nesting {
    /// `levels` are the definition and repetition levels of its parent.
    pub fn new(node: &Type, levels: (i16, i16), next_leaf: &mut usize) -> Nesting {
        let info = node.get_basic_info();
        match info.has_repetition().then(|| info.repetition()) {
            Some(Repetition::REPEATED) => {
                Nesting::list(levels, |levels| Nesting::present(node, levels, next_leaf))
            }
            Some(Repetition::OPTIONAL) => Nesting::present(node, (levels.0 + 1, levels.1), next_leaf),
            Some(Repetition::REQUIRED) | None => Nesting::present(node, levels, next_leaf),
        }
    }

    /// `units` has one for each leaf of the file.
    pub fn set_units(&mut self, units: &[Option<&'static str>]) {
        match &mut self.form {
            Form::Scalar(unit) => *unit = units[self.leaves.start],
            Form::Object(fields) => fields.iter_mut().for_each(|(_, field)| field.set_units(units)),
            Form::List(_, element) => element.set_units(units),
        }
    }

    fn list((defined, repeated): (i16, i16), element: impl FnOnce((i16, i16)) -> Nesting) -> Nesting {
        let element = element((defined + 1, repeated + 1));
        Nesting { leaves: element.leaves.clone(), defined, form: Form::List(repeated + 1, Box::new(element)) }
    }

    fn present(node: &Type, levels: (i16, i16), next_leaf: &mut usize) -> Nesting {
        let first = *next_leaf;
        if node.is_primitive() {
            *next_leaf += 1;
            return Nesting { leaves: first..first + 1, defined: levels.0, form: Form::Scalar(None) };
        }
        let is_list = matches!(
            node.get_basic_info().converted_type(),
            ConvertedType::LIST | ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE
        );
        let is_repeated = |node: &Type| {
            node.get_basic_info().has_repetition()
                && node.get_basic_info().repetition() == Repetition::REPEATED
        };
        match node.get_fields() {
            [repeated] if is_list && is_repeated(repeated) => Nesting::list(levels, |levels| {
                // The standard form has one more group around each element than the old ones do.
                let is_wrapper =
                    repeated.is_group() && repeated.name() != "array" && !repeated.name().ends_with("_tuple");
                match is_wrapper.then(|| repeated.get_fields()) {
                    Some([element]) => Nesting::new(element, levels, next_leaf),
                    _ => Nesting::present(repeated, levels, next_leaf),
                }
            }),
            fields => {
                let fields = fields
                    .iter()
                    .map(|field| (field.name().to_owned(), Nesting::new(field, levels, next_leaf)))
                    .collect();
                Nesting { leaves: first..*next_leaf, defined: levels.0, form: Form::Object(fields) }
            }
        }
    }
}

/// One row of one column, on its way to JSON.
pub(super) struct Assembly<'a> {
    descriptors: &'a [ColumnDescPtr],
    leaves: &'a [Leaf],
    first_leaf: usize,
    /// By leaf of the column: the entries that are left.
    entries: Vec<Range<usize>>,
    may_be_text: bool,
    pub json: String,
    /// A string was not UTF-8.
    pub is_lossy: bool,
}

impl<'a> Assembly<'a> {
    pub fn of(
        column: &Nesting,
        (descriptors, leaves): (&'a [ColumnDescPtr], &'a [Leaf]),
        row: usize,
        may_be_text: bool,
    ) -> Assembly<'a> {
        let entries = leaves[column.leaves.clone()].iter().map(|leaf| leaf.entries(row)).collect();
        let first_leaf = column.leaves.start;
        let mut assembly = Assembly {
            descriptors,
            leaves,
            first_leaf,
            entries,
            may_be_text,
            json: String::new(),
            is_lossy: false,
        };
        assembly.write(column);
        assembly
    }

    /// The next entry of a node's first leaf, with its levels.
    fn peek(&self, node: &Nesting) -> Option<(usize, (i16, i16))> {
        let leaf = node.leaves.clone().next()?;
        let entry = self.entries[leaf - self.first_leaf].clone().next()?;
        Some((entry, self.leaves[leaf].levels(entry)))
    }

    /// Writes a value that takes one entry of each of the node's leaves.
    fn write_whole(&mut self, node: &Nesting, json: &str) {
        self.json += json;
        for leaf in node.leaves.clone() {
            self.entries[leaf - self.first_leaf].next();
        }
    }

    fn write(&mut self, node: &Nesting) {
        let Some((entry, (defined, _))) =
            self.peek(node).filter(|(_, (defined, _))| *defined >= node.defined)
        else {
            return self.write_whole(node, "null");
        };
        match &node.form {
            Form::Scalar(unit) => {
                let descriptor = &self.descriptors[node.leaves.start];
                let bytes = self.leaves[node.leaves.start].value(entry).unwrap_or(&[]);
                self.is_lossy |= is_string(descriptor) && str::from_utf8(bytes).is_err();
                let json = match (scalar(descriptor, bytes, self.may_be_text), unit) {
                    (Scalar::Text(text), _) => serde_json::Value::from(text).to_string(),
                    (Scalar::Json(count), Some(unit)) => format!("\"{count} {unit}\""),
                    (Scalar::Json(json), None) => json,
                };
                self.write_whole(node, &json);
            }
            Form::Object(fields) => {
                for (position, (name, field)) in fields.iter().enumerate() {
                    self.json += &format!(
                        "{}{}:",
                        if position == 0 { '{' } else { ',' },
                        serde_json::Value::from(name.as_str())
                    );
                    self.write(field);
                }
                self.json.push('}');
            }
            Form::List(..) if defined == node.defined => self.write_whole(node, "[]"),
            Form::List(repeated, element) => {
                self.json.push('[');
                self.write(element);
                while self.peek(node).is_some_and(|(_, (_, level))| level == *repeated) {
                    self.json.push(',');
                    self.write(element);
                }
                self.json.push(']');
            }
        }
    }
}
