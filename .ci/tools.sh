# Installs programs for the scripts that source it from the repository's root.

# conda_folder NAME PACKAGE... prints the folder under target/ that holds these conda-forge packages.
conda_folder() {
  local folder=$PWD/target/tools/$1
  shift
  if [ "$(cat "$folder/packages" 2>/dev/null)" != "$*" ]; then
    micromamba create -y -q -p "$folder" -c conda-forge "$@" >&2 || return
    echo "$*" >"$folder/packages"
  fi
  echo "$folder"
}

# Installs Debian's packages if any is missing, which needs root.
debian_packages() {
  [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ] || return 0
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

# Prints the folder of the oldest glibc that the Linux archive runs on, with a compiler for it.
old_glibc_folder() {
  local platform=linux-64
  [ "$(uname -m)" = x86_64 ] || platform=linux-$(uname -m)
  conda_folder old-glibc "sysroot_$platform=2.28" "gcc_impl_$platform=12"
}
