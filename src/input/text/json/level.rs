//! One collection that a framer stands in, and which of its members are records.
//!
//! Once one member is a record, so is every member of the same JSON type, before it or after.

use crate::table::names::Role;

/// A set of JSON's types.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Types(u8);

impl Types {
    pub const ALL: Types = Types(0b1111);

    /// That of the value at the start. Numbers and literals count as one.
    pub fn of(value: &[u8]) -> Types {
        Types(match value.first() {
            Some(b'{') => 0b0001,
            Some(b'[') => 0b0010,
            Some(b'"') => 0b0100,
            _ => 0b1000,
        })
    }

    pub fn meets(self, other: Types) -> bool {
        self.0 & other.0 != 0
    }

    pub fn covers(self, other: Types) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn add(&mut self, other: Types) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Level {
    pub is_object: bool,
    /// What its key says.
    pub role: Role,
    /// The types of its records, as far as they are known.
    pub records: Types,
    /// The types of which no record was in sight, so that a member was passed over or stepped into.
    pub others: Types,
}

impl Level {
    pub fn new(is_object: bool, role: Role) -> Level {
        Level { is_object, role, records: Types::default(), others: Types::default() }
    }
}
