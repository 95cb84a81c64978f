// The page that is compiled into the programs: as files to serve, or as one file that needs no server.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sortie::web {

// Nothing comes from another site, and no string can become markup or code.
inline constexpr std::string_view kPagePolicy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src "
    "'self' https:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

struct PageFile {
  std::string_view name;  // Such as "draw/screen.js".
  std::string_view type;
  std::string_view bytes;
  std::string gzipped;  // Empty if it is compressed already.
  std::string etag;
};

// Built with SORTIE_WEB=OFF, there is only an index.html that says so.
const std::vector<PageFile>& page_files();

// The page and its engine, which start at the module `entry`. That gets `gzipped` from src/core/embedded.js.
// Throws std::runtime_error if the program was built without the page.
std::string standalone_page(std::string_view gzipped, std::string_view entry = "replay/offline.js",
                            std::string_view module = "engine.wasm.gz");

std::string gzip(std::string_view bytes);

}  // namespace sortie::web
