# SPDX-License-Identifier: GPL-3.0-or-later
"""Drives the real window on a private display, as a user or a screen reader would."""

from .app import App
from .desktop import Desktop
from .results import table
from .waiting import wait_until

__all__ = ["App", "Desktop", "table", "wait_until"]
