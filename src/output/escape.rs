//! Keeps user text as text in each format.

use crate::table::columns::Kind;

/// Whether a spreadsheet would run the text. A number such as `-1.5` is safe.
fn is_formula(kind: Kind, text: &[u8]) -> bool {
    let is_number = || {
        let text = String::from_utf8_lossy(text).replacen(',', ".", usize::from(kind == Kind::OtherCell));
        text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte))
            && text.parse::<f64>().is_ok()
    };
    let starts_formula = matches!(text.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', ..]);
    (starts_formula || matches!(text, [b'\t' | b'\r', ..])) && !is_number()
}

pub(super) fn csv(kind: Kind, text: &[u8], is_first: bool, out: &mut Vec<u8>) {
    let neutraliser: &[u8] = if kind != Kind::Cell && is_formula(kind, text) { b"'" } else { b"" };
    let looks_like_comment = is_first && text.trim_ascii_start().starts_with(b"#");
    if looks_like_comment || text.iter().fold(false, |needs, byte| needs | b",\"\r\n".contains(byte)) {
        out.push(b'"');
        out.extend_from_slice(neutraliser);
        let start = out.len();
        out.resize(start + 2 * text.len(), 0);
        let (_, _, length) = csv_core::quote(text, &mut out[start..], b'"', b'\\', true);
        out.truncate(start + length);
        out.push(b'"');
    } else {
        out.extend_from_slice(neutraliser);
        out.extend_from_slice(text);
    }
}

pub(super) fn json(kind: Kind, text: &[u8], out: &mut Vec<u8>) {
    if kind == Kind::Json {
        // Within JSON, a line end can only be white space.
        out.extend(text.iter().filter(|byte| !b"\r\n".contains(byte)));
    } else {
        // Writing a string to memory cannot fail.
        drop(serde_json::to_writer(out, &String::from_utf8_lossy(text)));
    }
}

/// The `line` format has no quoting, so it must do without line ends, and without a leading `#`.
pub(super) fn line(text: &[u8], is_first: bool, out: &mut Vec<u8>) {
    match text.trim_ascii() {
        [] => return out.push(b'-'),
        [b'#', ..] if is_first => out.push(b'\''),
        _ => {}
    }
    out.extend(text.iter().map(|&byte| if byte.is_ascii_control() { b' ' } else { byte }));
}
