import pytest

from operations import datafolder
from operations.datafolder import MEDIA
from tests.archive.sites import site_in  # noqa: F401


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.MEDIA_ROOT = settings.DATA_DIR / MEDIA
    datafolder.create(settings.DATA_DIR)
