//! The page's files, which are inside the binary.

use std::io::{Cursor, Read};
use std::sync::LazyLock;

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use zip::ZipArchive;

static FILES: LazyLock<ZipArchive<Cursor<&[u8]>>> = LazyLock::new(|| {
    let packed = include_bytes!(concat!(env!("OUT_DIR"), "/web.zip"));
    ZipArchive::new(Cursor::new(&packed[..])).expect("the build packed the page")
});

pub(super) async fn serve(uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    match media_type(path).zip(read(path)) {
        Some((media_type, bytes)) => ([(header::CONTENT_TYPE, media_type)], bytes).into_response(),
        None => (StatusCode::NOT_FOUND, "the table has no such page").into_response(),
    }
}

fn media_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

/// A debug build prefers the checkout's copy, so that a change to the page needs no rebuild.
fn read(path: &str) -> Option<Vec<u8>> {
    #[cfg(debug_assertions)]
    {
        use std::path::{Component, Path};
        let stays_inside = Path::new(path).components().all(|c| matches!(c, Component::Normal(_)));
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("web").join(path);
        if stays_inside && let Ok(bytes) = std::fs::read(file) {
            return Some(bytes);
        }
    }
    unpack(path)
}

fn unpack(path: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    FILES.clone().by_name(path).ok()?.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_packed_files_are_the_checkouts() {
        assert_eq!(unpack("index.html").unwrap(), include_bytes!("../../web/index.html"));
        assert_eq!(unpack("lobby/sets.js").unwrap(), include_bytes!("../../web/lobby/sets.js"));
        assert_eq!(unpack("lobby"), None);
    }
}
