"""Cleans, measures and compares text that people type, such as names."""

import unicodedata
from functools import lru_cache

import regex

BYTES_PER_GRAPHEME = 40
"""A text may have this many bytes for each grapheme that it is allowed. The longest emoji has 35 bytes."""
LONGEST_GRAPHEME = 32
"""The most code points in one grapheme. Normalising a long run of combining marks takes quadratic time."""

_BLANK = r"\p{Zs}\u2800\u3164\uffa0\U0001d159"  # The spaces, and four other characters that are drawn as a space.
_UNSEEN = rf"[{_BLANK}\s\p{{Default_Ignorable_Code_Point}}]"
_REGION_FLAG = r"\U0001f3f4[\U000e0020-\U000e007e]+\U000e007f"

_GRAPHEME = regex.compile(r"\X")
_CONTROL = regex.compile(r"[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]")
_PADDING = regex.compile(r"[\u00ad\u200b\u2060\ufeff]")  # Invisible, and safe to drop: they alter no glyph.
_SPACES = regex.compile(f"[{_BLANK}]+")
_VISIBLE = regex.compile(rf"(?!{_UNSEEN})[^\p{{Cf}}\p{{Mn}}]")
_UNSEEN_OUTSIDE_FLAGS = regex.compile(f"({_REGION_FLAG})|{_UNSEEN}")
_PICTURE = r"(?:[\p{Extended_Pictographic}\p{Emoji_Modifier}][\ufe0e\ufe0f]?\p{Emoji_Modifier}?)"
_EMOJI = regex.compile(
    rf"{_REGION_FLAG}|\p{{Regional_Indicator}}{{2}}|[0-9#*]\ufe0f?\u20e3|{_PICTURE}(?:\u200d{_PICTURE}){{0,3}}"
)


def clean_text(longest: int, typed: str) -> str:
    """Tidies typed text into one visible line of at most `longest` graphemes, or raises ValueError."""
    too_long = ValueError(f"Must be at most {longest} characters.")
    text = typed.strip()
    if _CONTROL.search(text):
        raise ValueError("Must not hold control characters.")
    text = _SPACES.sub(" ", _PADDING.sub("", text)).strip()
    if len(text.encode()) > longest * BYTES_PER_GRAPHEME:
        raise too_long
    if not _VISIBLE.search(text):
        raise ValueError("Must hold at least one visible character.")
    characters = graphemes(text)
    if len(characters) > longest or max(map(len, characters)) > LONGEST_GRAPHEME:
        raise too_long
    return unicodedata.normalize("NFC", text)


def graphemes(text: str) -> list[str]:
    return _GRAPHEME.findall(text)


def with_number(name: str, number: int, longest: int) -> str:
    """Appends a number to a name, and shortens the name if the two would exceed `longest`."""
    room = max(longest - len(f" {number}"), 0)
    return f"{''.join(graphemes(name)[:room]).rstrip()} {number}".lstrip()


def is_one_emoji(text: str) -> bool:
    return _EMOJI.fullmatch(text) is not None


@lru_cache(maxsize=1024)
def folded(text: str) -> str:
    """Returns a form of the text for comparisons that ignore case, character width, spaces and invisible characters."""
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", _UNSEEN_OUTSIDE_FLAGS.sub(r"\1", plain))


def same_name(one: str, other: str) -> bool:
    return folded(one) == folded(other)
