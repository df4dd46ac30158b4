# shellcheck shell=bash

# Installs the Debian packages that it is given, if it is given any.
install_packages() {
    (($#)) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "Install your system's counterparts of these Debian packages, and run this again: $*" >&2
        exit 2
    fi
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@"
}
