// SPDX-License-Identifier: GPL-3.0-or-later
// Parses one JSON file and does nothing with it: the limit for any reader.

#include <simdjson.h>

int
main (int argc, char **argv)
{
  simdjson::dom::parser parser;

  return argc != 2 || parser.load (argv[1]).error () != simdjson::SUCCESS;
}
