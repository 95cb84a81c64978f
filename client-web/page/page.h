// The page that is compiled into the programs: as files to serve, or as one file that needs no server.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sortie::web {

// Nothing comes from another site, and no string can become markup or code.
inline constexpr std::string_view kPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

struct PageFile {
  std::string_view name;  // Such as "draw/screen.js".
  std::string_view type;
  std::string_view bytes;
};

std::vector<PageFile> page_files();

// The viewer, with the gzipped lines of JSON that src/replay/offline.js reads.
std::string standalone_page(std::string_view gzipped);

}  // namespace sortie::web
