"""How likely a retoucher is to reject a fill, and what would help."""

from collections.abc import Sequence

import numpy as np

from seamcarve.image.canvas import Harm
from seamcarve.retarget.removal.levelling import Flaws

# For each pixel of the hole's rim: the amounts at which either flaw alone has even odds.
_OUTLINE, _SMUDGE = 0.12, 0.045
_NOTES = (
    "the fill leaves a hard edge, where the marks cut through something else; "
    "mark the object more closely, or mark all of what it touches",
    "the fill may show as a smudge, since nothing nearby fits the hole; "
    "mark the object more closely, or remove it in smaller parts",
)


def harm_of(flaws: Sequence[Flaws]) -> Harm:
    """From the flaws of each part of the hole."""
    rim, *amounts = np.sum(flaws, axis=0)
    shares = np.divide(amounts, (_OUTLINE, _SMUDGE)) / max(rim, 1)
    odds = float(shares.sum()) ** 2
    risk = round(odds / (1 + odds), 3)
    return Harm(None, None, risk, (_NOTES[shares.argmax()],) * (risk > 0.5))
