from functools import partial

import pytest
from fake_npu import LocalNpu, RemoteNpu
from support import Fixed


@pytest.fixture
def fix(tmp_path):
    return partial(Fixed, tmp_path)


@pytest.fixture(params=[LocalNpu, RemoteNpu])
def npu(request, tmp_path):
    device = request.param(tmp_path)
    yield device
    device.close()
    device.check_nothing_is_left()
