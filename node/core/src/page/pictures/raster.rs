//! Whether a file is a picture made of pixels, by what it holds and not by its name.

use crate::error::{Error, Result};
use crate::home::MAX_PICTURE_BYTES;

/// A small file can ask a browser for gigabytes of pixels.
const MAX_SIDE_PIXELS: usize = 6000;

/// Only the formats that this crate's features switch on are known to `imagesize`.
pub(super) fn check(picture: &[u8]) -> Result<()> {
    if picture.len() > MAX_PICTURE_BYTES {
        let limit = MAX_PICTURE_BYTES >> 20;
        return Err(Error::new(format!("it is over the limit of {limit} MiB for a picture")));
    }
    let size = imagesize::blob_size(picture).ok().filter(|size| size.width > 0 && size.height > 0);
    match size.map(|size| (size.width, size.height)) {
        None => Err(Error::new("it is not a PNG, JPEG, WebP, GIF or BMP picture")),
        Some((width, height)) if width.max(height) > MAX_SIDE_PIXELS => Err(Error::new(format!(
            "it is {width}×{height} pixels, and the limit is {MAX_SIDE_PIXELS} each way"
        ))),
        Some(_) => Ok(()),
    }
}
