// SPDX-License-Identifier: GPL-3.0-or-later

#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_ENABLE_BENCHMARKING
#include <catch2/catch.hpp>

#include <stdexcept>
#include <string>

TEST_CASE ("Strings")
{
  SECTION ("short")
  {
    BENCHMARK ("fill") { return std::string (8, 'x'); };
  }
  SECTION ("long & <large>")
  {
    BENCHMARK ("fill") { return std::string (4096, 'x'); };
  }
}

TEST_CASE ("Devices")
{
  BENCHMARK ("open") { throw std::runtime_error ("no device"); };
}
