//! Numbers as people read them.

/// Such as `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Such as `1 puzzle` or `2,000 puzzles`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Three significant digits, such as `12.3 µs`.
pub(crate) fn time(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let Some((scale, unit)) = units.into_iter().find(|(scale, _)| nanoseconds >= 0.9995 * scale) else {
        return format!("{nanoseconds:.0} ns");
    };
    let value = nanoseconds / scale;
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$} {unit}")
}

pub(crate) fn percent(part: u64, whole: u64) -> String {
    percent_of(part as f64 / whole.max(1) as f64)
}

/// Two decimals, and never 100% unless it is all.
pub(crate) fn percent_of(share: f64) -> String {
    format!("{:.2}%", 100.0 * if share < 1.0 { share.min(0.9999) } else { share })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!([grouped(0), grouped(999), grouped(1_234_567)], ["0", "999", "1,234,567"]);
        assert_eq!(
            [time(87.4), time(999.6), time(12_345.0), time(3e11)],
            ["87 ns", "1.00 µs", "12.3 µs", "300 s"]
        );
        assert_eq!([percent(999_999, 1_000_000), percent(3, 3)], ["99.99%", "100.00%"]);
    }
}
