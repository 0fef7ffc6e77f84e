# The least that lets a static Linux program run on a bare x86-64 PC: long mode, the AVX-512 registers and a
# few system calls. No interrupt has a handler, so any fault stops the machine.
# run.py defines STACK_TOP, PROGRAM_SECTORS, ENTRY, HEAP_START, HEAP_END and MAP_END.

        .set SECTOR, 512
        .set OWN_SECTORS, 26                # This file. The program follows it on the disk.
        .set ATA, 0x1f0                     # The first disk's ports.
        .set CONSOLE, 0xe9                  # Bochs prints what is written to this port,
        .set POWER, 0x8900                  # and quits on "Shutdown" at this one.
        .set MSR_EFER, 0xc0000080
        .set MSR_STAR, 0xc0000081
        .set MSR_LSTAR, 0xc0000082
        .set MSR_FS_BASE, 0xc0000100
        .set ENOMEM, 12
        .set ENOSYS, 38

        .macro write_msr register, low, high=$0
        mov $\register, %ecx
        mov \low, %eax
        mov \high, %edx
        wrmsr
        .endm

        .macro write_port port, byte
        mov $\port, %dx
        mov \byte, %al
        out %al, %dx
        .endm

        .code16
start:  xor %ax, %ax
        mov %ax, %ds
        mov %ax, %es
        mov $0x0200 + OWN_SECTORS - 1, %ax  # The BIOS loaded one sector. Ask it for the rest of this file.
        mov $2, %cx
        xor %dh, %dh
        mov $start + SECTOR, %bx
        int $0x13

        cli
        in $0x92, %al                       # Open the A20 gate, for addresses over 1 MB.
        or $2, %al
        out %al, $0x92
        lgdt gdt_pointer
        mov $0x40620, %eax                  # OSXSAVE, OSXMMEXCPT, OSFXSR, PAE
        mov %eax, %cr4
        mov $page_map, %eax
        mov %eax, %cr3
        write_msr MSR_EFER, $0x101          # Long mode, `syscall`
        mov $0x80000033, %eax               # Paging, the FPU, protected mode
        mov %eax, %cr0
        ljmp $8, $long_mode

        .code64
long_mode:
        xor %ecx, %ecx
        xor %edx, %edx
        mov $0xe7, %eax                     # The x87, SSE, AVX and three AVX-512 register sets
        xsetbv
        fninit
        write_msr MSR_STAR, $0, $8
        write_msr MSR_LSTAR, $system_call

        mov $STACK_TOP, %edi
        mov $OWN_SECTORS, %ebx
read_sector:
        write_port ATA + 2, $1              # One sector,
        write_port ATA + 3, %bl             # whose number fits 16 bits on this disk.
        write_port ATA + 4, %bh
        write_port ATA + 5, $0
        write_port ATA + 6, $0xe0
        write_port ATA + 7, $0x20           # Read.
1:      in %dx, %al
        and $0x88, %al                      # Wait for "not busy" and "has data".
        cmp $0x08, %al
        jne 1b
        mov $ATA, %dx
        mov $SECTOR / 2, %ecx
        rep insw
        inc %ebx
        cmp $OWN_SECTORS + PROGRAM_SECTORS, %ebx
        jb read_sector

        xor %edx, %edx                      # No function for `atexit`.
        mov $STACK_TOP, %esp
        mov $ENTRY, %eax
        jmp *%rax

gdt:    .quad 0, 0x00209a0000000000         # Selector 8 is 64-bit code.
gdt_pointer:
        .word 15
        .long gdt
heap_top:
        .quad HEAP_START
map_top:
        .quad HEAP_END
saved_rdx:
        .quad 0
last_words:
        .ascii "GUEST_EXIT="
exit_digit:
        .ascii "0\n"
shutdown:
        .ascii "Shutdown"
end_of_words:

        .org SECTOR - 2
        .word 0xaa55

        .macro on_call number, handler
        cmp $\number, %eax
        je \handler
        .endm

# %rcx holds the return address. A handler may change only %rax and %r11, and must not push: the caller has
# data below its stack pointer.
system_call:
        on_call 1, write
        on_call 9, mmap
        on_call 10, succeed                 # mprotect
        on_call 11, succeed                 # munmap
        on_call 12, brk
        on_call 79, getcwd
        on_call 158, arch_prctl
        on_call 202, succeed                # futex
        on_call 228, clock_gettime
        on_call 231, exit_group
        on_call 234, exit_badly             # tgkill, from `abort`
        mov $-ENOSYS, %rax
        jmp *%rcx

succeed:
        xor %eax, %eax
        jmp *%rcx

write:  xor %r11d, %r11d
        jmp 2f
1:      mov (%rsi, %r11), %al
        out %al, $CONSOLE
        inc %r11
2:      cmp %rdx, %r11
        jb 1b
        mov %rdx, %rax
        jmp *%rcx

# Neither this nor `brk` hands out a byte twice, since new memory must be zero. Once this is used up, `malloc`
# turns to `brk`.
mmap:   mov map_top, %rax
        lea 4095(%rax, %rsi), %r11
        and $-4096, %r11
        cmp $MAP_END, %r11
        ja 1f
        mov %r11, map_top
        jmp *%rcx
1:      mov $-ENOMEM, %rax
        jmp *%rcx

brk:    cmp heap_top, %rdi
        jb 1f
        cmp $HEAP_END, %rdi
        ja 1f
        mov %rdi, heap_top
1:      mov heap_top, %rax
        jmp *%rcx

# Time stands still.
clock_gettime:
        movq $0, (%rsi)
        movq $0, 8(%rsi)
        jmp succeed

getcwd: movw $'/', (%rdi)
        mov $2, %eax
        jmp *%rcx

# The C library calls it once, to place thread-local storage.
arch_prctl:
        mov %rcx, %r11
        mov %rdx, saved_rdx
        write_msr MSR_FS_BASE, %esi
        mov saved_rdx, %rdx
        mov %r11, %rcx
        jmp succeed

exit_group:
        test %edi, %edi
        jz 1f
exit_badly:
        incb exit_digit
1:      mov $last_words, %esi
        mov $shutdown - last_words, %ecx
        mov $CONSOLE, %dx
        rep outsb
        mov $end_of_words - shutdown, %ecx
        mov $POWER, %dx
        rep outsb
        hlt

# The first gigabyte maps to itself, writable, in pages of 2 MB. Each table starts at a multiple of 4096.
        .org 2 * SECTOR
page_map:
        .quad page_directories + 3
        .fill 511, 8
page_directories:
        .quad pages + 3
        .fill 511, 8
pages:  .rept 512
        .quad (. - pages) / 8 << 21 | 0x83
        .endr
        .org OWN_SECTORS * SECTOR
