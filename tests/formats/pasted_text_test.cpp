#include <kernelscope/preset.h>

#include "formats/palette.h"
#include "support/support.h"

namespace ks::test {
namespace pasted {

TEST(PastedText, NoBreakSpacesAreSpacesOrAreNamed) {
  const ScenePtr scene = sceneFrom("\u00A0//@\u00A0param\u00A0int n\u00A0=\u00A03 \"5\u00A0km\"");
  EXPECT_EQ(scene->spec.params.at(0).initial.integer(), 3);
  EXPECT_EQ(scene->spec.params.at(0).help, "5\u00A0km");
  EXPECT_THAT(parsePalette("\u00A01\u00A02\u00A0 3", "a.map"), ElementsAre(Swatch{1, 2, 3}));
  EXPECT_THAT(refusal([] { parsePreset("version\u00A0= 1", "a.toml"); }), HasSubstr("no-break space"));
}

TEST(PastedText, AQuotedVersionIsNamed) {
  EXPECT_THAT(refusal([] { parsePreset("version = \"1\"", "a.toml"); }), HasSubstr("with no quotes"));
}

}  // namespace pasted
}  // namespace ks::test
