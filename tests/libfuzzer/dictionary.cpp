#include "dictionary.h"

#include <algorithm>
#include <string_view>

#include "mission/parse.h"
#include "mission/write.h"
#include "mutate_text.h"
#include "scene/scene_file.h"
#include "seeds.h"
#include "sortie/v1/wire.pb.h"

namespace sortie::libfuzzer {
namespace {

bool add_word(std::string_view word, Dictionary& words) {
  if (std::ranges::count(words, word) > 0) return false;
  words.emplace_back(word);
  return true;
}

// Those that stand alone between quotation marks.
void add_quoted_words(std::string_view text, Dictionary& words) {
  for (std::size_t quote = text.find('"'); quote != std::string_view::npos;
       quote = text.find('"', quote + 1)) {
    const std::string_view word = word_at(text, quote + 1);
    if (!word.empty() && text.substr(quote + 1 + word.size()).starts_with('"')) add_word(word, words);
  }
}

void add_builtin_names(Dictionary& words) {
  const sim::Mission& standard = mission::standard_definitions();
  for (const std::string_view name : mission::builtin_names()) add_word(name, words);
  for (const sim::Sprite& sprite : standard.sprites) add_word(sprite.name, words);
  for (const sim::Kind& kind : standard.kinds) add_word(kind.name, words);
  for (const sim::ExplosionType& explosion : standard.explosions) add_word(explosion.name, words);
}

void add_json_names(const google::protobuf::Descriptor& type, Dictionary& words) {
  if (!add_word(type.full_name(), words)) return;
  for (int index = 0; index < type.field_count(); ++index) {
    const auto& field = *type.field(index);
    add_word(field.json_name(), words);
    for (int value = 0; field.enum_type() != nullptr && value < field.enum_type()->value_count(); ++value)
      add_word(field.enum_type()->value(value)->name(), words);
  }
  for (int index = 0; index < type.field_count(); ++index)
    if (const auto* inner = type.field(index)->message_type()) add_json_names(*inner, words);
}

}  // namespace

Dictionary mission_dictionary() {
  Dictionary words;
  add_quoted_words(mission::json_schema(), words);
  add_builtin_names(words);
  return words;
}

Dictionary scene_dictionary() {
  Dictionary words;
  add_quoted_words(scene::json_schema(), words);
  add_builtin_names(words);
  return words;
}

Dictionary sop_dictionary() {
  Dictionary words;
  for (const std::string& source : project_files("server/engine/mission/sop"))
    add_quoted_words(source, words);
  for (const std::string_view name : names(sim::Transform{})) add_word(name, words);
  return words;
}

Dictionary protobuf_dictionary() {
  Dictionary words;
  for (const std::string& schema : project_files("proto/sortie/v1")) add_quoted_words(schema, words);
  for (const std::string_view name : mission::builtin_names()) add_word(name, words);
  for (const std::string_view name : names(sim::Switch{})) add_word(name, words);
  return words;
}

Dictionary protobuf_json_dictionary() {
  Dictionary words = protobuf_dictionary();
  add_json_names(*v1::Envelope::descriptor(), words);
  return words;
}

}  // namespace sortie::libfuzzer
