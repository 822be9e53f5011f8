"""Look colours up in a palette."""

from seamcarve.kernels.jit import Array, at, jit


@jit
def _slot(slots: Array, palette: Array, colour: int) -> int:
    """Where `colour` is in the hash table, or the free slot where it belongs."""
    mask = at(len(slots) - 1)
    slot = (at(colour) * at(0x9E3779B97F4A7C15) >> at(40)) & mask
    while slots[slot] >= 0 and palette[at(slots[slot])] != colour:
        slot = (slot + at(1)) & mask
    return slot


@jit
def index_colours(
    colours: Array, palette: Array, count: int, slots: Array, indices: Array, grow: int
) -> int:
    """Write each colour's first place in `palette[:count]` to `indices`, and return the count.

    With `grow`, a missing colour is appended, or -1 is returned if there is no room. Without, its
    index is left as it is. `slots` is scratch: a power of two in length, longer than `palette`.
    """
    for slot in range(len(slots)):
        slots[slot] = -1
    for entry in range(count - 1, -1, -1):
        slots[_slot(slots, palette, palette[entry])] = entry
    for pixel in range(len(colours)):
        colour = colours[at(pixel)]
        slot = _slot(slots, palette, colour)
        if slots[slot] < 0:
            if not grow:
                continue
            if count == len(palette):
                return -1
            palette[count] = colour
            slots[slot] = count
            count += 1
        indices[at(pixel)] = slots[slot]
    return count
