import os

import pytest

from tests.browser.lab import chromium, running_lab


@pytest.fixture(scope="session")
def needs_chromium():
    if chromium() is None:
        reason = "no Chromium was found on PATH or in GAMECORE_CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def _lab(needs_chromium, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(_lab):
    yield _lab
    outside, _lab.outside[:] = list(_lab.outside), []
    assert outside == []
