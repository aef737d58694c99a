#!/usr/bin/env bash
# Builds for Windows and for Arm on x86-64 Linux, runs the tests under Wine and QEMU, and checks
# that Wildenberg's experiment gives the runs.csv of the native build, byte for byte.
#
# Usage: try-platforms.sh [windows|arm] [TEST_FILTER...]
#
# With a filter it runs those tests and nothing else. KNIGHTLAB may name a native binary of the
# same code, which saves building one. It needs these Debian packages:
#
#   windows  gcc-mingw-w64-x86-64 wine wine64
#   arm      gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
#
# Emulation says nothing of speed, and Wine allows locks that Windows refuses.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-$root/target}")
export CARGO_TARGET_DIR
mkdir -p "$CARGO_TARGET_DIR"
cd "$root"

need() {
    hash "$@" || {
        echo "error: install the packages named at the top of $0" >&2
        exit 2
    }
}

# Takes the target's standard library from rustup. Where rustup cannot supply it, cargo builds it
# from the source that conda-forge keeps for this version of Rust.
provide_standard_library() {
    local version source
    version=$(rustc --version | cut -d ' ' -f 2)
    source=$CARGO_TARGET_DIR/rust-src-$version
    [[ ! -d $(rustc --print target-libdir --target "$target") ]] || return 0
    if [[ ! -d $source ]]; then
        rustup target add "$target" && return
        echo "rustup cannot add $target, so micromamba will fetch the library's source" >&2
        micromamba create --yes --quiet --prefix "$source" --channel conda-forge "rust-src=$version"
    fi
    export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source/lib/rustlib/src/rust/library
    cargo_flags+=(-Zbuild-std)
}

prepare_windows() {
    need x86_64-w64-mingw32-gcc wine
    target=x86_64-pc-windows-gnu
    runner=(wine)
    program=knightlab.exe
    # Wine takes the encoding of file names from the locale.
    export WINEPREFIX=$CARGO_TARGET_DIR/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=${runner[*]}
    [[ -d $WINEPREFIX ]] || WINEDLLOVERRIDES='mscoree,mshtml=' wine wineboot --init

    # Rust's standard library gets its random numbers from a DLL that Wine 8 lacks.
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -e $library ]] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - << 'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) {
    return RtlGenRandom(data, size);
}
C
}

prepare_arm() {
    need aarch64-linux-gnu-gcc qemu-aarch64
    target=aarch64-unknown-linux-gnu
    # Some tests change PATH, so the runner is named in full.
    runner=("$(command -v qemu-aarch64)" -L /usr/aarch64-linux-gnu)
    program=knightlab
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=${runner[*]}
    # A program under QEMU cannot start another for Arm, unless it starts QEMU again.
    export KNIGHTLAB_TEST_RUNNER=${runner[*]}
}

# Runs Wildenberg's experiment in an empty folder called $1, with the command that follows.
run_wildenberg() {
    mkdir "$work/$1"
    (cd "$work/$1" && "${@:2}" run wildenberg --out . --no-report > /dev/null)
}

# The subshell keeps one platform's settings from the next.
try_platform() (
    platform=$1
    shift
    printf '\n== %s\n' "$platform"
    cargo_flags=(--locked)
    "prepare_$platform"
    provide_standard_library
    cargo_flags+=(--target "$target")

    cargo test "${cargo_flags[@]}" --no-fail-fast -- "$@"
    if (($# == 0)); then
        run_wildenberg "$platform" "${runner[@]}" "$CARGO_TARGET_DIR/$target/debug/$program"
        cmp "$work"/{native,"$platform"}/runs.csv
        echo "$platform: the tests pass, and runs.csv is that of the native build"
    fi
)

platforms=(windows arm)
if [[ ${1:-} == windows || ${1:-} == arm ]]; then
    platforms=("$1")
    shift
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if (($# == 0)); then
    [[ -n ${KNIGHTLAB:-} ]] || cargo build --locked
    run_wildenberg native "${KNIGHTLAB:-$CARGO_TARGET_DIR/debug/knightlab}"
fi
for platform in "${platforms[@]}"; do
    try_platform "$platform" "$@"
done
