// Where a recording's bytes are read from: memory here, or a file in recording/file.h.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace sortie::recording {

struct Source {
  std::string name;  // For messages. It may be any bytes.
  std::uint64_t size = 0;
  // Asked only for bytes within `size`, and gives fewer if it cannot read them. They last until the next
  // call.
  std::function<std::string_view(std::uint64_t offset, std::size_t count)> read;
};

inline Source from_bytes(std::string bytes, std::string name = "recording") {
  const auto kept = std::make_shared<const std::string>(std::move(bytes));
  return {std::move(name), kept->size(), [kept](std::uint64_t offset, std::size_t count) {
            return std::string_view(*kept).substr(offset, count);
          }};
}

}  // namespace sortie::recording
