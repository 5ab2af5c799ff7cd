//! Takes off what Markdown, chat windows and comments put around a line.

use super::heading;

const BULLETS: [char; 10] = ['-', '*', '+', '•', '·', '◦', '▪', '–', '—', '>'];
/// How many marks of a line are tried as the start of a comment or the end of a label.
const MOST_MARKS: usize = 8;

/// The line without bullets, a time in brackets, or the addresses of its links.
pub(super) fn undecorated(line: &str) -> String {
    let mut line = line.trim();
    loop {
        let bullet =
            line.strip_prefix(BULLETS).filter(|rest| rest.starts_with(char::is_whitespace));
        let stamp = || line.strip_prefix('[')?.split_once(']').filter(|cut| has_time(cut.0));
        let Some(rest) = bullet.or_else(|| stamp().map(|cut| cut.1)) else { break };
        line = rest.trim_start();
    }
    let mut pieces = line.split("](http");
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |kept, piece| kept + "]" + piece.split_once(')').map_or(piece, |cut| cut.1))
}

/// What a line says, if the whole of it is a comment, a Markdown heading or struck out.
pub(super) fn comment(line: &str) -> Option<&str> {
    let marked = ["#", "//", "/*", "<!--"].iter().find_map(|mark| line.strip_prefix(mark));
    let struck = || {
        let inner = line.strip_prefix('~')?.strip_suffix('~')?.trim_matches('~');
        Some(inner).filter(|inner| !inner.contains('~'))
    };
    marked.map(|text| text.trim_start_matches(['#', '/'])).or_else(struck)
}

/// What would end the comment that the line opens and does not close.
pub(super) fn comment_left_open(line: &str) -> Option<&'static str> {
    let is_open = |(start, end): &(&str, &str)| line.starts_with(start) && !line.contains(end);
    [("/*", "*/"), ("<!--", "-->")].into_iter().find(is_open).map(|marks| marks.1)
}

/// By Markdown's marks, or by a stroke over its letters.
pub(super) fn is_partly_struck(line: &str) -> bool {
    line.contains("~~") || line.contains(['\u{335}', '\u{336}'])
}

/// Whether it is the `sep=,` that tells Excel how to split a file.
pub(super) fn names_separator(line: &str) -> bool {
    line.trim_matches('"').strip_prefix("sep=").is_some_and(|rest| rest.len() < 2)
}

/// The line up to any comment at its end, and that comment.
pub(super) fn uncommented(line: &str) -> (&str, &str) {
    let starts = line.match_indices('#').chain(line.match_indices("//")).map(|found| found.0);
    let is_comment = |at: &usize| !line[..*at].ends_with(':') && !is_in_brackets(line, *at);
    let (text, comment) =
        line.split_at(starts.take(MOST_MARKS).filter(is_comment).min().unwrap_or(line.len()));
    (text.trim_end(), comment)
}

/// The line without what other programs say of a copy's look: `*F*` for a foil, Archidekt's
/// `^Owned,#00ff00^`, and the set and picture in Forge's `2 Name|IMP|1`.
pub(super) fn without_printing(line: &str) -> String {
    let is_code = |part: &str| {
        (2..=8).contains(&part.len())
            && part.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
            && part.bytes().any(|byte| byte.is_ascii_uppercase())
            && !part.ends_with(|digit: char| digit.is_ascii_digit() && part.len() > 4)
            && heading::section(part).is_none()
    };
    let is_picture = |part: &str| part.trim_matches(['[', ']']).parse::<u16>().is_ok();
    let has_count = |card: &str| card.split_once(' ').is_some_and(|cut| is_picture(cut.0));
    let line = match line.split('|').collect::<Vec<_>>()[..] {
        [card, set, picture] if has_count(card) && is_code(set) && is_picture(picture) => card,
        _ => line,
    };
    let label = line.strip_suffix('^').and_then(|rest| rest.split_once(" ^"));
    let line = match label.and_then(|(card, label)| Some((card, label.split_once(",#")?.0))) {
        // Players name their own labels, so one that could be a section stays, as a comment.
        Some((card, label)) if heading::speaks_of_section(label) => &format!("{card} #{label}"),
        Some((card, _)) => card,
        None => line,
    };
    line.replace(" *F*", "").replace(" *E*", "")
}

