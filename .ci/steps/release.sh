# shellcheck shell=bash
# Every test on the objects that are packaged. The test step has run the same sources at full size.
need_apt libtbb-dev
SIGHTLANE_TEST_SCALE=0.1 ./dev test release
