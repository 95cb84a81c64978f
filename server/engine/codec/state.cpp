#include "codec/state.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "codec/record.h"
#include "sim/mission/ranges.h"
#include "sortie/v1/world.pb.h"

namespace sortie::codec {

void encode(const sim::Setup& setup, v1::Setup& out) {
  const std::uint32_t version = std::max(setup.rules_version, sim::oldest_version_for(setup));
  encode_record(setup, out, version);
  // The first version's programs do not have the field, so its setups are written as they write them.
  out.set_rules_version(version == sim::kFirstRulesVersion ? 0 : version);
}

void encode(const sim::State& state, v1::State& out) { encode_record(state, out, sim::kRulesVersion); }

void encode(const sim::Reordering& reordering, v1::Reordering& out) {
  encode_record(reordering, out, sim::kRulesVersion);
}

std::shared_ptr<const sim::Stage> decode_stage(const v1::Setup& message) {
  const std::uint32_t version = std::max(message.rules_version(), sim::kFirstRulesVersion);
  if (version > sim::kRulesVersion) {
    throw sim::InvalidData(
        {.path = "/rules_version",
         .message = fmt::format("the match needs rules version {}, and this program has version {}", version,
                                sim::kRulesVersion)});
  }
  auto setup = decode_record<sim::Setup>(message, version);
  setup.rules_version = version;
  return sim::make_stage(std::move(setup));
}

sim::World decode_world(std::shared_ptr<const sim::Stage> stage, const v1::State& message) {
  auto state = decode_record<sim::State>(message, stage->rules_version());
  return sim::restore(std::move(stage), std::move(state));
}

sim::Reordering decode_reordering(const v1::Reordering& message) {
  auto reordering = decode_record<sim::Reordering>(message, sim::kRulesVersion);
  if (const auto fault = sim::find_range_fault(reordering)) throw sim::InvalidData(*fault);
  return reordering;
}

}  // namespace sortie::codec
