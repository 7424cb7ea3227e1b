# shellcheck shell=bash
# Finds or sets up GTK and the tools for build-aux/dev. Nothing here writes to standard output.

aux=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/saper

say() { echo "dev: $*" >&2; }
die() { say "$@" && exit 1; }
has() { command -v "$1" >/dev/null; }

# packages COLUMN GROUPS: the names in a column of packages.txt, for groups such as 'run|test'.
packages() {
    awk -v column="$1" -v groups="^($2)\$" '$1 ~ groups { print $column }' "$aux/packages.txt"
}

tree=$cache/debian-13-$(packages 2 '[a-z]+' | LC_ALL=C sort | cksum | cut -d' ' -f1)

# forget_saper FOLDER: makes Cargo build Saper's own packages anew in this target folder.
forget_saper() { find "$1" -maxdepth 4 -path '*/.fingerprint/saper-*' -prune -exec rm -rf {} +; }

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        die "sudo is missing; run this as root: $*"
    fi
}

# Installs those of the named packages that are missing.
# shellcheck disable=SC2016
install_packages() {
    local package missing=()
    if has apt-get; then
        local present
        present=$(dpkg-query -Wf '${Package} ${db:Status-Status}\n')
        for package; do grep -qxF "$package installed" <<<"$present" || missing+=("$package"); done
        ((${#missing[@]})) || return 0
        say "installing with apt-get: ${missing[*]}"
        as_root sh -ec 'export DEBIAN_FRONTEND=noninteractive
            [ -z "$(dpkg --audit)" ] || dpkg --configure --pending
            apt-get update -qq || true
            apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=600 "$@"' \
            sh "${missing[@]}" >&2
    elif has dnf; then
        for package; do rpm -q --quiet --whatprovides "$package" || missing+=("$package"); done
        ((${#missing[@]})) || return 0
        say "installing with dnf: ${missing[*]}"
        as_root dnf install -y "${missing[@]}" >&2
    else
        false
    fi || die "cannot install these packages; please install them or their equivalents: $*"
}

# The folders in which this session's desktop looks for apps and services, one to a line.
data_folders() { tr : '\n' <<<"${XDG_DATA_DIRS:-/usr/local/share:/usr/share}" | sed 's|/*$||'; }

# data_has PATTERN TEXT: whether a file that matches, in any of those folders, holds the text.
data_has() {
    local folder
    while read -r folder; do
        # shellcheck disable=SC2086
        grep -qsF "$2" "$folder"/$1 && return
    done < <(data_folders)
    false
}

# A Flatpak's Open and Save need the portal, and a back end for it that has a file chooser. GTK's is
# the one that the portal falls back on under any desktop.
install_portal() {
    local missing=()
    data_has 'dbus-1/services/*.service' Name=org.freedesktop.portal.Desktop ||
        missing+=(xdg-desktop-portal)
    data_has 'xdg-desktop-portal/portals/*.portal' org.freedesktop.impl.portal.FileChooser ||
        missing+=(xdg-desktop-portal-gtk)
    ((${#missing[@]})) || return 0
    say "Open and Save need a desktop portal; if one is running, log in again once this is done"
    install_packages "${missing[@]}"
}

has_recent_gtk() { pkg-config --exists 'gtk4 >= 4.18' 'libadwaita-1 >= 1.7' 2>/dev/null; }

# The libadwaita that the distribution offers. A new machine may have no package lists yet.
apt_candidate() { LC_ALL=C apt-cache policy libadwaita-1-dev | sed -n 's/ *Candidate: //p'; }

offers_recent_gtk() {
    if has apt-get; then
        [[ $(apt_candidate) ]] || { say "updating the package lists" && as_root apt-get update -qq >&2; }
        dpkg --compare-versions "$(apt_candidate)" ge 1.7
    else
        has dnf && [[ $(rpm --eval '%{?fedora}') -ge 42 ]]
    fi
}

# The tree gets its name only when it is complete, so an interrupted set-up just starts over.
make_tree() (
    [[ -d $tree ]] && exit
    mkdir -p "$cache"
    exec 9>"$cache/lock"
    flock --nonblock 9 || { say "waiting for another set-up" && flock 9; }
    [[ -d $tree ]] && exit
    local tools=(mmdebstrap debian-archive-keyring) bootstrap=(mmdebstrap --mode=unshare)
    has mmdebstrap || ((EUID == 0)) || tools+=(uidmap)
    has mmdebstrap || install_packages "${tools[@]}"
    if ((EUID == 0)) || ! mmdebstrap --unshare-helper true 2>/dev/null; then
        bootstrap=(as_root mmdebstrap)
    fi
    say "making a Debian 13 tree with GTK 4.18 in $tree (once; 2 GB, a few minutes)"
    rm -rf "$cache/partial"
    mkdir "$cache/partial"
    # Unpacking an archive leaves every file the user's own, so the tree is easy to delete.
    "${bootstrap[@]}" --variant=apt --include="$(packages 2 '[a-z]+' | paste -sd,)" \
        --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt=force-unsafe-io trixie - |
        tar -x --no-same-owner -C "$cache/partial" ./usr ./etc
    mv "$cache/partial" "$tree"
)

# prepare GROUPS: sets up these groups of packages.txt, and `enter` to the words that run a
# command with them.
# shellcheck disable=SC2034
prepare() {
    enter=()
    [[ ${SAPER_TREE:-} ]] && return
    has cargo || die "Rust is missing: install cargo, for example with rustup"
    if ! has apt-get && ! has dnf && [[ ! -d $tree ]] && ! has mmdebstrap; then
        has_recent_gtk && has blueprint-compiler && has msgfmt && return
        die "please install GTK 4.18, libadwaita 1.7 and your system's equivalents of:" \
            "$(packages 2 "$1" | xargs)"
    elif has_recent_gtk || { [[ ! -d $tree ]] && offers_recent_gtk; }; then
        local names
        mapfile -t names < <(packages "$(has apt-get && echo 2 || echo 3)" "$1")
        if has apt-get || has dnf; then install_packages "${names[@]}"; fi
    else
        has mount || install_packages mount
        [[ -d $tree ]] || "$aux/in-tree" --check
        make_tree
        enter=("$aux/in-tree" "$tree")
    fi
}
