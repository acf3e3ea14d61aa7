#include "inputs/video_writer.h"

#include <cstring>

#include "base/diagnostic.h"
#include "base/text.h"

namespace ks {

VideoWriter::VideoWriter(const fs::path& path) : path_(path), file_(path) {
  if (!isOnPath("ffmpeg"))
    reject({path.string()},
           "writing a video needs the ffmpeg program; install it, or write frames with -o frame%04d.png");
}

void VideoWriter::add(const Bitmap& frame) {
  if (!encoder_) {
    size_ = frame.size;
    // Without -xerror, ffmpeg reports success though the disk filled up as it wrote the end.
    // H.264 needs even sides. "file:" keeps a name with a dash or a colon from being read as anything else.
    encoder_.emplace(std::vector<std::string>{"ffmpeg",
                                              "-loglevel",
                                              "error",
                                              "-xerror",
                                              "-y",
                                              "-f",
                                              "rawvideo",
                                              "-pixel_format",
                                              "rgba",
                                              "-video_size",
                                              fmt::format("{}x{}", size_.width, size_.height),
                                              "-framerate",
                                              "60",
                                              "-i",
                                              "pipe:0",
                                              "-vf",
                                              "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709",
                                              "-colorspace",
                                              "bt709",
                                              "-pix_fmt",
                                              "yuv420p",
                                              "-preset",
                                              "veryfast",
                                              "-crf",
                                              "17",
                                              "-movflags",
                                              "+faststart",
                                              "-f",
                                              "mp4",
                                              "file:" + fs::absolute(file_.temporaryPath()).string()});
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
  const std::string cause = encoder_->errors() + (end && end->signal != 0 ? strsignal(end->signal) : "");
  throw std::runtime_error(
      fmt::format("ffmpeg stopped before {} was finished. {}", path_.string(), trim(cause)));
}

}  // namespace ks
