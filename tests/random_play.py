"""Random combatants and commands, legal or not, for the property tests."""

from tephra_desk.rulesets.tephra import commands as do
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.influences import body_of
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Homemade
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES
from tephra_desk.table.board import marks
from tephra_desk.table.terms import DEGREES, ROLES


def random_weapon(dice):
    kind = dice.choice(list(book().weapons))
    ammo = dice.choice(["", *gear.ammunition_for(book().weapons[kind])])
    variants = tuple(each for each in gear.variants_for(kind) if dice.random() < 0.2)
    return Weapon(kind, ammo=ammo, variants=variants, stowed=dice.random() < 0.2)


def random_sheet(dice):
    content = book()
    if dice.random() < 0.2:
        return dice.choice(list(content.animals.values()))
    return Sheet(
        dice.choice(["Ada", "Thug", "Baron", 'Né "Q" <b>&']),
        role=dice.choice(ROLES),
        body=dice.choice(["humanoid"] * 6 + list(content.bodies)),
        hp=dice.randint(0, 30),
        wounds=dice.randint(1, 14),
        ap=dice.randint(2, 6),
        accuracy=dice.randint(-2, 8),
        strike=dice.randint(0, 12),
        priority=dice.randint(0, 2),
        armor=dice.choice(list(content.armor)),
        deflector=dice.choice(["none", *content.deflectors]),
        weapons=tuple(random_weapon(dice) for _ in range(dice.randint(0, 2))),
    )


def random_rearrangement(dice, fight):
    """Anything that changes who is in the order, or where, and is no end of a turn."""
    if not fight.combatants:
        return do.Add(sheet=random_sheet(dice))
    one, other = (dice.choice(fight.combatants).name for _ in range(2))
    return dice.choice(
        [
            do.Add(sheet=random_sheet(dice), count=dice.choice([1, 1, 3])),
            do.Add(sheet=random_sheet(dice), squad=dice.choice(fight.combatants).squad),
            do.Remove(target=one),
            do.Reorder(target=one, before=dice.choice([other, None])),
            do.Set(target=one, priority=dice.randint(0, 14)),
            do.Set(target=one, hidden=dice.random() < 0.5),
            do.Group(target=(one, other), name=dice.choice(["", "Reds", "Blues"])),
            do.Lead(target=one, handler=dice.choice([other, None])),
        ]
    )


def random_command(dice, fight):
    if len(fight.combatants) < 2 or dice.random() < 0.1:
        return random_rearrangement(dice, fight)
    if not fight.running and dice.random() < 0.6:
        return do.Start()
    actor, victim = dice.choice(fight.combatants), dice.choice(fight.combatants)
    who, target = dice.choice([None, None, actor.name]), victim.name
    part = dice.choice(body_of(victim).parts).name
    status, override = dice.choice(list(book().statuses)), dice.random() < 0.2
    held = dice.choice([effect.status for effect in victim.effects] or [status])
    turns = dice.choice([None, 1, 3])
    acts = {"who": who, "override": override}
    aimed = acts | {
        "target": target,
        "deflect": dice.random() < 0.2,
        "distance": dice.choice([None, None, None, 10, 120]),
    }
    homemade = Homemade(ap=dice.randint(-2, 2), damage=dice.randint(0, 3), healing=2, ap_to_end=2)
    return dice.choice(
        [
            *[do.EndTurn()] * 12,
            *[do.Attack(at=dice.choice([None, part]), **aimed)] * 8,
            do.Attack(nonlethal=True, blind=dice.choice(["no", "blindly"]), **aimed),
            do.Grab(at=part, **aimed),
            do.Sunder(**aimed),
            do.CoupDeGrace(target=target, **acts),
            *(kind(**acts) for kind in (do.BreakFree, do.LetGo, do.Throw, do.Stand, do.Ready)),
            *(kind(**acts) for kind in (do.Draw, do.PickUp, do.Drop, do.OvercomeFear, do.Spend)),
            do.Move(cover=dice.choice(["keep", "leave", "duck"]), **acts),
            do.Stance(name="Footing", **acts),
            do.Use(name="Howl", **acts),
            do.ChangeAmmo(ammo=dice.choice(list(book().ammunition)), **acts),
            do.TakeCover(hide=dice.random() < 0.5, **acts),
            do.Notice(target=target, **acts),
            do.Check(attribute=dice.choice(ATTRIBUTES), **acts),
            do.Opposed(attribute="brute", target=target, **acts),
            do.Tell(target=target, **acts),
            *[do.Treat(status=held, target=target, ap=dice.randint(1, 3), **acts)] * 2,
            *[
                do.Status(
                    target=target,
                    name=status,
                    tier=dice.randint(1, 4),
                    amount=3,
                    turns=turns,
                    source=actor.name,
                )
            ]
            * 5,
            do.Status(target=target, name=status, turns=turns, exactly=True),
            do.Status(target=target, name="Hexed", turns=turns, homemade=homemade),
            do.Clear(target=target, name=held),
            do.Damage(target=(target, actor.name), amount=dice.randint(0, 25), soak=True, blast=2),
            do.Damage(target=target, amount=dice.randint(0, 25)),
            do.Heal(target=target, amount=dice.randint(1, 12), wounds=dice.random() < 0.3),
            do.Fall(target=target, feet=dice.randint(0, 200)),
            do.SetCover(target=target, degree=dice.choice(DEGREES), locations=(part,)),
            do.Set(target=target, hp=dice.randint(0, 40), out=dice.random() < 0.3),
            do.Set(target=target, dead=dice.random() < 0.3),
            do.Edit(target=target, sheet=random_sheet(dice)),
            do.SetScene(lighting="dim", terrain="minor", weather=dice.randint(0, 4)),
            dice.choice([do.Breather(settle=True), do.Rest(days=2), do.EndFight()]),
            do.GiveTurn(target=target),
        ]
    )


def random_map_command(dice, fight):
    """Some of its cells are off the map."""
    here, there = ((dice.randint(-1, 9), dice.randint(-1, 7)) for _ in range(2))
    one, other = (dice.choice(fight.combatants).name for _ in range(2))
    mark = dice.choice(
        [
            marks.Wall(here, there, dice.choice(DEGREES)),
            marks.Obstacle(here, here, dice.choice(DEGREES)),
            marks.Ground(here, there, "difficult"),
            marks.Light(here, there, "dark"),
            marks.Rise(here, there, dice.choice([-10, 5, 20])),
            *[marks.Fog(here, there, dice.random() < 0.7)] * 2,
            marks.Area(dice.choice(["gas", "aura", "blast"]), here, 10, label="Secret"),
        ]
    )
    return dice.choice(
        [
            *[do.Put(target=(one, other), at=here)] * 3,
            do.Put(target=one, up=dice.choice([0, 10]), off=dice.random() < 0.2),
            *[do.Move(to=here, override=dice.random() < 0.2)] * 3,
            *[do.Sketch(mark=mark, on=dice.choice([None, one]))] * 3,
            do.Erase(mark=dice.randint(1, 6)),
            do.Damage(amount=5, blast=1, centre=here, feet=10),
            do.Volley(who=tuple(each.name for each in fight.combatants[:3]), target=(one, other)),
            do.Set(target=one, hidden=True),
            do.Wave(target=one, round=0),
            do.SetMap(columns=dice.randint(5, 9), rows=7, off=dice.random() < 0.1),
        ]
    )
