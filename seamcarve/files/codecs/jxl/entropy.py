"""The entropy decoder (ISO/IEC 18181-1, annex C), for profiles and tables of contents."""

from collections.abc import Callable, Iterable
from functools import partial

from seamcarve.files.codecs.jxl.bits import Reader

# A symbol by its code, which has a 1 in front to mark its length.
PrefixCode = dict[int, int]
_TOTAL = 1 << 12  # of an ANS distribution
_FINAL_STATE = 0x130000


def _fixed(codes: str) -> PrefixCode:
    return {int("1" + code, 2): symbol for symbol, code in enumerate(codes.split())}


_LOG_COUNTS = _fixed("10001 1101 1111 1100 1001 1110 001 010 101 011 000 100001 1000000 1000001")
_LENGTHS = _fixed("00 1110 110 01 10 1111")
_LENGTH_ORDER = (1, 2, 3, 4, 0, 5, 17, 6, 16, *range(7, 16))


class Decoder:
    """Reads the codes for so many contexts, and then one integer at each call."""

    def __init__(self, bits: Reader, contexts: int) -> None:
        self._bits, self._copies, self._distance = bits, 0, 0
        self._values: list[int] = []
        self._first_copy = 1 << 16  # the first token that stands for an LZ77 copy
        if bits.read():
            self._first_copy = bits.u32(((224, 0), (512, 0), (4096, 0), (8, 15)))
            self._shortest = bits.u32(((3, 0), (4, 0), (5, 2), (9, 8)))
            self._length = _hybrid(bits, 8)
            contexts += 1
        self._clusters = _context_map(bits, contexts) if contexts > 1 else [0]
        prefix = bits.read()
        log_size = 15 if prefix else 5 + bits.read(2)
        self._integers = [_hybrid(bits, log_size) for _ in range(max(self._clusters) + 1)]
        self._tokens: list[Callable[[], int]]
        if prefix:
            sizes = [1 + _count(bits, 4) for _ in self._integers]
            self._tokens = [partial(_symbol, bits, _prefix_code(bits, size)) for size in sizes]
        else:
            self._tokens = [self._ans(_distribution(bits), log_size) for _ in self._integers]
        self._state = _FINAL_STATE if prefix else bits.read(32)

    def __call__(self, context: int) -> int:
        if not self._copies:
            cluster = self._clusters[context]
            if (token := self._tokens[cluster]()) < self._first_copy:
                self._values.append(self._integers[cluster](token))
                return self._values[-1]
            self._copies = self._shortest + self._length(token - self._first_copy)
            cluster = self._clusters[-1]
            distance = 1 + self._integers[cluster](self._tokens[cluster]())
            self._distance = min(distance, len(self._values), 1 << 20)
        self._copies -= 1
        self._values.append(self._values[-self._distance] if self._distance else 0)
        return self._values[-1]

    def finish(self) -> None:
        if self._state != _FINAL_STATE:
            raise ValueError("the ANS checksum is wrong")

    def _ans(self, counts: list[int], log_size: int) -> Callable[[], int]:
        """The alias method: each bucket has its own symbol up to a cutoff, and then another."""
        size, width = 1 << log_size, _TOTAL >> log_size
        if _TOTAL in counts:  # which takes no bits
            return partial(counts.index, _TOTAL)
        cutoffs = counts + [0] * (size - len(counts))
        over = [at for at, count in enumerate(cutoffs) if count > width]
        under = [at for at, count in enumerate(cutoffs) if count < width]
        aliases = {}
        while over:
            giver, taker = over.pop(), under.pop()
            cutoffs[giver] -= width - cutoffs[taker]
            aliases[taker] = giver, cutoffs[giver] - cutoffs[taker]
            if cutoffs[giver] != width:
                (over if cutoffs[giver] > width else under).append(giver)

        def token() -> int:
            bucket, place = divmod(self._state % _TOTAL, width)
            symbol, offset = (bucket, 0) if place < cutoffs[bucket] else aliases[bucket]
            self._state = counts[symbol] * (self._state // _TOTAL) + offset + place
            if self._state < 1 << 16:
                self._state = self._state << 16 | self._bits.read(16)
            return symbol

        return token


def _hybrid(bits: Reader, log_size: int) -> Callable[[int], int]:
    """From a token to its integer, whose middle bits follow it in the stream if it is large."""
    split = bits.read(log_size.bit_length())
    high = bits.read(split.bit_length()) if split != log_size else 0
    low = bits.read((split - high).bit_length()) if split != log_size else 0

    def integer(token: int) -> int:
        if token < 1 << split:
            return token
        count = split - high - low + (token - (1 << split) >> high + low)
        if count > 32 or high + low > split:
            raise ValueError("an integer is too long")
        top = 1 << high | token >> low & (1 << high) - 1
        return (top << count | bits.read(count)) << low | token & (1 << low) - 1

    return integer


def _context_map(bits: Reader, contexts: int) -> list[int]:
    if bits.read():
        width = bits.read(2)
        return [bits.read(width) for _ in range(contexts)]
    move_to_front, decoder = bits.read(), Decoder(bits, 1)
    clusters, recent = [decoder(0) for _ in range(contexts)], list(range(contexts))
    decoder.finish()
    if max(clusters) >= contexts:
        raise ValueError("more clusters than contexts")
    for at, index in enumerate(clusters if move_to_front else []):
        clusters[at] = recent.pop(index)
        recent.insert(0, clusters[at])
    return clusters


def _count(bits: Reader, width: int = 3) -> int:
    if not bits.read():
        return 0
    count = bits.read(width)
    return 1 << count | bits.read(count)


def _distribution(bits: Reader) -> list[int]:
    if bits.read():  # one symbol or two
        symbols = [_count(bits) for _ in range(1 + bits.read())]
        first = bits.read(12) if len(symbols) > 1 else _TOTAL
        shares = {symbols[-1]: _TOTAL - first, symbols[0]: first}
        return [shares.get(symbol, 0) for symbol in range(max(symbols) + 1)]
    if bits.read():  # flat
        size = 1 + _count(bits)
        return [_TOTAL // size + (symbol < _TOTAL % size) for symbol in range(size)]
    width = next((width for width in range(3) if not bits.read()), 3)
    shift, size = (1 << width | bits.read(width)) - 1, 3 + _count(bits)
    logs: list[int] = []  # one more than each count's logarithm, or -1 for the same count again
    while len(logs) < size:
        log = _symbol(bits, _LOG_COUNTS)
        logs += [log] if log < 13 else [-1] * (4 + _count(bits))
    omitted, counts = logs.index(max(logs)), [0] * size
    for symbol, log in enumerate(logs[:size]):
        if log < 0:
            counts[symbol] = counts[symbol - 1]
        elif log and symbol != omitted:
            known = max(min(log - 1, shift - (13 - log) // 2), 0)
            counts[symbol] = (1 << known | bits.read(known)) << log - 1 - known
    counts[omitted] = _TOTAL - sum(counts)
    if counts[omitted] < 1:
        raise ValueError("the counts are too great")
    return counts


def _symbol(bits: Reader, code: PrefixCode) -> int:
    key = 1
    while key not in code:
        if key >> 15:
            raise ValueError("no such code")
        key = 2 * key + bits.read()
    return code[key]


def _prefix_code(bits: Reader, size: int) -> PrefixCode:
    """As Brotli stores one (RFC 7932, sections 3.4 and 3.5)."""
    if size == 1:
        return {1: 0}
    if (skipped := bits.read(2)) == 1:
        symbols = [bits.read((size - 1).bit_length()) for _ in range(1 + bits.read(2))]
        shapes = (1,), (1, 1), (1, 2, 2), (2, 2, 2, 2), (1, 2, 3, 3)
        shape = shapes[len(symbols) - 1 + (len(symbols) == 4 and bits.read())]
        return _canonical(zip(shape, symbols, strict=True))
    pairs, room = [], 32
    for symbol in _LENGTH_ORDER[skipped:]:
        if room > 0 and (length := _symbol(bits, _LENGTHS)):
            pairs.append((length, symbol))
            room -= 32 >> length
    code, pairs, room = _canonical(pairs), [], 1 << 15
    symbol, latest, previous, run = 0, 8, 0, 0
    while room > 0 and symbol < size:
        length = token = _symbol(bits, code)
        count = 1
        if token > 15:  # a run of the latest length or of zeros, which lengthens one just before
            width, before = token - 14, run if token == previous else 0
            run = (before and (before - 2) << width) + 3 + bits.read(width)
            length, count = latest if token == 16 else 0, min(run - before, size - symbol)
        if length:
            pairs += [(length, each) for each in range(symbol, symbol + count)]
            latest, room = length, room - count * (1 << 15 - length)
        symbol, previous = symbol + count, token
    return _canonical(pairs)


def _canonical(lengths_and_symbols: Iterable[tuple[int, int]]) -> PrefixCode:
    pairs, code, key = sorted(lengths_and_symbols), {}, 1
    if len(pairs) == 1:  # which takes no bits
        return {1: pairs[0][1]}
    for length, symbol in pairs:
        key <<= length + 1 - key.bit_length()
        code[key] = symbol
        key += 1
    return code
