"""Pads answers and frames so that their size, which TLS does not hide, cannot reveal how many tens a hand holds."""

MOST_BYTES_SEARCHED, BLOCK_BYTES = 2**17, 4096
"""Searching a longer text for cards would block the event loop, so it is padded to a multiple of `BLOCK_BYTES`."""

# Turns each one-character rank into "2", each suit into "S", and whatever can stand beside a card into a quote.
_BY_KIND = bytes.maketrans(b"3456789JQKA" + b"HDC" + b" ,.", b"2" * 11 + b"S" * 3 + b'"' * 3)


def pad_cards(text: bytes) -> bytes:
    """Returns the same JSON with a space at its end for each card or rank that is shorter than a ten.

    Cards named in an error message count too. `bytes.count` is several times quicker than a regular expression.
    """
    if len(text) > MOST_BYTES_SEARCHED:
        return text + b" " * (-len(text) % BLOCK_BYTES)
    kinds = text.translate(_BY_KIND)
    return text + b" " * (kinds.count(b'"2S"') + kinds.count(b'"2"'))
