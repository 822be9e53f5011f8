from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamcarve import LimitError
from seamcarve.files import Metadata, Picture, format_for
from seamcarve.files.budget import best_quality
from seamcarve.files.codecs import codec_for
from tests.files.pictures import read, write
from tests.pictures import load


@pytest.fixture(scope="module")
def photo(samples):
    return np.ascontiguousarray(load(samples / "astronaut.jpg")[::4, ::4])


@given(st.lists(st.integers(1, 10**7), min_size=1, max_size=100), st.integers(1, 10**7))
def test_whatever_the_sizes_it_fails_only_if_the_lowest_quality_does(sizes, budget):
    size_at = Mock(side_effect=lambda quality: sizes[quality - 1])
    quality = best_quality(size_at, budget, len(sizes), 5)
    tried = [call.args[0] for call in size_at.call_args_list]
    assert len(tried) <= 5
    assert quality in tried
    assert quality == max((each for each in tried if sizes[each - 1] <= budget), default=1)


@pytest.mark.parametrize(("extension", "top"), [("jpg", 95), ("webp", 90), ("avif", 70)])
def test_it_comes_near_the_best_of_all_qualities_in_six_encodes(photo, monkeypatch, extension, top):
    sizes = {q: len(write(photo, extension, quality=q).data) for q in range(1, top + 1)}
    codec = codec_for(format_for(extension))
    monkeypatch.setattr(codec, "write", encoder := Mock(wraps=codec.write))
    for budget in np.geomspace(sizes[1], sizes[top] - 1, 6).round().astype(int).tolist():
        encoder.reset_mock()
        found = write(photo, extension, max_bytes=budget)
        assert encoder.call_count <= 6
        assert len(found.data) == sizes[found.quality] <= budget
        assert found.quality >= max(q for q in sizes if sizes[q] <= budget) - 3


@pytest.mark.parametrize("extension", ["jpg", "webp", "png"])
def test_a_file_that_fits_is_as_it_would_have_been(photo, extension):
    plain = write(photo, extension)
    assert write(photo, extension, max_bytes=len(plain.data)) == plain


@pytest.mark.parametrize("extension", ["webp", "avif", "heic", "jxl"])
def test_a_lossless_file_that_does_not_fit_turns_lossy(photo, extension):
    found = write(photo, extension, max_bytes=3000)
    assert (len(found.data) <= 3000, read(found.data).lossless) == (True, False)


def test_a_failure_names_the_smallest_size_and_metadata_that_is_to_blame(photo):
    least = len(write(photo, "jpg", quality=1).data)
    with pytest.raises(LimitError, match=f"takes {least:,} bytes.* fewer pixels"):
        write(photo, "jpg", max_bytes=least - 1)
    wordy = Picture([photo], metadata=Metadata(comment=b"a" * 9000))
    with pytest.raises(LimitError, match="add --strip"):
        write(wordy, "jpg", max_bytes=9000)
    assert len(write(wordy, "jpg", max_bytes=9000, strip=True).data) <= 9000
