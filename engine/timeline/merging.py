"""Deciding which mentions of the same thing are one event. When in doubt, they stay apart."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from datetime import date

from chronocas.engine.statuses import PLANNED
from chronocas.engine.timeline.mentions import Mention

Group = list[Mention]  # The mentions of one event. The first gives it its date.

_EPISODE = 30  # Days for which a problem or a drug that "goes on" is taken to be the same one.
_CHRONIC = 90  # What had gone on for this many days when it was dated is the same whenever it is named again.
_PLAN_LIFE = 90  # Days in which a plan with no date is expected to be carried out.
_LEAST_SLIP, _MOST_SLIP = 2, 30  # A scheduled day may move by a quarter of the wait, within these limits.
_ONLY_ONCE = re.compile(
    r"(?:append|cholecyst|hyster|splen|tonsill|adenoid|prostat|col|thyroid|gastr|laryng|esophag|vas)ectomy"
    r"|(?:left|right|bilateral) .*(?:nephr|mast|oophor|orchi|pneumon)ectomy"
)
_OTHER_TIME_BEFORE = re.compile(
    r"\b(?:history of|h/o|hx of|prior|previous(?:ly)?|remote|another|again|once)\b[^.;\n]*$"
)
_OTHER_TIME_AFTER = re.compile(r"[^.;\n]*\b(?:again|recurred|in the past|as a child|in childhood|at age|years ago)\b")
_ANOTHER = re.compile(r"(?i)\b(?:repeat|another|recurrent|further|additional|more|prior|previous)\b")
_DEFINITE = re.compile(r"(?i)(?:the|this|that)\s")


def merge(mentions: list[Mention]) -> list[Group]:
    """Group mentions that name the same thing. They come in the order in which they were written."""
    if len(mentions) == 1:
        return [mentions]
    past = [mention for mention in mentions if mention.status != PLANNED]
    happened = _by_date([mention for mention in past if mention.date])
    plans = _without_carried_out([mention for mention in mentions if mention.status == PLANNED], happened)
    scheduled = _by_date([plan for plan in plans if plan.date])
    undated = _without_repeats([mention for mention in past if not mention.date], happened)
    undated += _without_repeats([plan for plan in plans if not plan.date], scheduled)
    return [*happened.values(), *scheduled.values(), *_among_themselves(undated)]


def _by_date(mentions: list[Mention]) -> dict[str, Group]:
    """A month or a year joins the one finer date that lies in it, if there is just one."""
    groups: dict[str, Group] = {}
    for mention in mentions:
        groups.setdefault(mention.date or "", []).append(mention)
    for length in (len("2021-03"), len("2021")):
        dates = sorted(groups)
        for coarse in (each for each in dates if len(each) == length):
            finer = dates[bisect_right(dates, coarse) : bisect_left(dates, coarse + "~")]
            if len(finer) == 1 and all(_could_know(mention, finer[0]) for mention in groups[coarse]):
                groups[finer[0]] += groups.pop(coarse)
    return groups


def _could_know(mention: Mention, day: str) -> bool:
    """A note cannot report what happened after it was written."""
    return mention.status == PLANNED or day <= (mention.note.note_date or day)


def _without_carried_out(plans: list[Mention], happened: dict[str, Group]) -> list[Mention]:
    """Move each plan that was carried out to the event that did so, and return the others."""
    dates = sorted(happened)
    scheduled = {plan.date for plan in plans}
    waiting = []
    for plan in plans:
        day = plan.date if plan.date in happened and len(plan.date) == 10 else _carried_out(plan, dates, happened)
        if day and (day == plan.date or day not in scheduled or len(plan.date or "") < 10):
            happened[day].append(plan)
        else:
            waiting.append(plan)
    return waiting


def _carried_out(plan: Mention, dates: list[str], happened: dict[str, Group]) -> str | None:
    """The first time that it happened after the plan was made, if that is near enough to what was planned."""
    if not (written := plan.note.note_date):
        return None
    start = bisect_left(dates, max(written, plan.date) if plan.date and len(plan.date) < 10 else written)
    later = (day for day in dates[start : start + 2] if happened[day][0].note_number > plan.note_number)
    if not (day := next(later, None)):
        return None
    if not plan.date:
        return day if not plan.time and _fits(plan, day) and _days(written, day) <= _PLAN_LIFE else None
    if len(plan.date) < 10 or len(day) < 10:
        return day if day.startswith(plan.date) or plan.date.startswith(day) else None
    slip = min(max(_days(written, plan.date) / 4, _LEAST_SLIP), _MOST_SLIP)
    return day if day > written and _days(plan.date, day) <= slip else None


def _without_repeats(undated: list[Mention], dated: dict[str, Group]) -> list[Mention]:
    """Move each mention that can only be repeating a dated one to its group, and return the others."""
    if not (undated and dated):
        return undated
    in_note: dict[int, dict[str, Mention]] = defaultdict(dict)
    for day, group in dated.items():
        for mention in group:
            in_note[mention.note_number].setdefault(day, mention)
    only = next(iter(dated)) if len(dated) == 1 else None
    latest = dated[only][0] if only else None
    apart = []
    for mention in undated:
        nearby = in_note.get(mention.note_number, {})
        if only and _is_only_once(mention) and _fits(mention, only):
            dated[only].append(mention)
        elif len(nearby) == 1 and _repeats_in_note(mention, *nearby.values()):
            dated[next(iter(nearby))].append(mention)
        elif only and latest and not nearby and _goes_on(mention, dated[only][0], latest):
            dated[only].append(mention)
            latest = mention
        else:
            apart.append(mention)
    return apart


def _is_only_once(mention: Mention) -> bool:
    return bool(_ONLY_ONCE.search(" ".join(mention.words))) and not mention.time


def _repeats_in_note(mention: Mention, dated: Mention) -> bool:
    """Tests and visits recur, so only "the CT" refers back to one. A list of history may mean an older episode."""
    if mention.listed != dated.listed or _is_another(mention) or not _fits(mention, dated.date or ""):
        return False
    if dated.status == PLANNED or mention.status == PLANNED:
        return dated.status == mention.status
    if mention.event.category in ("PROBLEM", "TREATMENT"):
        return True
    return mention.event.begin > dated.event.begin and bool(_DEFINITE.match(mention.note.text, mention.event.begin))


def _goes_on(mention: Mention, dated: Mention, latest: Mention) -> bool:
    """Whether a later note speaks of the same illness, course of treatment or appointment."""
    day, written, last_written = dated.date or "", mention.note.note_date, latest.note.note_date
    if not (written and last_written) or mention.note_number < dated.note_number:
        return False
    if mention.status != dated.status or mention.time or not _fits(mention, day):
        return False
    if mention.status == PLANNED:
        return written <= day and not _is_another(mention)
    if mention.event.doc_time_rel != "BEFORE/OVERLAP":
        # A summary retells the problems of the last few weeks.
        is_retold = (
            mention.event.category == "PROBLEM" and mention.event.doc_time_rel == "BEFORE" and not mention.listed
        )
        return is_retold and len(day) == 10 and _days(day, written) <= _EPISODE and not _is_another(mention)
    if dated.event.doc_time_rel == "BEFORE/OVERLAP" and _days(day, dated.note.note_date or day) >= _CHRONIC:
        return True
    last_known = day if latest is dated and dated.event.doc_time_rel != "BEFORE/OVERLAP" else last_written
    return _days(last_known, written) <= _EPISODE and not _is_another(mention)


def _is_another(mention: Mention) -> bool:
    """Whether the note sets it at some other time, with a phrase of its own or a word such as "again"."""
    event = mention.event
    return bool(
        mention.time
        or _ANOTHER.search(mention.note.text, event.begin, event.end)
        or _OTHER_TIME_BEFORE.search(mention.before(30))
        or _OTHER_TIME_AFTER.match(mention.after(30))
    )


def _among_themselves(undated: list[Mention]) -> list[Group]:
    """Problems and treatments stand from note to note. Tests, visits and plans are each note's own."""
    groups: list[Group] = []
    open_groups: dict[object, Group] = {}
    for mention in undated:
        stands = mention.listed or mention.event.category in ("PROBLEM", "TREATMENT", None)
        if mention.time:
            occasion: object = mention.note_number, mention.time.id
        else:
            occasion = None if stands or mention.status == PLANNED else mention.note_number
        key = mention.status == PLANNED, occasion
        if (group := open_groups.get(key)) and _may_continue(group, mention):
            group.append(mention)
        else:
            open_groups[key] = [mention]
            groups.append(open_groups[key])
    return groups


def _may_continue(group: Group, mention: Mention) -> bool:
    first, last = group[0], group[-1]
    if (mention.earliest or "") > (first.latest or "~") or (first.earliest or "") > (mention.latest or "~"):
        return False
    if mention.status != last.status and mention.note is not last.note and (first.listed or mention.listed):
        return False
    if mention.status == PLANNED and mention.note is not last.note:
        written, last_written = mention.note.note_date, last.note.note_date
        return bool(written and last_written and _days(last_written, written) <= _PLAN_LIFE)
    return True


def _fits(mention: Mention, day: str) -> bool:
    """Whether a day, month or year reaches into the mention's bounds."""
    within = (mention.earliest or "")[: len(day)] <= day <= (mention.latest or "~")
    return within and _could_know(mention, day)


def _days(one: str, other: str) -> float:
    """How far apart two dates are. A month or a year counts from its first day."""
    try:
        return abs((date.fromisoformat(f"{one}-01-01"[:10]) - date.fromisoformat(f"{other}-01-01"[:10])).days)
    except ValueError:  # Events that came with the input may hold any string.
        return float("inf")
