// How large a map can be, in pixels.
#pragma once

namespace sortie::sim {

inline constexpr int kMinWidth = 21;
inline constexpr int kMaxWidth = 32'767;
inline constexpr int kMaxAltitude = 32'000;

}  // namespace sortie::sim
