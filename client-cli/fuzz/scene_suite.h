// `sortie fuzz --scene`: scene files, examined one after another for one report.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "fuzz/report/report.h"
#include "scene/scene_file.h"

namespace sortie::cli {

class SceneSuite {
 public:
  // Reads each file, and the scenes at any depth of each folder but those that were saved in `out` below it.
  // `adjust` has the last word on how each is searched. Throws for the first that cannot be used.
  SceneSuite(const std::vector<std::filesystem::path>& paths, const std::filesystem::path& out,
             const scene::Overrides& overrides, const std::function<fuzz::Search(fuzz::Search)>& adjust);

  // It has no kinds, and the results no coverage, unless all the scenes have the same ones.
  [[nodiscard]] const fuzz::CampaignInfo& campaign() const { return campaign_; }

  // Each scene is a run. Adds a verdict for each that was examined to its end.
  fuzz::Results run(int jobs, const std::function<bool(const fuzz::Progress&)>& keep_going,
                    std::vector<fuzz::SceneVerdict>& verdicts) const;

 private:
  std::vector<std::pair<std::filesystem::path, scene::SceneFile>> files_;
  fuzz::CampaignInfo campaign_;
};

}  // namespace sortie::cli
