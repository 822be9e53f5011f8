import pytest

from seamcarve.studio.wording import without_flags


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("50 is too few. Ask for --width 9, or protect less.", "50 is too few. Protect less."),
        ("no way. Protect less, or try the other --direction.", "no way. Protect less."),
        ("it is too large. Raise --max-pixels.", "it is too large."),
        ("a face is cut; add --focus, or add --pad blur", "a face is cut"),
        ("a--b.jpg: it is empty; save it, or open another.", None),
    ],
)
def test_advice_that_needs_a_flag_is_left_out(message, shown):
    assert without_flags(message) == (shown or message)
