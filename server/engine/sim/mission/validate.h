// Checks that a mission can be played. Whatever passes is safe to simulate, wherever it came from.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "sim/mission/mission.h"

namespace sortie::sim {

inline constexpr int kMaxNameLength = 64;
inline constexpr int kMaxDefinitions = 1024;  // of sprites, of kinds and of explosions
inline constexpr int kMaxFrames = 4096;       // in all sprites together
inline constexpr int kMaxSpritePixels = 1 << 21;
inline constexpr int kMaxExplosionsOfKind = 8;
inline constexpr int kMaxWalls = 1024;
inline constexpr int kMaxPools = 1024;
inline constexpr int kMaxRunways = 1024;
inline constexpr int kMaxRewrites = 32;
inline constexpr int kMaxRewriteLength = 256;
inline constexpr int kMaxZones = 256;
inline constexpr int kMaxCounters = 64;
inline constexpr int kMaxTriggers = 256;
inline constexpr int kMaxActions = 16;    // of one trigger
inline constexpr int kMaxMembers = 4096;  // placed things that are in a group or can be carried
inline constexpr int kMaxMessageLength = 256;
inline constexpr int kMaxBriefingLength = 4096;

struct Fault {
  // A JSON Pointer in the names of the field lists, such as "/things/3/kind".
  std::string path;
  std::string message;
  // For a name that refers to nothing: that name, and the ones that would have done.
  std::string unknown;
  std::vector<std::string> known;
};

// The first fault, if there is any.
std::optional<Fault> find_fault(const Mission& mission);

// Thrown for a mission, a setup or a snapshot that cannot be played.
class InvalidData : public std::invalid_argument {
 public:
  explicit InvalidData(const Fault& fault) : std::invalid_argument(fault.path + ": " + fault.message) {}
};

}  // namespace sortie::sim
