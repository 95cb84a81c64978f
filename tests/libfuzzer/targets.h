// Everything that reads bytes from strangers, as libFuzzer targets. Each may refuse its input in the
// documented way; any other exception, a broken expectation or a sanitizer's report is a finding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "match/settings.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size,
                                        std::size_t max_size);  // NOLINT

namespace sortie::libfuzzer {

void frames(std::string_view input);
void match_script(std::string_view input);
void json_mission(std::string_view input);
void sop_mission(std::string_view input);
void recording(std::string_view input);

// Changes what one chunk says, and mends the compression and the checksums around it. Empty if it cannot.
std::string mutate_chunk(std::string_view file, unsigned seed);

inline void expect(bool truth, const char* claim) {
  if (!truth) throw std::logic_error(std::string("it is not so that ") + claim);
}

}  // namespace sortie::libfuzzer
