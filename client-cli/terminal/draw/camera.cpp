#include "client-cli/terminal/draw/camera.h"

#include <algorithm>

namespace sortie::terminal {
namespace {

Point exact_point(sim::Vector vector) {
  return {static_cast<double>(vector.x.raw) / sim::Fixed::kOne,
          static_cast<double>(vector.y.raw) / sim::Fixed::kOne};
}

}  // namespace

Point corner_in(const client::Interpolation& interpolation, const sim::Thing& thing) {
  const Point to = exact_point(thing.position());
  const sim::Thing* earlier = interpolation.from.find(thing.id);
  const bool was_there = earlier != nullptr && earlier->kind == thing.kind;
  const Point from = exact_point(was_there ? earlier->position() : thing.position() - thing.velocity());
  // A plane that lands or comes back is put on its runway, and does not glide there.
  const bool jumped = thing.category == sim::Category::Plane && was_there &&
                      (interpolation.to.seats[thing.seat].parked || earlier->status == sim::Status::Crashed);
  if (jumped) return to;
  return {std::lerp(from.x, to.x, interpolation.fraction), std::lerp(from.y, to.y, interpolation.fraction)};
}

Point centre_in(const client::Interpolation& interpolation, const sim::Thing& thing) {
  const Point corner = corner_in(interpolation, thing);
  const Point half = exact_point(interpolation.to.half_size(thing));
  return {corner.x + half.x, corner.y + half.y};
}

Viewport Camera::follow(const client::Interpolation& interpolation, int seat, const Canvas& canvas,
                        double seconds) {
  constexpr double kFloor = 8;     // the ground is never lower than bedrock, so little of it need be shown
  constexpr double kHeadroom = 6;  // above the ceiling
  constexpr double kTallestView = 256;
  constexpr double kNarrowestView = 300;
  constexpr double kLead = 0.14;
  constexpr double kSwingSeconds = 0.9;

  const sim::Stage& stage = *interpolation.to.stage;
  const double ceiling = stage.mission().sky + kHeadroom;
  const double scale =
      std::max(std::min(ceiling - kFloor, kTallestView) / canvas.height(), kNarrowestView / canvas.width());
  const double width = scale * canvas.width();
  const double height = scale * canvas.height();

  const sim::Thing& plane = interpolation.to.plane_of(seat);
  const double wanted_lead = kLead * sim::cosine(plane.angle) / sim::kUnit;
  lead_ = std::lerp(lead_.value_or(wanted_lead), wanted_lead, 1 - std::exp(-seconds / kSwingSeconds));

  const Point centre = centre_in(interpolation, plane);
  const double left = stage.width <= width
                          ? (stage.width - width) / 2
                          : std::clamp(centre.x + (*lead_ - 0.5) * width, 0.0, stage.width - width);
  const double top = std::max(std::min(centre.y + height / 2, ceiling), kFloor + height);
  // Moving by whole dots keeps what stands still from shimmering.
  return {std::round(left / scale) * scale, std::round(top / scale) * scale, scale};
}

}  // namespace sortie::terminal
