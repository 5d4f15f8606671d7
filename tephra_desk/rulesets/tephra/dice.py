"""The twelve-sided die: 1 is 1, and 12 rolls again (p. 12)."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier, plain, total
from tephra_desk.core.questions import Roll, RollAnswer, RollQuestion, settle
from tephra_desk.rulesets.tephra.crafts import seats
from tephra_desk.rulesets.tephra.influences import flagged, hooks_of
from tephra_desk.rulesets.tephra.moments import AT_REST, Moment
from tephra_desk.rulesets.tephra.numbers import Grouped, on_roll
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES
from tephra_desk.rulesets.tephra.values import value_of
from tephra_desk.rulesets.tephra.vocabulary import Ignore

SIDES = 12
PURPOSE = "purpose"  # In the memory of a roll's moment.
_TWELVES = "rolling a 12 again"
_MOST_DICE = 8
_TOTAL = attrgetter("total")


class _Pending(Struct):
    moment: Moment
    extra_dice: int  # Above 0 the best counts, and below it the worst.
    causes: list[str]  # Of the extra dice.


def question(
    scene: Scene,
    who: int,
    stat: str,
    row: str,
    moment: Moment = AT_REST,
    *,
    purpose: str = "",
    title: str = "",
    more: Iterable[Modifier] = (),
    grouped: Iterable[Grouped] = (),
    heroic: bool = True,
    named: bool = False,
) -> RollQuestion:
    """Reactions to a roll about to be made are offered here, so ask only for what is thrown.

    So are heroics, for an attribute: `named`, where another's roll may offer them too.
    """
    if heroic and stat in ATTRIBUTES:
        more = (*more, *scene.offer_heroics(who, row, f"{scene[who].name}'s " * named))
    memory = {PURPOSE: purpose or stat}
    moment = replace(
        moment, scene=scene, who=who, stat=stat, extra=[], memory=memory, uses=[*moment.uses]
    )
    scene.refire("roll", moment)
    roller = scene[who]
    ordinary = roller.sheet.role == "adversary"
    added = [("", each) for each in (*more, *moment.extra) if each.value]
    added += grouped
    found = on_roll(roller, stat, scene.field_for(who, moment.against), moment, added)
    again = {SIDES} if not ordinary or scene.house_rules.adversary_twelves_roll_again else set()
    faces, best, worst, fumbles = [], 1, 1, True
    causes = [case.rule.name for verb, case in found.dice if verb.best_of or verb.worst_of]
    for verb, case in found.dice:
        again.update(verb.again)
        fumbles &= not verb.no_fumble
        faces += [verb.face] if verb.face else []
        best, worst = (
            max(best, value_of(verb.best_of, case)),
            max(worst, value_of(verb.worst_of, case)),
        )
    if again and _is_kept_from_twelves(scene[scene.hand(who)]):
        again.discard(SIDES)
    key = scene.key(who, purpose or stat)
    scene.pending[key] = _Pending(moment, 0 if faces else best - worst, causes)
    return RollQuestion(
        key=key,
        purpose=purpose or stat,
        roller=roller.name,
        title=title or (f"{roller.name}'s {stat}" if scene.depth else stat.capitalize()),
        row=row,
        by_player=_is_a_players(scene, roller, attacking=moment.attacking),
        sides=SIDES,
        modifiers=found.modifiers,
        suggestions=found.suggestions,
        again=tuple(sorted(again)),
        fumble=1 if faces or fumbles else None,
        given=(min(faces),) if faces else (),
    )


def throw(scene: Scene, questions: Sequence[RollQuestion]) -> tuple[Roll, ...]:
    """Dice that are thrown at once, each as it stands when every effect has had its say."""
    every, spans = list[RollQuestion](), []
    for asked in questions:
        pending, first = scene.pending[asked.key], len(every)
        every.append(asked)
        if pending.extra_dice and not asked.given:
            every += _further_dice(scene, asked, pending)
        spans.append((pending, first, len(every)))
    thrown, kept = scene.throw(every), []
    for pending, first, end in spans:
        pick = max if pending.extra_dice > 0 else min
        kept.append(_shown(scene, pick(thrown[first:end], key=_TOTAL), pending.moment))
    return tuple(kept)


def roll(scene: Scene, asked: RollQuestion) -> Roll:
    return throw(scene, [asked])[0]


def called(made: Roll) -> str:
    """Its title within a sentence that already names the roller."""
    title = made.question.title.removeprefix(f"{made.question.roller}'s ")
    return title[:1].lower() + title[1:]


def rethrow(scene: Scene, old: Roll) -> Roll:
    """The same roll with a new die, to which nothing reacts."""
    return scene.throw([_another(scene, old.question, "again")])[0]


def with_faces(old: Roll, faces: tuple[int, ...], *, fumbles: bool = True) -> Roll:
    """As if the dice had shown these, and no more."""
    question = replace(old.question, given=(), again=(), fumble=1 if fumbles else None)
    answer = RollAnswer(faces=faces, without=old.answer.without, extra=old.answer.extra)
    changed = settle(question, answer)
    assert changed is not None
    return changed


def with_bonus(old: Roll, *modifiers: Modifier) -> Roll:
    return replace(old, counted=old.counted + modifiers, total=old.total + total(modifiers))


def plain_die(scene: Scene, who: int, purpose: str, title: str, row: str = "") -> int:
    """Takes no modifiers and never rolls again."""
    asked = RollQuestion(
        key=scene.key(who, purpose),
        purpose=purpose,
        roller=scene[who].name,
        title=title,
        row=row or scene.key(who, "die-row"),
        by_player=_is_a_players(scene, scene[who], attacking=False),
        sides=SIDES,
        face_only=True,
    )
    return scene.throw([asked])[0].faces[0]


def location_face(scene: Scene, who: int, row: str, of: str) -> int:
    return plain_die(scene, who, "location", f"Location of the {of}", row)


def from_pure_twelve(asked: RollQuestion) -> RollQuestion:
    return replace(asked, given=(SIDES,), again=(SIDES,))


def as_natural_one(asked: RollQuestion) -> RollQuestion:
    return replace(asked, given=(1,))


def prevails(
    scene: Scene, instigator: int | None, total: int, other: int, answer: Roll
) -> tuple[bool, str]:
    """The instigator wins a tie, unless only the other is Peerless (p. 29).

    The words then say so, and follow the two totals in the log.
    """
    if total != answer.total:
        return total > answer.total, ""
    traits = flagged(scene[other], "wins-ties")
    if not traits or (instigator and flagged(scene[instigator], "wins-ties")):
        return True, ""
    why = f"{traits[0].rule.name} wins the tie"
    scene.caption(answer, why)
    return False, f" ({why})"


def _is_a_players(scene: Scene, roller: Combatant, *, attacking: bool) -> bool:
    """A vehicle's dice are thrown by whoever works it."""
    if roller.sheet.machine and roller.is_vehicle:
        roller = seats.hand_on(scene, roller, attacking=attacking) or roller
    return roller.is_adventurer


