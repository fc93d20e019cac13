"""Rule-made labels for unlabelled English links whose wording leaves little doubt.

Molweni has hardly any short reactions, such as "thanks" or "no", which fill real chat.
"""

import re
from dataclasses import replace

from ..dialogue import Dialogue
from ..messages import Message, identity
from ..structure import has_question_mark

_THANKS = r"thanks?|thank ?(?:you|u)|thx|thanx|thnx|ty|tnx|cheers"
_NOTED = (
    r"ok|okay|oki|okey|k|kk|alright|ah+|aha|oh+|i see|got it|gotcha|cool|nice|great|good|sweet|awesome|perfect|"
    r"will do|fair enough|makes sense|np|no prob(?:lem|s)?|no worries|(?:you'?re |your )?welcome|yw|understood"
)
_YES = r"yes|yeah?|yep|yup|ya|sure|right|true|indeed|exactly|agreed"
_NO = r"no|nope|nah"
_ACKNOWLEDGES = re.compile(rf"(?:{_THANKS}|{_NOTED}|{_YES})\b")
_THANKS_FIRST = re.compile(rf"(?:(?:{_NOTED})\W+)?(?:{_THANKS})\b")
_YES_OR_NO = re.compile(rf"(?:{_YES}|{_NO})\b")
_REACTS = re.compile(r"(?:lol|lmao|rofl|ha(?:ha)*h?|he(?:he)+|heh|wow|damn|oops|ugh|[:;=]-?[)(dp/]|sorry)\W*")
_ASKS = re.compile(
    r"(?:how|what|why|where|which|who|(?:does )?any(?:one|body)|is there|(?:can|do|did|are|have) (?:you|u|i))\b"
)
_GOING_ON = [
    (re.compile(r"\*\w+$|\w+\*$|s/.*/|(?:er+|oops|sorry)?\W*i meant?\b"), "Correction"),
    (re.compile(r"(?:but|however|although|though)\b"), "Contrast"),
    (re.compile(r"(?:because|cause|cos|coz|cuz|since)\b"), "Explanation"),
    (re.compile(r"or\b"), "Alternation"),
    (re.compile(r"so\b"), "Result"),
    (re.compile(r"(?:and|also|then|plus)\b"), "Continuation"),
    (re.compile(r"(?:which|like|e\.?g|i\.?e|for example|it|it's|its|http\S+)\b"), "Elaboration"),
]
_SHORT = 4  # words


def label_by_cues(dialogue: Dialogue, texts: list[str]) -> Dialogue:
    """`texts` are the messages without their addressees."""
    texts = [text.lower().strip() for text in texts]
    messages = dialogue.messages
    arcs = [
        arc._replace(label=arc.label or _cue(messages[arc.head], messages[arc.dep], texts[arc.head], texts[arc.dep]))
        for arc in dialogue.arcs
    ]
    return replace(dialogue, arcs=arcs)


def _cue(head: Message, dep: Message, before: str, text: str) -> str | None:
    if _REACTS.fullmatch(text):
        return "Comment"
    asks, was_asked = has_question_mark(text), has_question_mark(before)
    is_short = len(text.split()) <= _SHORT
    if identity(head) == identity(dep):
        if _THANKS_FIRST.match(text):
            return None
        return next((label for cue, label in _GOING_ON if cue.match(text)), "Continuation")
    if asks:
        return None if was_asked else "Clarification_question"
    if _THANKS_FIRST.match(text):
        return "Acknowledgement"
    if was_asked or _ASKS.match(before):
        return "QAP" if _YES_OR_NO.match(text) or not (_ASKS.match(text) or _ACKNOWLEDGES.match(text)) else None
    return "Acknowledgement" if is_short and _ACKNOWLEDGES.match(text) else None
