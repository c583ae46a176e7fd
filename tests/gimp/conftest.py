import pytest

from support.gimp import Gimp


@pytest.fixture(scope="session")
def gimp():
    with Gimp() as running:
        yield running
        assert "(ewcvt:" not in running.log_path.read_text(), "the plug-in logged a warning"


@pytest.fixture(params=["posterize", "superpixels", "segment"])
def tool(request):
    return request.param
