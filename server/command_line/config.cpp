#include "command_line/config.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "disk/whole_file.h"
#include "text/text.h"

namespace sortie::command_line {
namespace {

constexpr std::size_t kMaxConfigMebibytes = 1;

std::string key_of(const Option& option) { return option.names.substr(2); }

std::string variable_of(const std::string& prefix, const Option& option) {
  std::string name = prefix;
  for (const char c : key_of(option)) name += c == '-' ? '_' : static_cast<char>(std::toupper(c));
  return name;
}

void set(const Option& option, const std::string& value) {
  const std::string word = text::lower_case(value);
  const bool on = word == "true" || word == "on" || word == "1";
  const bool off = word == "false" || word == "off" || word == "0";
  if (option.arity != Option::Arity::Flag) {
    const bool on_or_off = std::ranges::count(option.words, "on") > 0 && (on || off);
    const std::string plainly = on ? "on" : "off";
    return option.accept(on_or_off ? plainly : value);
  }
  if (!on && !off)
    throw std::invalid_argument(option.names + " must be true or false, not " + text::quote(value));
  if (on) option.store("");
}

void set_from_json(const Option& option, const nlohmann::json& value) {
  const bool many = value.is_array() && option.arity == Option::Arity::Many;
  for (const nlohmann::json& each : many ? value : nlohmann::json::array({value})) {
    if (each.is_structured() || each.is_null())
      throw std::invalid_argument(key_of(option) + " must be a single value");
    set(option, each.is_string() ? each.get<std::string>() : each.dump());
  }
}

// The parser's own message is not used, because it repeats the text, which may be a token.
nlohmann::json parse_file(const std::filesystem::path& path) {
  const std::string text = disk::read_file(path, kMaxConfigMebibytes);
  const auto shallow = [](int depth, nlohmann::json::parse_event_t /*event*/, nlohmann::json& /*value*/) {
    if (depth > 2) throw std::invalid_argument("it must be one object of values, or lists of values");
    return true;
  };
  try {
    return nlohmann::json::parse(text, shallow, true, true);
  } catch (const nlohmann::json::parse_error& error) {
    const auto line = 1 + std::ranges::count(std::string_view(text).substr(0, error.byte - 1), '\n');
    throw std::invalid_argument(fmt::format("line {} is not valid JSON", line));
  } catch (const nlohmann::json::out_of_range&) {
    throw std::invalid_argument("it has a number that is far too large");
  }
}

}  // namespace

Config::Config(std::string variable_prefix, std::vector<Option> options)
    : variable_prefix_(std::move(variable_prefix)), options_(std::move(options)) {
  options_.insert(options_.begin(),
                  option("--config", file_, "A JSON file of these options").value_name("FILE"));
}

std::vector<Option> Config::options() {
  std::vector<Option> watched = options_;
  for (Option& option : watched) {
    option.store = [this, key = key_of(option), store = option.store](const std::string& value) {
      given_.insert(key);
      return store(value);
    };
  }
  return watched;
}

void Config::fill_in() {
  read_environment();
  try {
    if (!file_.empty()) read_file();
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(disk::about_file(file_, error.what()));
  }
}

void Config::read_environment() {
  for (const Option& option : options_) {
    const std::string variable = variable_of(variable_prefix_, option);
    const char* const value = std::getenv(variable.c_str());
    if (value == nullptr || *value == '\0' || !given_.insert(key_of(option)).second) continue;
    try {
      set(option, value);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("{}: {}", variable, error.what()));
    }
  }
}

void Config::read_file() {
  const nlohmann::json file = parse_file(file_);
  if (!file.is_object()) throw std::invalid_argument("it must be one JSON object");
  std::vector<std::string> keys;
  std::ranges::transform(options_.begin() + 1, options_.end(), std::back_inserter(keys), key_of);
  for (const auto& [written, value] : file.items()) {
    std::string key = text::lower_case(written);
    std::ranges::replace(key, '_', '-');
    const auto found = std::ranges::find(options_.begin() + 1, options_.end(), key, key_of);
    if (found == options_.end())
      throw std::invalid_argument("unknown key " + text::quote(written) + text::did_you_mean(key, keys));
    if (!given_.contains(key)) set_from_json(*found, value);
  }
}

}  // namespace sortie::command_line
