from tests.support.commands import folder, orchard

__all__ = ["folder", "orchard"]
