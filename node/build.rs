//! Packs the page's files for the program to embed.

use std::error::Error;
use std::fs::File;
use std::path::Path;

use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=web");
    let packed = Path::new(&std::env::var("OUT_DIR")?).join("web.zip");
    let mut archive = ZipWriter::new(File::create(packed)?);
    for entry in WalkDir::new("web").sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            archive
                .start_file_from_path(path.strip_prefix("web")?, SimpleFileOptions::default())?;
            std::io::copy(&mut File::open(path)?, &mut archive)?;
        }
    }
    archive.finish()?;
    Ok(())
}
