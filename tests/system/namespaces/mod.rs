//! Whole matches between real processes across simulated home routers. They need root and the tools
//! that `install-tools.sh` fetches; `docs/connecting.md` gives the commands.

mod lab;
mod quick;
mod scene;
mod slow;
mod tools;

/// A number from the environment, or its default.
fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}
