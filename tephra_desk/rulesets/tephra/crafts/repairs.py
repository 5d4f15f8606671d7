"""The house rules' repairs. The mishap table and every number but the quarter are our own."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Verdict
from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra import dice, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import Act, Command
from tephra_desk.rulesets.tephra.crafts import articles
from tephra_desk.rulesets.tephra.crafts.made import SHODDY, Condition
from tephra_desk.rulesets.tephra.crafts.outfitting import pay
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.narrator import outfit
from tephra_desk.rulesets.tephra.rewards import COINS, in_coins
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import Article, Sheet
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import Skill, tier_of
from tephra_desk.table.terms import LARGEST_NUMBER, Amount, Name

SWITCHED_OFF = "Repairs are a house rule. Switch them on under Saga > House rules."
_SHARE_OF_THE_PRICE = 4


class Repair(Act, frozen=True, kw_only=True, tag="repair"):
    item: Name
    target: str | None = None  # Its owner, who pays; by default, whoever repairs it.
    workshop: bool = False
    buy_kit: bool = False


class Kit(Command, frozen=True, kw_only=True, tag="kit"):
    target: str
    skill: Skill
    uses: Amount


def condition_of(owner: Combatant, slot: str) -> Condition:
    """As saved, or as this fight has left it if that is worse."""
    saved, held = articles.articles(owner.sheet)[slot].condition, _held(owner, slot)
    if held is None or saved == "broken":
        return saved
    if held.carried.place == "broken":
        return "broken"
    return "damaged" if held.carried.sundered else saved


def wanting_work(owner: Combatant) -> dict[str, Article]:
    """A machine has wounds, and its own rules for them."""
    return {
        slot: article
        for slot, article in articles.articles(owner.sheet).items()
        if slot != "machine" and (article.fights or condition_of(owner, slot) != "intact")
    }


def discipline_for(article: Article, condition: Condition) -> Skill:
    """Servicing what is otherwise sound is an engineer's work."""
    return "engineer" if condition == "intact" else book().crafts[articles.craft_of(article)].skill


