"""The Crafts menu."""

from tephra_desk.gui.action_set import Menus
from tephra_desk.gui.tephra.craft_actions import automatons, devices, vehicles, workshop

MENUS: Menus = {"Crafts": [devices.ACTIONS, automatons.ACTIONS, vehicles.ACTIONS, workshop.ACTIONS]}
