"""The two ways in which a step can fail its check."""


class FalseStep(ValueError):
    """A step that is wrong: there are numbers for which it fails."""

    def __init__(self, *message: object, witness: str = "") -> None:
        super().__init__(*message)
        self.witness = witness  # the counter-example, in words


class Undecided(ValueError):
    """A step that the checker could neither show nor refute."""
