#include "kernels/make_table.hpp"

constinit const sightlane::kernels::Table sightlane::kernels::scalar_table = table;