def fee_for(article: Article, condition: Condition, house_rules: HouseRules) -> int:
    from tephra_desk.rulesets.tephra.crafts.pricing import price_of

    if condition != "broken" or article.repair_paid:
        return 0
    return -(-price_of(article, house_rules).market // _SHARE_OF_THE_PRICE)


def with_lasting_damage(owner: Combatant, house_rules: HouseRules) -> Sheet:
    """The stat block, with what this fight has done to its items that a breather will not mend."""
    sheet = owner.sheet
    for slot, article in articles.articles(sheet).items() if house_rules.repairs else ():
        now = condition_of(owner, slot)
        if now != article.condition and (now == "broken" or not house_rules.breather_mends):
            sheet = articles.replaced(sheet, slot, replace(article, condition=now))
    return sheet


def note_damage(scene: Scene, who: int) -> None:
    before, sheet = scene[who].sheet, with_lasting_damage(scene[who], scene.house_rules)
    if sheet is before:
        return
    scene.change(who, sheet=sheet)
    for slot, article in articles.articles(sheet).items():
        if article != articles.articles(before)[slot]:
            label = articles.label_of(article)
            scene.say(who, f"has a {article.condition} {label}, which needs a repair.", "result")


def set_kit(scene: Scene, command: Kit) -> None:
    who = scene.find(command.target)
    if scene[who].sheet.kits.get(command.skill, 0) == command.uses:
        raise RefusedError("That changes nothing.")
    _stock(scene, who, command.skill, command.uses)
    scene.narrate(f"sets {command.target}'s {command.skill} kit to {counted(command.uses, 'use')}.")


def repair(scene: Scene, command: Repair) -> None:
    rules = scene.house_rules
    if not rules.repairs:
        raise RefusedError(SWITCHED_OFF)
    who = scene.actor(command.who)
    owner = scene.find(command.target) if command.target else who
    slot, article = articles.find(scene[owner].sheet, command.item)
    whose = "the" if owner == who else f"{scene[owner].name}'s"
    what = f"{whose} {articles.label_of(article)}"
    if slot not in wanting_work(scene[owner]):
        raise RefusedError(f"{scene[owner].name}'s {articles.label_of(article)} needs no repair.")
    condition = condition_of(scene[owner], slot)
    skill = discipline_for(article, condition)
    if scene.fight.running:
        scene.forbid("There is no time for repairs in a fight.")
    if scene[who].sheet.skills.get(skill, 0) < 1:
        scene.forbid(f"{scene[who].name} has no points in {skill}.")
    if condition == "broken" and not command.workshop:
        scene.forbid("What is broken can be repaired only in a workshop.")
    _use_kit(scene, who, skill, buying=command.buy_kit)
    if condition == "intact":
        _put(scene, owner, slot, replace(article, fights=0))
        scene.say(who, f"services {what}.")
        return
    if fee := fee_for(article, condition, rules):
        pay(scene, owner, fee)
        scene.say(owner, f"pays {in_coins(fee)} for parts.")
    total = _roll(scene, who, skill)
    rolled = f"{plain(total)}, tier {tier_of(total)}"
    if tier_of(total) >= rules.repair_tier:
        _put(scene, owner, slot, replace(article, condition="intact", repair_paid=False))
        _set_right(scene, owner, slot)
        scene.say(who, f"repairs {what}: {rolled}.")
    else:
        scene.say(who, f"fails to repair {what}: {rolled}.")
        if condition == "broken":
            _mishap(scene, who, owner, slot, replace(article, condition="broken"))


def _use_kit(scene: Scene, who: int, skill: Skill, *, buying: bool) -> None:
    rules, uses = scene.house_rules, scene[who].sheet.kits.get(skill, 0)
    if buying:
        price = rules.kit_price * COINS["prince"]
        pay(scene, who, price)
        uses = min(uses + rules.kit_uses, LARGEST_NUMBER)
        scene.say(who, f"buys a kit for {skill}, at {in_coins(price)}.")
    if not uses:
        scene.forbid(f"{scene[who].name} has no {skill} kit, or has used it up.")
    _stock(scene, who, skill, max(uses - 1, 0))


def _stock(scene: Scene, who: int, skill: Skill, uses: int) -> None:
    sheet = scene[who].sheet
    kits = {each: left for each, left in (sheet.kits | {skill: uses}).items() if left}
    scene.change(who, sheet=replace(sheet, kits=kits))


def _roll(scene: Scene, who: int, skill: Skill) -> int:
    sheet = scene[who].sheet
    stat = skill if sheet.skills.get(skill, 0) > sheet.sciences else "sciences"
    title = f"{stat.capitalize()}, to repair: tier {scene.house_rules.repair_tier}"
    moment = Moment(about=("repair",))
    asked = dice.question(scene, who, stat, "repair", moment, purpose="repair", title=title)
    total = dice.roll(scene, asked).total
    scene.ask.tell(Verdict("repair", f"Tier {tier_of(total)}"))
    return total


def _mishap(scene: Scene, who: int, owner: int, slot: str, article: Article) -> None:
    rules, label = scene.house_rules, articles.label_of(article)
    face = dice.plain_die(scene, who, "mishap", "Mishap")
    if face <= rules.mishap_ruins:
        outfit(scene, owner, articles.replaced(scene[owner].sheet, slot, None))
        scene.say(who, f"ruins the {label} for good.", "result")
        return
    parts = [*article.augments, *(name for name in article.fittings if name != SHODDY)]
    article = replace(article, repair_paid=face > max(rules.mishap_wastes, rules.mishap_strips))
    words = "can try again without paying" if article.repair_paid else "wastes the parts"
    if face <= rules.mishap_strips and parts:
        lost = scene.picks(who, "lost", "What is lost", parts)
        augments = {name: marque for name, marque in article.augments.items() if name != lost}
        fittings = tuple(name for name in article.fittings if name != lost)
        article = replace(article, augments=augments, fittings=fittings)
        words += f", and the {label} loses {lost}"
    _put(scene, owner, slot, article)
    scene.say(who, f"{words}.", "result")


def _held(owner: Combatant, slot: str) -> gear.Item | None:
    kind, _, place = slot.partition(" ")
    if kind == "weapon":
        return gear.items(owner)[int(place)]
    return gear.deflector(owner) if kind == "deflector" else None


def _put(scene: Scene, owner: int, slot: str, article: Article) -> None:
    """It stays where it is: in hand, stowed or on the ground."""
    scene.change(owner, sheet=articles.replaced(scene[owner].sheet, slot, article))


def _set_right(scene: Scene, owner: int, slot: str) -> None:
    if held := _held(scene[owner], slot):
        place = "held" if held.carried.place == "broken" else held.carried.place
        gear.update(scene, owner, held, place=place, sundered=0)
