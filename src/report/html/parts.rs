//! What every part of the page is made of. Any text passes through here, and so stays text.

use crate::report::text_table::TextTable;
use crate::support::error::printable;

pub(super) fn escape(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

pub(super) fn section(class: &str, title: &str, body: &str) -> String {
    format!("<section class=\"{class}\"><h2>{}</h2>{body}</section>\n", escape(title))
}

pub(super) fn table(table: &TextTable) -> String {
    let row = |(number, cells): (usize, &Vec<String>)| {
        let tag = if number == 0 { "th" } else { "td" };
        let cell = |(column, text): (usize, &String)| {
            let class = if (1..table.name_columns).contains(&column) { " class=\"word\"" } else { "" };
            format!("<{tag}{class}>{}</{tag}>", escape(text))
        };
        format!("<tr>{}</tr>", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let rows: String = table.lines.iter().enumerate().map(row).collect();
    format!("<div class=\"scroll\"><table>{rows}</table></div>")
}

pub(super) fn paragraphs(lines: &[String]) -> String {
    lines.iter().map(|line| format!("<p>{}</p>", escape(line))).collect()
}
