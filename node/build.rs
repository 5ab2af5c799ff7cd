//! A macro embeds the page, and without this cargo would not notice a new file in it.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
