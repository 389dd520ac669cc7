import pytest

from tests.support.tiny_game import OrchardLowering


@pytest.fixture
def unread_in_place(monkeypatch):
    """Orchard's unread words act only where they stand, as those behind a trigger do in a real game."""
    body = OrchardLowering.body

    def without_reaching_back(self, snapshots):
        with self.setting(unread=[]):
            return body(self, snapshots)

    monkeypatch.setattr(OrchardLowering, "body", without_reaching_back)
