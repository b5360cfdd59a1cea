"""Folds characters, so that a word is the same word in any case, width or disguise."""

import sys
import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint32]

# A folded character is its code point, with ALONE added if it is a word by itself, or else one of the first three.
INVISIBLE, DOT, GAP = 1, 2, 3
ALONE = 1 << 21

# Cyrillic, Greek and small capitals that pass for a Latin letter, in lower or in upper case.
_DISGUISES = (
    "aаαɑᴀ bвβʙ cсᴄ dԁđᴅ eеεᴇ fꜰ gɡɢ hһнʜ iіιıɪ jјᴊ kкκᴋ lӏłʟ mмμᴍ "
    "nηɴ oоοøᴏ pрρᴘ qԛ rʀ sѕꜱ tтτᴛ uυᴜ vνᴠ wԝωᴡ xхχ yуʏ zζᴢ"
)
_LOOK_ALIKES = {disguise: latin for latin, *disguises in map(list, _DISGUISES.split()) for disguise in disguises}
_UNSPACED_SCRIPTS = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
_ORNAMENTS = ("COMBINING", "VARIATION SELECTOR", "HANGUL FILLER", "HALFWIDTH HANGUL FILLER")
_TELLING_PUNCTUATION = "!%?*:/@&+=>"
_JOINERS = set("-‐'’")  # "e-mail" is "email", and so "v-i-a-g-r-a" is no disguise
_FOLDED = np.zeros(sys.maxunicode + 1, np.uint32)  # by code point, and filled in as characters are met


@cache
def _fold(code: int) -> int:
    character = chr(code)
    plain = unicodedata.normalize("NFKD", character)
    is_ornament = unicodedata.name(plain[0], "").startswith(_ORNAMENTS)
    if is_ornament or plain in _JOINERS or unicodedata.category(character) == "Cf":
        return INVISIBLE
    # What decomposes into several letters, such as a Korean syllable, stays whole.
    if not plain.startswith(" ") and all(map(unicodedata.combining, plain[1:])):
        character = plain[0]
    character = character.casefold()[0]
    character = _LOOK_ALIKES.get(character, character)
    category = unicodedata.category(character)
    if category == "Nd":  # a number's shape lasts, while its value is a date or a code that never returns
        return ord("0")
    if category[0] in "LMN":
        return ord(character) + ALONE * unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)
    if category in ("Sc", "So") or character in _TELLING_PUNCTUATION:
        return ord(character) + ALONE
    return DOT if code == ord(".") else GAP


def code_points(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def fold(codes: Codes) -> Codes:
    folded = _FOLDED.take(codes)
    if not folded.min():
        new = list(set(codes[folded == 0].tolist()))
        _FOLDED[new] = list(map(_fold, new))
        folded = _FOLDED.take(codes)
    return folded


def is_invisible(character: str) -> bool:
    return _fold(ord(character)) == INVISIBLE
