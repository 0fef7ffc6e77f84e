# 32-bit x86 Linux with Debian's cross compiler and its default flags, run under qemu.
set(CMAKE_SYSTEM_PROCESSOR i686)
set(triple i686-linux-gnu)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-i386)
include(${CMAKE_CURRENT_LIST_DIR}/static_linux.cmake)
