"""A process that fights until it is killed, and tells of each command once it is saved."""

from random import Random

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.interview import Interview
from tephra_desk.prep.campaign import Campaign
from tephra_desk.rulesets.tephra.book import book
from tests.random_play import random_command

book()


def fight_on(path, seed, pipe):
    dice, desk = Random(seed), Campaign.open(path)
    while True:
        try:
            command = random_command(dice, desk.fight)
            outcome = desk.run(command, Interview(dice, lambda _question: True))
        except (BadInputError, RefusedError):
            continue
        pipe.send([str(line) for line in outcome.log])
