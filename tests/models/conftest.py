from functools import partial

import pytest
from support import Fixed


@pytest.fixture
def fix(tmp_path):
    return partial(Fixed, tmp_path)
