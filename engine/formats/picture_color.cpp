// From a picture's own colour space to sRGB, which is what screens and our PNGs take.
#include <lcms2.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "formats/picture_decoders.h"

namespace ks {
namespace {

using ColorProfile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using ColorTransform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

// Null if there is no usable profile.
ColorTransform transformToSrgb(const StoredPicture& stored) {
  const ColorProfile own(cmsOpenProfileFromMem(stored.profile.data(), stored.profile.size()),
                         cmsCloseProfile);
  if (!own) return {nullptr, cmsDeleteTransform};
  const ColorProfile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  // A grey picture has been spread over three channels; the first says it all.
  constexpr cmsUInt32Number kGreyInFour = COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | BYTES_SH(2);
  const bool isGrey = cmsGetColorSpace(own.get()) == cmsSigGrayData;
  const cmsUInt32Number format = stored.holdsInks ? TYPE_CMYK_16_REV : isGrey ? kGreyInFour : TYPE_RGBA_16;
  // The table that lcms would work from is several levels off at the edge of the gamut.
  const cmsUInt32Number exact = stored.holdsInks ? 0 : cmsFLAGS_NOOPTIMIZE;
  return {cmsCreateTransform(own.get(), format, srgb.get(), TYPE_RGBA_16, INTENT_PERCEPTUAL, exact),
          cmsDeleteTransform};
}

// Most profiles are one of the many copies of sRGB, and then the stored values are the best there are.
bool changesNothing(const ColorTransform& transform) {
  std::vector<std::uint16_t> probes;
  for (const int level : {10, 60, 128, 200, 245}) {
    for (const int shift : {0, 1, 2, 3}) {
      for (int channel = 0; channel < 4; ++channel) probes.push_back(257 * (channel == shift ? 100 : level));
    }
  }
  std::vector<std::uint16_t> results = probes;
  cmsDoTransform(transform.get(), probes.data(), results.data(), probes.size() / 4);
  return std::ranges::equal(probes, results, [](int a, int b) { return std::abs(a - b) < 257; });
}

}  // namespace

std::string profileOf(double gamma, const std::array<double, 8>& chromaticities) {
  const auto at = [&](int i) { return cmsCIExyY{chromaticities.at(2 * i), chromaticities.at(2 * i + 1), 1}; };
  const cmsCIExyY white = at(0);
  const cmsCIExyYTRIPLE primaries{at(1), at(2), at(3)};
  // Programs write 2.2 when they mean the curve of sRGB.
  constexpr std::array kSrgbCurve{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
      std::abs(gamma - 2.2) < 0.05 ? cmsBuildParametricToneCurve(nullptr, 4, kSrgbCurve.data())
                                   : cmsBuildGamma(nullptr, gamma),
      cmsFreeToneCurve);
  const std::array curves{curve.get(), curve.get(), curve.get()};
  const ColorProfile profile(curve ? cmsCreateRGBProfile(&white, &primaries, curves.data()) : nullptr,
                             cmsCloseProfile);
  cmsUInt32Number length = 0;
  if (!profile || !cmsSaveProfileToMem(profile.get(), nullptr, &length)) return "";
  std::string bytes(length, '\0');
  cmsSaveProfileToMem(profile.get(), bytes.data(), &length);
  return bytes;
}

void convertToSrgb(StoredPicture& stored) {
  std::vector<std::uint16_t>& pixels = stored.picture.rgba;
  const ColorTransform transform = transformToSrgb(stored);
  if (transform && (stored.holdsInks || !changesNothing(transform)))
    cmsDoTransform(transform.get(), pixels.data(), pixels.data(), pixels.size() / 4);
  if (!stored.holdsInks) return;
  for (std::size_t i = 0; i < pixels.size(); i += 4) {
    for (std::size_t c = i; c < i + 3 && !transform; ++c)
      pixels[c] = (std::uint32_t{pixels[c]} * pixels[i + 3] + 32767) / 65535;
    pixels[i + 3] = 65535;
  }
}

}  // namespace ks
