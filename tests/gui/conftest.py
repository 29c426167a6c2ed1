# SPDX-License-Identifier: GPL-3.0-or-later
"""Fixtures for the end-to-end tests of the window."""

import pytest

from harness import App, Desktop


@pytest.fixture(scope="session")
def desktop():
    with Desktop() as running:
        yield running


@pytest.fixture
def app(desktop, tare):
    """The application, yet to be started, with the home, project and store of the `tare` fixture.

    A warning, a crash or an unclean exit fails the test."""
    application = App(desktop, tare.program.with_name("tare-gui"), tare.env, tare.project)
    yield application
    application.close()
