"""Giving somebody an item, changing it, handing it on and throwing it away."""

from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.commands import Command
from tephra_desk.rulesets.tephra.crafts import articles, twins
from tephra_desk.rulesets.tephra.crafts.downtime import is_made_by
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.narrator import outfit
from tephra_desk.rulesets.tephra.rewards import in_coins
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import Article, Sheet, Weapon
from tephra_desk.rulesets.tephra.terms import Dukes
from tephra_desk.table import roster
from tephra_desk.table.commands import Remove
from tephra_desk.table.terms import Label, Name


class Equip(Command, frozen=True, kw_only=True, tag="equip"):
    target: str
    weapon: Weapon | None = None
    device: Device | None = None
    instead_of: Label = ""
    dukes: Dukes = 0
    payer: str | None = None  # By default, the target.


class HandOver(Command, frozen=True, kw_only=True, tag="hand-over"):
    who: str
    item: Name
    target: str | None = None  # By default the owner, who thus packs or unpacks it.
    packed: bool = False


class Discard(Command, frozen=True, kw_only=True, tag="discard"):
    who: str
    item: Name
    whole: bool = False  # The combatant that the item has become goes too.


def equip(scene: Scene, command: Equip) -> None:
    who, article = scene.find(command.target), command.weapon or command.device
    if article is None or (command.weapon and command.device):
        raise BadInputError("Name either a weapon or a device.")
    check(article)
    sheet, label = scene[who].sheet, articles.label_of(article)
    if command.instead_of:
        slot, old = articles.find(sheet, command.instead_of)
        if old == article:
            raise RefusedError("That changes nothing.")
        outfit(scene, who, articles.replaced(sheet, slot, article))
        deed = f"has the {label} reworked"
    else:
        outfit(scene, who, articles.with_article(sheet, article))
        count = article.count if isinstance(article, Device) else 1
        deed = f"gains {label}" + f" ×{count}" * (count > 1)
    payer = scene.find(command.payer) if command.payer else who
    pay(scene, payer, command.dukes)
    terms = ", made from scraps" * (article.diy and not command.instead_of)
    if command.dukes:
        terms = f"; {f'{scene[payer].name} ' * (payer != who)}pays {in_coins(command.dukes)}"
    scene.say(who, f"{deed}{terms}.")


def hand_over(scene: Scene, command: HandOver) -> None:
    who = scene.find(command.who)
    other = scene.find(command.target) if command.target else who
    slot, article = _loose(scene[who].sheet, command.item)
    if other == who and command.packed == articles.is_packed(slot):
        raise RefusedError("That changes nothing.")
    if article.diy and other != who:
        # It stays its maker's, and a maker who has it back puts it right.
        article = replace(article, maker=article.maker or scene[who].name)
        if is_made_by(article, scene[other]) and not article.is_scrap:
            article = replace(article, away=0)
    outfit(scene, who, articles.replaced(scene[who].sheet, slot, None))
    outfit(scene, other, articles.with_article(scene[other].sheet, article, packed=command.packed))
    label = articles.label_of(article)
    if other == who:
        scene.say(who, f"packs the {label} away." if command.packed else f"unpacks the {label}.")
    else:
        scene.say(who, f"hands the {label} to {scene[other].name}.")


def discard(scene: Scene, command: Discard) -> None:
    who = scene.find(command.who)
    slot, article = _loose(scene[who].sheet, command.item)
    every = twins.pairs(scene.fight, destroyed_too=True)
    parts = [part for part, item in every if (item.by.id, item.slot) == (who, slot)]
    outfit(scene, who, articles.replaced(scene[who].sheet, slot, None))
    scene.say(who, f"parts with the {articles.label_of(article)}.")
    for part in parts:
        if part.slot != "machine":
            scene.say(part.by.id, f"keeps the {part.device.name} that is fitted.", "result")
        elif command.whole:
            roster.remove(scene, Remove(target=part.by.name))
        else:
            scene.say(part.by.id, "stays, as nobody's item, until its row is removed.", "result")


def check(article: Article) -> None:
    gear.check_sheet(articles.with_article(Sheet("Anybody"), article))


def pay(scene: Scene, who: int, dukes: int) -> None:
    """Overruled, it takes all that they have."""
    sheet = scene[who].sheet
    if sheet.money < dukes:
        has = in_coins(sheet.money)
        scene.forbid(f"{scene[who].name} has {has}, and this costs {in_coins(dukes)}.")
    if dukes:
        scene.change(who, sheet=replace(sheet, money=max(sheet.money - dukes, 0)))


def _loose(sheet: Sheet, name: str) -> tuple[str, Article]:
    slot, article = articles.find(sheet, name)
    if slot == "machine":
        raise RefusedError(f"That is {sheet.name} itself, and no item that it has.")
    return slot, article
