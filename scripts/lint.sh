# shellcheck shell=bash
# The linters, each a function that fails on a finding. Sourced by ./run.

# The project's files that match the patterns, committed or not, each ended by a NUL.
files() {
  local file
  git ls-files -z --cached --others --exclude-standard -- "$@" | while IFS= read -r -d '' file; do
    if [[ -f $file ]]; then printf '%s\0' "$file"; fi
  done
}

# Not --dry-run, which takes a brace that one pass adds and the next removes for a change.
lint_format() {
  # shellcheck disable=SC2016 # The inner shell expands them.
  files '*.h' '*.cpp' | xargs -0 -n 1 -P "$(job_count)" sh -c 'clang-format-19 "$1" | diff -u "$1" -' --
}

# An include by relative path would get round the graph in cmake/layers.cmake.
lint_includes() { ! git grep --untracked -nE '#include ["<].*\.\./' -- '*.h' '*.cpp'; }

lint_shell() { files run '*.sh' .ci/run .ci/full | xargs -0 shellcheck --external-sources; }

lint_python() { ruff check --quiet . && ruff format --quiet --diff --exclude '*.md' .; }

lint_types() { files 'client-python/*.py' 'client-python/*.pyi' 'examples/*.py' 'scripts/*.py' 'client-web/*.py' | xargs -0 mypy; }

lint_javascript() {
  local tools=client-web/node_modules/.bin
  files '*.js' | xargs -0 "$tools/prettier" --config client-web/.prettierrc.json --check --log-level=warn &&
    files '*.js' | xargs -0 "$tools/eslint" --config client-web/eslint.config.js --max-warnings=0 &&
    /usr/bin/python3 -B client-web/wasm/generate/typescript.py >client-web/src/core/schema.d.ts &&
    "$tools/tsc" --project client-web
}

# tidy_units BUILD_DIR PATTERN PROGRAM: those of its units whose path matches.
tidy_units() {
  sed -n 's/^ *"file": "\(.*\.\(cpp\|cxx\)\)",\?$/\1/p' "$1/compile_commands.json" | grep -E "$2" |
    xargs -d '\n' -n 1 -P "$(job_count)" "$3" -p "$1" --config-file=.clang-tidy --quiet 2>&1 |
    sed '/^[0-9]* warnings\? generated\.$/d'
}

# Reads each unit as it is compiled, and so every source file once. Generated protobuf code is left out.
# Only Debian's own clang-tidy finds its headers for WebAssembly.
lint_tidy() {
  tidy_units "$BUILD_DIR" . .tools/tidy/bin/clang-tidy &&
    tidy_units build/wasm '/wasm/(port|CMakeFiles)/|/client-web/wasm/' clang-tidy-19
}

# Runs them all, so that one finding does not hide the next.
lint_all() {
  local linter failed=()
  for linter in format includes shell python types javascript tidy; do
    say "lint: $linter"
    "lint_$linter" || failed+=("$linter")
  done
  ((${#failed[@]} == 0)) || {
    say "lint failed: ${failed[*]}"
    return 1
  }
}
