// Whether the compiler takes every float of this file to be finite, for C and C++.
#ifndef SIGHTLANE_FINITE_MATH_H
#define SIGHTLANE_FINITE_MATH_H

// Define it as 1 yourself with Clang's -fno-honor-infinities, which sets no macro while NaNs are honoured.
#ifndef SIGHTLANE_FINITE_MATH
#if (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
#define SIGHTLANE_FINITE_MATH 1
#else
#define SIGHTLANE_FINITE_MATH 0
#endif
#endif

#endif
