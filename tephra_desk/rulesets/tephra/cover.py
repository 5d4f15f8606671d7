"""Cover, soft cover and hiding (pp. 20-21)."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import Modifier, plain
from tephra_desk.core.report import Verdict
from tephra_desk.core.wording import counted, listed
from tephra_desk.rulesets.tephra import dice, points
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import Notice, SetCover, TakeCover
from tephra_desk.rulesets.tephra.damage import find_part
from tephra_desk.rulesets.tephra.influences import body_of, lost_parts
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.reflexes import announce_opening
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import JUST_MOVED, STRIDE, Combatant, Cover, Field
from tephra_desk.rulesets.tephra.terms import Side, SoftCover
from tephra_desk.table.board import sight
from tephra_desk.table.board.marks import Spot
from tephra_desk.table.terms import DEGREES, Degree

SOFT_COVER_PENALTY: dict[SoftCover, int] = {"none": 0, "thin": -2, "thick": -4}
TAKE_COVER_COST = 1
RISING = "rising"  # What an opening is about, when no attack has announced the peek.


def covered_parts(bearer: Combatant) -> list[str]:
    cover = bearer.cover
    if not cover.total:
        return list(cover.parts)
    return [part.name for part in body_of(bearer).parts if part.name not in cover.exposed]


def evade_bonus(degree: Degree, field: Field, *, ranged: bool) -> list[Modifier]:
    """Wind and rain raise the degree against ranged attacks, as far as heavy."""
    covers = book().cover
    raised = DEGREES[min(DEGREES.index(degree) + field.weather * ranged, DEGREES.index("heavy"))]
    own = covers[degree].evade
    return [Modifier(f"{degree} cover", own), Modifier("weather", covers[raised].evade - own)]


def why_untargetable(target: Combatant, part: str | None) -> str | None:
    cover = target.cover
    sheltered = cover.total and not cover.peeking
    if sheltered and part not in cover.exposed:
        showing = f" but for the {listed(cover.exposed)}" if cover.exposed else ""
        return f"{target.name} is in total cover{showing}."
    struck = lost_parts(target).get(part, part) if part and cover.parts else part
    if not sheltered and struck in cover.parts:
        return f"{target.name}'s {struck} is covered."
    return None


def bare(scene: Scene, who: int, hands: tuple[Side, ...], *, blind: bool) -> None:
    """What an attack needs cannot stay behind cover (p. 20)."""
    needed = [f"{side} hand" for side in hands]
    needed += [] if blind else ["head", "eyes", *(f"{side} arm" for side in hands)]
    cover = scene[who].cover
    if shown := [part for part in cover.parts if part in needed]:
        kept = tuple(part for part in cover.parts if part not in needed)
        scene.change(who, cover=replace(cover, parts=kept))
        scene.say(who, f"must uncover the {listed(shown)} to attack.", "result")


def peek(scene: Scene, who: int, about: tuple[str, ...] = ()) -> None:
    """An attack from total cover ends hiding, and counts as leaving cover (p. 21)."""
    if (cover := scene[who].cover).total:
        peeking = scene.fight.running
        scene.change(who, cover=replace(cover, hiding=False, exposed=(), peeking=peeking))
        announce_opening(scene, who, "cover", about=about)


def reach_out(scene: Scene, who: int, hands: tuple[Side, ...]) -> None:
    """Firing blindly from total cover shows only the hands (p. 21)."""
    if (cover := scene[who].cover).total:
        exposed = tuple(f"{side} hand" for side in hands)
        scene.change(who, cover=replace(cover, hiding=False, exposed=exposed, peeking=False))


def let_fly(scene: Scene, who: int, hands: tuple[Side, ...] = ()) -> None:
    """What is thrown or fired at nobody shows its sender as an attack does."""
    bare(scene, who, hands, blind=False)
    peek(scene, who, () if scene[who].cover.peeking else (RISING,))


def set_cover(scene: Scene, command: SetCover) -> None:
    targets = scene.find_all(command.target)
    for who in targets:
        cover = _changed(scene, scene[who], command)
        left = scene[who].cover.degree != "none" and cover.degree == "none"
        scene.change(who, cover=cover)
        scene.say(who, _in_words(cover))
        if left:
            announce_opening(scene, who, "cover")


def take_cover(scene: Scene, command: TakeCover) -> None:
    who = scene.actor(command.who)
    cover = scene[who].cover
    if cover.hiding or (cover.total and not command.hide):
        raise RefusedError(f"{scene[who].name} is already out of sight.")
    require_somewhere_to_duck(scene, who)
    ends_a_move = scene[who].tallies.get(JUST_MOVED)
    cost = 0 if cover.total or ends_a_move else TAKE_COVER_COST
    if points.spend(scene, who, cost):
        if ends_a_move and (feet := scene[who].tallies.get(STRIDE)):
            scene.count(who, STRIDE, -feet)
        duck(scene, who, hiding=command.hide)
        deed = "hides" if command.hide else "takes total cover"
        scene.say(who, f"{deed}{points.price(scene, who, cost)}.")


def duck(scene: Scene, who: int, *, hiding: bool) -> None:
    """The map's cover becomes their own, for the rolls to hide and to evade while peeking."""
    cover = replace(scene[who].cover, degree=at_hand(scene, who))
    scene.change(who, cover=replace(cover, ducked=True, hiding=hiding, exposed=()))


