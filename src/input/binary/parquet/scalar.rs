//! One Parquet value as people write it.

use base64::Engine;
use chrono::{DateTime, NaiveDate, NaiveTime};
use num_bigint::BigInt;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type as Physical};
use parquet::schema::types::ColumnDescriptor;

use crate::input::binary::{float_json, half_json};

const NANOSECONDS_PER_SECOND: i128 = 1_000_000_000;
const NANOSECONDS_PER_DAY: i128 = 86_400 * NANOSECONDS_PER_SECOND;
const JULIAN_DAY_OF_1970: i128 = 2_440_588;

pub(super) enum Scalar {
    Text(String),
    Json(String),
}

fn plain<T: bytemuck::Pod>(bytes: &[u8]) -> T {
    bytemuck::try_pod_read_unaligned(bytes).unwrap_or(T::zeroed())
}

/// `None` unless the column holds plain numbers.
#[inline]
pub(super) fn number(physical: Physical, bytes: &[u8]) -> Option<f64> {
    match physical {
        Physical::INT32 => Some(plain::<i32>(bytes).into()),
        Physical::INT64 => Some(plain::<i64>(bytes) as f64),
        Physical::FLOAT => Some(plain::<f32>(bytes).into()),
        Physical::DOUBLE => Some(plain(bytes)),
        _ => None,
    }
}

pub(super) fn is_string(column: &ColumnDescriptor) -> bool {
    matches!(column.converted_type(), ConvertedType::UTF8 | ConvertedType::ENUM | ConvertedType::JSON)
}

/// Whether it holds bytes, and does not say what they are.
pub(super) fn is_binary(column: &ColumnDescriptor) -> bool {
    let is_bytes = matches!(column.physical_type(), Physical::BYTE_ARRAY | Physical::FIXED_LEN_BYTE_ARRAY);
    is_bytes && column.logical_type_ref().is_none() && column.converted_type() == ConvertedType::NONE
}

fn in_nanoseconds(unit: &TimeUnit, count: i64) -> i128 {
    let size = match unit {
        TimeUnit::MILLIS => 1_000_000,
        TimeUnit::MICROS => 1000,
        TimeUnit::NANOS => 1,
    };
    i128::from(count) * size
}

fn split_seconds(nanoseconds: i128) -> Option<(i64, u32)> {
    Some((
        nanoseconds.div_euclid(NANOSECONDS_PER_SECOND).try_into().ok()?,
        nanoseconds.rem_euclid(NANOSECONDS_PER_SECOND) as u32,
    ))
}

fn timestamp(nanoseconds: i128, is_utc: bool) -> Option<String> {
    let (seconds, rest) = split_seconds(nanoseconds)?;
    Some(format!(
        "{}{}",
        DateTime::from_timestamp(seconds, rest)?.naive_utc(),
        if is_utc { "+00:00" } else { "" }
    ))
}

fn time_of_day(nanoseconds: i128) -> Option<String> {
    let (seconds, rest) = split_seconds(nanoseconds)?;
    Some(NaiveTime::from_num_seconds_from_midnight_opt(seconds.try_into().ok()?, rest)?.to_string())
}

fn decimal(unscaled: &BigInt, scale: i32) -> Option<String> {
    let scale = usize::try_from(scale).ok().filter(|&scale| scale <= 1000)?;
    let digits = format!("{:0>1$}", unscaled.magnitude().to_string(), scale + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    let sign = if *unscaled < BigInt::ZERO { "-" } else { "" };
    Some(format!("{sign}{whole}{}{fraction}", if scale > 0 { "." } else { "" }))
}

/// `None` for a type that has no written form of its own, or a value beyond the calendar.
fn as_written(column: &ColumnDescriptor, bytes: &[u8], integer: Option<i64>) -> Option<String> {
    match (column.logical_type_ref(), column.converted_type()) {
        (_, ConvertedType::DECIMAL) if bytes.len() <= 64 => decimal(
            &integer.map_or_else(|| BigInt::from_signed_bytes_be(bytes), BigInt::from),
            column.type_scale(),
        ),
        (Some(LogicalType::Timestamp(kind)), _) => {
            timestamp(in_nanoseconds(&kind.unit, integer?), kind.is_adjusted_to_u_t_c)
        }
        (Some(LogicalType::Time(kind)), _) => time_of_day(in_nanoseconds(&kind.unit, integer?)),
        (_, ConvertedType::TIMESTAMP_MILLIS) => timestamp(in_nanoseconds(&TimeUnit::MILLIS, integer?), true),
        (_, ConvertedType::TIMESTAMP_MICROS) => timestamp(in_nanoseconds(&TimeUnit::MICROS, integer?), true),
        (_, ConvertedType::TIME_MILLIS) => time_of_day(in_nanoseconds(&TimeUnit::MILLIS, integer?)),
        (_, ConvertedType::TIME_MICROS) => time_of_day(in_nanoseconds(&TimeUnit::MICROS, integer?)),
        (_, ConvertedType::DATE) => Some(NaiveDate::from_epoch_days(integer?.try_into().ok()?)?.to_string()),
        (Some(LogicalType::Uuid), _) => {
            let hex = format!("{:032x}", u128::from_be_bytes(bytes.try_into().ok()?));
            Some([&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-"))
        }
        _ if column.physical_type() == Physical::INT96 => {
            let [low, high, day] = plain::<[u32; 3]>(bytes).map(i128::from);
            timestamp((day - JULIAN_DAY_OF_1970) * NANOSECONDS_PER_DAY + (high << 32 | low), false)
        }
        _ => None,
    }
}

/// Plain bytes become base64, unless they `may_be_text` and are.
pub(super) fn scalar(column: &ColumnDescriptor, bytes: &[u8], may_be_text: bool) -> Scalar {
    let integer = match column.physical_type() {
        Physical::INT32 => Some(plain::<i32>(bytes).into()),
        Physical::INT64 => Some(plain::<i64>(bytes)),
        _ => None,
    };
    if let Some(text) = as_written(column, bytes, integer) {
        return Scalar::Text(text);
    }
    Scalar::Json(match (column.physical_type(), column.converted_type(), integer) {
        (_, ConvertedType::UINT_32, Some(integer)) => (integer as u32).to_string(),
        (_, ConvertedType::UINT_64, Some(integer)) => (integer as u64).to_string(),
        (_, _, Some(integer)) => integer.to_string(),
        (Physical::BOOLEAN, ..) => (plain::<u8>(bytes) != 0).to_string(),
        (Physical::FLOAT, ..) => float_json(plain::<f32>(bytes)),
        (Physical::DOUBLE, ..) => float_json(plain::<f64>(bytes)),
        _ if column.logical_type_ref() == Some(&LogicalType::Float16) => {
            half_json(half::f16::from_bits(u16::from_le_bytes(plain(bytes))))
        }
        _ if is_string(column) || may_be_text && str::from_utf8(bytes).is_ok() => {
            return Scalar::Text(String::from_utf8_lossy(bytes).into_owned());
        }
        _ => return Scalar::Text(base64::prelude::BASE64_STANDARD.encode(bytes)),
    })
}
