//! The Parquet type of each column.

use std::sync::Arc;

use parquet::basic::{ConvertedType, LogicalType, Repetition, Type as Physical};
use parquet::errors::ParquetError;
use parquet::schema::types::{Type, TypePtr};

use crate::output::field::ValueType;
use crate::output::plan::Column;
use crate::table::columns::NativeType;

/// A list of bytes, nested as the format's specification has it.
fn list_type(name: &str) -> Result<TypePtr, ParquetError> {
    let element = Type::primitive_type_builder("element", Physical::INT32)
        .with_converted_type(ConvertedType::UINT_8)
        .with_repetition(Repetition::OPTIONAL);
    let group = |name, repetition, child: Type| {
        Type::group_type_builder(name).with_repetition(repetition).with_fields(vec![Arc::new(child)])
    };
    let list = group("list", Repetition::REPEATED, element.build()?).build()?;
    group(name, Repetition::OPTIONAL, list).with_logical_type(Some(LogicalType::List)).build().map(Arc::new)
}

fn renamed(own: &Type, name: &str) -> Result<Type, ParquetError> {
    let info = own.get_basic_info();
    let logical = info.logical_type_ref().cloned();
    match own {
        Type::PrimitiveType { physical_type, type_length, scale, precision, .. } => {
            Type::primitive_type_builder(name, *physical_type)
                .with_repetition(info.repetition())
                .with_converted_type(info.converted_type())
                .with_logical_type(logical)
                .with_length(*type_length)
                .with_scale(*scale)
                .with_precision(*precision)
                .build()
        }
        Type::GroupType { fields, .. } => Type::group_type_builder(name)
            .with_repetition(info.repetition())
            .with_converted_type(info.converted_type())
            .with_logical_type(logical)
            .with_fields(fields.clone())
            .build(),
    }
}

pub(super) fn parquet_type(column: &Column) -> Result<TypePtr, ParquetError> {
    if let Some(NativeType::Parquet(own, _)) = &column.native {
        return if own.name() == column.name {
            Ok(own.clone())
        } else {
            renamed(own, &column.name).map(Arc::new)
        };
    }
    let (physical, logical) = match column.value_type {
        ValueType::List => return list_type(&column.name),
        ValueType::Integer => (Physical::INT64, None),
        ValueType::Tenths => (Physical::DOUBLE, None),
        ValueType::Flag => (Physical::BOOLEAN, None),
        ValueType::Puzzle | ValueType::Answer | ValueType::Word(_) | ValueType::Text => {
            (Physical::BYTE_ARRAY, Some(LogicalType::String))
        }
    };
    let builder = Type::primitive_type_builder(&column.name, physical);
    builder.with_logical_type(logical).with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
}
