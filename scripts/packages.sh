# shellcheck shell=bash
# What each command of ./run needs, and getting it. Sourced by ./run.

# Debian 12's packages, by purpose.
# shellcheck disable=SC2034 # Read by name, in listed().
declare -A PACKAGES=(
  [build]="g++ cmake ninja-build pkg-config protobuf-compiler libboost1.81-dev libboost-url1.81-dev libcli11-dev
           libfmt-dev libprotobuf-dev libspdlog-dev libsqlite3-dev libsqlitecpp-dev libssl-dev libutf8proc-dev
           libxxhash-dev libzstd-dev nlohmann-json3-dev zlib1g-dev"
  [python]="libopenblas0-serial pybind11-dev python3-dev python3-numpy python3-protobuf python3-tqdm"
  [wheel]="git mypy python3-pip python3-setuptools python3-wheel"
  [test]="git libbenchmark-dev libbox2d-dev libchipmunk-dev libgmock-dev libgtest-dev librapidcheck-dev openssl
          python3 python3-jsonschema python3-protobuf python3-pyte"
  [cross]="clang-19 g++-aarch64-linux-gnu g++-i686-linux-gnu g++-s390x-linux-gnu qemu-user"
  [wasm]="clang-19 libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32 libprotozero-dev lld-19
          python3 python3-protobuf wasi-libc"
  [libfuzzer]="clang-19 libclang-rt-19-dev libprotozero-dev llvm-19"
  [hosting]="git haproxy parallel prometheus systemd"
  [dist]="dpkg-dev file"
  [count]="valgrind"
  [lint]="clang-format-19 clang-tidy-19 git mypy shellcheck"
  [browser]="bsdutils chromium fonts-dejavu-core haproxy openssl"
  [firefox]="firefox-esr"
  [node]="nodejs npm"
)

# The programs among them. On other systems these are looked for by name, and CMake looks for the libraries.
# shellcheck disable=SC2034
declare -A PROGRAMS=(
  [build]="c++ cmake ninja pkg-config protoc"
  [python]="python3"
  [wheel]="git mypy"
  [test]="g++ git python3"
  [cross]="clang++-19 aarch64-linux-gnu-g++ i686-linux-gnu-g++ s390x-linux-gnu-g++ qemu-aarch64 qemu-i386
           qemu-s390x"
  [wasm]="clang++-19 wasm-ld-19 python3"
  [libfuzzer]="clang++-19 llvm-cov-19 llvm-profdata-19"
  [hosting]="git haproxy parallel promtool systemd-analyze"
  [dist]="cpack dpkg-shlibdeps file"
  [count]="valgrind"
  [lint]="clang-format-19 clang-tidy-19 git mypy shellcheck"
  [browser]="${CHROMIUM:-chromium} haproxy openssl script"
  [firefox]="${FIREFOX:-firefox-esr}"
  [node]="node npm"
)

say() { echo "run: $*" >&2; }

fail() {
  say "$@"
  exit 2
}

has() { command -v "$1" >/dev/null; }

# Prints, one a line, the words that a table above has for the given purposes.
listed() {
  local -n table=$1
  local purpose
  for purpose in "${@:2}"; do xargs -n 1 <<<"${table[$purpose]}"; done
}

is_debian_12() { grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release; }

install_packages() {
  local package missing=() as_root=()
  for package in $(listed PACKAGES "$@"); do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    has sudo || fail "some packages are missing. As root: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing with apt-get: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  "${apt[@]}" update || say "could not update the package lists; trying the present ones"
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null ||
    fail "could not install: ${missing[*]}"
}

check_programs() {
  local program missing=()
  for program in $(listed PROGRAMS "$@"); do has "$program" || missing+=("$program"); done
  ((${#missing[@]} == 0)) ||
    fail "missing: ${missing[*]}. Install your system's equivalents of: $(listed PACKAGES "$@" | xargs)"
}

# need PURPOSE...
need() {
  if is_debian_12; then install_packages "$@"; else check_programs "$@"; fi
}

# need_conda NAME PACKAGE...    For what Debian 12 lacks. It goes into .tools/NAME.
need_conda() {
  [[ -d .tools/$1/bin ]] && return
  has micromamba || fail "missing: micromamba, with which $1 is fetched from conda-forge"
  say "installing $1 from conda-forge into .tools/"
  micromamba create --yes --quiet --prefix "$PWD/.tools/$1" --channel conda-forge "${@:2}" >/dev/null ||
    fail "could not install $1"
}

# Before version 22, clang-tidy spends three quarters of its time in other people's headers.
need_tidy() { need_conda tidy clang-tools=22.1 clang-22; }

need_ruff() {
  PATH=$PATH:$PWD/.tools/ruff/bin
  has ruff || need_conda ruff ruff
}

# For checking and testing the page. A Node that is already there is kept, wherever it came from.
need_node_modules() {
  { has node && has npm; } || need node
  [[ client-web/node_modules/.package-lock.json -nt client-web/package-lock.json ]] && return
  say "installing the packages of client-web/package-lock.json"
  npm ci --prefix client-web --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null ||
    fail "could not install them"
}
