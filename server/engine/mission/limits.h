// How much of a mission file the readers take before they refuse it. docs/missions.md lists these.
#pragma once

#include <cstddef>

namespace sortie::mission {

inline constexpr std::size_t kMaxFileBytes = std::size_t{16} << 20U;
inline constexpr int kMaxNesting = 64;
// A parsed value takes far more room than its text, so the size of the file does not bound memory.
inline constexpr std::size_t kMaxJsonValues = 1'000'000;
// That of a sprite's frames is the largest of any use, and each key must be compared with the others.
inline constexpr std::size_t kMaxJsonKeys = 4096;
inline constexpr std::size_t kMaxStringBytes = 4096;
// Warnings past this many in one file are left out.
inline constexpr std::size_t kMaxWarnings = 100;

}  // namespace sortie::mission
