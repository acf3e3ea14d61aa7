// photo(FILE): like picture(FILE), but gives our still life while no file is named.
// photo(FILE, POINTS) also refuses points that lie outside the picture, and suggests some for the still life.
#include "formats/picture.h"
#include "sources/source.h"

namespace ks {
namespace {

// On the still life's dark tiles.
std::string pointsOnSample(Size size) {
  return fmt::format("{},{};{},{}", size.width / 2, size.height * 11 / 12, size.width * 3 / 4,
                     size.height * 7 / 9);
}

void requirePointsInside(const SourceRequest& request, Size size) {
  const std::vector<double>& numbers = request.arguments[1].numbers;
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
    const double x = numbers[i];
    const double y = numbers[i + 1];
    if (x >= 0 && x < size.width && y >= 0 && y < size.height) continue;
    reject({request.arguments[0].text},
           "the point {:g},{:g} of '{}' is outside the {}x{} picture; x runs from 0 to {} and y from 0 to {}",
           x, y, request.call.arguments[1], size.width, size.height, size.width - 1, size.height - 1);
  }
}

// Keeps its arrays, so that a new point neither reads the file again nor sends it to the device.
class PhotoSource {
 public:
  SourceResult operator()(const SourceRequest& request) {
    const bool hasPoints = request.arguments.size() == 2;
    if (!hasPoints) request.requireArguments(1, "photo(FILE) or photo(FILE, POINTS)");
    const std::string& path = request.arguments[0].text;
    if (!holds(path, request)) load(path, request);

    SourceResult result = held_;
    if (hasPoints) requirePointsInside(request, size_);
    if (hasPoints && path.empty() && request.arguments[1].numbers.empty())
      result.parameters[request.call.arguments[1]] = pointsOnSample(size_);
    return result;
  }

 private:
  bool holds(const std::string& path, const SourceRequest& request) const {
    for (const BufferSpec* buffer : request.buffers) {
      const auto array = held_.arrays.find(buffer->name);
      if (array == held_.arrays.end() || array->second->type != buffer->type) return false;
    }
    if (request.wantsSmallSample && path.empty() && size_ != request.canvas) return false;
    return path == path_ && held_.arrays.size() == request.buffers.size();
  }

  void load(const std::string& path, const SourceRequest& request) {
    const Picture picture = readPictureOrSample(path, request.sampleSize());
    SourceResult fresh;
    for (const BufferSpec* buffer : request.buffers)
      fresh.arrays[buffer->name] = std::make_shared<HostArray>(pictureAs(picture, *buffer));
    held_ = std::move(fresh);
    path_ = path;
    size_ = picture.size;
  }

  SourceResult held_;
  std::string path_;
  Size size_;
};

}  // namespace

SourceKind sources::photo() {
  return {"photo", PhotoSource()};
}

}  // namespace ks
