//! What a column's name says about it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    /// The right answer, by name.
    Solution,
    /// What a model answered.
    Prediction,
    /// Often a solution, and often a category or a flag.
    Label,
    /// A trace or a map of regions, which may have 81 small numbers, and is no grid.
    NoGrid,
    Unknown,
}

/// Letter case, padding and a comment mark do not count in a name.
pub fn folded(name: &str) -> String {
    name.trim_matches(|c: char| c.is_whitespace() || "#\"'\u{feff}".contains(c)).to_lowercase()
}

/// A name without what parts its words, so that `modelAnswer` is `model_answer`.
pub fn letters_of(name: &str) -> String {
    let mut letters = folded(name);
    letters.retain(|character| !matches!(character, '_' | '-' | ' '));
    letters
}

/// The last key of a path.
pub fn last_key(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

impl Role {
    pub fn of(name: &str) -> Role {
        const OF_LABELS: [&str; 8] =
            ["expected", "correct", "true", "groundtruth", "gt", "gold", "reference", "target"];
        let letters = letters_of(name);
        let name = letters.strip_suffix('s').unwrap_or(&letters);
        let is_label = |rest: &str| ["", "answer", "solution", "output", "grid", "board"].contains(&rest);
        match name {
            "puzzle" | "quiz" | "quizze" | "question" | "sudoku" | "board" | "grid" | "mission" | "input" => {
                Role::Puzzle
            }
            "given" if letters == "givens" => Role::Puzzle,
            "solution" | "answer" => Role::Solution,
            "prediction" | "pred" | "predict" | "output" | "response" | "completion" | "generation"
            | "reply" | "replie" | "resp" | "filteredresp" | "modelanswer" | "modeloutput" | "assistant" => {
                Role::Prediction
            }
            "label" | "solved" | "ideal" => Role::Label,
            "step" | "technique" if letters.ends_with('s') => Role::NoGrid,
            // Alone, these two are flags.
            "correct" | "true" => Role::Unknown,
            _ if OF_LABELS.iter().filter_map(|start| name.strip_prefix(start)).any(is_label) => Role::Label,
            _ => Role::Unknown,
        }
    }

    pub fn is_for_solutions(self) -> bool {
        matches!(self, Role::Solution | Role::Prediction | Role::Label)
    }
}

pub fn is_named_as_id(name: &str) -> bool {
    folded(name).rsplit(['_', ' ', '-', '.']).next() == Some("id")
}

/// Such as `prompt`, `user_prompt` or `instruction`.
pub fn is_named_as_prompt(name: &str) -> bool {
    let letters = letters_of(name);
    let name = letters.strip_suffix('s').unwrap_or(&letters);
    name.contains("prompt")
        || ["instruction", "problem", "query", "user", "system", "request", "modelinput"].contains(&name)
}

/// Such as `reasoning_content` or `thinking`.
pub fn is_named_as_thinking(name: &str) -> bool {
    let letters = letters_of(name);
    let rest =
        ["thinking", "think", "thought", "reasoning"].iter().find_map(|start| letters.strip_prefix(start));
    rest.is_some_and(|rest| ["", "s", "content", "text", "details", "blocks"].contains(&rest))
}

/// The keys under which interfaces put what a model said, the likeliest first.
pub const REPLY_KEYS: [&str; 13] = [
    "choices",
    "candidates",
    "message",
    "messages",
    "conversations",
    "content",
    "parts",
    "body",
    "result",
    "results",
    "value",
    "text",
    "outputText",
];

/// What follows the column's name in a path such as `metadata.puzzle`.
pub fn rest_of_path<'a>(path: &'a str, column: &str) -> Option<&'a str> {
    let (dot, _) = path.match_indices('.').find(|&(dot, _)| folded(&path[..dot]) == folded(column))?;
    Some(&path[dot + 1..])
}
