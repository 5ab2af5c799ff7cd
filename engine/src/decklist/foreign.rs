//! Knows the files that cannot be read as lists, so that each is refused in one line.

use super::heading::is_in;
use super::names::fold;

/// A tag that only one kind of XML has, in lower case, and that kind.
const XML: [(&str, &str); 7] = [
    ("<cockatrice_deck", "a Cockatrice deck (.cod)"),
    ("<cards catid", "a Magic Online deck (.dek)"),
    ("<netdeckid", "a Magic Online deck (.dek)"),
    ("<superzone", "a LackeyCCG deck (.dek)"),
    ("<card qty", "an OCTGN deck (.o8d)"),
    ("<!doctype html", "a web page"),
    ("<html", "a web page"),
];
/// Deck codes are longer than this, and names without a space are not.
const SHORTEST_CODE: usize = 30;

/// What `text` is and what to do about it, if it is in a layout that is not read.
pub(super) fn refusal(text: &str) -> Option<String> {
    let lower = text.to_lowercase();
    let lines: Vec<&str> = (lower.lines().map(str::trim))
        .filter(|line| !line.is_empty() && !line.starts_with("```"))
        .collect();
    let kind = xml(&lines).or_else(|| other(&lines, &lower))?;
    Some(format!(
        "this is {kind}, which facedown does not read: export or copy the deck as plain text, \
         with a count and a name on each line"
    ))
}

fn xml(lines: &[&str]) -> Option<&'static str> {
    // Chat has `<speaker> text` and Markdown has comments, but neither closes a tag.
    let tags = || lines.iter().filter(|line| line.starts_with('<') && !line.starts_with("<!--"));
    let known = XML.iter().find(|(tag, _)| tags().any(|line| line.contains(tag)));
    let is_xml = lines.first().is_some_and(|line| line.starts_with("<?xml"))
        || (tags().any(|line| line.contains("</") || line.contains("/>"))
            && tags().count() * 2 > lines.len());
    known.map(|found| found.1).or(is_xml.then_some("XML or HTML"))
}

fn other(lines: &[&str], text: &str) -> Option<&'static str> {
    let content: Vec<&str> =
        lines.iter().copied().filter(|line| !line.starts_with(['#', '!'])).collect();
    let is_repeated = |keys: &str| {
        let has_key = |line: &&&str| {
            line.split_once([':', '=']).is_some_and(|(key, _)| is_in(keys, &fold(key)))
        };
        lines.iter().filter(has_key).count() > 1
    };
    let is_json = lines.first().is_some_and(|line| line.starts_with(['{', '[']));
    let is_code = |line: &str| {
        line.len() > SHORTEST_CODE
            && line.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=-_".contains(&byte))
    };
    Some(match content[..] {
        _ if is_json
            && ["\"objectstates\"", "\"containedobjects\""]
                .iter()
                .any(|key| text.contains(key)) =>
        {
            "a Tabletop Simulator object"
        }
        [_, ..]
            if lines.contains(&"#main") && content.iter().all(|it| it.parse::<u64>().is_ok()) =>
        {
            "a YGOPro deck (.ydk) of card numbers"
        }
        [line] if line.starts_with("ydke://") || is_code(line) => "a deck code",
        [line] if line.starts_with("http") && line.contains("://") && !line.contains(' ') => {
            "a web address"
        }
        _ if text.contains("(id: \"") => "a card set",
        _ if !text.contains('{')
            && is_repeated("name card id")
            && is_repeated("count qty quantity copies amount") =>
        {
            "YAML or TOML"
        }
        _ => return None,
    })
}
