//! Text from the files that editors and spreadsheets save: deck lists, scenarios and card sets.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How files that are not plain text begin.
const SIGNATURES: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a spreadsheet, a document or a zip file"),
    (b"\xD0\xCF\x11\xE0", "an Office file"),
    (b"%PDF-", "a PDF"),
    (b"{\\rtf", "rich text"),
    (b"\x89PNG", "a picture"),
    (b"\xFF\xD8\xFF", "a picture"),
];

/// A file that holds something other than plain text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is {0}: save it as plain text")]
pub struct NotText(&'static str);

/// Reads UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark. Every line of the
/// result ends in `\n` alone.
pub fn decode_text(bytes: &[u8]) -> Result<String, NotText> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(NotText(kind));
    }
    let text = match utf16_encoding(bytes) {
        Some(encoding) => encoding
            .decode_without_bom_handling_and_without_replacement(bytes)
            .ok_or(NotText("damaged UTF-16"))?,
        None => utf8_or_windows_1252(bytes).into(),
    };
    // DOS programs end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    if text.contains('\0') {
        return Err(NotText("binary data"));
    }
    let text = without_colours(text).replace("\r\r\n", "\n").replace("\r\n", "\n");
    Ok(text.replace(['\r', '\u{2028}', '\u{2029}'], "\n"))
}

/// Without a byte-order mark, UTF-16 shows only in the zero beside each ASCII character.
fn utf16_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |first| bytes.iter().skip(first).step_by(2).filter(|byte| **byte == 0).count();
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => (encoding != UTF_8).then_some(encoding),
        None if zeros(1) > bytes.len() / 4 => Some(UTF_16LE),
        None if zeros(0) > bytes.len() / 4 => Some(UTF_16BE),
        None => None,
    }
}

/// A file that two editors have touched can hold both.
fn utf8_or_windows_1252(bytes: &[u8]) -> String {
    let legacy = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
    bytes.utf8_chunks().flat_map(|chunk| [chunk.valid().into(), legacy(chunk.invalid())]).collect()
}

/// Text copied from a terminal keeps codes such as `ESC [ 1 ; 31 m`.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let mut plain = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let after =
            piece.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ';');
        plain.push_str(after.strip_prefix(['m', 'K']).unwrap_or(piece));
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_needs_no_mark_whatever_it_starts_with() {
        let text = "• 2 Brand\n";
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(unit).collect();
            assert_eq!(decode_text(&bytes).unwrap(), text);
            assert_eq!(decode_text(&bytes[..bytes.len() - 1]), Err(NotText("damaged UTF-16")));
        }
    }

    #[test]
    fn one_file_may_mix_utf8_and_windows_1252() {
        assert_eq!(decode_text(b"\xEF\xBB\xBFZo\xC3\xAB\x92s \xFF\xFE").unwrap(), "Zoë’s ÿþ");
    }
}
