//! Names as CSV fields that a spreadsheet keeps as text.

/// A spreadsheet that splits rows at one of these ignores our quotes, so a cell may start after it.
const OTHER_SEPARATORS: [char; 4] = [';', '\t', '\n', '\r'];
const FORMULA_STARTS: [char; 10] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '#', '"'];
const MONTHS: &str =
    "january february march april may june july august september october november december";

/// `text` as one field, with an apostrophe before any part that could be taken for something else.
pub fn cell(text: &str) -> String {
    let guard = |part: &str| if stays_text(part) { part.into() } else { format!("'{part}") };
    let guarded: String = text.split_inclusive(OTHER_SEPARATORS).map(guard).collect();
    if text.contains([',', '"']) || text.contains(OTHER_SEPARATORS) {
        format!("\"{}\"", guarded.replace('"', "\"\""))
    } else {
        guarded
    }
}

fn stays_text(part: &str) -> bool {
    let part = part.trim_end_matches(OTHER_SEPARATORS).trim().to_lowercase();
    let is_number = part.chars().find(|it| it.is_alphanumeric()).is_some_and(char::is_numeric);
    let is_truth = part == "true" || part == "false";
    !(part.starts_with(FORMULA_STARTS) || is_number || is_truth || is_date(&part))
}

/// Such as `march1` or `sept 2`.
fn is_date(part: &str) -> bool {
    let word = part.trim_end_matches(|it: char| !it.is_alphabetic());
    let is_month = word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    is_month && part.contains(char::is_numeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_names_are_only_quoted() {
        for name in ["", "IMP007", "blood-pact", "./my deck.txt", "May", "Marauder 2", "Zoë"] {
            assert_eq!(cell(name), name);
        }
        assert_eq!(cell("Brynn, the \"Destroyer\""), "\"Brynn, the \"\"Destroyer\"\"\"");
        assert_eq!(cell("Fire; Ice"), "\"Fire; Ice\"");
    }

    #[test]
    fn formulas_numbers_dates_and_truths_stay_text() {
        let formulas = ["=1+1", " =1+1", "+x", "-x", "@SUM(A1)", "＝1", "#N/A"];
        let values = ["007", "1e5", ".5", "$5", "(5)", "1/2", "3 Mai", "MARCH1", "Sept 2", "True"];
        for name in formulas.into_iter().chain(values) {
            assert_eq!(cell(name), format!("'{name}"));
        }
    }

    #[test]
    fn so_does_what_follows_another_separator() {
        assert_eq!(cell("x;=1+1"), "\"x;'=1+1\"");
        assert_eq!(cell("x;007;y\t@z\n-1"), "\"x;'007;y\t'@z\n'-1\"");
        assert_eq!(cell("x;\"=1+1"), "\"x;'\"\"=1+1\"");
    }
}
