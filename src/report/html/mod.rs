//! The report as one self-contained page: no scripts, and nothing to fetch.

mod charts;

use super::distribution::Distribution;
use super::units::{grouped, percent, time};
use super::{Breakdown, ReportData, Summary};
use crate::puzzle::any::Puzzle;
use crate::support::error::printable;

fn escape(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

fn section(class: &str, title: &str, body: &str) -> String {
    format!("<section class=\"{class}\"><h2>{title}</h2>{body}</section>\n")
}

/// The first line is the header.
fn table(lines: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows = lines.into_iter().enumerate().map(|(number, cells)| {
        let tag = if number == 0 { "th" } else { "td" };
        format!(
            "<tr>{}</tr>",
            cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))).collect::<String>()
        )
    });
    format!("<div class=\"scroll\"><table>{}</table></div>", rows.collect::<String>())
}

fn paragraphs(lines: &[String]) -> String {
    lines.iter().map(|line| format!("<p>{}</p>", escape(line))).collect()
}

/// A table of the groups, with each one's interval drawn beside its figures.
fn groups(breakdown: &Breakdown) -> String {
    let row = |tag: &str, cells: &[String], drawing: String| {
        let cell = |(column, text): (usize, &String)| {
            let class = if column < breakdown.per.len() { " class=\"name\"" } else { "" };
            format!("<{tag}{class}>{}</{tag}>", escape(text))
        };
        let cells: Vec<String> = cells.iter().enumerate().map(cell).collect();
        let (names, figures) = cells.split_at(breakdown.per.len().min(cells.len()));
        format!("<tr>{}<{tag} class=\"plot\">{drawing}</{tag}>{}</tr>", names.concat(), figures.concat())
    };
    let header = row("th", &breakdown.header(), charts::share_axis());
    let rows: String =
        breakdown.lines().map(|(cells, sums)| row("td", &cells, charts::interval(&sums))).collect();
    let meaning = "<p>The dot is the share of boards right, and the bar its 95% Wilson interval.</p>";
    section(
        "wide",
        "Scores by group",
        &format!("{meaning}<div class=\"scroll\"><table>{header}{rows}</table></div>"),
    )
}

fn timing(report: &ReportData) -> String {
    let meanings = [
        "Wall time from a puzzle entering the solver to its verdict.",
        "A puzzle's share of the solver's time.",
    ];
    let mut out = String::new();
    for (((name, distribution), title), meaning) in
        report.distributions().into_iter().zip(["Latency", "Cost"]).zip(meanings)
    {
        out += &section("", title, &format!("<p>{meaning}</p>{}", charts::histogram(name, distribution)));
    }
    let legend = "<p><b class=\"latency\">Latency</b> and <b class=\"cost\">cost</b>, by percentile.</p>";
    out += &section(
        "",
        "Percentile curve",
        &format!("{legend}{}", charts::percentile_curve(report.distributions())),
    );
    let figures =
        Distribution::LABELS.into_iter().zip(report.latency_ns.figures()).zip(report.cost_ns.figures());
    let lines = figures.map(|((label, latency), cost)| vec![label.to_owned(), latency, cost]);
    let header = ["", "latency", "cost"].map(str::to_owned).into();
    out += &section("", "Percentiles", &table(std::iter::once(header).chain(lines)));
    let grids = report.slowest.iter().map(|puzzle| {
        let caption = format!(
            "{}, {} guesses<br>{}",
            time(puzzle.cost_ns as f64),
            grouped(puzzle.guesses.into()),
            escape(&puzzle.place())
        );
        let drawing =
            Puzzle::from_characters(&puzzle.puzzle).map(|puzzle| charts::puzzle(&puzzle)).unwrap_or_default();
        format!("<figure>{drawing}<figcaption>{caption}</figcaption></figure>")
    });
    out + &section(
        "wide",
        "Costliest puzzles",
        &format!("<div class=\"grids\">{}</div>", grids.collect::<String>()),
    )
}

pub(crate) fn render(Summary { report, facts }: &Summary<'_>) -> String {
    let mut body = String::new();
    if let Some(speeds) = &report.speeds {
        body += &section("wide", "Benchmark", &(table(speeds.table()) + &paragraphs(&speeds.notes())));
    }
    if report.breakdown.lines().len() > 0 {
        body += &groups(&report.breakdown);
    }
    let facts = facts.iter().map(|(label, text)| format!("<dt>{label}</dt><dd>{}</dd>", escape(text)));
    body += &section("", "Run", &format!("<dl>{}</dl>", facts.collect::<String>()));
    let statuses = report
        .statuses()
        .map(|(status, count)| vec![status.to_string(), grouped(count), percent(count, report.puzzles)]);
    let header = ["status", "puzzles", "share"].map(str::to_owned).into();
    body += &section("", "Counts by status", &table(std::iter::once(header).chain(statuses)));
    if report.latency_ns.count > 0 {
        body += &timing(report);
    }
    if !report.problems.is_empty() {
        let title = format!("Problems: {} of {}", report.problems.len(), grouped(report.problem_count));
        body += &section("wide", &title, &paragraphs(&report.problems));
    }
    let title = format!("sudoku-batch {}", escape(&report.kind));
    let version = escape(&report.version);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n\
         <h1>{title} <small>version {version}</small></h1>\n<main>\n{body}</main>\n</body>\n</html>\n",
        include_str!("style.css")
    )
}
