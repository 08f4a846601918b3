//! The marks that models put around their thinking. They count in any letter case.

/// What opens and closes one model's thinking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ThinkingMarks {
    /// An element that has any of these names.
    Tag(&'static [&'static str]),
    Pair(&'static str, &'static str),
}

pub(crate) const THINKING_MARKS: [ThinkingMarks; 10] = [
    ThinkingMarks::Tag(&["think", "thinking"]),
    ThinkingMarks::Tag(&["thought"]),
    ThinkingMarks::Tag(&["reasoning"]),
    ThinkingMarks::Tag(&["seed:think"]),
    // Mistral.
    ThinkingMarks::Pair("[THINK]", "[/THINK]"),
    // Kimi.
    ThinkingMarks::Pair("◁think▷", "◁/think▷"),
    // Gemma.
    ThinkingMarks::Pair("<|channel>thought", "<channel|>"),
    // Cohere.
    ThinkingMarks::Pair("<|start_thinking|>", "<|end_thinking|>"),
    ThinkingMarks::Pair("<|begin_of_thought|>", "<|end_of_thought|>"),
    // OpenAI's Harmony, where all is thinking until the final channel.
    ThinkingMarks::Pair("<|channel|>analysis<|message|>", "<|channel|>final<|message|>"),
];

/// What is left of Harmony's marks once its special tokens are stripped. The first opens only a whole reply.
pub(crate) const STRIPPED_HARMONY: (&str, &str) = ("analysis", "assistantfinal");

impl ThinkingMarks {
    pub fn has_tag(self, name: &[u8]) -> bool {
        matches!(self, ThinkingMarks::Tag(names) if names.iter().any(|own| name.eq_ignore_ascii_case(own.as_bytes())))
    }
}

pub(crate) fn is_thought_tag(name: &[u8]) -> bool {
    THINKING_MARKS.iter().any(|marks| marks.has_tag(name))
}
