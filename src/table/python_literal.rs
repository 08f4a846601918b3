//! Lists and dictionaries as Python prints them, which is how pandas saves them in a CSV.

use std::str::Chars;

use super::json::is_valid;

/// `None` unless it is made of lists, dictionaries, strings, numbers, `None`, `True` and `False`.
pub fn python_to_json(text: &str) -> Option<String> {
    let mut json = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(['\'', '"']) {
        json += &with_json_words(&rest[..start]);
        let mut characters = rest[start..].chars();
        let string = read_string(&mut characters)?;
        json += &serde_json::to_string(&string).ok()?;
        rest = characters.as_str();
    }
    json += &with_json_words(rest);
    is_valid(&json).then_some(json)
}

fn with_json_words(between_strings: &str) -> String {
    between_strings.replace("None", "null").replace("True", "true").replace("False", "false")
}

/// From its opening quote to its closing one.
fn read_string(characters: &mut Chars<'_>) -> Option<String> {
    let quote = characters.next()?;
    let mut string = String::new();
    loop {
        match characters.next()? {
            '\\' => string.push(read_escape(characters)?),
            character if character == quote => return Some(string),
            character => string.push(character),
        }
    }
}

fn read_escape(characters: &mut Chars<'_>) -> Option<char> {
    let digits = match characters.next()? {
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        'x' => 2,
        'u' => 4,
        'U' => 8,
        itself => return Some(itself),
    };
    let code = u32::from_str_radix(&characters.take(digits).collect::<String>(), 16).ok()?;
    Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
}