def _is_kept_from_twelves(roller: Combatant) -> bool:
    for hook in hooks_of(roller).own.get("rolls", ()):
        if isinstance(hook.verb, Ignore) and _TWELVES in hook.verb.what:
            return True
    return False


def _further_dice(scene: Scene, asked: RollQuestion, pending: _Pending) -> list[RollQuestion]:
    extra = pending.extra_dice
    words = f"the {'best' if extra > 0 else 'worst'} counts ({', '.join(pending.causes)})"
    return [_another(scene, asked, words) for _ in range(min(abs(extra), _MOST_DICE))]


def _another(scene: Scene, asked: RollQuestion, words: str) -> RollQuestion:
    key = scene.key(scene.find(asked.roller), asked.purpose)
    use = asked.use and f"{asked.use}, {words}"
    return replace(asked, key=key, title=f"{asked.title}, {words}", use=use, roll_call=False)


def _shown(scene: Scene, thrown: Roll, asked_at: Moment) -> Roll:
    heard = scene.is_heard("die", asked_at.who, asked_at.attack)
    result = _answered(scene, thrown, asked_at) if heard else thrown
    scene.totals.setdefault(thrown.question.purpose, result.total)
    return result


def _answered(scene: Scene, thrown: Roll, asked_at: Moment) -> Roll:
    moment = replace(asked_at, roll=thrown, uses=[], extra=[], again=False)
    scene.refire("die", moment)
    result = moment.roll or thrown
    if moment.again:
        result = rethrow(scene, result)
    added = [*moment.extra, *(each for use in moment.uses for each in use.modifiers(moment))]
    result = with_bonus(result, *added) if added else result
    if causes := dict.fromkeys([*moment.changed_by, *(each.label for each in added)]):
        now = f"now has {plain(result.total)} for {called(thrown)} ({', '.join(causes)})."
        scene.say(moment.who, now, "result")
    return result
