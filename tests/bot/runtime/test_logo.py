import io

import pytest
from PIL import Image

from bot.app import App
from bot.runtime.config import Config
from friendless.errors import FriendlessError


def picture(kind):
    out = io.BytesIO()
    Image.radial_gradient("L").resize((240, 80)).save(out, kind)
    return out.getvalue()


def logo_of(file, workers):
    return App(Config(bgg_logo=file), None, workers=workers).bgg_logo


@pytest.mark.parametrize(("kind", "name"), [("PNG", "powered-by-bgg.png"), ("JPEG", "powered-by-bgg.jpg")])
def test_the_logo_is_named_by_its_content(tmp_path, workers, kind, name):
    (tmp_path / "my logo (1).webp").write_bytes(picture(kind))
    assert logo_of(tmp_path / "my logo (1).webp", workers) == (name, picture(kind))
    assert logo_of(None, workers) is logo_of("", workers) is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read"),
        (b"<svg/>", "not a whole PNG or JPEG"),
        (picture("GIF"), "not a whole PNG or JPEG"),
        (picture("PNG")[:500], "not a whole PNG or JPEG"),
        (picture("PNG") + bytes(500_000), "over 500 KB"),
    ],
    ids=["missing", "svg", "gif", "cut", "large"],
)
def test_a_bad_logo_is_named_with_its_fault(tmp_path, workers, content, cause):
    if content:
        (tmp_path / "logo.png").write_bytes(content)
    with pytest.raises(FriendlessError, match=f"bgg_logo: .*{cause}") as raised:
        logo_of(tmp_path / "logo.png", workers)
    assert "logo.png" in str(raised.value)


def test_a_large_logo_is_scaled_down_whole(tmp_path, workers):
    Image.new("RGB", (1200, 300)).save(tmp_path / "logo.jpg")
    _, content = logo_of(tmp_path / "logo.jpg", workers)
    assert Image.open(io.BytesIO(content)).size == (240, 60)
