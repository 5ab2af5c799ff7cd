//! A zip of pictures. No name in it is ever used as a path, and no size in it is believed.

use std::io::{Cursor, Read};

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, IBM866, SHIFT_JIS, WINDOWS_1252};
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use crate::error::{Error, Result};
use crate::home::MAX_PICTURE_BYTES;

pub(in crate::page) const MAX_ZIP_BYTES: usize = 256 << 20;
/// The most files in a zip or a folder, pictures or not.
pub(in crate::page) const MAX_FILES: usize = 10_000;
const MAX_UNPACKED_BYTES: usize = 1 << 30;
/// No file system has longer paths, and each is shown in the report.
const MAX_PATH_BYTES: usize = 1024;
/// Windows writes names in its language's code page, and does not say which that is.
const CODE_PAGES: [&Encoding; 6] = [IBM866, WINDOWS_1252, SHIFT_JIS, GBK, EUC_KR, BIG5];

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    unpacked: usize,
}

pub(super) fn is_zip(file: &str, bytes: &[u8]) -> bool {
    let is_called_so =
        file.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case("zip"));
    is_called_so || bytes.starts_with(b"PK")
}

impl<'a> Archive<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Archive<'a>> {
        let zip = ZipArchive::new(Cursor::new(bytes))
            .map_err(|_| Error::new("this is no zip, or it is damaged or cut short"))?;
        if zip.len() > MAX_FILES {
            let count = zip.len();
            return Err(Error::new(format!(
                "it holds {count} files, and the limit is {MAX_FILES}"
            )));
        }
        Ok(Archive { zip, unpacked: 0 })
    }

    /// Each file's place, and the ways to read its path, of which there is at least one.
    pub(super) fn files(&mut self) -> Vec<(usize, Vec<String>)> {
        (0..self.zip.len()).map(|index| (index, self.spellings(index))).collect()
    }

    fn spellings(&mut self, index: usize) -> Vec<String> {
        let declared = self.zip.name_for_index(index).and_then(Result::ok).unwrap_or_default();
        let declared = declared
            [declared.ceil_char_boundary(declared.len().saturating_sub(MAX_PATH_BYTES))..]
            .to_owned();
        let Ok(file) = self.zip.by_index_raw(index) else { return vec![declared] };
        let raw = file.name_raw();
        match std::str::from_utf8(raw) {
            _ if raw.len() > MAX_PATH_BYTES => vec![declared],
            // macOS writes UTF-8 without the flag that says so.
            Ok(path) => vec![path.into()],
            Err(_) => {
                let decode = |page: &&'static Encoding| {
                    page.decode_without_bom_handling_and_without_replacement(raw)
                };
                [declared]
                    .into_iter()
                    .chain(CODE_PAGES.iter().filter_map(decode).map(String::from))
                    .collect()
            }
        }
    }

    /// The file's bytes, or one more than a picture may have.
    pub(super) fn unpack(&mut self, index: usize) -> Result<Vec<u8>> {
        if self.unpacked >= MAX_UNPACKED_BYTES {
            let limit = MAX_UNPACKED_BYTES >> 20;
            return Err(Error::new(format!("the zip has unpacked to its limit of {limit} MiB")));
        }
        let advice = "unpack the zip, and choose its folder";
        if let Ok(file) = self.zip.by_index_raw(index) {
            if file.encrypted() {
                return Err(Error::new(format!("it needs a password; {advice}")));
            }
            if ![CompressionMethod::Stored, CompressionMethod::Deflated]
                .contains(&file.compression())
            {
                return Err(Error::new(format!("it is packed in an unusual way; {advice}")));
            }
        }
        let mut bytes = Vec::new();
        let read = self.zip.by_index(index).and_then(|file| {
            file.take(MAX_PICTURE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(ZipError::Io)
        });
        self.unpacked += bytes.len();
        read.map(|_| bytes).map_err(|_| Error::new("it is damaged in the zip"))
    }
}
