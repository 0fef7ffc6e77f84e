// What the C++ headers need of the file that includes them. Not part of the API.
#pragma once

#if (defined(_MSVC_LANG) ? _MSVC_LANG : __cplusplus) <= 201703L
#error "Sightlane's C++ headers need C++20: pass -std=c++20 or /std:c++20, or use <sightlane/sightlane.h>."
#elif defined(Status)
#error "A macro named Status, as in <X11/Xlib.h>, hides sightlane::Status: #undef Status after that header."
#else
#define SIGHTLANE_REQUIREMENTS_MET
#endif
