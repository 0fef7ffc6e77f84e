#include "kernels/search/probes.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(ProbeScreenTable, probe_screen_tables){{screen_probes<2>, screen_probes<3>}};

} // namespace sightlane::kernels
