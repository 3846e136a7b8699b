import pytest
from batch.jobs import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
