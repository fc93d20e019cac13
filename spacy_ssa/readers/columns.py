"""Which column, or key, holds which part of a message."""

import re
from collections.abc import Iterable, Mapping

from ..errors import InputError

# The likeliest first.
_USUAL_NAMES = {
    "text": "text message content body utterance msg messagetext messagebody messagecontent comment contents "
    "transcript dialogue line value",
    "speaker": "speaker speakername author authorname sender sendername username user displayname nick nickname "
    "from name participant person character who role",
    "speaker_id": "speakerid authorid senderid userid fromid",
    "time": "timestamp datetime time createdat created sentat timesent ts createdutc starttime start when",
    "date": "date day",
    "id": "messageid msgid utteranceid commentid tweetid id",
    "reply_to": "replyto replytoid replytomessageid replytomsgid inreplyto inreplytoid parentid parentmessageid "
    "parent replyid reply inresponseto inresponsetotweetid",
    "thread": "thread threadid threadts",
    "conversation": "conversationid conversation dialogueid dialogid dialogue dialog convid chatid chat sessionid "
    "session ticketid channelid channel channelname room roomid",
}
USUAL_NAMES = {role: names.split() for role, names in _USUAL_NAMES.items()}
NO_COLUMN = "none"


def _key(name: str) -> str:
    return re.sub(r"\(.*?\)|[\W_]", "", name.lower())


def find_columns(names: Iterable[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """For each role that has one, its column: the one `chosen` for it, or else one with a usual name."""
    names = list(names)
    by_key = {_key(name): name for name in reversed(names)}
    columns = {}
    for role, name in chosen.items():
        if name in names or _key(name) in by_key:
            columns[role] = name if name in names else by_key[_key(name)]
    for role, usual in USUAL_NAMES.items():
        free = (by_key[key] for key in usual if key in by_key and by_key[key] not in columns.values())
        if role not in chosen and (found := next(free, None)):
            columns[role] = found
    return columns


def check_columns(names: Iterable[str], chosen: Mapping[str, str]) -> None:
    names = list(names)
    found = find_columns(names, chosen)
    among = f"among {', '.join(repr(name[:40]) for name in names[:30])}"
    for role, name in chosen.items():
        if role not in found and name != NO_COLUMN:
            raise InputError(f"there is no column {name!r} {among}")
    if "text" not in found:
        raise InputError(f"there is no text column {among}: name it with --text-column")
    if not {"speaker", "speaker_id"} & {*found, *chosen}:
        raise InputError(f"there is no speaker column {among}: name it with --speaker-column, or set that to none")
