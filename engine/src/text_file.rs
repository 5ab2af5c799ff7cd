//! Text from the bytes that editors and spreadsheets save.

/// What Windows-1252 puts at 0x80 to 0x9F; its other bytes are their own code points.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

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
    let zeros = |first| bytes.iter().skip(first).step_by(2).filter(|byte| **byte == 0).count();
    let text = match bytes {
        [0xFF, 0xFE, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ if zeros(1) > bytes.len() / 4 => utf16(bytes, u16::from_le_bytes)?,
        _ if zeros(0) > bytes.len() / 4 => utf16(bytes, u16::from_be_bytes)?,
        _ => utf8_or_windows_1252(bytes),
    };
    // DOS programs end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    if text.contains('\0') {
        return Err(NotText("binary data"));
    }
    let text = without_colours(text).replace("\r\r\n", "\n").replace("\r\n", "\n");
    Ok(text.replace(['\r', '\u{2028}', '\u{2029}'], "\n"))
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

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, NotText> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok().filter(|_| odd.is_empty()).ok_or(NotText("damaged UTF-16"))
}

/// Decides byte by byte, since a file that two editors have touched can hold both.
fn utf8_or_windows_1252(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| match byte {
            0x80..=0x9F => WINDOWS_1252[usize::from(byte - 0x80)],
            _ => char::from(byte),
        }));
    }
    text
}