/// What a spreadsheet shows in place of a value, in any language: `#N/A`, `#REF!`, `Err:502`.
pub(super) fn is_error_cell(cell: &str) -> bool {
    let cell = cell.trim().trim_matches('"');
    let is_code = |code: &str| {
        let is_shouted = !code.contains(|letter: char| letter.is_lowercase() || letter == ' ');
        ["N/A", "N/D", "N/B", "NV", "Н/Д"].contains(&code)
            || (is_shouted && code.len() > 3 && code.ends_with(['!', '?']))
    };
    cell.strip_prefix('#').is_some_and(is_code)
        || cell.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok())
}

/// The first of the line's cells or words that is a spreadsheet's error.
pub(super) fn error_cell(line: &str) -> Option<&str> {
    // A number that is too wide for its column shows as a row of these.
    let is_too_wide = |cell: &&str| {
        cell.len() > 2 && cell.len() < line.len() && cell.bytes().all(|byte| byte == b'#')
    };
    let error = line.split([',', ';', '\t', '|', ' ']).find(|cell| is_error_cell(cell));
    error.or_else(|| line.split([',', ';', '\t']).find(is_too_wide))
}

/// Takes `12.` or `12)` off the front of a numbered list's line, and says whether it did.
pub(super) fn unnumbered(line: &str) -> (bool, &str) {
    let after = line.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let rest = after.strip_prefix(['.', ')']).filter(|rest| rest.starts_with(char::is_whitespace));
    rest.filter(|_| after.len() < line.len()).map_or((false, line), |rest| (true, rest))
}

/// What comes before and after the colon of `label: text`, or the `>` of `<speaker> text`.
pub(super) fn labelled(line: &str) -> Option<(&str, &str)> {
    let is_in_time =
        |at: usize| line.as_bytes()[at.saturating_sub(1)..].first_chunk().is_some_and(is_time);
    let mut marks = line.match_indices([':', '>']).map(|found| found.0).take(MOST_MARKS);
    let at = marks.find(|at| !is_in_time(*at) && !is_in_brackets(line, *at))?;
    Some((&line[..at], &line[at + 1..]))
}

/// XMage writes a printing as `[IMP:115]`, and Deckstats as `[IMP#115]`.
pub(super) fn is_in_brackets(line: &str, at: usize) -> bool {
    line[..at].rfind('[') > line[..at].rfind(']') && line[at..].contains(']')
}

/// A name without the printing and categories around it, as in `Name (IMP) 12 [Ramp]`.
pub(super) fn bare_name(text: &str) -> &str {
    let text = text.trim();
    let after = text.strip_prefix('[').and_then(|rest| rest.split_once("] "));
    let name = after.map_or(text, |cut| cut.1).split(['(', '[', '|']).next().unwrap_or(text);
    // An id, as `IMP12` or `IMP 12`. A number alone may be part of the name.
    let unnumbered = name.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let is_code = |code: &str| code.bytes().all(|byte| byte.is_ascii_uppercase());
    match unnumbered.trim_end().rsplit_once(' ') {
        Some((before, code)) if unnumbered.len() < name.len() && is_code(code) => before,
        _ => name.trim_end(),
    }
}

/// Whether it holds a time of day, as the lines that chat windows add do.
pub(super) fn has_time(line: &str) -> bool {
    line.as_bytes().windows(4).filter_map(|part| part.first_chunk()).any(is_time)
}

fn is_time(bytes: &[u8; 4]) -> bool {
    matches!(bytes, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9'])
}
