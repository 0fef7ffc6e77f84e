// For the readers' tests.
#pragma once

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>

namespace levels {

/// Each row is an input, and a part of the error that `parse` must throw for it.
template <class Parse>
void expect_refused(Parse parse, std::initializer_list<std::pair<std::string, const char*>> rows) {
    for (const auto& [text, message] : rows) {
        std::string error = "accepted";
        try {
            static_cast<void>(parse(text));
        } catch (const std::runtime_error& thrown) {
            error = thrown.what();
        }
        EXPECT_NE(error.find(message), std::string::npos) << text << "\ngave: " << error;
    }
}

} // namespace levels
