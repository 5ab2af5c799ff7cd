//! The page is embedded by a macro, which cargo cannot see through.

fn main() {
    // A debug build reads the page from the checkout, so only a release needs rebuilding.
    let is_release = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none();
    println!("cargo::rerun-if-changed={}", if is_release { "web" } else { "build.rs" });
}
