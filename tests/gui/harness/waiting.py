# SPDX-License-Identifier: GPL-3.0-or-later
"""Waiting on conditions."""

import os
import time

# Generous, since it only ever runs out when a test fails.
TIME_LIMIT = float(os.environ.get("TARE_TEST_TIME_LIMIT", 90))


def wait_until(condition, what, limit=TIME_LIMIT):
    """Returns the first true result of condition(). `what` names it if there is none in time."""
    deadline = time.monotonic() + limit
    pause = 0.02
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {limit:g} s for {what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.5)
    return result
