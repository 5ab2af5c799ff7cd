# What the scripts about releases share. They source it from the repository's root.

releases=tests/release/releases.txt

release_names() { cut -d ' ' -f 1 "$releases"; }

commit_of() {
  awk -v name="$1" '$1 == name { print $2; found = 1 } END { exit !found }' "$releases" ||
    { echo "$releases does not list $1" >&2; return 1; }
}

# Prints a release's folder under target/. Its source is unpacked there from git the first time.
folder_of() {
  local commit folder
  commit=$(commit_of "$1") || return
  folder="$PWD/target/releases/$commit"
  if [ ! -d "$folder/source" ]; then
    mkdir -p "$folder/unpacking"
    git archive "$commit" | tar -x -m -C "$folder/unpacking" || return
    ln -sf "$(command -v env)" "$folder/env"
    mv "$folder/unpacking" "$folder/source"
  fi
  echo "$folder"
}

# Runs a command in the source of the release in a folder. Cargo there shares our compiled
# dependencies. A wrapper that does nothing keeps it from taking the release's crates for ours.
in_release() {
  local folder=$1 shared=$PWD/target
  shift
  (cd "$folder/source" && CARGO_BUILD_BUILD_DIR=$shared CARGO_TARGET_DIR=$folder/target \
    RUSTC_WORKSPACE_WRAPPER=$folder/env "$@")
}

# Prints the path of a release's program, which is built the first time.
program_of() {
  local folder
  folder=$(folder_of "$1") || return
  [ -x "$folder/target/debug/facedown" ] ||
    in_release "$folder" cargo build --locked --workspace --bin facedown >&2 || return
  echo "$folder/target/debug/facedown"
}
