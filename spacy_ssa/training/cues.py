"""Rule-made labels for unlabelled English links from their wording.

Molweni has hardly any short reactions, such as "thanks" or "no", which fill real chat. The rules
cover most links: with only the clearest labelled, a model gives those few labels to everything.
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
    r"(?:(?:hi|hey|hello|ok|so|and|but|well)\W+)?(?:(?:how|what|why|where|which|who)(?! (?:i|you|u|we|it|a|ever)\b)|"
    r"(?:(?:does|can|has|is) )?any(?:one|body)|(?:can|could) some(?:one|body)|(?:is|are) there|is it|does it|"
    r"(?:can|could|do|did|are|have|would|should) (?:you|u|i|we))\b"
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
    deps = {arc.dep for arc in dialogue.arcs}
    arcs = []
    for arc in dialogue.arcs:
        head, dep = arc[:2]
        label = arc.label or _cue(messages[head], messages[dep], texts[head], texts[dep], head_opens=head not in deps)
        arcs.append(arc._replace(label=label))
    return replace(dialogue, arcs=arcs)


def _cue(head: Message, dep: Message, before: str, text: str, *, head_opens: bool) -> str | None:
    if _REACTS.fullmatch(text):
        return "Comment"
    asks = has_question_mark(text) or _ASKS.match(text)
    if identity(head) == identity(dep):
        return next((label for cue, label in _GOING_ON if cue.match(text)), "Continuation")
    if _THANKS_FIRST.match(text) and not asks:
        return "Acknowledgement"
    if asks:
        return "Clarification_question"
    is_short = len(text.split()) <= _SHORT
    if has_question_mark(before) or _ASKS.match(before):
        return None if is_short and _ACKNOWLEDGES.match(text) and not _YES_OR_NO.match(text) else "QAP"
    if _ACKNOWLEDGES.match(text):
        return "Acknowledgement" if is_short else None
    # A thread often opens with a problem that is put as a statement, and a bare "no" needs a question.
    return None if head_opens or _YES_OR_NO.match(text) else "Comment"
