// On Windows, xsimd before 14.3 includes a header of this name, which only MSVC has.
#pragma once

#include <arm_neon.h>
