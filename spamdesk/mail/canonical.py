"""A message's bytes without the marks of where it was kept."""

import re

# What mail programs, and filters on the user's computer, add to their copy. X-SpamDesk is among them.
# Fingerprints are stored, and depend on this list: adding a name makes old imports look new.
_BOOKKEEPING = re.compile(
    rb"""\n(?=[xscl])(?:
        x-(?: mozilla-[\w-]+ | account-key | uidl? | status | keywords | label | imap(?:base)? | tuid | offlineimap
            | gm-(?:thrid|msgid|labels) | gmail-labels | evolution[\w-]* | kmail-[\w-]+ | getmail-[\w-]+ | folder
            | pmflags | spam[\w-]* | bogosity | antivirus[\w-]* | eset[\w-]* )
        | status | content-length | lines
    )[ \t]*:.*+(?:\n[ \t].*+|(?!))*+""",
    re.IGNORECASE | re.VERBOSE,
)
_BLANK_LINE = re.compile(rb"\n\n")  # twice as quick as bytes.find on so short a needle
_LONE_CR = re.compile(rb"\r[^\n]")
_LEAD_IN = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:>?From (?![ \t]*:).*\n+)?")


def with_unix_line_ends(data: bytes) -> bytes:
    if b"\r" not in data:
        return data
    if not _LONE_CR.search(data) and not data.endswith(b"\r"):
        return data.replace(b"\r", b"")  # several times as quick as replacing two bytes
    # CR CR LF is what a second conversion to Windows line ends leaves. CR alone is the old Mac line end.
    return data.replace(b"\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def canonical(data: bytes) -> tuple[bytes, bytes]:
    """The header and the body, with LF line ends, no envelope line and none of a mail program's own headers.

    Each header line comes after its line end, and the body starts with the blank line.
    """
    data = with_unix_line_ends(data)
    start = lead_in.end() if (lead_in := _LEAD_IN.match(data)) else 0
    if not (blank_line := _BLANK_LINE.search(data, start)):
        return _BOOKKEEPING.sub(b"", b"\n" + data[start:].rstrip()), b""
    end = blank_line.start()
    return _BOOKKEEPING.sub(b"", b"\n" + data[start:end]), data[end:].rstrip()
