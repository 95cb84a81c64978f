#include "mission/json/definitions.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "mission/named.h"
#include "text/text.h"

namespace sortie::mission {
namespace {

// The index of the definition that this member of an object names, which is added if it is new.
template <typename T>
std::size_t find_or_add(const Field& all, const Json& member, std::vector<T>& definitions) {
  if (const T* known = find_named(definitions, member.key)) return known - definitions.data();
  if (member.key.empty() || member.key.size() > sim::kMaxNameLength)
    all.draft.fail(member.line, fmt::format("a name must be 1 to {} bytes long", sim::kMaxNameLength));
  if (definitions.size() == sim::kMaxDefinitions)
    all.draft.fail(member.line, fmt::format("more than {} {}", sim::kMaxDefinitions, all.key));
  definitions.emplace_back().name = text::lower_case(member.key);
  return definitions.size() - 1;
}

std::string read_row(const Field& field) {
  std::string row = field.string();
  std::ranges::replace(row, ' ', sim::kClearPixel);
  if (row.find_first_not_of({sim::kClearPixel, sim::kMainPixel, sim::kSecondPixel, sim::kWhitePixel}) !=
      row.npos) {
    field.draft.fail(field.json.line,
                     fmt::format("the row {} must be made of '*', '-' and '#' for solid pixels, "
                                 "and '.' or ' ' for clear ones",
                                 text::quote(field.json.text)));
  }
  return row;
}

sim::Frame read_frame(const Field& frame) {
  if (frame.json.type != Json::Type::Array) frame.must_be("made of frames that are each a list of rows");
  std::vector<std::string> rows;
  for (const Json& row : frame.elements()) rows.push_back(read_row(frame.with(row)));
  return frame.draft.make_frame(std::move(rows), frame.json.line);
}

std::size_t read_frame_number(const Field& frame, const sim::Sprite& sprite) {
  const std::string& key = frame.json.key;
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), number);
  if (error != std::errc{} || end != key.data() + key.size() || number >= sprite.frames.size()) {
    frame.draft.fail(frame.json.line,
                     fmt::format("the sprite {} has {} frames, counted from 0, and no frame {} to replace",
                                 text::quote(sprite.name), sprite.frames.size(), text::quote(key)));
  }
  return number;
}

// A list is all of its frames; an object replaces those that it numbers.
void read_sprite(const Field& field, sim::Sprite& sprite, const std::string& path) {
  const bool whole = field.json.type != Json::Type::Object;
  if (whole) sprite.frames.assign(field.elements().size(), {});
  field.draft.note(path, field.json.line);
  for (const Json& item : field.json.items) {
    const Field frame = field.with(item);
    const std::size_t number = whole ? &item - field.json.items.data() : read_frame_number(frame, sprite);
    sprite.frames[number] = read_frame(frame);
    field.draft.note(fmt::format("{}/frames/{}", path, number), item.line);
  }
}

void infer_style(const Field& /*field*/, sim::Kind& /*kind*/) {}

// Giving the options of one style is enough to choose it.
void infer_style(const Field& field, sim::ExplosionType& explosion) {
  bool chosen = field.member("style").has_value();
  for (const Json& member : field.members()) {
    const std::optional<std::size_t> index = find_word(names(sim::Style{}), member.key);
    if (!index) continue;
    const auto style = static_cast<sim::Style>(*index);
    if (!std::exchange(chosen, true)) explosion.style = style;
    if (style != explosion.style) {
      field.draft.warn(member.line, fmt::format("{} is a {}, so its {} options are not used; a kind can list "
                                                "several explosions",
                                                text::quote(explosion.name), sim::name_of(explosion.style),
                                                sim::name_of(style)));
    }
  }
}

// Reads each definition after the one that it is "like", so the order of an object's keys does not matter.
template <Definition T>
class DefinitionReader {
 public:
  DefinitionReader(const Field& all, std::string_view noun, std::vector<T>& definitions)
      : all_(all), noun_(noun), definitions_(definitions) {}

  void read_all() {
    for (const Json& member : all_.members())
      entries_[find_or_add(all_, member, definitions_)].json = &member;
    for (const auto& entry : entries_) read(entry.first);
  }

 private:
  struct Entry {
    const Json* json = nullptr;
    bool begun = false;
    bool done = false;
  };

  void read(std::size_t index) {
    const auto found = entries_.find(index);
    if (found == entries_.end() || found->second.done) return;
    Entry& entry = found->second;
    const Field field{all_.draft, *entry.json, entry.json->key};
    if (std::exchange(entry.begun, true)) {
      field.draft.fail(field.json.line, fmt::format("{} is like itself; to change a {}, leave \"like\" out",
                                                    text::quote(field.key), noun_));
    }
    if (const auto like = field.member("like")) copy_model(*like, index);
    read_value(field, definitions_[index]);
    infer_style(field, definitions_[index]);
    field.note_lines(fmt::format("/{}/{}", all_.key, index));
    entry.done = true;
  }

  void copy_model(const Field& like, std::size_t index) {
    const T* model = find_named(definitions_, like.string());
    if (model == nullptr)
      like.draft.fail(like.json.line, unknown_word(noun_, like.string(), names_in(definitions_)));
    read(model - definitions_.data());
    std::string name = definitions_[index].name;
    definitions_[index] = *model;
    definitions_[index].name = std::move(name);
  }

  Field all_;
  std::string_view noun_;
  std::vector<T>& definitions_;
  std::map<std::size_t, Entry> entries_;  // By index in definitions_.
};

}  // namespace

void read_sprites(const Field& sprites) {
  std::vector<sim::Sprite>& all = sprites.draft.mission.sprites;
  for (const Json& member : sprites.members()) {
    const std::size_t index = find_or_add(sprites, member, all);
    read_sprite({sprites.draft, member, member.key}, all[index], fmt::format("/sprites/{}", index));
  }
}

void read_kinds(const Field& kinds) { DefinitionReader(kinds, "kind", kinds.draft.mission.kinds).read_all(); }

void read_explosions(const Field& explosions) {
  DefinitionReader(explosions, "explosion", explosions.draft.mission.explosions).read_all();
}

}  // namespace sortie::mission
