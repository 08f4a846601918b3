//! The report as one self-contained page: no scripts, and nothing to fetch.

mod benchmark;
mod charts;
mod parts;

use super::distribution::Distribution;
use super::text_table::TextTable;
use super::units::{grouped, percent, time};
use super::{Breakdown, ReportData, Summary};
use crate::puzzle::any::Puzzle;
use parts::{escape, paragraphs, section, table};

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
    out + &section("", "Percentiles", &table(&TextTable::new(&["", "latency", "cost"], 1, lines)))
}

fn costliest(report: &ReportData) -> String {
    let grids = report.slowest.iter().map(|puzzle| {
        let caption = format!(
            "{}, {} guesses<br>{}",
            time(puzzle.cost_ns as f64),
            grouped(puzzle.guesses.into()),
            escape(&puzzle.place())
        );
        let read = Puzzle::from_characters(&puzzle.puzzle).ok();
        let drawing = read.as_ref().map(charts::puzzle).unwrap_or_default();
        let rules = read.as_ref().and_then(Puzzle::rules).map(escape);
        let rules = rules
            .map(|rules| format!("<details><summary>with rules</summary>{rules}</details>"))
            .unwrap_or_default();
        format!("<figure>{drawing}<figcaption>{caption}{rules}</figcaption></figure>")
    });
    section("wide", "Costliest puzzles", &format!("<div class=\"grids\">{}</div>", grids.collect::<String>()))
}

fn totals(Summary { report, facts }: &Summary<'_>) -> String {
    let facts = facts.iter().map(|(label, text)| format!("<dt>{label}</dt><dd>{}</dd>", escape(text)));
    let mut out = section("", "Run", &format!("<dl>{}</dl>", facts.collect::<String>()));
    let statuses = report
        .statuses()
        .map(|(status, count)| vec![status.to_string(), grouped(count), percent(count, report.puzzles)]);
    out += &section(
        "",
        "Counts by status",
        &table(&TextTable::new(&["status", "puzzles", "share"], 1, statuses)),
    );
    if report.latency_ns.count > 0 {
        out += &timing(report);
    }
    out
}

fn sections(summary: &Summary<'_>) -> String {
    let report = summary.report;
    let mut out = report.speeds.as_ref().map(benchmark::sections).unwrap_or_default();
    if report.breakdown.lines().len() > 0 {
        out += &groups(&report.breakdown);
    }
    // Sums over a benchmark's cases say little, but an older report has nothing else.
    if report.speeds.as_ref().is_none_or(|speeds| speeds.rows.iter().any(|row| row.latency_ns.is_none())) {
        out += &totals(summary);
    }
    if report.latency_ns.count > 0 {
        out += &costliest(report);
    }
    if !report.problems.is_empty() {
        let title = format!("Problems: {} of {}", report.problems.len(), grouped(report.problem_count));
        out += &section("wide", &title, &paragraphs(&report.problems));
    }
    out
}

pub(crate) fn render(report: &ReportData, summary: fn(&ReportData) -> Summary<'_>) -> String {
    let mut body = report
        .table_of_sides()
        .map(|sides| section("wide", "Side by side", &table(&sides)))
        .unwrap_or_default();
    for side in report.sides() {
        if !report.beside.is_empty() {
            body += &format!("<h2 class=\"wide\">{}, {}</h2>\n", escape(&side.kind), escape(&side.solver));
        }
        body += &sections(&summary(side));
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
