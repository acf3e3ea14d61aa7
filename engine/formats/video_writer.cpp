#include "formats/video_writer.h"

#include <kernelscope/diagnostic.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "platform/signals.h"

namespace ks {
namespace {

struct VideoFormat {
  std::string_view ending;
  // Named, because ffmpeg would fall back in silence on a codec that few players take.
  std::string_view encoder;
  std::string_view codec;
  std::string_view options;
};

constexpr auto kVideoFormats = std::to_array<VideoFormat>({
    {".mp4", "libx264", "H.264", "-preset veryfast -crf 17 -movflags +faststart -f mp4"},
    {".webm", "libvpx-vp9", "VP9", "-crf 24 -b:v 0 -cpu-used 5 -row-mt 1 -f webm"},
    {".gif", "gif", "GIF", "-loop 0 -f gif"},
});

const VideoFormat* videoFormatOf(const fs::path& path) {
  const auto found = std::ranges::find_if(
      kVideoFormats, [&](const VideoFormat& format) { return hasSuffix(path, format.ending); });
  return found == kVideoFormats.end() ? nullptr : &*found;
}

void requireEncoder(const fs::path& path) {
  constexpr std::string_view kOrFrames = "or write frames with -o frame%04d.png";
  if (!isVideoName(path)) reject({path.string()}, "a video's name must end in .mp4, .webm or .gif");
  const VideoFormat& format = *videoFormatOf(path);
  const std::string ffmpeg = findProgram("ffmpeg");
  if (ffmpeg.empty())
    reject({path.string()}, "writing a video needs the ffmpeg program; install it on PATH, {}", kOrFrames);
  Process listing({ffmpeg, "-hide_banner", "-encoders"});
  listing.closeInput();
  // An ffmpeg that cannot even list them says why once it is given a frame.
  if (!listing.wait().succeeded() ||
      listing.output().find(fmt::format(" {} ", format.encoder)) != std::string::npos)
    return;
  reject({path.string()}, "this ffmpeg was built without {}, the {} encoder; install one that has it, {}",
         format.encoder, format.codec, kOrFrames);
}

std::vector<std::string> encoderCommand(const VideoFormat& format, Size size, double framesPerSecond,
                                        const std::string& output) {
  // H.264 needs even sides, so the last row and column may be repeated. Our values are sRGB.
  std::string filters = fmt::format(
      "pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,scale=out_color_matrix=bt709,format="
      "yuv420p,"
      "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
      size.width % 2, size.height % 2);
  // A palette for each frame, since one for all would have ffmpeg hold the whole film.
  if (format.ending == ".gif")
    filters = "format=rgb24,split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1";
  // Without -xerror, ffmpeg reports success though the disk filled up as it wrote the end.
  const std::string words = fmt::format(
      "-loglevel error -xerror -y -f rawvideo -pixel_format rgba -video_size {}x{} -framerate {:.6g} "
      "-i pipe:0 -vf {} -c:v {} {}",
      size.width, size.height, framesPerSecond, filters, format.encoder, format.options);
  std::vector<std::string> command{findProgram("ffmpeg")};
  for (const std::string_view word : split(words, ' ')) command.emplace_back(word);
  // "file:" keeps a name with a dash or a colon from being read as anything else.
  command.push_back("file:" + output);
  return command;
}

}  // namespace

bool isVideoName(const fs::path& path) {
  return videoFormatOf(path) != nullptr;
}

VideoWriter::VideoWriter(const fs::path& path, double dt)
    : path_(path), file_(path), framesPerSecond_(dt > 0 ? std::clamp(1 / dt, 1.0, 240.0) : 60) {
  if (hasSuffix(path, ".gif")) framesPerSecond_ = std::min(framesPerSecond_, kFastestGif);
  requireEncoder(path);
}

void VideoWriter::add(const Bitmap& frame) {
  if (!encoder_) {
    size_ = frame.size;
    encoder_.emplace(encoderCommand(*videoFormatOf(path_), size_, framesPerSecond_, file_.pathWhileOpen()),
                     ProcessOptions{.ignoresTerminal = true});
  }
  if (frame.size != size_) reject({path_.string()}, "the picture's size changed in the middle of the video");
  if (!encoder_->write({reinterpret_cast<const char*>(frame.rgba.data()), frame.rgba.size()})) failed();
}

void VideoWriter::commit() {
  if (!encoder_) reject({path_.string()}, "a video needs at least one frame");
  encoder_->closeInput();
  if (!encoder_->wait().succeeded()) failed();
  file_.commit();
}

void VideoWriter::failed() {
  const std::optional<ProcessEnd> end = encoder_->waitFor(2);
  const std::string cause = encoder_->errors() + (end && end->signal != 0 ? describeSignal(end->signal) : "");
  throw std::runtime_error(
      fmt::format("ffmpeg stopped before {} was finished. {}", path_.string(), trim(cause)));
}

}  // namespace ks
