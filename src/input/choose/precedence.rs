//! The rules that pick the puzzle column and the solution column. `docs/inputs.md` lists them in
//! this order. In each list, the first rule that any column passes decides.

use std::ops::Range;

use crate::find::{Content, Look};
use crate::table::names::Role;

/// Somewhere that a record may hold a grid: a column, one for each cell, or a member nested in a column.
pub struct Candidate {
    /// With the path, for a nested member.
    pub name: String,
    pub columns: Range<usize>,
    pub is_nested: bool,
    pub path_in_text: Option<String>,
    pub role: Role,
    /// The strongest sign of a grid in the records so far.
    pub look: Look,
    /// A checksum of all its full grids so far, which tells whether two candidates agree.
    pub digest: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PuzzleRule {
    NamedGrid,
    Blanks,
    Remains,
    Named,
    /// These two apply only if no other column holds anything like a grid with blanks.
    FullGrid,
    SolutionsAlone,
}

impl PuzzleRule {
    pub const ALL: [PuzzleRule; 6] =
        [Self::NamedGrid, Self::Blanks, Self::Remains, Self::Named, Self::FullGrid, Self::SolutionsAlone];

    pub fn passes(self, Candidate { role, look, .. }: &Candidate) -> bool {
        let is_named = *role == Role::Puzzle;
        let content = look.content;
        match self {
            Self::SolutionsAlone => role.is_for_solutions() && (content.is_grid() || *role == Role::Solution),
            _ if role.is_for_solutions() => false,
            Self::NamedGrid => {
                is_named && !look.is_prose && matches!(content, Content::Puzzle | Content::Damaged)
            }
            Self::Blanks => content == Content::Puzzle,
            Self::Remains => matches!(content, Content::Damaged | Content::Several),
            Self::Named => is_named,
            Self::FullGrid => content == Content::Full,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SolutionRule {
    NamedGrid,
    LabelGrid,
    Named,
    ReplyGrid,
    FullGrid,
    Prediction,
    /// It counts only in the records where it holds something like a grid.
    Label,
}

impl SolutionRule {
    pub const ALL: [SolutionRule; 7] = [
        Self::NamedGrid,
        Self::LabelGrid,
        Self::Named,
        Self::ReplyGrid,
        Self::FullGrid,
        Self::Prediction,
        Self::Label,
    ];

    pub fn passes(self, Candidate { role, look, .. }: &Candidate) -> bool {
        match self {
            Self::NamedGrid => *role == Role::Solution && look.content.is_like_grid(),
            Self::LabelGrid => *role == Role::Label && look.content.is_like_grid(),
            Self::Named => *role == Role::Solution && look.content != Content::Number,
            Self::ReplyGrid => *role == Role::Prediction && look.content.is_like_grid(),
            Self::FullGrid => look.has_full,
            Self::Prediction => *role == Role::Prediction && look.content != Content::Number,
            Self::Label => role.is_for_solutions(),
        }
    }
}
