"""Telling a mail that can never arrive from one that must wait until the owner mends something.

A 5xx reply alone does not say which. Servers also give one for a missing login, a relay that is
denied, a daily limit or an unverified sender, and the same mail will go once that is mended.
"""

import re

LOGIN_CODES = (530, 534, 535, 538)
# Enhanced status codes (RFC 3463) that blame the recipient or the message.
ANY_STATUS = re.compile(r"#?[45]\.(?!0\.0|5\.0)\d{1,3}\.\d{1,3}\b")  # x.0.0 and x.5.0 say nothing.
HOPELESS_STATUS = re.compile(r"#?5\.(1\.(1|2|3|4|6|10)|2\.(1|3)|3\.4|6\.\d+)\b")
# For servers that give no such code.
OWNERS_FAULT = re.compile(
    r"relay|auth|log ?in|credential|password|sender|sending|\bfrom\b|verif|domain|sandbox"
    r"|limit|quota|credit|exceed|too many|suspend|block|spam|polic|permi|allow|denied|tls",
    re.IGNORECASE,
)
ADDRESS = re.compile(r"\S+@\S+")


def is_hopeless(code: int, text: str) -> bool:
    """Judge the reply to a recipient or to a message's text. Others never end a mail's tries."""
    if code < 500 or code in LOGIN_CODES:
        return False
    words = ADDRESS.sub("", text)
    if ANY_STATUS.match(text):
        return bool(HOPELESS_STATUS.match(text)) and "sender" not in words.lower()
    return not OWNERS_FAULT.search(words)
