//! One file of the site's private file system (OPFS), as the database asks for it.

use std::io::{self, ErrorKind};

use redb::{BackendError, StorageBackend};
use send_wrapper::SendWrapper;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DomException, FileSystemReadWriteOptions, FileSystemSyncAccessHandle};

/// The browser lets nobody else open the file while this handle lasts.
#[derive(Clone, Debug)]
pub(super) struct PrivateFile(pub SendWrapper<FileSystemSyncAccessHandle>);

fn at(offset: u64) -> FileSystemReadWriteOptions {
    let options = FileSystemReadWriteOptions::new();
    options.set_at(offset as f64);
    options
}

fn full() -> BackendError {
    let why = "this browser has no room left for the site's data. Free some space on this \
               device, then try again";
    BackendError::Io(io::Error::new(ErrorKind::StorageFull, why))
}

fn failure(thrown: JsValue) -> BackendError {
    let name = thrown.dyn_ref().map_or_else(|| format!("{thrown:?}"), DomException::name);
    match name.as_str() {
        "QuotaExceededError" => full(),
        _ => BackendError::Io(io::Error::other(format!("the browser's storage failed ({name})"))),
    }
}

impl StorageBackend for PrivateFile {
    fn len(&self) -> Result<u64, BackendError> {
        Ok(self.0.get_size().map_err(failure)? as u64)
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        let read = self.0.read_with_u8_array_and_options(out, &at(offset)).map_err(failure)?;
        let short = || BackendError::Io(ErrorKind::UnexpectedEof.into());
        (read as usize == out.len()).then_some(()).ok_or_else(short)
    }

    fn set_len(&self, length: u64) -> Result<(), BackendError> {
        self.0.truncate_with_f64(length as f64).map_err(failure)
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        self.0.flush().map_err(failure)
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        let written = self.0.write_with_u8_array_and_options(data, &at(offset)).map_err(failure)?;
        (written as usize == data.len()).then_some(()).ok_or_else(full)
    }
}
