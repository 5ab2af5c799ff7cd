#!/bin/sh
# Installs what the namespace suite needs, as root on Debian with micromamba on the PATH.
# miniupnpd and Kubo are unpacked under target/, so that no system service is added.
set -eu
tools="${FACEDOWN_TOOLS:-$(cd "$(dirname "$0")/../../.." && pwd)/target/namespace-tools}"
mkdir -p "$tools"
cd "$tools"

has() { for program; do command -v "$program" >/dev/null || return 1; done; }

if ! has ip nft vde_switch wirefilter miniupnpd/usr/sbin/miniupnpd; then
    apt-get update -qq
    has ip nft vde_switch wirefilter ||
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq iproute2 nftables vde-switch vde-wirefilter
    apt-get download -qq miniupnpd-nftables
    dpkg -x miniupnpd-nftables_*.deb miniupnpd
    rm miniupnpd-nftables_*.deb
fi
has kubo/bin/ipfs || micromamba create -y -q -p "$tools/kubo" -c conda-forge kubo
