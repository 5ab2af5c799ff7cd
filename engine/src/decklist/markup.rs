//! Takes off what Markdown, chat windows and comments put around a line.

const BULLETS: [char; 10] = ['-', '*', '+', '•', '·', '◦', '▪', '–', '—', '>'];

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
    let struck = || line.strip_prefix("~~")?.strip_suffix("~~");
    marked.map(|text| text.trim_start_matches(['#', '/'])).or_else(struck)
}

/// The line up to any comment at its end.
pub(super) fn uncommented(line: &str) -> &str {
    let starts = line.match_indices('#').chain(line.match_indices("//")).map(|found| found.0);
    let is_comment = |at: &usize| !line[..*at].ends_with(':');
    line[..starts.filter(is_comment).min().unwrap_or(line.len())].trim_end()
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
    let at = line.match_indices([':', '>']).map(|found| found.0).find(|at| !is_in_time(*at))?;
    Some((&line[..at], &line[at + 1..]))
}

/// Whether it holds a time of day, as the lines that chat windows add do.
pub(super) fn has_time(line: &str) -> bool {
    line.as_bytes().windows(4).filter_map(|part| part.first_chunk()).any(is_time)
}

fn is_time(bytes: &[u8; 4]) -> bool {
    matches!(bytes, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9'])
}
