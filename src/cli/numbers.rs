//! Numbers as people type them on a command line.

const MOST_RUNS: f64 = 1e12;

/// A number of expeditions: `1000000`, `1_000_000`, `1,000,000`, `1e6`, `1M` or `2.5k`.
pub fn runs(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase().replace('_', "");
    let mut groups = text.split(',');
    let is_grouped = groups.next().is_some_and(|first| first.len() <= 3) && groups.all(|group| group.len() == 3);
    let digits = match text.char_indices().next_back() {
        Some((at, 'k')) => format!("{}e3", &text[..at]),
        Some((at, 'm')) => format!("{}e6", &text[..at]),
        Some((at, 'b' | 'g')) => format!("{}e9", &text[..at]),
        _ if is_grouped && !text.contains('e') => text.replace(',', ""),
        _ => text,
    };
    // To some readers 1.000 is one, and to others a thousand.
    let is_ambiguous = digits.contains('.') && !digits.contains('e');
    match digits.parse::<f64>() {
        Ok(runs) if runs > MOST_RUNS => Err("the limit is 10^12 runs".into()),
        Ok(runs) if runs < 1.0 => Err("at least 1 expedition must be played".into()),
        Ok(runs) if runs.fract() == 0.0 && !is_ambiguous => Ok(runs as u64),
        _ => Err("write a whole number, such as 50000, 1_000_000, 1e6 or 2M".into()),
    }
}

/// A width above 0: `0.001`, or for a share `0.1%`.
pub fn margin(text: &str) -> Result<f64, String> {
    let text = text.trim();
    let digits = text.strip_suffix('%').map_or(text.to_owned(), |percent| format!("{}e-2", percent.trim()));
    let margin = digits.parse::<f64>().ok().filter(|margin| margin.is_finite() && *margin > 0.0);
    margin.ok_or_else(|| "write a number above 0, such as 0.001 or 0.1%".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_read_in_every_usual_spelling() {
        for text in ["1100000", "1_100_000", "1,100,000", "1.1e6", "11E5", "1.1M", "1.1m", "1100k", " 0.0011B "] {
            assert_eq!(runs(text), Ok(1_100_000), "{text}");
        }
        assert_eq!(runs("1e12"), Ok(1_000_000_000_000));
    }

    #[test]
    fn doubtful_runs_are_refused_with_the_cause() {
        for text in ["", "many", "1.000", "1,5", "1,5M", "1,500k", "1.5", "1.0005k", "nan", "é"] {
            assert!(runs(text).unwrap_err().contains("whole number"), "{text}");
        }
        for (text, cause) in [("0", "at least 1"), ("-5", "at least 1"), ("1000000000001", "limit"), ("1e999", "limit")]
        {
            assert!(runs(text).unwrap_err().contains(cause), "{text}");
        }
    }

    #[test]
    fn a_margin_is_a_positive_number_or_percentage() {
        assert_eq!([margin("0.001"), margin("1e-3"), margin("0.1%")], [Ok(0.001), Ok(0.001), Ok(0.001)]);
        assert!(["0", "-1", "inf", "nan", "0,1", "%"].iter().all(|text| margin(text).is_err()));
    }
}
