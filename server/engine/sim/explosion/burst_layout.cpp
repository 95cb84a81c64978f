#include "sim/explosion/burst_layout.h"

#include <algorithm>

#include "sim/core/random.h"
#include "sim/world/sight.h"

namespace sortie::sim {
namespace {

enum class CellDraw : std::uint8_t { Lit, Colour, Glyph };

int bolt_cells(const BurstOptions& options) {
  return std::max(magnitude(options.bolt_x), magnitude(options.bolt_y));
}

int frame_start(const BurstOptions& options, int frame) {
  const int flown = std::min(frame, bolt_cells(options));
  const int burnt = frame > flown ? (frame - flown) * options.milliseconds / (2 * options.radius) : 0;
  return flown * options.bolt_cell_milliseconds + burnt;
}

bool cell_is_within(Shape shape, Pixel cell, int extent) {
  const std::int64_t across = magnitude(cell.x);
  const std::int64_t up = magnitude(cell.y);
  switch (shape) {
    case Shape::Square:
      return std::max(across, up) <= extent;
    case Shape::Diamond:
      return across + up <= extent;
    case Shape::Circle:
      return across * across + up * up <= std::int64_t{extent} * extent;
  }
  return false;
}

Pixel centre_of_cell(const BurstOptions& options, Pixel from, Pixel cell) {
  return {from.x + cell.x * options.cell, from.y + cell.y * options.cell};
}

// The cell nearest to the straight line, once the bolt has flown this many.
Pixel bolt_position(const BurstOptions& options, const BurstStart& start, int flown) {
  const int cells = std::max(1, bolt_cells(options));
  const auto along = [&](int whole) {
    return sign(whole) * ((2 * magnitude(whole) * flown + cells) / (2 * cells));
  };
  const int forwards = along(options.bolt_x);
  return centre_of_cell(options, start.origin,
                        {start.faces_left ? -forwards : forwards, along(options.bolt_y)});
}

int draw_for_cell(int choices, std::uint32_t seed, int frame, Pixel cell, CellDraw purpose) {
  return random_between(0, choices - 1, seed, {frame, cell.x, cell.y, static_cast<int>(purpose)});
}

BurstCell lit_cell(const BurstOptions& options, std::uint32_t seed, int frame, Pixel cell, Pixel centre) {
  const int colour = draw_for_cell(static_cast<int>(kCountOf<Flame>), seed, frame, cell, CellDraw::Colour);
  BurstCell lit{.centre = centre, .colour = static_cast<Flame>(colour)};
  if (const int glyphs = static_cast<int>(options.glyphs.size()); glyphs > 0)
    lit.glyph = options.glyphs[draw_for_cell(glyphs, seed, frame, cell, CellDraw::Glyph)];
  return lit;
}

// What explodes on the ground is often a little under it, and would see nothing from there.
bool cell_is_hidden(const World& world, const BurstOptions& options, Pixel from, Pixel cell) {
  return options.occluded &&
         (cell.y < world.ground_at(cell.x) ||
          !can_see(world, above_ground(world, Vector::of(from.x, from.y)), Vector::of(cell.x, cell.y)));
}

}  // namespace

int burst_frame_count(const BurstOptions& options) { return bolt_cells(options) + 2 * options.radius; }

BurstFrame burst_frame(const World& world, const BurstOptions& options, const BurstStart& start, int frame) {
  BurstFrame drawn;
  drawn.start_milliseconds = frame_start(options, frame);
  drawn.end_milliseconds = frame_start(options, frame + 1);

  const int burnt = frame - bolt_cells(options);
  if (burnt < 0) {
    const Pixel bolt = bolt_position(options, start, frame + 1);
    if (!cell_is_hidden(world, options, start.origin, bolt))
      drawn.cells.push_back(lit_cell(options, start.seed, frame, {}, bolt));
    return drawn;
  }

  const bool growing = burnt < options.radius;
  const int lit_percent = growing ? options.outward_percent : options.inward_percent;
  const Pixel middle = burst_centre(options, start);
  drawn.extent = growing ? burnt + 1 : 2 * options.radius - burnt;
  for (int y = -drawn.extent; y <= drawn.extent; ++y) {
    for (int x = -drawn.extent; x <= drawn.extent; ++x) {
      const Pixel cell{x, y};
      const Pixel centre = centre_of_cell(options, middle, cell);
      if (cell_is_within(options.shape, cell, drawn.extent) &&
          draw_for_cell(100, start.seed, frame, cell, CellDraw::Lit) < lit_percent &&
          !cell_is_hidden(world, options, middle, centre)) {
        drawn.cells.push_back(lit_cell(options, start.seed, frame, cell, centre));
      }
    }
  }
  return drawn;
}

Pixel burst_centre(const BurstOptions& options, const BurstStart& start) {
  return bolt_position(options, start, bolt_cells(options));
}

int burst_milliseconds(const BurstOptions& options) {
  return frame_start(options, burst_frame_count(options));
}

int burst_extent_before(const BurstOptions& options, int milliseconds) {
  int extent = 0;
  while (extent < options.radius && frame_start(options, bolt_cells(options) + extent) < milliseconds)
    ++extent;
  return extent;
}

bool burst_reaches(const BurstOptions& options, Pixel centre, int extent, const Box& box) {
  const auto cell_of = [&](int offset) { return floor_div(offset + options.cell / 2, options.cell); };
  const Pixel nearest{cell_of(std::clamp(centre.x, box.left, box.right) - centre.x),
                      cell_of(std::clamp(centre.y, box.bottom, box.top) - centre.y)};
  return extent > 0 && cell_is_within(options.shape, nearest, extent);
}

}  // namespace sortie::sim
