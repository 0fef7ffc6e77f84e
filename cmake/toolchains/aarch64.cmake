# 64-bit Arm Linux with Debian's cross compiler, run under qemu. Set CMAKE_C_COMPILER and CMAKE_CXX_COMPILER to
# use Clang with the same libraries.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(triple aarch64-linux-gnu)
set(CMAKE_C_COMPILER ${triple}-gcc CACHE STRING "")
set(CMAKE_CXX_COMPILER ${triple}-g++ CACHE STRING "")
set(CMAKE_C_COMPILER_TARGET ${triple})
set(CMAKE_CXX_COMPILER_TARGET ${triple})
# The default CPU has pointer authentication and SVE, which are slow to emulate and not required.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a53 -L /usr/${triple})
include(${CMAKE_CURRENT_LIST_DIR}/target_libraries_only.cmake)
