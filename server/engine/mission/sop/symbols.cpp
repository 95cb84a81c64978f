#include "mission/sop/symbols.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "mission/named.h"
#include "mission/sop/power_ups.h"

namespace sortie::mission {
namespace {

struct Symbol {
  std::string_view name;
  std::string_view sprite;  // Empty for one that only decorates Sopwith's screen.
  int frames;
};

constexpr auto kSymbols = std::to_array<Symbol>({
    {"swplnsym", "plane", 4},
    {"swhitsym", "spinning-plane", 4},
    {"swtrgsym", "target", 20},
    {"swhtrsym", "ruin", 20},
    {"swballoonsym", "balloon", 6},
    {"swoxsym", "ox", 2},
    {"swflksym", "flock", 2},
    {"swbrdsym", "bird", 2},
    {"swbmbsym", "bomb", 2},
    {"swmscsym", "missile", 4},
    {"swbstsym", "flare", 2},
    {"swexpsym", "debris", 8},
    {"swpowerupsym", "power-up", 6},
    {"swpowercollsym", "power-up-base", 6},
    {"swwinsym", "", 4},
    {"swmedalsym", "", 3},
    {"swribbonsym", "", 6},
    {"swshtsym", "", 1},
    {"swsplsym", "", 1},
});

// A pixel takes two bytes, of which only the first counts.
std::string read_picture_row(std::string_view bytes) {
  std::string row;
  for (std::size_t offset = 0; offset < bytes.size(); offset += 2) {
    const char pixel = bytes[offset];
    const bool solid = pixel == sim::kMainPixel || pixel == sim::kSecondPixel || pixel == sim::kWhitePixel;
    row += solid ? pixel : sim::kClearPixel;
  }
  return row;
}

// One row past the limit is enough for the picture to be refused.
std::vector<std::string> read_picture_rows(std::string_view picture) {
  std::vector<std::string> rows;
  while (!picture.empty() && rows.size() <= sim::kMaxFrameSide) {
    const std::string_view line = picture.substr(0, picture.find('\n'));
    rows.push_back(read_picture_row(line));
    picture.remove_prefix(std::min(line.size() + 1, picture.size()));
  }
  return rows;
}

void replace_frame(Draft& draft, std::string_view sprite_name, int number, sim::Frame frame, int line) {
  std::vector<sim::Sprite>& sprites = draft.mission.sprites;
  sim::Sprite& sprite = *find_named(sprites, sprite_name);     // Standard sprites are never taken away,
  if (std::cmp_greater_equal(number, sprite.frames.size())) {  // but a JSON layer can shorten one.
    draft.fail(line,
               fmt::format("an earlier file left the sprite {} without a frame {}", sprite_name, number));
  }
  sprite.frames[number] = std::move(frame);
  draft.note(fmt::format("/sprites/{}/frames/{}", &sprite - sprites.data(), number), line);
}

void read_symbol(SopFile& file, const Symbol& symbol) {
  Draft& draft = file.draft();
  while (const auto picture = file.next()) {
    const std::optional<int> number = parse_sop_integer(picture->name);
    if (!number) {
      file.skip_unknown(*picture, {});
      continue;
    }
    if (*number < 0 || *number >= symbol.frames) {
      draft.fail(picture->line, fmt::format("{} has frames 0 to {}, and no frame {}", symbol.name,
                                            symbol.frames - 1, *number));
    }
    sim::Frame frame = draft.make_frame(read_picture_rows(file.value(*picture)), picture->line);
    if (!symbol.sprite.empty()) replace_frame(draft, symbol.sprite, *number, std::move(frame), picture->line);
  }
}

}  // namespace

void read_sop_symbols(SopFile& file) {
  const std::vector<std::string_view> known = names_in(kSymbols);
  while (const auto block = file.next_of(known)) {
    file.expect_block(*block);
    if (block->name.starts_with("swpower")) lay_power_up_art(file.draft());
    read_symbol(file, *find_named(kSymbols, block->name));
  }
}

}  // namespace sortie::mission
