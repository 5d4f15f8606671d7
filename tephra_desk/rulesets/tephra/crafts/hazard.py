"""What has been let loose on the field, and waits or lingers there."""

from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.terms import Record


class Hazard(Record, frozen=True):
    device: Device
