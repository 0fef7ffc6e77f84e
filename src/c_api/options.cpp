#include "src/c_api/options.hpp"

using namespace sightlane;
using namespace sightlane::c_api;

SlStatus sl_steer_options_defaults(SlSteerOptions* options, size_t struct_size) noexcept {
    return write_defaults(options, struct_size);
}

SlStatus sl_move_options_defaults(SlMoveOptions* options, size_t struct_size) noexcept {
    return write_defaults(options, struct_size);
}

SlStatus sl_rotate_options_defaults(SlRotateOptions* options, size_t struct_size) noexcept {
    return write_defaults(options, struct_size);
}

SlStatus sl_view_options2_defaults(SlViewOptions2* options, size_t struct_size) noexcept {
    return write_defaults(options, struct_size);
}

SlStatus sl_view_options3_defaults(SlViewOptions3* options, size_t struct_size) noexcept {
    return write_defaults(options, struct_size);
}

SlStatus sl_prompt_options_defaults(SlPromptOptions* options, size_t struct_size) noexcept {
    return write_defaults(options, struct_size);
}

SlStatus sl_sphere_trigger2_defaults(SlSphereTrigger2* trigger, size_t struct_size) noexcept {
    return write_defaults(trigger, struct_size);
}

SlStatus sl_sphere_trigger3_defaults(SlSphereTrigger3* trigger, size_t struct_size) noexcept {
    return write_defaults(trigger, struct_size);
}

SlStatus sl_box_trigger2_defaults(SlBoxTrigger2* trigger, size_t struct_size) noexcept {
    return write_defaults(trigger, struct_size);
}

SlStatus sl_box_trigger3_defaults(SlBoxTrigger3* trigger, size_t struct_size) noexcept {
    return write_defaults(trigger, struct_size);
}

SlStatus sl_gate2_defaults(SlGate2* gate, size_t struct_size) noexcept {
    return write_defaults(gate, struct_size);
}

SlStatus sl_gate3_defaults(SlGate3* gate, size_t struct_size) noexcept {
    return write_defaults(gate, struct_size);
}
