#include "base/text.h"
#include "cli/commands.h"
#include "platform/process.h"

namespace ks {

int newCommand(const Options& options) {
  const std::string& name = options.inputs.at(0);
  if (fs::path(name).filename().empty())
    reject({}, "the new scene needs a name, as in 'kernelscope new swirl'");
  const std::string path = hasSuffix(name, ".cl") ? name : name + ".cl";
  if (fs::exists(path)) reject({path}, "the file already exists; choose another name");
  copyScene(*(options.from.empty() ? makeScene(SourceFile::fromEmbedded("kernels/template.cl"))
                                   : loadScene(options.from)),
            path);
  fmt::print("{}\n", path);
  fmt::print(stderr, "Run it with 'kernelscope {}'. It reloads each time you save.\n",
             shellQuoted(path.starts_with('-') ? "./" + path : path));
  return kSuccess;
}

}  // namespace ks
