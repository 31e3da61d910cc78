"""The public names of findings."""

from enum import StrEnum


class Code(StrEnum):
    """What a finding is called. The names are public; each stands under the first check that gives it."""

    # recall
    VERBATIM = "verbatim"
    REWORDED = "reworded"
    ALTERED = "altered"
    MISSING = "missing"
    INVENTED = "invented"
    DIVERGED = "diverged"
    REMARK = "remark"
    # scope
    LISTED = "listed"
    IMPLIED = "implied"
    IGNORED = "ignored"
    UNLISTED = "unlisted"
    UNTOUCHED = "untouched"
    PROTECTED = "protected"
    RESTRICTED = "restricted"
    APPROVED = "approved"
    BROAD = "broad"
    UNANCHORED = "unanchored"
    # handoff
    ADDED = "added"
    DROPPED = "dropped"
    REWRITTEN = "rewritten"
    AMENDED = "amended"
    SHAPE = "shape"
    UNREAD = "unread"
    # relapse
    SUSPECTED = "suspected"
    FORBIDDEN = "forbidden"
    # tests
    PASSING = "passing"
    FAILING = "failing"
    VACUOUS = "vacuous"
    UNTRIED = "untried"
    EDITED = "edited"
    MET = "met"
    UNMET = "unmet"
    # summary
    KEPT = "kept"
    LOST = "lost"
    # session
    COMPACTIONS = "compactions"
    UNCONFIRMED = "unconfirmed"


# The user changed or waived a rule.
AMENDMENT_CODES = (Code.AMENDED, Code.APPROVED)