def at_hand(scene: Scene, who: int, spot: Spot | None = None) -> Degree:
    one = scene[who]
    drawn = sight.shelter_at(scene.survey, scene.fight, one, spot or one.spot)
    return sight.better(one.cover.degree, drawn)


def require_somewhere_to_duck(scene: Scene, who: int, spot: Spot | None = None) -> None:
    """At `spot`, if they are bound for one."""
    if scene.fire("ducking", who).cancelled:
        scene.forbid(f"{scene[who].name} is kept from getting out of sight.")
    if book().cover[at_hand(scene, who, spot)].hiding is None:
        scene.forbid(f"{scene[who].name} needs at least medium cover to get out of sight.")


def notice(scene: Scene, command: Notice) -> None:
    who, hider = scene.actor(command.who), scene.living(scene.find(command.target))
    cover, name = scene[hider].cover, scene[hider].name
    if who == hider or not cover.hiding:
        raise RefusedError(f"{name} is not hiding from {scene[who].name}.")
    if command.search and not scene.fire("searched", hider, against=who).cancelled:
        scene.say(who, f"searches the very spot and finds {name}.")
    else:
        spot = Modifier(f"{cover.degree} cover", book().cover[cover.degree].hiding or 0)
        seek, hide = dice.throw(
            scene,
            [
                dice.question(
                    scene,
                    who,
                    "cunning",
                    "notice",
                    Moment(against=hider, about=("notice",)),
                    title="Cunning, to notice",
                ),
                dice.question(
                    scene,
                    hider,
                    "cunning",
                    "notice",
                    Moment(against=who, about=("hide",)),
                    purpose="hiding",
                    title="Cunning, to hide",
                    more=[spot],
                    named=True,
                ),
            ],
        )
        found, tie = dice.prevails(scene, who, seek.total, hider, hide)
        scene.ask.tell(Verdict("notice", "Noticed" if found else "Unseen"))
        deed = "notices" if found else "fails to notice"
        scene.say(who, f"{deed} {name}: {plain(seek.total)} against {plain(hide.total)}{tie}.")
        if not found:
            return
    scene.change(hider, cover=replace(cover, hiding=False))


def _changed(scene: Scene, bearer: Combatant, command: SetCover) -> Cover:
    cover = replace(bearer.cover, soft=command.soft or bearer.cover.soft)
    if command.degree is not None:
        cover = Cover(command.degree, soft=cover.soft)
    if command.locations is not None:
        parts = tuple(find_part(bearer, name).name for name in dict.fromkeys(command.locations))
        cover = replace(cover, parts=parts)
        most = book().cover[cover.degree].parts
        if len(parts) > most:
            degree = "no" if cover.degree == "none" else cover.degree
            scene.forbid(
                f"With {degree} cover, at most {counted(most, 'location')} can be covered."
            )
    return cover


def _in_words(cover: Cover) -> str:
    words = "is in the open" if cover.degree == "none" else f"has {cover.degree} cover"
    if cover.parts:
        words += f" over the {listed(cover.parts)}"
    return f"{words}." if cover.soft == "none" else f"{words}, behind {cover.soft} soft cover."
