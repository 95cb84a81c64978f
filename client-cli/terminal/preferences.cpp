#include "client-cli/terminal/preferences.h"

#include <cstdlib>

#include <fmt/format.h>

#include "disk/file.h"

namespace sortie::terminal {
namespace {

constexpr std::size_t kMaxKeysFileBytes = std::size_t{64} << 10;

std::optional<std::filesystem::path> default_keys_file() {
  const std::string config = environment("XDG_CONFIG_HOME");
  const std::filesystem::path file =
      std::filesystem::path(config.empty() ? environment("HOME") + "/.config" : config) / "sortie" / "keys";
  std::error_code ignored;
  return std::filesystem::exists(file, ignored) ? std::optional(file) : std::nullopt;
}

std::string read_keys_file(const std::filesystem::path& path) {
  std::string contents = disk::File(path, disk::File::OpenMode::Read).read(kMaxKeysFileBytes + 1);
  if (contents.size() > kMaxKeysFileBytes) {
    throw disk::FileError(
        disk::about_file(path, fmt::format("a file of keys may have at most {} bytes", kMaxKeysFileBytes)));
  }
  return contents;
}

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Preferences read_preferences(const cli::TerminalOptions& options) {
  Preferences preferences{.in_colour = environment("NO_COLOR").empty()};
  if (options.blocks) preferences.pixels = *options.blocks ? Pixels::Blocks : Pixels::Dots;
  if (const auto file = options.keys_file ? options.keys_file : default_keys_file())
    preferences.bindings.bind_all(read_keys_file(*file), file->string());
  for (const std::string& binding : options.bindings) {
    try {
      preferences.bindings.bind(binding);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("--bind: {}", error.what()));
    }
  }
  return preferences;
}

}  // namespace sortie::terminal

namespace sortie::cli {

std::vector<command_line::Option> TerminalOptions::with_options(std::vector<command_line::Option> others) {
  using command_line::option;
  others.insert(
      others.end(),
      {option("--bind", bindings, "Give an action other keys, as in --bind 'gun=k enter'")
           .value_name("ACTION=KEYS"),
       option("--keys", keys_file, "A file of such lines (default: ~/.config/sortie/keys, if it exists)"),
       command_line::choice<bool>("--pixels", blocks, {{"dots", false}, {"blocks", true}},
                                  "What things are drawn with (default: blocks on a large screen)")});
  return others;
}

}  // namespace sortie::cli
