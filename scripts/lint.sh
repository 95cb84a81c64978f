# shellcheck shell=bash
# The linters, each a function that fails on a finding. Sourced by ./run.

# The project's files that match the patterns, committed or not, each ended by a NUL.
files() {
  local file
  git ls-files -z --cached --others --exclude-standard -- "$@" | while IFS= read -r -d '' file; do
    if [[ -f $file ]]; then printf '%s\0' "$file"; fi
  done
}

lint_format() { files '*.h' '*.cpp' | xargs -0 clang-format-19 --dry-run --Werror; }

# An include by relative path would get round the graph in cmake/layers.cmake.
lint_includes() { ! git grep --untracked -nE '#include ["<].*\.\./' -- '*.h' '*.cpp'; }

lint_shell() { files run '*.sh' .ci/run .ci/full | xargs -0 shellcheck --external-sources; }

lint_python() { ruff check --quiet . && ruff format --quiet --diff --exclude '*.md' .; }

lint_types() { files 'examples/*.py' 'scripts/*.py' | xargs -0 --no-run-if-empty mypy; }

lint_javascript() {
  local tools=node_modules/.bin
  files '*.js' | xargs -0 "$tools/prettier" --check --log-level=warn &&
    files '*.js' | xargs -0 "$tools/eslint" --max-warnings=0 && "$tools/tsc"
}

# Reads each unit as it is compiled, and so every source file once. Generated protobuf code is left out.
lint_tidy() {
  sed -n 's/^ *"file": "\(.*\.\(cpp\|cxx\)\)",\?$/\1/p' "$BUILD_DIR/compile_commands.json" |
    xargs -d '\n' -n 1 -P "$(job_count)" clang-tidy-19 -p "$BUILD_DIR" --config-file=.clang-tidy --quiet 2>&1 |
    sed '/^[0-9]* warnings\? generated\.$/d'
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
