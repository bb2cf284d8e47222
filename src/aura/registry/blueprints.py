"""The store of blueprints."""

from aura.documents.blueprint import Blueprint
from aura.registry.store import Store

BLUEPRINTS = Store("strategy", "blueprints", Blueprint, "aura graph list")
