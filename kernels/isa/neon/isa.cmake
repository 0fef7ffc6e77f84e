sightlane_instruction_set(neon ARCHITECTURE ARM64 FUSES)
