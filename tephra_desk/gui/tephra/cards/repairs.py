"""Cards for the house rules' repairs."""

from tephra_desk.core.wording import capital, counted
from tephra_desk.gui.cards.form import IncompleteError, titled
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts import repairs
from tephra_desk.rulesets.tephra.crafts.articles import label_of
from tephra_desk.rulesets.tephra.rewards import in_coins
from tephra_desk.rulesets.tephra.terms import SKILLS

_NOTHING = "Nothing is damaged or broken. An item's condition can be set in the Workshop."


def repair(form: Form) -> repairs.Repair:
    form.title("Repair")
    session, rules = form.session, form.session.desk.house_rules
    everyone = form.fight.combatants
    owners = sorted(everyone, key=lambda c: (c not in session.selection, not c.with_party))
    jobs = {(c.id, s): (c, each) for c in owners for s, each in repairs.wanting_work(c).items()}
    if not jobs:
        raise IncompleteError(_NOTHING)
    states = {key: repairs.condition_of(owner, key[1]) for key, (owner, _) in jobs.items()}
    labels = {
        key: f"{owner.name}'s {label_of(each)}: {states[key].replace('intact', 'to service')}"
        for key, (owner, each) in jobs.items()
    }
    key = form.pick("Item", "I", labels, next(iter(jobs)))
    (owner, article), condition = jobs[key], states[key]
    skill = repairs.discipline_for(article, condition)
    able = [c for c in everyone if not c.dead and c.allegiance == owner.allegiance] or [owner]
    best = max(able, key=lambda c: (c.sheet.skills.get(skill, 0), c.id == owner.id))
    hands = {c.name: f"By {c.name}, {skill} {c.sheet.skills.get(skill, 0)}" for c in able}
    who = form.fight.named(form.pick("Who", "B", hands, best.name))
    uses = who.sheet.kits.get(skill, 0)
    buying = not uses and form.switch(f"Buys a kit, for {counted(rules.kit_price, 'prince')}", "K")
    in_workshop = condition == "broken" and form.switch("In a workshop", "W", default=True)
    fee = repairs.fee_for(article, condition, rules)
    terms = [f"{who.name}'s {skill} kit has {counted(uses, 'use')}."]
    terms += [f"It takes tier {rules.repair_tier}."] * (condition != "intact")
    terms += [f"{owner.name} pays {in_coins(fee)}, a quarter of its price."] * bool(fee)
    terms += ["A failure rolls on a mishap table of our own."] * (condition == "broken")
    form.note = capital(" ".join(terms))
    return repairs.Repair(
        who=who.name, target=owner.name, item=key[1], workshop=in_workshop, buy_kit=buying
    )


def kit(form: Form) -> repairs.Kit:
    form.title("Specialist kit of")
    owner = form.need_target(form.target())
    crafts = {craft.skill for craft in book().crafts.values()}
    skills = [skill for skill in SKILLS if skill in crafts]
    best = max(skills, key=lambda skill: owner.sheet.skills.get(skill, 0))
    skill = form.pick("Discipline", "D", titled(skills), best)
    uses = form.number("Uses", default=form.session.desk.house_rules.kit_uses, first=True)
    form.note = f"It has {counted(owner.sheet.kits.get(skill, 0), 'use')} now."
    return repairs.Kit(target=owner.name, skill=skill, uses=uses or 0)
